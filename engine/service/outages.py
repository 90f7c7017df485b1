"""Time in which players could not reach the bot, and giving it back."""

from collections.abc import Iterable
from typing import Final

from moonwarden.engine.core.notices import PUBLIC, line
from moonwarden.engine.service import stage_clock
from moonwarden.engine.service.cache import Cache
from moonwarden.engine.service.records import Match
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


def stopped_since(cache: Cache, match: Match) -> int | None:
    """When the match's clock stopped, if its players are out of reach. Every cause is public."""
    causes = (
        *map(cache.down_since.get, match.platforms),
        *map(cache.lost_rooms.get, match.rooms),
        cache.unattended.get(match.id),
    )
    return min((since for since in causes if since is not None), default=None)


def repay(work: UnitOfWork, match: Match, since: int, told: bool = True) -> None:
    """Give the open stage back the time in which its players could not reach the bot."""
    lost = work.now - max(since, match.counted_from)
    if match.deadline is None or lost <= 0:
        return
    if match.deadline > work.now and lost < SHORTEST_TOLD_OUTAGE:
        stage_clock.postpone(work, match, match.deadline + lost)
        return
    # Whoever had only seconds left needs time to learn that the bot is back.
    stage_clock.postpone(work, match, max(match.deadline + lost, work.now + stage_clock.answer_time(match)))
    if told:
        work.record(match)
        minutes = -(-lost // MINUTE)
        work.tell(match, PUBLIC, line("pace.outage", minutes=minutes, when=match.state.when, due=match.state.stage))


def recover(work: UnitOfWork, platform: str) -> None:
    """A platform's outage has ended."""
    if platform in work.cache.down_since:
        _repay_all(work, [match for match in work.cache.matches.values() if platform in match.platforms])
        del work.cache.down_since[platform]
    work.note(seen_key(platform), str(work.now))


def lose_room(cache: Cache, room: str, since: int) -> None:
    """Stop the clock of one room's game."""
    cache.lost_rooms.setdefault(room, since)


def regain_room(work: UnitOfWork, room: str) -> None:
    if room in work.cache.lost_rooms:
        _repay_all(work, [match for match in work.cache.matches.values() if room in match.rooms])
        del work.cache.lost_rooms[room]


def stop_clock(cache: Cache, match: Match, since: int) -> None:
    """None of a web room's people has a page open."""
    cache.unattended.setdefault(match.id, since)


def restart_clock(work: UnitOfWork, match: Match) -> None:
    """Nothing is announced: the bot was never away, and the pages show the clock."""
    if match.id in work.cache.unattended:
        _repay_all(work, [match], told=False)
        del work.cache.unattended[match.id]


def _repay_all(work: UnitOfWork, matches: list[Match], told: bool = True) -> None:
    for match in matches:
        if match.phase == "playing" and (since := stopped_since(work.cache, match)) is not None:
            work.touch(match)  # The clock looks again at the matches that a commit has changed.
            repay(work, match, since, told)
