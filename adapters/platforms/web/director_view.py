"""The console's part of a page. Only a director who does not play gets it, and a spectator with leave to see all."""

from collections.abc import Container

from moonwarden.adapters.platforms.web import seat_view
from moonwarden.adapters.platforms.web.feed import Json
from moonwarden.adapters.platforms.web.public_view import person
from moonwarden.adapters.platforms.web.site import Site
from moonwarden.adapters.text import LANGUAGES, LineKind, Renderer
from moonwarden.engine.core.notices import line
from moonwarden.engine.core.views import TrueSeat
from moonwarden.engine.service import access, preview, staffing
from moonwarden.engine.service.records import Match, Member


def console(site: Site, match: Match, reader: Member, unreachable: Container[int], renderer: Renderer) -> Json:
    view, held = match.director_view, match.held and reader.impartial
    chats = [line("truth.channel", channel=channel.id, seats=channel.members) for channel in view.channels]
    return {
        "seats": [_seat(site, match, seat, seat.number in unreachable, renderer) for seat in view.seats],
        "secrets": "\n".join(seat_view.worded(match, [*chats, *view.secrets], renderer)),
        "controls": reader.impartial,
        "previews": match.previews,
        "preview": "\n".join(seat_view.worded(match, preview.preview(match), renderer)) if held else "",
        "waiting": [person(site, match, member) for member in staffing.substitutes(match)],
    }


def _seat(site: Site, match: Match, seat: TrueSeat, unreachable: bool, renderer: Renderer) -> Json:
    facts, holder = seat_view.facts(match.director_view.seat(seat.number)), match.holder(seat.number)
    homes = [each for each in facts if renderer.catalogue.kind(each.key) is LineKind.HOME]
    return {
        "seat": seat.number,
        "role": renderer.render(f"role.{seat.role}"),
        "faction": renderer.render(f"faction.{seat.faction}"),
        "home": renderer.render_lines(each for each in homes if each.values["clan"] != seat.faction),
        "status": renderer.render(f"health.{seat.status}"),
        "out": seat.status == "out",
        "facts": seat_view.worded(match, facts, renderer),
        "orders": seat_view.orders(match, seat.orders, renderer),
        "waiting": seat_view.is_asked(match, seat.number),
        "holder": holder.name,
        "on_page": access.has_page(site.cache, match.id, holder.account),
        "unreachable": unreachable,
    }


def amendments(match: Match, seat: int, renderer: Renderer) -> list[Json]:
    """For each field, the values that 修正 can give the seat. A value's id is the command's text."""
    rules, held = match.rules, match.director_view.seats[seat - 1].skills
    fields = (
        ("status", "status ", "health", rules.amendable("status")),
        ("role", "role ", "role", rules.amendable("role")),
        ("faction", "faction ", "faction", rules.amendable("faction")),
        ("grant", "+", "skill", rules.amendable("grant")),
        ("revoke", "-", "skill", [skill for skill in rules.amendable("revoke") if skill in held]),
    )

    def choice(sign: str, term: str) -> Json:
        # An identifier may be another term's English name, but no two terms share a Chinese one.
        return {"id": sign + renderer.catalogue.text(term, LANGUAGES[0]), "name": renderer.render(term)}

    return [
        {"id": field, "values": [choice(sign, f"{family}.{each}") for each in values]}
        for field, sign, family, values in fields
    ]
