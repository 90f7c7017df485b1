"""Screens that change nothing: the role card, a player's status, and the director's view of everything."""

from engine.core import menus
from engine.core.channels import channels_of
from engine.core.notices import Line, line
from engine.core.ruleset import AnyRules
from engine.core.table import OVER, AnyTable, Seat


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


def _order_lines(table: AnyTable, seat: Seat) -> list[Line]:
    return [
        line("status.standing", order=o) if o.standing else line("status.order", order=o, stage=o.due, due=o.due)
        for o in table.orders
        if o.seat == seat.number
    ]


def status(rules: AnyRules, table: AnyTable, seat: Seat) -> list[Line]:
    if table.stage == OVER:
        return [line("status.over"), *rules.status(table, seat)]
    lines = [line("status.heading", when=table.when, due=table.stage), *rules.status(table, seat)]
    lines += [
        line("status.channel_muted" if channel.muted else "status.channel", channel=channel.id)
        for channel in channels_of(rules, table, seat.number)
    ]
    offers = menus.offer_lines(menus.menu(rules, table, seat))
    return [*lines, *_order_lines(table, seat), line("status.can" if offers else "status.cannot"), *offers]


def everything(rules: AnyRules, table: AnyTable) -> list[Line]:
    """上帝视角. Never for a player."""
    lines = []
    for seat in table.seats:
        lines.append(line("truth.seat", seat=seat.number, role=seat.role, faction=seat.faction, status=seat.status))
        if seat.skills:
            lines.append(line("truth.skills", skills=dict(seat.skills)))
        lines += _order_lines(table, seat)
    lines += [line("truth.channel", channel=c.id, seats=c.members) for c in rules.channels(table) if c.members]
    return [*lines, *rules.secrets(table)]
