"""The views as lines of chat: the role card, a player's status, and the director's overview."""

from collections.abc import Iterable

from moonwarden.engine.core import menus
from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.core.ruleset import AnyRules
from moonwarden.engine.core.skills import Form
from moonwarden.engine.core.state import NOBODY, Seat
from moonwarden.engine.core.views import DirectorView, PublicView, SeatView


def skill_lines(rules: AnyRules, skills: Iterable[str]) -> list[Line]:
    """Explain skills and show their commands."""
    lines = []
    for name in skills:
        skill = rules.skills[name]
        lines.append(line("role_card.skill" if skill.stages else "role_card.passive", skill=name))
        if skill.stages and not (skill.narrow and skill.form.words):  # Else only its prompt knows a legal word.
            lines.append(_usage(name, skill.form))
        if skill.standing:
            lines += [line("role_card.standing", skill=name), _usage(name, skill.standing, standing=True)]
    return lines


def _usage(skill: str, form: Form, standing: bool = False) -> Line:
    """Seats are left blank: the 3 of a written example might be the reader's packmate."""
    if not form.most:
        return line("usage.preset" if standing else "usage.written", skill=skill)
    text = menus.SAMPLE_TEXT if form.text and not form.text_optional else ""
    example = Order(NOBODY, skill, (NOBODY,) * form.least, form.words[0] if form.words else "", text, standing)
    return line("usage.pattern", example=example)


def role_card(rules: AnyRules, seat: Seat) -> list[Line]:
    """Sent at the deal. It lists every skill of the seat, since none is secret from its holder yet."""
    heading = line("role_card.heading", seat=seat.number, role=seat.role, faction=seat.faction)
    return [heading, *skill_lines(rules, seat.skills), line("role_card.footer")]


def heading(view: PublicView) -> Line:
    return line("status.over") if view.over else line("status.heading", when=view.when, due=view.stage)


def identity(view: SeatView) -> Line:
    return line("status.identity", seat=view.number, role=view.role, faction=view.faction, status=view.status)


def order_line(order: Order) -> Line:
    if order.standing:
        return line("status.standing", order=order)
    return line("status.order", order=order, stage=order.due, due=order.due)


def status(view: SeatView) -> list[Line]:
    """状态."""
    lines = [heading(view.public), identity(view), *view.facts]
    if view.public.over:
        return lines
    lines += [line("status.channel_muted" if c.muted else "status.channel", channel=c.id) for c in view.channels]
    offers = menus.offer_lines(view.offers)
    return [*lines, *map(order_line, view.orders), line("status.can" if offers else "status.cannot"), *offers]


def overview(view: DirectorView) -> list[Line]:
    """上帝视角."""
    lines = []
    for seat in view.seats:
        lines.append(line("truth.seat", seat=seat.number, role=seat.role, faction=seat.faction, status=seat.status))
        if seat.skills:
            lines.append(line("truth.skills", skills=seat.skills))
        lines += map(order_line, seat.orders)
    lines += [line("truth.channel", channel=channel.id, seats=channel.members) for channel in view.channels]
    return [*lines, *view.secrets]
