"""The way in: an action changes a table, and yields notices. After an exception, the caller discards the table."""

from collections.abc import Mapping, Sequence
from typing import cast

from engine.core import channels, menus, orders, views
from engine.core.actions import Abort, Action, Amend, Close, Expel, Force, Order, Say, Withdraw
from engine.core.draws import seal
from engine.core.notices import Notice, refusal
from engine.core.ruleset import AnyRules, Ruleset
from engine.core.table import DRAW, OVER, AnyTable, OptionValue, S, Seat, Status, T


def new_table(
    rules: Ruleset[T, S], seed: str, options: Mapping[str, OptionValue] | None = None, variants: Sequence[str] = ()
) -> T:
    """An empty table. Seat it with `rules.deal` or `rules.cast`, then `start` it."""
    defaults = {name: option.default for name, option in rules.options.items()}
    return rules.table_type(seed=seed, options={**defaults, **(options or {})}, variants=tuple(variants))


def start(rules: AnyRules, table: AnyTable) -> list[Notice]:
    table.announce("game.dealt", game=rules.id, count=len(table.seats), seal=seal(table.seed))
    for seat in table.seats:
        table.tell_lines(seat.number, views.role_card(rules, seat))
        table.trace("trace.dealt", seat=seat.number, role=seat.role, faction=seat.faction)
    rules.begin(table)
    _open_stage(rules, table)
    return _drain(table)


def apply(rules: AnyRules, table: AnyTable, action: Action) -> list[Notice]:
    """A Refusal leaves the table as it was."""
    if table.stage == OVER and not isinstance(action, Force):
        raise refusal("why.game_over")
    match action:
        case Order():
            orders.place(rules, table, action)
        case Close():
            rules.close_stage(table)
            _open_stage(rules, table)
        case Withdraw():
            orders.withdraw(rules, table, action)
        case Say():
            channels.say(rules, table, action)
        case Expel():
            _expel(rules, table, action)
        case Amend():
            _amend(rules, table, action)
        case Abort():
            table.stage = OVER
        case Force():
            rules.force(table, action.words)
            return []
    if table.stage == OVER:
        _reveal(table, void=isinstance(action, Abort))
    return _drain(table)


def _drain(table: AnyTable) -> list[Notice]:
    notices, table.notices = table.notices, []
    return notices


def _open_stage(rules: AnyRules, table: AnyTable) -> None:
    if table.stage != OVER:
        orders.return_illegal(rules, table)
        table.announce("game.stage", when=table.when, stage=table.stage, due=table.stage)
        menus.prompt(rules, table)


def _named(table: AnyTable, number: int) -> Seat:
    if not 1 <= number <= len(table.seats):
        raise refusal("why.no_such_seat", number=number, count=len(table.seats))
    seat: Seat = table.seat(number)
    return seat


def _expel(rules: AnyRules, table: AnyTable, action: Expel) -> None:
    seat = _named(table, action.seat)
    if seat.gone:
        raise refusal("why.target_out", target=seat.number)
    table.announce("game.red_card", seat=seat.number)
    orders.strike(rules, table, seat.number)
    rules.expel(table, seat)
    if table.stage != OVER:
        orders.return_illegal(rules, table)


def _amend(rules: AnyRules, table: AnyTable, action: Amend) -> None:
    seat, value = _named(table, action.seat), action.value
    if value not in (known := rules.amendable(action.field)):
        raise refusal("why.unknown_word", word=value, known=list(known))
    match action.field:
        case "status":
            seat.status = cast(Status, value)
            if seat.gone == seat.alive:
                seat.gone = not seat.alive
                table.announce("amended.out" if seat.gone else "amended.back", seat=seat.number)
        case "role":
            seat.role, seat.skills = value, rules.skills_of(value)
        case "faction":
            seat.faction = value
        case "grant":
            seat.skills[value] = rules.skills[value].uses
        case "revoke":
            if seat.skills.pop(value, None) is None:
                raise refusal("why.seat_lacks_skill", seat=seat.number, skill=value)
    table.tell(seat.number, f"amended.{action.field}", value=value)
    rules.amended(table, seat, action)
    orders.return_illegal(rules, table)


def _reveal(table: AnyTable, void: bool) -> None:
    table.orders = []
    factions = [name for name in table.winners if ":" not in name and name != DRAW]
    table.announce("game.void" if void else "game.won" if factions else "game.drawn", factions=factions)
    # A seat that wins by itself is written "faction:seat".
    if alone := [int(name.partition(":")[2]) for name in table.winners if ":" in name]:
        table.announce("game.won_alone", seats=alone)
    for seat in table.seats:
        table.announce("game.cast", seat=seat.number, role=seat.role, faction=seat.faction, status=seat.status)
    table.announce("game.seed", seed=table.seed)
