"""What one chair is shown, by allow-list: its own status and menu, and the public seating.

No journal entry or letter is ever named by its number, since those count the secret actions too.
"""

import unicodedata
from typing import Any, Final

from adapters.catalogue import Voice
from adapters.commands import COMMANDS, Who
from adapters.local.addresses import chair_of
from engine.core import menus, views
from engine.core.channels import channels_of
from engine.core.menus import Offer
from engine.core.notices import Line
from engine.core.table import AnyTable, Seat
from engine.service.records import Match, Member
from engine.service.work import set_deadlines

Json = dict[str, Any]

# The page shows these parts of 状态 as its clock, tabs and buttons.
_SHOWN_ELSEWHERE: Final = ("status.heading", "status.over", "status.channel", "status.can", "offer.")
_LOOKUPS: Final = {"group": ("tally", "seats", "settings"), "dm": ("status", "rules", "help")}
_DIRECTORS_TOOLS: Final = ("overview", "explain", "undo", "proxy", "amend", "warn", "expel")


def view(match: Match, member: Member, voice: Voice) -> Json:
    rules, table, over = match.rules, match.table, match.phase == "ended"
    seating = rules.seating(table)
    # Those that name no seat say what holds for the whole table: the moon, the card, a war.
    omens = [each for each in seating if each.values and not _seats_in(each)]
    omens.sort(key=lambda omen: not _emblem(omen, voice))
    night = not over and rules.stage(table.stage).night
    time = "over" if over else "night" if night else "day"
    own = [each for each in match.members if chair_of(each.account)]
    shown: Json = {
        "game": voice.say(f"ruleset.{match.game}"),
        "when": voice.say("local.format.when", when=table.when),
        "night": night,
        "over": over,
        "deadline": match.deadline,
        "held": match.held,
        "emblem": (omens and not over and _emblem(omens[0], voice)) or voice.say(f"local.emblem.time.{time}"),
        "omens": [voice.read([each]) for each in omens],
        "ring": _ring(match, seating, voice, open_roles=over or member.impartial),
        "seat": member.seat,
        "chairs": [{"chair": chair_of(each.account), "seat": each.seat} for each in own],
        "lookups": {tab: _commands(ids, member, voice) for tab, ids in _LOOKUPS.items()},
        "tools": _commands(_DIRECTORS_TOOLS if member.impartial and not over else (), member, voice),
        "identity": None,
        "status": [],
        "orders": [],
        "offers": [],
        "channels": [],
        "silenced": "",
    }
    if member.seat:
        shown |= _seats_own(match, table.seat(member.seat), omens, voice)
    return shown


def _commands(ids: tuple[str, ...], member: Member, voice: Voice) -> list[Json]:
    return [
        {"name": voice.say(f"command.{id_}"), "brief": voice.say(f"command.{id_}.brief"), "seat": COMMANDS[id_].seat}
        for id_ in ids
        if member.seat or COMMANDS[id_].who is not Who.PLAYER
    ]


def _seats_in(line: Line) -> list[int]:
    return [line.values["seat"]] if "seat" in line.values else list(line.values.get("seats", ()))


def _emblem(omen: Line, voice: Voice) -> str:
    """The catalogue's picture for one of its values, such as "moon.full", if there is one."""
    keys = (f"local.emblem.{name}.{each}" for name, value in omen.values.items() for each in (value, "any"))
    return next((voice.say(key) for key in keys if key in voice.catalogue.entries), "")


def _ring(match: Match, seating: list[Line], voice: Voice, open_roles: bool) -> list[Json]:
    """Those in play sit in the order in which 座位 names them. Those who are out keep their places."""
    table: AnyTable = match.table
    present = [seat.number for seat in table.present()]
    named = [number for each in seating for number in _seats_in(each) if number in present]
    order = iter(dict.fromkeys([*named, *present]))
    notes = {each.values["seat"]: voice.read([each]) for each in seating if "seat" in each.values}
    ring = []
    for place in table.seats:
        seat = place if place.gone else table.seat(next(order))
        name, label = match.names[seat.number - 1], voice.say("local.format.seat", seat=seat.number)
        note = notes.get(seat.number, label)
        mark = next((char for char in note.replace(label, "") if unicodedata.category(char) == "So"), "")
        role = voice.say(f"role.{seat.role}") if open_roles else ""
        ring.append({"seat": seat.number, "name": name, "gone": seat.gone, "note": note, "mark": mark, "role": role})
    return ring


def _seats_own(match: Match, seat: Seat, omens: list[Line], voice: Voice) -> Json:
    rules, table = match.rules, match.table
    shown: Json = {"status": [], "orders": []}
    set_deadlines(match, status := views.status(rules, table, seat))
    for each in status:
        if each.key == "status.identity":
            parts = ("role", "brief", "standing")
            shown["identity"] = {part: voice.word(f"local.identity.{part}", each.values) for part in parts}
        elif order := each.values.get("order"):
            shown["orders"].append({"skill": order.via or order.skill, "text": voice.read([each])})
        elif not each.key.startswith(_SHOWN_ELSEWHERE) and each not in omens:
            shown["status"].append(voice.read([each]))
    asked = {each.skill.id for each in menus.unanswered(rules, table, seat)}
    shown["offers"] = [_offer(each, asked, voice) for each in menus.menu(rules, table, seat) if each.example()]
    shown["channels"] = [
        {"id": channel.id, "name": voice.say(f"channel.{channel.id}"), "muted": channel.muted}
        for channel in channels_of(rules, table, seat.number)
    ]
    if why := rules.bar_speech(table, seat):
        shown["silenced"] = voice.read([why])
    return shown


def _offer(offer: Offer, asked: set[str], voice: Voice) -> Json:
    skill, form = offer.skill.id, offer.form
    return {
        "order": {"skill": skill, "standing": offer.standing, "via": offer.via},
        "name": voice.say("local.format.typed", order=offer.order()),
        "brief": voice.say(f"skill.{skill}.preset" if offer.standing else f"skill.{offer.via or skill}.brief"),
        "asked": skill in asked and not offer.standing and not offer.via,
        "least": form.least,
        "most": form.most,
        "targets": list(offer.targets()),
        "words": [{"id": word, "name": voice.say("local.format.term", term=word)} for word in form.words],
        "text": form.text,
        "text_optional": form.text_optional,
    }
