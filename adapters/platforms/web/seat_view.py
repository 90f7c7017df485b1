"""The parts of a page that are one member's own: who they are in the game, and their seat's view."""

from collections.abc import Iterable, Sequence
from typing import Final

from moonwarden.adapters.platforms.web.feed import Json
from moonwarden.adapters.platforms.web.public_view import person
from moonwarden.adapters.platforms.web.site import Site
from moonwarden.adapters.text import Renderer
from moonwarden.engine.core import screens
from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.menus import Offer
from moonwarden.engine.core.notices import Line
from moonwarden.engine.core.skills import ENDS_TURN
from moonwarden.engine.core.views import SeatView
from moonwarden.engine.service import access
from moonwarden.engine.service.records import Match, Member, platform_of
from moonwarden.engine.service.work import set_deadlines

_LOOKUPS: Final = ("status", "rules", "help")


def may_skip(match: Match, member: Member) -> bool:
    """Whether the host may run the game to its end: only computers are still in it."""
    if match.phase != "playing" or not member.directs or any(each.lent_seat for each in match.members):
        return False
    present = match.public_view.present
    return all(each.computer for each in match.members if each.seat in present)


def me(site: Site, match: Match, member: Member, chairs: Sequence[Member | None], renderer: Renderer) -> Json:
    """`chairs` are all the members that this browser has a session for."""
    people = [each for each in match.members if access.takes_part(each) and not each.computer]
    # Under aliases a substitution is not announced, so a host who plays may not watch the list change.
    knows_people = member.impartial or (member.directs and (match.state is None or not match.setup.aliases))
    own = {chair.account for chair in chairs if chair}
    later = site.cache.match_in(match.rooms[0]) if match.phase == "ended" and match.rooms else None
    return person(site, match, member) | {
        "seat": member.seat,
        "directs": member.directs,
        "signed": member.signup_status in ("applying", "unreached", "signed"),
        "lent": bool(member.lent_seat) and match.phase == "playing",
        "chat": platform_of(member.account) != access.PLATFORM,
        "only_reminders": site.cache.person(member.account).only_reminders,
        "chairs": [chair and _chair(site, match, chair) for chair in chairs] if len(chairs) > 1 else [],
        "people": [person(site, match, each) for each in people] if knows_people else [],
        "alone": knows_people and all(each.account in own for each in people),
        "may_skip": knows_people and may_skip(match, member),
        "next": site.path_of(later.id) if later and later.id > match.id else "",
        "lookups": [renderer.render(f"command.{name}") for name in _LOOKUPS if member.seat or name != "status"],
    }


def _chair(site: Site, match: Match, chair: Member) -> Json:
    return person(site, match, chair) | {"seat": chair.seat, "asked": bool(chair.seat and is_asked(match, chair.seat))}


def is_asked(match: Match, seat: int) -> bool:
    return match.phase == "playing" and any(offer.example() for offer in match.seat_view(seat).unanswered())


def worded(match: Match, lines: Iterable[Line], renderer: Renderer) -> list[str]:
    set_deadlines(match, lines := list(lines))
    return [renderer.render_lines([each]) for each in lines]


def facts(view: SeatView) -> list[Line]:
    omens = [omen.line for omen in view.public.omens]
    return [each for each in view.facts if each not in omens]


def orders(match: Match, given: Sequence[Order], renderer: Renderer) -> list[Json]:
    texts = worded(match, map(screens.order_line, given), renderer)
    return [{"order": order, "text": text} for order, text in zip(given, texts, strict=True)]


def seat(match: Match, view: SeatView, renderer: Renderer) -> Json:
    asked = {offer.skill.id for offer in view.unanswered()} if not view.public.over else set()
    why_silent = view.why_not_speech
    return {
        "seat": view.number,
        "role": renderer.render(f"role.{view.role}"),
        "brief": renderer.render(f"role.{view.role}.brief"),
        "faction": renderer.render(f"faction.{view.faction}"),
        "status": renderer.render(f"health.{view.status}"),
        "skills": [
            {"name": renderer.render(f"skill.{skill}"), "brief": renderer.render(f"skill.{skill}.brief")}
            for skill in view.skills
        ],
        "facts": worded(match, facts(view), renderer),
        "orders": orders(match, view.orders, renderer),
        "offers": [_offer(offer, asked, renderer) for offer in view.offers if offer.example()],
        "channels": [
            {"id": each.id, "name": renderer.render(f"channel.{each.id}"), "muted": each.muted}
            for each in view.channels
        ],
        "silenced": renderer.render_lines([why_silent]) if why_silent else "",
    }


def _offer(offer: Offer, asked: set[str], renderer: Renderer) -> Json:
    skill, form = offer.skill.id, offer.form
    return {
        "key": f"{skill}/{offer.via}/{offer.standing:d}",
        "order": {"skill": skill, "standing": offer.standing, "via": offer.via},
        "name": renderer.render("web.format.typed", order=offer.order()),
        "brief": renderer.render(f"skill.{skill}.preset" if offer.standing else f"skill.{offer.via or skill}.brief"),
        "asked": skill in asked and not offer.standing and not offer.via,
        "ends_turn": ENDS_TURN in offer.skill.tags,
        "least": form.least,
        "most": form.most,
        "targets": list(offer.targets()),
        "words": [{"id": word, "name": renderer.render("web.format.term", term=word)} for word in form.words],
        "text": form.text,
        "text_optional": form.text_optional,
    }
