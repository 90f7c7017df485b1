"""Sets the open stage's deadline, and the reminder before it."""

from typing import Final

from moonwarden.engine.service.records import Match
from moonwarden.engine.service.timetable import HOUR, MINUTE
from moonwarden.engine.service.work import UnitOfWork

SHORTEST_REMINDED_STAGE: Final = 5 * MINUTE


def open_stage(work: UnitOfWork, match: Match, first: bool = False) -> None:
    """Start the clock of a stage that has just opened. A paused match stays paused."""
    rules = match.rules
    deadline = match.setup.timetable.deadline(rules, rules.stage(match.state.stage), work.now, first)
    if match.deadline is None and not first:
        match.paused_with = deadline - work.now
    else:
        set_deadline(work, match, deadline)


def set_deadline(work: UnitOfWork, match: Match, deadline: int | None) -> None:
    work.touch(match)
    match.deadline, match.remind_at, match.counted_from = deadline, None, work.now
    if deadline and deadline - work.now >= SHORTEST_REMINDED_STAGE:
        match.remind_at = deadline - min((deadline - work.now) // 3, HOUR)
