"""What happens when a match's deadline comes, and the director's ways to move it."""

from collections.abc import Iterable
from typing import Final

from msgspec.structs import replace

from moonwarden.engine.core.actions import Close
from moonwarden.engine.core.notices import DIRECTOR, PUBLIC, Line, line, refusal
from moonwarden.engine.service import outages, play, preview, reminders, stage_clock
from moonwarden.engine.service.cache import Cache
from moonwarden.engine.service.records import Match
from moonwarden.engine.service.stage_clock import set_deadline
from moonwarden.engine.service.timetable import DAY, MINUTE, Timetable
from moonwarden.engine.service.work import UnitOfWork

LONGEST_EXTENSION: Final = 7 * DAY
LONGEST_TIMED_PAUSE: Final = 90 * DAY
LEAST_NOTICE: Final = (30 * MINUTE, MINUTE)  # Of an earlier close, when the pace has been daily or quick.


def next_wake(cache: Cache, matches: Iterable[Match]) -> int | None:
    return min((m.wake_at for m in matches if m.wake_at and cache.reachable(m)), default=None)


def is_due(cache: Cache, match: Match, now: float) -> bool:
    return match.wake_at is not None and match.wake_at <= now and cache.reachable(match)


def wake(work: UnitOfWork, match: Match) -> None:
    if not is_due(work.cache, match, work.now):
        return
    if match.deadline is None:
        resume(work, match)
    elif match.deadline > work.now:
        reminders.remind(work, match)
    elif (fair := _fair_close(work, match)) > work.now:
        stage_clock.postpone(work, match, fair)
        work.mention(match, PUBLIC, line("timing.prompts_late", when=match.state.when, due=match.state.stage))
    else:
        close(work, match)


def _fair_close(work: UnitOfWork, match: Match) -> int:
    """The earliest close that leaves time to answer after the last seat's slot, whether or not it held a prompt."""
    ended = work.cache.unprompted.get(match.id)
    if ended is None or match.held or stage_clock.stage_of(match).public or match.rules.all_done(match.state):
        return 0
    return (ended or work.now + stage_clock.sending_time(work, match)) + stage_clock.answer_time(match)


def close(work: UnitOfWork, match: Match) -> None:
    if match.previews and not match.held and any(member.impartial for member in match.members):
        preview.hold(work, match)
    else:
        play.act(work, match, Close())


def require_current(work: UnitOfWork, match: Match, sent_at: int) -> None:
    """A host whom a silent bot does not answer sends 推进 again. Fetched after the outage, each would close a stage."""
    if 0 < sent_at < match.counted_from and outages.stopped_since(work.cache, match) is not None:
        raise refusal("timing.why.stale_advance", when=match.state.when)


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
    _stop_clock(work, match, match.deadline)
    work.tell(match, PUBLIC, line(told))


def pause_until(work: UnitOfWork, match: Match, moment: int) -> None:
    """暂停 3天. For a match that is paused already, it sets or moves the end."""
    play.require_playing(match)
    if not 0 < moment - work.now <= LONGEST_TIMED_PAUSE:
        raise refusal("timing.why.pause_range", until=moment, days=LONGEST_TIMED_PAUSE // DAY)
    play.intervene(work, match, line("did.pause", when=match.state.when))
    if match.deadline is not None:
        _stop_clock(work, match, match.deadline)
    match.resume_at = moment
    told = line("timing.paused_until", until=moment, when=match.state.when, closes=moment + match.paused_with)
    work.tell(match, PUBLIC, told)


def _stop_clock(work: UnitOfWork, match: Match, deadline: int) -> None:
    since = outages.stopped_since(work.cache, match)
    match.paused_with = max(deadline - max(work.now if since is None else since, match.counted_from), 0)
    set_deadline(work, match, None)


def resume(work: UnitOfWork, match: Match) -> None:
    """继续."""
    play.require_playing(match)
    if match.deadline is not None:
        raise refusal("why.not_paused")
    play.intervene(work, match, line("did.resume", when=match.state.when))
    match.resume_at = None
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


def retime(work: UnitOfWork, match: Match, timetable: Timetable, described: list[Line]) -> None:
    """Change the timetable in play. The open stage follows it, but never closes without notice."""
    play.require_playing(match)
    play.intervene(work, match, line("timing.did.retime", when=match.state.when))
    old, stage = match.setup.timetable, stage_clock.stage_of(match)
    left, length = stage_clock.time_left(match, work.now), stage_clock.least_length(match)
    match.setup = replace(match.setup, timetable=timetable)
    if timetable.quick != old.quick:
        wanted = stage_clock.usual_deadline(match, work.now) - work.now
    elif timetable.quick:
        wanted = left + stage_clock.least_length(match) - length
    elif (timetable.hour_of(stage), timetable.timezone) != (old.hour_of(stage), old.timezone) and not match.state.turns:
        wanted = timetable.nearest_close(stage, work.now + left) - work.now if timetable.hour_of(stage) else left
    else:
        wanted = left
    if wanted != left and not match.held:
        stage_clock.set_time_left(work, match, max(wanted, min(left, LEAST_NOTICE[old.quick])))
    open_stage = line("timing.open_stage", when=match.state.when, due=match.state.stage)
    work.tell(match, PUBLIC, line("timing.retimed"), *described, open_stage)


def halt(work: UnitOfWork, match: Match) -> None:
    """The stage cannot close, because the rules raised."""
    if match.phase == "playing" and match.deadline is not None:
        pause(work, match, "pace.halted")
    report_fault(work, match)


def report_fault(work: UnitOfWork, match: Match) -> None:
    work.mention(match, DIRECTOR, line("director.fault"))
