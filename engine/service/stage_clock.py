"""Sets the open stage's deadline, and the reminder before it. Both depend on public facts alone."""

from typing import Final

from moonwarden.engine.core.ruleset import Stage
from moonwarden.engine.service.records import Match, platform_of
from moonwarden.engine.service.timetable import HOUR, MINUTE
from moonwarden.engine.service.work import UnitOfWork

SHORTEST_REMINDED_STAGE: Final = 5 * MINUTE
SHORTEST_CALLED_STAGE: Final = 2 * MINUTE  # At the quick pace, where the group gets a last call.
LONGEST_ANSWER_TIME: Final = 5 * MINUTE


def stage_of(match: Match) -> Stage:
    return match.rules.stage(match.state.stage)


def least_length(match: Match) -> int:
    """Seconds, of the open stage or speaking turn."""
    return match.setup.timetable.least(match.rules, stage_of(match), bool(match.state.turns))


def usual_deadline(match: Match, opened: int, first: bool = False) -> int:
    if match.state.turns:
        return opened + least_length(match)
    return match.setup.timetable.deadline(match.rules, stage_of(match), opened, first)


def answer_time(match: Match) -> int:
    """The seconds that a player is sure to have, after the last prompt or an outage."""
    return min(least_length(match) // 2, LONGEST_ANSWER_TIME)


def sending_time(work: UnitOfWork, match: Match) -> int:
    """The seconds until every seat has had a send slot, whether or not it is prompted. The games take turns."""
    rivals = [each for each in work.cache.matches.values() if each.prompted_by > work.now and each is not match]
    seconds = [0.0]
    for platform, pace in work.cache.pace.items():
        own = pace * sum(bool(member.seat) and platform_of(member.account) == platform for member in match.members)
        seconds.append(
            own + sum(min(own, each.prompted_by - work.now) for each in rivals if platform in each.platforms)
        )
    return round(max(seconds))


def open_stage(work: UnitOfWork, match: Match, first: bool = False) -> None:
    """Start the clock of a stage that has just opened. A paused match stays paused."""
    sending = 0 if stage_of(match).public else sending_time(work, match)
    match.prompted_by, match.nudged_at = work.now + sending, 0
    # The daily pace keeps its hours, which leave time enough unless `deadlines.wake` finds otherwise.
    deadline = usual_deadline(match, work.now, first) + (sending if match.setup.timetable.quick else 0)
    if first:
        set_deadline(work, match, deadline)
    else:
        set_time_left(work, match, deadline - work.now)


def reopen(work: UnitOfWork, match: Match, opened: int) -> None:
    """An undo has gone back to a stage that first opened then. The players get time to read of it and act again."""
    least = least_length(match) + (0 if stage_of(match).public else sending_time(work, match))
    set_time_left(work, match, max(least, usual_deadline(match, opened) - work.now))


def time_left(match: Match, now: int) -> int:
    return match.paused_with if match.deadline is None else match.deadline - now


def set_time_left(work: UnitOfWork, match: Match, seconds: int) -> None:
    if match.deadline is None:
        work.touch(match)
        match.paused_with = seconds
    else:
        set_deadline(work, match, work.now + seconds)


def set_deadline(work: UnitOfWork, match: Match, deadline: int | None) -> None:
    work.touch(match)
    match.deadline, match.remind_at, match.counted_from = deadline, None, work.now
    if deadline is None:
        return
    called = match.setup.timetable.quick and not match.state.turns
    if deadline - work.now >= (SHORTEST_CALLED_STAGE if called else SHORTEST_REMINDED_STAGE):
        match.remind_at = deadline - min((deadline - work.now) // 3, HOUR)


def postpone(work: UnitOfWork, match: Match, deadline: int) -> None:
    """Move a running deadline, without a second reminder."""
    reminded = match.remind_at is None
    set_deadline(work, match, deadline)
    if reminded:
        match.remind_at = None
