"""What one chair is shown, by allow-list: its own status and menu, and the public seating.

No journal entry or letter is ever named by its number, since those count the secret actions too.
"""

import unicodedata
from typing import Any, Final

from moonwarden.adapters.parser.commands import COMMANDS, Who
from moonwarden.adapters.platforms.web.addresses import chair_of
from moonwarden.adapters.text import Renderer
from moonwarden.engine.core import menus, views
from moonwarden.engine.core.channels import channels_of
from moonwarden.engine.core.menus import Offer
from moonwarden.engine.core.notices import Line
from moonwarden.engine.core.state import AnyState, Seat
from moonwarden.engine.service.records import Match, Member
from moonwarden.engine.service.work import set_deadlines

Json = dict[str, Any]

# The page shows these parts of 状态 as its clock, tabs and buttons.
_SHOWN_ELSEWHERE: Final = ("status.heading", "status.over", "status.channel", "status.can", "offer.")
_LOOKUPS: Final = {"group": ("tally", "seats", "settings"), "dm": ("status", "rules", "help")}
_DIRECTORS_TOOLS: Final = ("overview", "explain", "undo", "proxy", "amend", "warn", "expel")


def view(match: Match, member: Member, renderer: Renderer) -> Json:
    rules, state, over = match.rules, match.state, match.phase == "ended"
    seating = rules.seating(state)
    # Those that name no seat say what holds for the whole table: the moon, the card, a war.
    omens = [each for each in seating if each.values and not _seats_in(each)]
    omens.sort(key=lambda omen: not _emblem(omen, renderer))
    night = not over and rules.stage(state.stage).night
    time = "over" if over else "night" if night else "day"
    own = [each for each in match.members if chair_of(each.account)]
    shown: Json = {
        "game": renderer.render(f"ruleset.{match.game}"),
        "when": renderer.render("local.format.when", when=state.when),
        "night": night,
        "over": over,
        "deadline": match.deadline,
        "held": match.held,
        "emblem": (omens and not over and _emblem(omens[0], renderer)) or renderer.render(f"local.emblem.time.{time}"),
        "omens": [renderer.render_lines([each]) for each in omens],
        "ring": _ring(match, seating, renderer, open_roles=over or member.impartial),
        "seat": member.seat,
        "chairs": [{"chair": chair_of(each.account), "seat": each.seat} for each in own],
        "lookups": {tab: _commands(ids, member, renderer) for tab, ids in _LOOKUPS.items()},
        "tools": _commands(_DIRECTORS_TOOLS if member.impartial and not over else (), member, renderer),
        "identity": None,
        "status": [],
        "orders": [],
        "offers": [],
        "channels": [],
        "silenced": "",
    }
    if member.seat:
        shown |= _seats_own(match, state.seat(member.seat), omens, renderer)
    return shown


def _commands(ids: tuple[str, ...], member: Member, renderer: Renderer) -> list[Json]:
    return [
        {
            "name": renderer.render(f"command.{id_}"),
            "brief": renderer.render(f"command.{id_}.brief"),
            "seat": COMMANDS[id_].seat,
        }
        for id_ in ids
        if member.seat or COMMANDS[id_].who is not Who.PLAYER
    ]


def _seats_in(line: Line) -> list[int]:
    return [line.values["seat"]] if "seat" in line.values else list(line.values.get("seats", ()))


def _emblem(omen: Line, renderer: Renderer) -> str:
    """The catalogue's picture for one of its values, such as "moon.full", if there is one."""
    keys = (f"local.emblem.{name}.{each}" for name, value in omen.values.items() for each in (value, "any"))
    return next((renderer.render(key) for key in keys if key in renderer.catalogue.entries), "")


def _ring(match: Match, seating: list[Line], renderer: Renderer, open_roles: bool) -> list[Json]:
    """Those in play sit in the order in which 座位 names them. Those who are out keep their places."""
    state: AnyState = match.state
    present = [seat.number for seat in state.present()]
    named = [number for each in seating for number in _seats_in(each) if number in present]
    order = iter(dict.fromkeys([*named, *present]))
    notes = {each.values["seat"]: renderer.render_lines([each]) for each in seating if "seat" in each.values}
    ring = []
    for place in state.seats:
        seat = place if place.announced_out else state.seat(next(order))
        name, label = match.names[seat.number - 1], renderer.render("local.format.seat", seat=seat.number)
        note = notes.get(seat.number, label)
        mark = next((char for char in note.replace(label, "") if unicodedata.category(char) == "So"), "")
        role = renderer.render(f"role.{seat.role}") if open_roles else ""
        ring.append(
            {"seat": seat.number, "name": name, "gone": seat.announced_out, "note": note, "mark": mark, "role": role}
        )
    return ring


def _seats_own(match: Match, seat: Seat, omens: list[Line], renderer: Renderer) -> Json:
    rules, state = match.rules, match.state
    shown: Json = {"status": [], "orders": []}
    set_deadlines(match, status := views.status(rules, state, seat))
    for each in status:
        if each.key == "status.identity":
            parts = ("role", "brief", "standing")
            shown["identity"] = {part: renderer.render(f"local.identity.{part}", **each.values) for part in parts}
        elif order := each.values.get("order"):
            shown["orders"].append({"skill": order.via or order.skill, "text": renderer.render_lines([each])})
        elif not each.key.startswith(_SHOWN_ELSEWHERE) and each not in omens:
            shown["status"].append(renderer.render_lines([each]))
    asked = {each.skill.id for each in menus.unanswered(rules, state, seat)}
    shown["offers"] = [_offer(each, asked, renderer) for each in menus.menu(rules, state, seat) if each.example()]
    shown["channels"] = [
        {"id": channel.id, "name": renderer.render(f"channel.{channel.id}"), "muted": channel.muted}
        for channel in channels_of(rules, state, seat.number)
    ]
    if why := rules.why_not_speech(state, seat):
        shown["silenced"] = renderer.render_lines([why])
    return shown


def _offer(offer: Offer, asked: set[str], renderer: Renderer) -> Json:
    skill, form = offer.skill.id, offer.form
    return {
        "order": {"skill": skill, "standing": offer.standing, "via": offer.via},
        "name": renderer.render("local.format.typed", order=offer.order()),
        "brief": renderer.render(f"skill.{skill}.preset" if offer.standing else f"skill.{offer.via or skill}.brief"),
        "asked": skill in asked and not offer.standing and not offer.via,
        "least": form.least,
        "most": form.most,
        "targets": list(offer.targets()),
        "words": [{"id": word, "name": renderer.render("local.format.term", term=word)} for word in form.words],
        "text": form.text,
        "text_optional": form.text_optional,
    }
