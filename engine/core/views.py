"""Screens that change nothing: the role card, a player's status, and the director's view of everything."""

from moonwarden.engine.core import menus
from moonwarden.engine.core.channels import channels_of
from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.core.ruleset import AnyRules
from moonwarden.engine.core.state import OVER, AnyState, Seat


def skill_lines(rules: AnyRules, skills: list[str]) -> list[Line]:
    """Explain skills and show their commands."""
    lines = []
    for name in skills:
        skill = rules.skills[name]
        lines.append(line("role_card.skill" if skill.stages else "role_card.passive", skill=name))
        if skill.standing:
            lines.append(line("role_card.standing", skill=name))
    return lines


def role_card(rules: AnyRules, seat: Seat) -> list[Line]:
    heading = line("role_card.heading", seat=seat.number, role=seat.role, faction=seat.faction)
    return [heading, *skill_lines(rules, list(seat.skills)), line("role_card.footer")]


def _order_lines(state: AnyState, seat: Seat) -> list[Line]:
    return [
        line("status.standing", order=o) if o.standing else line("status.order", order=o, stage=o.due, due=o.due)
        for o in state.orders
        if o.seat == seat.number
    ]


def status(rules: AnyRules, state: AnyState, seat: Seat) -> list[Line]:
    if state.stage == OVER:
        return [line("status.over"), *rules.status(state, seat)]
    lines = [line("status.heading", when=state.when, due=state.stage), *rules.status(state, seat)]
    lines += [
        line("status.channel_muted" if channel.muted else "status.channel", channel=channel.id)
        for channel in channels_of(rules, state, seat.number)
    ]
    offers = menus.offer_lines(menus.menu(rules, state, seat))
    return [*lines, *_order_lines(state, seat), line("status.can" if offers else "status.cannot"), *offers]


def everything(rules: AnyRules, state: AnyState) -> list[Line]:
    """上帝视角. Never for a player."""
    lines = []
    for seat in state.seats:
        lines.append(line("truth.seat", seat=seat.number, role=seat.role, faction=seat.faction, status=seat.status))
        if seat.skills:
            lines.append(line("truth.skills", skills=dict(seat.skills)))
        lines += _order_lines(state, seat)
    lines += [line("truth.channel", channel=c.id, seats=c.members) for c in rules.channels(state) if c.members]
    return [*lines, *rules.secrets(state)]
