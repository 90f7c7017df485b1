"""The numbered tasks of 群星之战 and 狮虎之战. They read the truth."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from engine.games.warriors import rewards
from engine.games.warriors.rebirth import leaves_for_good
from engine.games.warriors.state import CLANS, DARK, MEDICINE_CATS, Cat, Death, Forest

ROGUE_FREE_DAYS: Final = 5


@dataclass(frozen=True, slots=True)
class Task:
    id: str
    holds: Callable[[Forest], bool]
    reward: Callable[[Forest], None] | None = None


def fallen(table: Forest, *roles: str, by: str = "") -> list[Death]:
    """Deaths in these roles since the deal; with `by`, those whose killer was then of that faction."""
    return [death for death in table.deaths if death.role in roles and by in ("", death.killer_faction)]


def _in_the_game(table: Forest) -> list[Cat]:
    return [cat for cat in table.seats if cat.alive or not (cat.fate == "left" or leaves_for_good(cat))]


def _apprentices_trained(table: Forest) -> bool:
    return sum(bool(table.members(c)) and not table.members(c, "apprentice", "medicine_apprentice") for c in CLANS) >= 2


def weigh_starclan(table: Forest) -> None:
    """The clans' race against StarClan's growth runs from the deal, and once lost stays lost."""
    if 2 * len(table.fated("starclan")) >= len(_in_the_game(table)) and table.side(table.rival):
        table.starclan_swelled = True


def _rival_wiped_out(table: Forest) -> bool:
    return not table.starclan_swelled and not table.side(table.rival)


def _rogues_dealt_with(table: Forest) -> bool:
    """Tasks 3 and 4, of which only one can apply."""
    if all(day > ROGUE_FREE_DAYS for day in table.rogues.values()):
        return table.day > ROGUE_FREE_DAYS
    return sum(not table.seat(number).alive for number in table.rogues) >= min(3, len(table.rogues))


def _half_are_dark(cats: list[Cat]) -> bool:
    return 0 < len(cats) <= 2 * sum(cat.faction == DARK for cat in cats)


def _dark_half(table: Forest) -> bool:
    return _half_are_dark(_in_the_game(table))


def _leaders_felled(table: Forest) -> bool:
    return len(fallen(table, "leader")) >= 2 or bool(fallen(table, "leader", by=DARK))


def _medicine_cat_slain(table: Forest) -> bool:
    return bool(fallen(table, *MEDICINE_CATS, by=DARK))


def _four_rivals_out(table: Forest) -> bool:
    if len({death.seat for death in table.deaths if death.faction == table.rival}) < 4:
        return False
    leaders = table.holders("leader")
    needed = 1 if len(table.holders(*MEDICINE_CATS)) >= 3 else 2
    return len(leaders) >= needed - sum(cat.faction == table.rival for cat in leaders)


def _clans_beheaded(table: Forest) -> bool:
    slain = fallen(table, "leader", by=DARK)
    if len(slain) >= 2 and any(death.clan == "thunder" for death in slain):
        return True
    return bool(fallen(table, "leader")) and len(fallen(table, *MEDICINE_CATS)) >= 2


def _dark_majority(table: Forest) -> bool:
    return _half_are_dark(table.living())


CLAN_TASKS: Final = {
    "stars": (
        Task("apprentices_trained", _apprentices_trained, rewards.pair_leaders),
        Task("rival_wiped_out", _rival_wiped_out, rewards.open_recall),
        Task("rogues_dealt_with", _rogues_dealt_with, rewards.win_back),
    ),
    "lion_tiger": (
        Task("four_rivals_out", _four_rivals_out, rewards.restore_star_gift),
        Task("three_healed", lambda table: len(table.healed) >= 3, rewards.heal_all_or_wound_the_dark),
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


def settle(table: Forest) -> None:
    """Tasks that hold together are all marked, then paid. A reward may complete another."""
    if table.victory not in CLAN_TASKS:
        return
    in_force = CLAN_TASKS[table.victory] + (DARK_TASKS[table.victory] if table.rival == DARK else ())
    while fresh := [task for task in in_force if task.id not in table.done and task.holds(table)]:
        table.done += [task.id for task in fresh]
        for task in fresh:
            table.trace("trace.task", task=task.id)
            if task.reward:
                task.reward(table)
