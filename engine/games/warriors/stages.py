"""The order of resolution: what happens as each stage closes, and as the next one opens."""

from collections.abc import Callable
from typing import Final

from moonwarden.engine.core.resolution import counts
from moonwarden.engine.core.state import OVER
from moonwarden.engine.games.warriors import (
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
from moonwarden.engine.games.warriors.state import DAY, MORNING, NIGHT, WarriorsState, stage_of

Steps = tuple[Callable[[WarriorsState], None], ...]


def _renew(state: WarriorsState) -> None:
    """A new game day: daily uses return and blocks end."""
    state.herbs, state.dreams = [], []
    for cat in state.seats:
        cat.used, cat.blocked = [], ""


_THE_DEAD_DEPART: Final[Steps] = (
    counts(rebirth.settle_claims, "birth"),
    afterlife.receive_the_unclaimed,
    tasks.weigh_starclan,
)
_CHOICES_CLOSE: Final[Steps] = (
    answers.lapse,
    counts(rewards.count_recall, "recall"),
    counts(rewards.count_consent, "agree", "decline"),
)

CLOSING: Final[dict[str, Steps]] = {
    MORNING: (*_THE_DEAD_DEPART, *_CHOICES_CLOSE, tasks.settle),
    DAY: (
        *_THE_DEAD_DEPART,
        counts(cards.prophesy, "prophecy"),
        counts(cards.taint_the_deck, "remnant"),
        *_CHOICES_CLOSE,
        tasks.settle,
        victory.crown_rogues,
        victory.settle_winners,
    ),
    NIGHT: (
        *_THE_DEAD_DEPART,
        *_CHOICES_CLOSE,
        counts(dark_forest.corrupt, "corrupt"),
        counts(rogues.search, "search"),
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
        deaths.claim_the_nights_dead,
    ),
    DAY: (afterlife.brief_the_dead, cards.show_prophecy),
    # The dead are briefed before famine strikes, since a death at nightfall is a secret of the night.
    NIGHT: (
        WarriorsState.note_rogues,
        growth.run_timers,
        afterlife.brief_the_dead,
        famine.starve_the_doomed,
        famine.count_prey,
        tasks.settle,
    ),
}


def close(state: WarriorsState) -> None:
    state.turning = "closing"
    for step in CLOSING[state.stage]:
        step(state)
    if state.stage != OVER:
        state.day, state.stage = state.day + (state.stage == NIGHT), stage_of(state.tick + 1)
        state.turning = "opening"
        state.trace("trace.opening", when=state.when)
        for step in OPENING[state.stage]:
            step(state)
    state.turning = ""
