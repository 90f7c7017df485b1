"""What one chair is shown, by allow-list: its own status and menu, and the public seating.

No journal entry or message is ever named by its number, since those count the secret actions too.
"""

from typing import Any, Final

from moonwarden.adapters.parser.commands import COMMANDS, Who
from moonwarden.adapters.platforms.web.addresses import chair_of
from moonwarden.adapters.text import Renderer
from moonwarden.engine.core import screens
from moonwarden.engine.core.menus import Offer
from moonwarden.engine.core.views import SeatView
from moonwarden.engine.service.records import Match, Member
from moonwarden.engine.service.work import set_deadlines

Json = dict[str, Any]

_LOOKUPS: Final = {"group": ("tally", "seats", "settings"), "dm": ("status", "rules", "help")}
_DIRECTORS_TOOLS: Final = ("overview", "explain", "undo", "proxy", "amend", "warn", "expel")


def view(match: Match, member: Member, renderer: Renderer) -> Json:
    public = match.public_view
    omens, over = sorted(public.omens, key=lambda omen: not omen.emblem), public.over
    time = "over" if over else "night" if public.night else "day"
    icon = f"{omens[0].emblem}.icon" if omens and omens[0].emblem and not over else f"local.emblem.time.{time}"
    own = [each for each in match.members if chair_of(each.account)]
    shown: Json = {
        "game": renderer.render(f"ruleset.{match.game}"),
        "when": renderer.render("local.format.when", when=public.when),
        "night": public.night,
        "over": over,
        "deadline": match.deadline,
        "held": match.held,
        "emblem": renderer.render(icon),
        "omens": [renderer.render_lines([each.line]) for each in omens],
        "ring": _ring(match, member, renderer),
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
        shown |= _seats_own(match, match.seat_view(member.seat), renderer)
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


def _ring(match: Match, member: Member, renderer: Renderer) -> list[Json]:
    seats = match.public_view.seats
    roles = [seat.role for seat in (match.director_view.seats if member.impartial else seats)]
    return [
        {
            "seat": number,
            "name": match.names[number - 1],
            "gone": seats[number - 1].announced_out,
            "note": renderer.render("local.format.seat", seat=number),
            "mark": "".join(renderer.render(f"badge.{badge}.icon") for badge in seats[number - 1].badges),
            "role": roles[number - 1] and renderer.render(f"role.{roles[number - 1]}"),
        }
        for number in match.public_view.ring
    ]


def _seats_own(match: Match, own: SeatView, renderer: Renderer) -> Json:
    values, asked = screens.identity(own).values, {each.skill.id for each in own.unanswered()}
    why_silent = own.why_not_speech
    set_deadlines(match, facts := own.facts)
    return {
        "identity": {
            part: renderer.render(f"local.identity.{part}", **values) for part in ("role", "brief", "standing")
        },
        "status": [renderer.render_lines([each]) for each in facts],
        "orders": [
            {"skill": order.via or order.skill, "text": renderer.render_lines([screens.order_line(order)])}
            for order in own.orders
        ],
        "offers": [_offer(each, asked, renderer) for each in own.offers if each.example()],
        "channels": [
            {"id": each.id, "name": renderer.render(f"channel.{each.id}"), "muted": each.muted} for each in own.channels
        ],
        "silenced": renderer.render_lines([why_silent]) if why_silent else "",
    }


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
