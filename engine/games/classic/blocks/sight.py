"""Blocks that give or falsify information."""

from typing import Final

from moonwarden.engine.core.actions import Use
from moonwarden.engine.core.notices import line
from moonwarden.engine.core.skills import ONE
from moonwarden.engine.games.classic.powers import Block, Power
from moonwarden.engine.games.classic.state import VILLAGE, WOLF


def _inspect(power: Power, use: Use) -> None:
    """The result names the seat that was asked about, so that it cannot give away a swap."""
    rules, state, seat, ability = power
    seen, named = state.seat(use.targets[0]), use.named[0]
    if ability.reveals == "role":
        result = line("result.role", day=state.day, skill=ability.id, target=named, role=seen.role)
    else:
        faction = WOLF if rules.looks_like_wolf(seen) else VILLAGE
        result = line("result.side", day=state.day, skill=ability.id, target=named, faction=faction)
    state.trace("trace.outcome", seat=seat.number, skill=ability.id)
    state.trace(result.key, **result.values)
    power.learn(result)


def _autopsy(power: Power) -> None:
    state = power.state
    if state.exiled:
        faction = WOLF if state.seat(state.exiled).wolf else VILLAGE
        power.learn(line("result.side", day=state.day, skill=power.ability.id, target=state.exiled, faction=faction))


def _has_wolf_beside(power: Power) -> bool:
    living = power.state.living()
    at = living.index(power.seat)
    beside = (living[at - 1], living[(at + 1) % len(living)])
    return any(seat is not power.seat and power.rules.looks_like_wolf(seat) for seat in beside)


def _sense(powers: list[Power]) -> None:
    """A dead holder's silence is announced like any other, or the group would learn who has died."""
    found = any(power.seat.alive and _has_wolf_beside(power) for power in powers)
    powers[0].state.announce("sense.wolf" if found else "sense.quiet", skill=powers[0].ability.id)


BLOCKS: Final = (
    Block(
        id="inspect",
        whens=("night", "first_night"),
        settings=("uses", "on_self", "twice_running", "must", "reveals"),
        form=ONE,
        effect=_inspect,
    ),
    Block(id="autopsy", at_nightfall=_autopsy),
    Block(id="sense", at_dawn=_sense),
    Block(id="disguise"),  # See ClassicRules.looks_like_wolf.
)
