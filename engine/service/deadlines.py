"""What happens when a match's deadline comes, and the director's ways to move it."""

from collections.abc import Iterable
from typing import Final

from moonwarden.engine.core.actions import Close
from moonwarden.engine.core.notices import DIRECTOR, PUBLIC, line, refusal
from moonwarden.engine.service import play, preview, reminders
from moonwarden.engine.service.cache import Cache
from moonwarden.engine.service.outages import start_offline as start_offline
from moonwarden.engine.service.preview import by_audience as by_audience
from moonwarden.engine.service.records import Match
from moonwarden.engine.service.stage_clock import set_deadline
from moonwarden.engine.service.timetable import DAY, MINUTE
from moonwarden.engine.service.work import UnitOfWork

LONGEST_EXTENSION: Final = 7 * DAY


def next_wake(cache: Cache, matches: Iterable[Match]) -> int | None:
    return min((m.wake_at for m in matches if m.wake_at and cache.reachable(m)), default=None)


def is_due(cache: Cache, match: Match, now: float) -> bool:
    return match.wake_at is not None and match.wake_at <= now and cache.reachable(match)


def wake(work: UnitOfWork, match: Match) -> None:
    if not is_due(work.cache, match, work.now):
        return
    if match.deadline and match.deadline > work.now:
        reminders.remind(work, match)
    else:
        close(work, match)


def close(work: UnitOfWork, match: Match) -> None:
    if match.previews and not match.held and any(member.impartial for member in match.members):
        preview.hold(work, match)
    else:
        play.act(work, match, Close())


def advance(work: UnitOfWork, match: Match) -> None:
    """推进."""
    play.require_playing(match)
    if not match.held:
        work.record(match, note=line("did.advance", when=match.state.when))
        match.advances += 1
        work.tell(match, PUBLIC, line("pace.advanced"))
    close(work, match)


def pause(work: UnitOfWork, match: Match, told: str = "pace.paused") -> None:
    """暂停."""
    play.require_playing(match)
    if match.deadline is None:
        raise refusal("why.already_paused")
    play.intervene(work, match, line("did.pause", when=match.state.when))
    since = min((work.cache.down_since.get(platform, work.now) for platform in match.platforms), default=work.now)
    match.paused_with = max(match.deadline - max(since, match.counted_from), 0)
    set_deadline(work, match, None)
    work.tell(match, PUBLIC, line(told))


def resume(work: UnitOfWork, match: Match) -> None:
    """继续."""
    play.require_playing(match)
    if match.deadline is not None:
        raise refusal("why.not_paused")
    play.intervene(work, match, line("did.resume", when=match.state.when))
    set_deadline(work, match, work.now + match.paused_with)
    work.tell(match, PUBLIC, line("pace.resumed", when=match.state.when, due=match.state.stage))


def extend(work: UnitOfWork, match: Match, seconds: int) -> None:
    """延长. It opens a held stage again."""
    play.require_playing(match)
    if not 0 < seconds <= LONGEST_EXTENSION:
        raise refusal("why.bad_extension")
    minutes = round(seconds / MINUTE, 1)
    play.intervene(work, match, line("did.extend", when=match.state.when, minutes=minutes))
    if match.deadline is None:
        match.paused_with += seconds
    else:
        counted_from = match.counted_from
        set_deadline(work, match, (work.now if match.held else match.deadline) + seconds)
        match.counted_from = counted_from
    match.held = False
    work.tell(match, PUBLIC, line("pace.extended", when=match.state.when, minutes=minutes, due=match.state.stage))


def halt(work: UnitOfWork, match: Match) -> None:
    """The stage cannot close, because the rules raised."""
    if match.phase == "playing" and match.deadline is not None:
        pause(work, match, "pace.halted")
    report_fault(work, match)


def report_fault(work: UnitOfWork, match: Match) -> None:
    work.mention(match, DIRECTOR, line("director.fault"))
