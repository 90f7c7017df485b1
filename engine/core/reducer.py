"""An action changes a game's state, and yields notices. After an exception, the caller discards the state."""

import typing
from collections.abc import Mapping, Sequence

from moonwarden.engine.core import channels, menus, orders, screens
from moonwarden.engine.core.actions import Abort, Action, Amend, Close, Expel, Force, Order, Say, Withdraw
from moonwarden.engine.core.draws import seal
from moonwarden.engine.core.notices import Notice, refusal
from moonwarden.engine.core.ruleset import AnyRules, Ruleset
from moonwarden.engine.core.skills import ENDS_TURN
from moonwarden.engine.core.state import DRAW, OVER, AnyState, OptionValue, S, Seat, Status, T, has_won

_TERMS: typing.Final = {"status": "health", "role": "role", "faction": "faction", "grant": "skill", "revoke": "skill"}


def new_state(
    rules: Ruleset[T, S],
    seed: str,
    options: Mapping[str, OptionValue] | None = None,
    variants: Sequence[str] = (),
    cast: Sequence[str] = (),
) -> T:
    """A game with no seats. Fill them with `rules.deal` or `rules.cast`, then `start` it."""
    defaults = {name: option.default for name, option in rules.options.items()}
    chosen = {**defaults, **(options or {})}
    return rules.state_type(seed=seed, options=chosen, variants=tuple(variants), board=tuple(cast))


def start(rules: AnyRules, state: AnyState, prompts: bool = True) -> list[Notice]:
    state.announce("game.dealt", game=rules.id, count=len(state.seats), seal=seal(state.seed))
    for seat in state.seats:
        if prompts:
            state.tell_lines(seat.number, screens.role_card(rules, seat))
        state.trace("trace.dealt", seat=seat.number, role=seat.role, faction=seat.faction)
    rules.begin(state)
    _open_stage(rules, state, prompts)
    return _drain(state)


def apply(rules: AnyRules, state: AnyState, action: Action, prompts: bool = True) -> list[Notice]:
    """A Refusal leaves the state as it was. A caller whose players read only their views needs no `prompts`."""
    if state.stage == OVER and not isinstance(action, Force):
        raise refusal("why.game_over")
    before = state.moment
    if isinstance(action, Order):
        orders.place(rules, state, action)
    elif not isinstance(action, Close):
        _apply_other(rules, state, action)
        if isinstance(action, Force):
            return []
    if _closes(rules, action):
        del state.turns[:1]
        _go_on(rules, state, prompts)
    elif (now := state.moment) != before and state.stage != OVER:
        # Within the same stage, it is the speaker who has left.
        (_go_on if now[:2] == before[:2] else _open_stage)(rules, state, prompts)
    if state.stage == OVER:
        _reveal(state, void=isinstance(action, Abort))
    return _drain(state)


def _apply_other(rules: AnyRules, state: AnyState, action: Action) -> None:
    match action:
        case Withdraw():
            orders.withdraw(rules, state, action)
        case Say():
            channels.say(rules, state, action)
        case Expel():
            _expel(rules, state, action)
        case Amend():
            _amend(rules, state, action)
        case Abort():
            state.stage = OVER
        case Force():
            rules.force(state, action.words)


def opened(rules: AnyRules, state: AnyState, action: Action, before: tuple[int, str, int]) -> bool:
    """Whether an action has opened a stage or a turn. `before` is `state.moment` as it was."""
    return state.stage != OVER and (state.moment != before or _closes(rules, action))


def _closes(rules: AnyRules, action: Action) -> bool:
    return isinstance(action, Close) or (isinstance(action, Order) and ENDS_TURN in rules.skills[action.skill].tags)


def _go_on(rules: AnyRules, state: AnyState, prompts: bool) -> None:
    if state.turns:
        _open_turn(rules, state, prompts)
    else:
        rules.close_stage(state)
        _open_stage(rules, state, prompts)


def _drain(state: AnyState) -> list[Notice]:
    notices, state.notices = state.notices, []
    return notices


def _open_stage(rules: AnyRules, state: AnyState, prompts: bool) -> None:
    if state.stage == OVER:
        return
    if state.orders:
        orders.return_illegal(rules, state)
    if state.speaker:
        state.announce("game.turns", when=state.when, stage=state.stage, seats=[seat for seat in state.turns if seat])
        _call(state, state.speaker)
    else:
        state.announce("game.stage", when=state.when, stage=state.stage, due=state.stage)
    if prompts:
        menus.prompt(rules, state, state.seats)


def _open_turn(rules: AnyRules, state: AnyState, prompts: bool) -> None:
    if speaker := state.turns[0]:
        _call(state, speaker)
        if prompts:
            menus.prompt(rules, state, [state.seat(speaker)])
    else:
        state.announce("turn.open", when=state.when, due=state.stage)


def _call(state: AnyState, speaker: int) -> None:
    key = "turn.last_words" if state.seat(speaker).announced_out else "turn.next"
    state.announce(key, seat=speaker, due=state.stage)


def _named(state: AnyState, number: int) -> Seat:
    if not 1 <= number <= len(state.seats):
        raise refusal("why.no_such_seat", number=number, count=len(state.seats))
    seat: Seat = state.seat(number)
    return seat


def _expel(rules: AnyRules, state: AnyState, action: Expel) -> None:
    seat = _named(state, action.seat)
    if seat.announced_out:
        raise refusal("why.target_out", target=seat.number)
    state.announce("game.red_card", seat=seat.number)
    orders.strike(rules, state, seat.number)
    rules.expel(state, seat)
    if state.stage != OVER:
        orders.return_illegal(rules, state)


def _amend(rules: AnyRules, state: AnyState, action: Amend) -> None:
    seat, value = _named(state, action.seat), action.value
    if value not in (known := rules.amendable(action.field)):
        raise refusal("why.unknown_word", word=value, known=list(known))
    match action.field:
        case "status":
            seat.status = typing.cast(Status, value)
            if seat.announced_out == seat.alive:
                seat.announced_out = not seat.alive
                state.announce("amended.out" if seat.announced_out else "amended.back", seat=seat.number)
        case "role":
            seat.role, seat.skills = value, rules.skills_of(value)
        case "faction":
            seat.faction = value
        case "grant":
            seat.skills[value] = rules.skills[value].uses
        case "revoke":
            if seat.skills.pop(value, None) is None:
                raise refusal("why.seat_lacks_skill", seat=seat.number, skill=value)
    state.tell(seat.number, f"amended.{action.field}", value=value)
    term = f"{_TERMS[action.field]}.{value}"
    state.trace("trace.revoked" if action.field == "revoke" else "trace.amended", seat=seat.number, value=term)
    rules.amended(state, seat, action)
    orders.return_illegal(rules, state)


def _reveal(state: AnyState, void: bool) -> None:
    state.orders, state.turns = [], []
    factions = [name for name in state.winners if ":" not in name and name != DRAW]
    state.announce("game.void" if void else "game.won" if factions else "game.drawn", factions=factions)
    # A seat that wins by itself is written "faction:seat".
    if alone := [int(name.partition(":")[2]) for name in state.winners if ":" in name]:
        state.announce("game.won_alone", seats=alone)
    for seat in state.seats:
        state.announce("game.cast", seat=seat.number, role=seat.role, faction=seat.faction, status=seat.status)
    state.announce("game.seed", seed=state.seed)
    for seat in () if void else state.seats:
        won = has_won(state.winners, seat.faction, seat.number)
        key = "game.you_won" if won else "game.you_lost" if factions else "game.you_drew"
        state.tell(seat.number, key, role=seat.role, faction=seat.faction)
