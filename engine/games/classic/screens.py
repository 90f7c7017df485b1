"""Classic werewolf's part of the opening, 状态, 座位, 票型 and 上帝视角."""

from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.core.state import numbers
from moonwarden.engine.games.classic.blocks.defence import victim_line
from moonwarden.engine.games.classic.powers import ClassicRules
from moonwarden.engine.games.classic.state import VOTING, ClassicState, Player


def board(state: ClassicState) -> list[Line]:
    return [line("opening.board", roles=state.board), line(f"opening.{state.options['wolves_win']}")]


def pack_lines(rules: ClassicRules, state: ClassicState, seat: Player) -> list[Line]:
    """As the pack was dealt, the dead included."""
    standing = rules.records[seat.role].pack
    if not seat.wolf or standing == "outside":
        return []
    members = numbers(each for each in state.seats if rules.in_pack(each))
    return [line("pack.members", seats=members), *([line("pack.chat")] if standing == "member" and members[1:] else [])]


def facts(rules: ClassicRules, state: ClassicState, seat: Player) -> list[Line]:
    lines = [line("status.skills", skills=dict(seat.skills))] if seat.skills else []
    lines += [*pack_lines(rules, state, seat)[:1], *seat.learned]
    if seat.number == state.sheriff:
        lines.append(line("sheriff.you"))
    if state.stage == "witch" and seat.alive:
        lines += [victim_line(power) for _, power in rules.hooked(state, "at_witching") if power.seat is seat][:1]
    if state.stage == "night" and (pack := rules.pack(state)) and seat.number in pack:
        named = [order for order in state.orders if order.skill == "kill" and order.seat != seat.number]
        lines += [line("pack.ordered", seat=order.seat, order=order) for order in named if order.seat in pack]
    return lines


def seating(state: ClassicState) -> list[Line]:
    lines = [line("seats.heading")]
    for seat in state.present():
        lines.append(line("seats.sheriff" if seat.number == state.sheriff else "seats.player", seat=seat.number))
    if out := [seat.number for seat in state.seats if seat.announced_out]:
        lines.append(line("seats.out", seats=out))
    lines += [line("seats.shown", seat=seat.number, role=seat.role) for seat in state.seats if seat.shown]
    return [*lines, *board(state)]


def tally(state: ClassicState) -> list[Line]:
    if state.stage in VOTING:
        return [line("vote.hidden"), *state.last_tally]
    return state.last_tally or [line("vote.none_yet")]


def secrets(state: ClassicState) -> list[Line]:
    night = state.night
    marks = {
        "sheriff": [state.sheriff],
        "lovers": list(state.lovers),
        "unannounced": state.fallen,
        "victim": [night.victim],
        "guarded": sorted({seat for seat, _ in night.guards}),
        "asleep": [sleeper for _, sleeper in night.dreams],
        "charmed": [target for _, _, target in night.charms],
        "blocked": night.blocked,
        "swapped": [number for pair in night.swaps for number in pair],
        "voteless": [seat.number for seat in state.seats if seat.voteless],
        **{kind: [mark.seat for mark in state.marked(kind)] for kind in ("votes", "silence", "no_vote")},
    }
    lines = [line("truth.fact", fact=fact, seats=list(named)) for fact, named in marks.items() if any(named)]
    return lines + [line("truth.cause", seat=seat.number, cause=seat.cause) for seat in state.seats if seat.cause]
