"""Buttons and menus. All that a click means is in its custom id, so they outlive the process.

A player can read a custom id. It names the stage by its day, never by its journal entry, which counts secret orders.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Final

import discord
from discord import ButtonStyle, ui

from moonwarden.adapters.platforms.discord.markup import MOST_CHOICES, clip, kinds_in, plain
from moonwarden.adapters.text import LineKind, Renderer
from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.menus import Offer
from moonwarden.engine.core.notices import PUBLIC
from moonwarden.engine.core.skills import ENDS_TURN, IN_GROUP
from moonwarden.engine.service.records import Match, OutboxMessage

MOST_SKILLS: Final = 20  # Four rows of buttons, above the row for 状态 and 撤回.
LONGEST_BUTTON: Final = 80
LONGEST_TITLE: Final = 45
_SEAT_ZERO: Final = ord("@")  # A seat is one character of a custom id.
_ASKING: Final = frozenset({LineKind.PROMPT, LineKind.REMINDER})


@dataclass(frozen=True, slots=True)
class Click:
    """A command's id, or a step of an order: "open", "targets", "word", "write" or "send". Or "pass"."""

    step: str
    match: int
    stage: str = ""  # Empty for a button that is good in every stage.
    skill: str = ""
    via: str = ""
    standing: bool = False
    targets: tuple[int, ...] = ()
    word: str = ""
    page: int = 0

    def __str__(self) -> str:
        seats = "".join(chr(_SEAT_ZERO + seat) for seat in self.targets)
        fields = (self.step, self.match, self.stage, self.skill, self.via, +self.standing, seats, self.word, self.page)
        return ":".join(map(str, fields))

    @classmethod
    def read(cls, custom_id: str) -> "Click":
        step, match, stage, skill, via, standing, seats, word, page = custom_id.split(":")
        targets = tuple(ord(seat) - _SEAT_ZERO for seat in seats)
        return cls(step, int(match), stage, skill, via, standing == "1", targets, word, int(page))


def stage_of(match: Match) -> str:
    return f"{match.public_view.day}.{match.public_view.stage}" if match.state else ""


def turn_of(match: Match) -> str:
    return f"{stage_of(match)}.{match.public_view.speaker}" if match.state else ""


def offers_of(match: Match | None, account: str) -> list[Offer]:
    if not match or not (member := match.member(account)) or not member.seat:
        return []
    return [offer for offer in match.seat_view(member.seat).offers if offer.example()]


def _view(items: Sequence[ui.Item[Any]]) -> ui.View:
    view = ui.View(timeout=None)
    for item in items:
        view.add_item(item)
    view.stop()  # Or discord.py would keep it, to listen for its clicks.
    return view


def _button(label: str, click: Click, style: ButtonStyle = ButtonStyle.secondary, **more: Any) -> ui.Button[Any]:
    return ui.Button(label=clip(label, LONGEST_BUTTON), custom_id=str(click), style=style, **more)


def _command(renderer: Renderer, click: Click, **more: Any) -> ui.Button[Any]:
    return _button(renderer.render(f"command.{click.step}").capitalize(), click, **more)


def _name(renderer: Renderer, offer: Offer) -> str:
    return plain(renderer).render("discord.typed", order=offer.order())


def _table_buttons(message: OutboxMessage, match: Match, renderer: Renderer) -> list[ui.Button[Any]]:
    """The bot cannot read a plain 过 or 投票 7 in a server, so what all may say there has a button."""
    if match.phase != "playing" or message.entry < match.stage_entry:
        return []
    view, kinds = match.public_view, kinds_in(message)
    calls_person = LineKind.CALL in kinds and view.speaker and not match.holder(view.speaker).computer
    buttons = []
    for skill in match.rules.skills.values():
        if IN_GROUP not in skill.tags or view.stage not in skill.stages:
            continue
        label = renderer.render(f"skill.{skill.id}").capitalize()
        if ENDS_TURN in skill.tags and calls_person:
            buttons.append(_button(label, Click("pass", match.id, turn_of(match), skill.id), ButtonStyle.primary))
        elif ENDS_TURN not in skill.tags and LineKind.STAGE in kinds:
            buttons.append(_button(label, Click("open", match.id, stage_of(match), skill.id), ButtonStyle.primary))
    return buttons


def under(message: OutboxMessage, match: Match | None, renderer: Renderer) -> ui.View | None:
    """The buttons that a message carries."""
    if not match:
        return None
    kinds = kinds_in(message)
    if message.audience == PUBLIC:
        if LineKind.SIGNUP_OPEN in kinds:
            join = _command(renderer, Click("join", match.id), style=ButtonStyle.success)
            return _view([join, _command(renderer, Click("leave", match.id))])
        status = [_button(renderer.render("discord.my_turn"), Click("status", match.id))] * (LineKind.STAGE in kinds)
        items = [*_table_buttons(message, match, renderer), *status]
        return _view(items) if items else None
    if _ASKING.isdisjoint(kinds) and LineKind.OFFER not in kinds:
        return None
    if not (offers := offers_of(match, message.address)):
        return None
    asked = [tuple(each.values["when"]) for each, kind in zip(message.lines, kinds, strict=True) if kind in _ASKING]
    if asked and asked[-1] != match.public_view.when:  # Its buttons would act in another stage than it names.
        return None
    stage = stage_of(match)
    skills = [
        _button(
            _name(renderer, offer),
            Click("open", match.id, stage, offer.skill.id, offer.via, offer.standing),
            ButtonStyle.secondary if offer.standing else ButtonStyle.primary,
        )
        for offer in offers[:MOST_SKILLS]
    ]
    tools = (Click("status", match.id), Click("withdraw", match.id, stage))
    return _view([*skills, *(_command(renderer, click, row=4) for click in tools)])


@dataclass(slots=True)
class Draft:
    """An order that is being put together. Nothing is submitted until it is confirmed."""

    click: Click
    offer: Offer

    @classmethod
    def of(cls, click: Click, match: Match, account: str) -> "Draft | None":
        for offer in offers_of(match, account):
            if (offer.skill.id, offer.via, offer.standing) == (click.skill, click.via, click.standing):
                return cls(click, offer)
        return None

    def choose(self, values: Sequence[str]) -> None:
        """One menu's choices replace its earlier ones. Past the form's limit, the oldest give way."""
        click = self.click
        if click.step == "word":
            self.click = replace(click, word=values[0])
        elif click.step == "targets":
            chosen = [int(value) for value in values]
            kept = [seat for seat in click.targets if seat in chosen or (seat - 1) // MOST_CHOICES != click.page]
            self.click = replace(click, targets=tuple(dict.fromkeys(kept + chosen))[-self.offer.form.most :])

    def order(self, text: str = "") -> Order:
        return self.offer.order(self.click.targets, self.click.word, text)

    def text(self, renderer: Renderer) -> str:
        return renderer.render("discord.draft", order=self.order(), skill=self.offer.skill.id)

    def view(self, renderer: Renderer) -> ui.View:
        click, form, renderer = self.click, self.offer.form, plain(renderer)
        items: list[ui.Item[Any]] = [*self._target_menus(renderer), *self._word_menus(renderer)]
        unready = len(click.targets) < form.least or (bool(form.words) and not click.word)
        steps = ["send"] if not form.text else ["send", "write"] if form.text_optional else ["write"]
        for step in steps:
            style = ButtonStyle.success if step == steps[0] else ButtonStyle.secondary
            items.append(
                _button(renderer.render(f"discord.{step}"), replace(click, step=step), style, disabled=unready)
            )
        return _view(items)

    def _target_menus(self, renderer: Renderer) -> list[ui.Select[Any]]:
        """A page is a fixed run of seats, so that it means the same after a player has left."""
        click, form = self.click, self.offer.form
        pages: dict[int, list[int]] = {}
        for seat in sorted(self.offer.targets()):
            pages.setdefault((seat - 1) // MOST_CHOICES, []).append(seat)
        return [
            ui.Select(
                custom_id=str(replace(click, step="targets", page=page)),
                placeholder=renderer.render("discord.pick_seats", first=seats[0], last=seats[-1]),
                min_values=0,
                max_values=min(form.most, len(seats)),
                options=[
                    _option(renderer.render("discord.seat", seat=seat), seat, seat in click.targets) for seat in seats
                ],
            )
            for page, seats in pages.items()
        ]

    def _word_menus(self, renderer: Renderer) -> list[ui.Select[Any]]:
        click, words = self.click, self.offer.form.words
        return [
            ui.Select(
                custom_id=str(replace(click, step="word", page=at)),
                placeholder=renderer.render("discord.pick_word"),
                options=[
                    _option(renderer.render("discord.term", term=word), word, word == click.word)
                    for word in words[at : at + MOST_CHOICES]
                ],
            )
            for at in range(0, len(words), MOST_CHOICES)
        ]

    def form(self, renderer: Renderer) -> ui.Modal:
        title, form = clip(_name(renderer, self.offer), LONGEST_TITLE), self.offer.form
        modal = ui.Modal(title=title, custom_id=str(replace(self.click, step="send")))
        box: ui.TextInput[Any] = ui.TextInput(
            custom_id="text", style=discord.TextStyle.paragraph, max_length=form.text, required=not form.text_optional
        )
        modal.add_item(ui.Label(text=renderer.render("discord.option.text"), component=box))
        modal.stop()
        return modal


def _option(label: str, value: int | str, chosen: bool) -> discord.SelectOption:
    return discord.SelectOption(label=clip(label), value=str(value), default=chosen)
