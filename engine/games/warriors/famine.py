"""饥荒, the variant: each nightfall, a clan's prey is counted against its mouths."""

from typing import Final

from moonwarden.engine.core.state import numbers
from moonwarden.engine.games.warriors import cards, deaths
from moonwarden.engine.games.warriors.state import CLANS, FAMINE, MEDICINE_CATS, WARRIORS, WarriorsState

_HUNTERS: Final = ("apprentice", *WARRIORS)
_FED_FIRST: Final = ("elder", "queen", "kit", *MEDICINE_CATS)
DEADLY_SHORTFALL: Final = 3


def count_prey(state: WarriorsState) -> None:
    if FAMINE not in state.variants:
        return
    for clan in CLANS:
        cats = state.members(clan)
        fed_first = sum(cat.role in _FED_FIRST for cat in cats)
        prey, heads = 2 * sum(cat.role in _HUNTERS for cat in cats) - fed_first, len(cats) - fed_first
        state.tell_each(numbers(state.members(clan, "leader")), "you.heads", count=heads)
        state.trace("trace.prey", clan=clan, prey=prey, heads=heads)
        if heads > prey and (hungry := state.draw(cats, "hungry", clan)):
            state.hungry.append(hungry.number)
        mortal = (cat for cat in cats if cat.role != "lionblaze")
        if heads - prey >= DEADLY_SHORTFALL and (doomed := state.draw(mortal, "doomed", clan)):
            state.doomed.append(doomed.number)
            state.trace("trace.doomed", seat=doomed.number)


def weaken_the_hungry(state: WarriorsState) -> None:
    hungry, state.hungry = state.hungry, []
    for number in hungry:
        cards.block(state, state.seat(number), f"variant.{FAMINE}")


def starve_the_doomed(state: WarriorsState) -> None:
    doomed, state.doomed = state.doomed, []
    for number in doomed:
        deaths.harm(state, state.seat(number), deaths.FATAL, FAMINE)
