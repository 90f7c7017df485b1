"""The numbered tasks of 群星之战 and 狮虎之战. They read the truth."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from moonwarden.engine.games.warriors import rewards
from moonwarden.engine.games.warriors.rebirth import leaves_for_good
from moonwarden.engine.games.warriors.state import CLANS, DARK, MEDICINE_CATS, Cat, Death, WarriorsState

ROGUE_FREE_DAYS: Final = 5
RIVALS_OUT: Final = 4


@dataclass(frozen=True, slots=True)
class Task:
    id: str
    holds: Callable[[WarriorsState], bool]
    reward: Callable[[WarriorsState], None] | None = None


def fallen(state: WarriorsState, *roles: str, by: str = "") -> list[Death]:
    """Deaths in these roles since the deal; with `by`, those whose killer was then of that faction."""
    return [death for death in state.deaths if death.role in roles and by in ("", death.killer_faction)]


def in_the_game(state: WarriorsState) -> list[Cat]:
    return [cat for cat in state.seats if cat.alive or not (cat.fate == "left" or leaves_for_good(cat))]


def _apprentices_trained(state: WarriorsState) -> bool:
    return sum(bool(state.members(c)) and not state.members(c, "apprentice", "medicine_apprentice") for c in CLANS) >= 2


def weigh_starclan(state: WarriorsState) -> None:
    """The clans' race against StarClan's growth runs from the deal, and once lost stays lost."""
    if 2 * len(state.fated("starclan")) >= len(in_the_game(state)) and state.side(state.rival):
        state.starclan_swelled = True


def _rival_wiped_out(state: WarriorsState) -> bool:
    return not state.starclan_swelled and not state.side(state.rival)


def _rogues_dealt_with(state: WarriorsState) -> bool:
    """Tasks 3 and 4, of which only one can apply."""
    if all(day > ROGUE_FREE_DAYS for day in state.rogues.values()):
        return state.day > ROGUE_FREE_DAYS
    return sum(not state.seat(number).alive for number in state.rogues) >= min(3, len(state.rogues))


def _half_are_dark(cats: list[Cat]) -> bool:
    return 0 < len(cats) <= 2 * sum(cat.faction == DARK for cat in cats)


def _dark_half(state: WarriorsState) -> bool:
    return _half_are_dark(in_the_game(state))


def _leaders_felled(state: WarriorsState) -> bool:
    return len(fallen(state, "leader")) >= 2 or bool(fallen(state, "leader", by=DARK))


def _medicine_cat_slain(state: WarriorsState) -> bool:
    return bool(fallen(state, *MEDICINE_CATS, by=DARK))


def rivals_out(state: WarriorsState) -> int:
    return len({death.seat for death in state.deaths if death.faction == state.rival})


def _four_rivals_out(state: WarriorsState) -> bool:
    if rivals_out(state) < RIVALS_OUT:
        return False
    leaders = state.holders("leader")
    needed = 1 if len(state.holders(*MEDICINE_CATS)) >= 3 else 2
    return len(leaders) >= needed - sum(cat.faction == state.rival for cat in leaders)


def _clans_beheaded(state: WarriorsState) -> bool:
    slain = fallen(state, "leader", by=DARK)
    if len(slain) >= 2 and any(death.clan == "thunder" for death in slain):
        return True
    return bool(fallen(state, "leader")) and len(fallen(state, *MEDICINE_CATS)) >= 2


def _dark_majority(state: WarriorsState) -> bool:
    return _half_are_dark(state.living())


CLAN_TASKS: Final = {
    "stars": (
        Task("apprentices_trained", _apprentices_trained, rewards.pair_leaders),
        Task("rival_wiped_out", _rival_wiped_out, rewards.open_recall),
        Task("rogues_dealt_with", _rogues_dealt_with, rewards.win_back),
    ),
    "lion_tiger": (
        Task("four_rivals_out", _four_rivals_out, rewards.restore_star_gift),
        Task("three_healed", lambda state: len(state.healed) >= 3, rewards.heal_all_or_wound_the_dark),
    ),
}

DARK_TASKS: Final = {
    "stars": (
        Task("dark_half", _dark_half, rewards.scatter_starclan),
        Task("leaders_felled", _leaders_felled, rewards.ask_consent),
        Task("medicine_cat_slain", _medicine_cat_slain, rewards.ask_bond),
    ),
    "lion_tiger": (Task("clans_beheaded", _clans_beheaded), Task("dark_majority", _dark_majority)),
}


def settle(state: WarriorsState) -> None:
    """Tasks that hold together are all marked, then paid. A reward may complete another."""
    if state.victory not in CLAN_TASKS:
        return
    in_force = CLAN_TASKS[state.victory] + (DARK_TASKS[state.victory] if state.rival == DARK else ())
    while fresh := [task for task in in_force if task.id not in state.done and task.holds(state)]:
        state.done += [task.id for task in fresh]
        for task in fresh:
            state.trace("trace.task", task=task.id)
            if task.reward:
                task.reward(state)
