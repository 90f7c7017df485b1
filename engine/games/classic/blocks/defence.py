"""Blocks that keep players alive."""

from typing import Final

from msgspec.structs import replace

from moonwarden.engine.core.actions import Order, Use
from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.core.skills import ONE, Form
from moonwarden.engine.games.classic.powers import HELPS, Block, Power
from moonwarden.engine.games.classic.state import NIGHT


def _protect(power: Power, use: Use) -> None:
    power.state.night.guards += [(use.targets[0], cause) for cause in power.ability.causes]


def victim_line(power: Power) -> Line:
    victim = power.state.night.victim
    return line("witch.victim", target=victim) if victim else line("witch.no_victim")


def _why_not_save(power: Power) -> Line | None:
    state = power.state
    if not state.night.victim or state.seat(state.night.victim).announced_out:
        return line("why.no_victim")
    rule = state.options["witch_saves_self"]
    if state.night.victim == power.seat.number and (rule == "never" or (rule == "first_night" and state.day > 1)):
        return line("why.no_self_save")
    return None


def _name_victim(power: Power, order: Order) -> Order:
    return order if order.targets else replace(order, targets=(power.state.night.victim,))


def _save(power: Power, use: Use) -> None:
    power.state.night.saved = True


def _survive(power: Power, cause: str) -> bool:
    _, state, seat, ability = power
    if cause not in ability.causes or not seat.skills[ability.id]:
        return False
    seat.spend(ability.id)
    state.trace("trace.survived", seat=seat.number, skill=ability.id, cause=cause)
    if state.stage in NIGHT:
        power.learn(line("result.survived", day=state.day, skill=ability.id))
    else:
        seat.shown, seat.voteless = True, seat.voteless or ability.costs_vote
        state.announce("shown.voteless" if ability.costs_vote else "shown.survived", seat=seat.number, role=seat.role)
    return True


BLOCKS: Final = (
    Block(
        id="protect",
        whens=("night", "first_night"),
        settings=("uses", "on_self", "twice_running", "must", "causes"),
        causes=("wolves", "strike", "poison"),
        form=ONE,
        tag=HELPS,
        effect=_protect,
    ),
    Block(
        id="save",
        whens=("witch",),
        settings=("uses",),
        form=Form(0, 1),
        tag=HELPS,
        complete=_name_victim,
        why_not=_why_not_save,
        why_not_target=lambda power, target: (
            None
            if target.number == power.state.night.victim
            else line("why.not_victim", target=power.state.night.victim)
        ),
        effect=_save,
        at_witching=lambda power: power.state.tell_lines(power.seat.number, [victim_line(power)]),
    ),
    Block(
        id="survive",
        settings=("uses", "causes", "costs_vote"),
        causes=("wolves", "strike", "poison", "exile", "shot"),
        spares=_survive,
    ),
)
