"""Time in which players could not reach the bot, and giving it back."""

from collections.abc import Iterable
from typing import Final

from moonwarden.engine.core.notices import PUBLIC, line
from moonwarden.engine.service.cache import Cache
from moonwarden.engine.service.records import Match
from moonwarden.engine.service.stage_clock import set_deadline
from moonwarden.engine.service.timetable import MINUTE
from moonwarden.engine.service.work import UnitOfWork

SHORTEST_TOLD_OUTAGE: Final = MINUTE


def seen_key(platform: str) -> str:
    return f"reachable:{platform}"


def note_reachable(work: UnitOfWork, platforms: Iterable[str]) -> None:
    """After a crash, the outage is counted from the last of these notes."""
    for platform in platforms:
        if platform not in work.cache.down_since:
            work.note(seen_key(platform), str(work.now))


def start_offline(cache: Cache, platforms: Iterable[str]) -> None:
    """Until its adapter says otherwise, each platform has been unreachable since it was last noted."""
    for platform in {*platforms, *(platform for match in cache.matches.values() for platform in match.platforms)}:
        cache.down_since[platform] = int(cache.notes.get(seen_key(platform)) or 0)


def repay(work: UnitOfWork, match: Match, since: int) -> None:
    """Give the open stage back the time in which its players could not reach the bot."""
    lost = work.now - max(since, match.counted_from)
    if match.deadline is None or lost <= 0:
        return
    overdue, reminded = match.deadline <= work.now, match.remind_at is None
    set_deadline(work, match, match.deadline + lost)
    if reminded:
        match.remind_at = None
    if overdue or lost >= SHORTEST_TOLD_OUTAGE:
        work.record(match)
        minutes = -(-lost // MINUTE)
        work.tell(match, PUBLIC, line("pace.outage", minutes=minutes, when=match.state.when, due=match.state.stage))


def recover(work: UnitOfWork, platform: str) -> None:
    """An outage has ended."""
    down = work.cache.down_since
    for match in list(work.cache.matches.values()) if platform in down else ():
        if platform in match.platforms:
            repay(work, match, min(down[each] for each in match.platforms if each in down))
    down.pop(platform, None)
    work.note(seen_key(platform), str(work.now))
