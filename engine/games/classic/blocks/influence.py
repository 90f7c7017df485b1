"""Blocks that bend other players' skills, speech and votes."""

from typing import Final

from moonwarden.engine.core.actions import Use
from moonwarden.engine.core.skills import ONE, Form
from moonwarden.engine.games.classic.powers import HARMS, Block, Power
from moonwarden.engine.games.classic.state import Mark

_TARGETING: Final = ("uses", "on_self", "twice_running", "must")


def _block(power: Power, use: Use) -> None:
    power.state.night.blocked.append(use.targets[0])


def _redirect(power: Power, use: Use) -> None:
    power.state.night.swaps.append((use.targets[0], use.targets[1]))


def _mark(power: Power, use: Use) -> None:
    state, ability = power.state, power.ability
    state.marks.append(Mark(use.targets[0], ability.mark, ability.amount, state.day + ability.days - 1))


BLOCKS: Final = (
    Block(id="block", whens=("night", "first_night"), settings=_TARGETING, form=ONE, tag=HARMS, effect=_block),
    Block(id="redirect", whens=("night", "first_night"), settings=_TARGETING, form=Form(2, 2), effect=_redirect),
    Block(
        id="mark",
        whens=("night", "first_night"),
        settings=(*_TARGETING, "mark", "days", "amount"),
        form=ONE,
        tag=HARMS,
        effect=_mark,
    ),
    Block(id="vote_weight", settings=("amount",)),  # See polls.py.
)
