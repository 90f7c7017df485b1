"""The order of resolution: what happens as each stage closes, and as the next one opens."""

from collections.abc import Callable
from typing import Final

from engine.core.table import OVER
from engine.games.warriors import (
    afterlife,
    answers,
    cards,
    dark_forest,
    deaths,
    famine,
    growth,
    rebirth,
    rewards,
    rogues,
    tasks,
    victory,
)
from engine.games.warriors.state import DAY, MORNING, NIGHT, Forest, stage_of

Steps = tuple[Callable[[Forest], None], ...]


def _renew(table: Forest) -> None:
    """A new game day: daily uses return and blocks end."""
    table.herbs, table.dreams = [], []
    for cat in table.seats:
        cat.used, cat.blocked = [], ""


_THE_DEAD_DEPART: Final[Steps] = (rebirth.settle_claims, afterlife.receive_the_unclaimed, tasks.weigh_starclan)
_CHOICES_CLOSE: Final[Steps] = (answers.lapse, rewards.count_recall, rewards.count_consent)

CLOSING: Final[dict[str, Steps]] = {
    MORNING: (*_THE_DEAD_DEPART, *_CHOICES_CLOSE, tasks.settle),
    DAY: (
        *_THE_DEAD_DEPART,
        cards.prophesy,
        cards.taint_the_deck,
        *_CHOICES_CLOSE,
        tasks.settle,
        victory.crown_rogues,
        victory.settle_winners,
    ),
    NIGHT: (
        *_THE_DEAD_DEPART,
        *_CHOICES_CLOSE,
        dark_forest.corrupt,
        rogues.search,
        deaths.announce_the_fallen,
        growth.succeed,
        tasks.settle,
    ),
}

OPENING: Final[dict[str, Steps]] = {
    MORNING: (
        _renew,
        growth.run_timers,
        famine.weaken_the_hungry,
        cards.play_card,
        victory.announce_condition,
        tasks.settle,
        afterlife.brief_the_dead,
        cards.show_prophecy,
    ),
    DAY: (afterlife.brief_the_dead, cards.show_prophecy),
    # The dead are briefed before famine strikes, since a death at nightfall is a secret of the night.
    NIGHT: (growth.run_timers, afterlife.brief_the_dead, famine.starve_the_doomed, famine.count_prey, tasks.settle),
}


def close(table: Forest) -> None:
    table.turning = "closing"
    for step in CLOSING[table.stage]:
        step(table)
    if table.stage != OVER:
        table.day, table.stage = table.day + (table.stage == NIGHT), stage_of(table.tick + 1)
        table.turning = "opening"
        for step in OPENING[table.stage]:
            step(table)
    table.turning = ""
