"""The clock of a match: deadlines, reminders, pauses, previews, and the time that outages owe."""

from collections.abc import Iterable
from typing import Final

import msgspec

from moonwarden.engine.core import menus, reducer
from moonwarden.engine.core.actions import Close
from moonwarden.engine.core.notices import DIRECTOR, LEDGER, PUBLIC, Line, Notice, line, refusal
from moonwarden.engine.core.skills import ANSWER, AT_ONCE
from moonwarden.engine.service import play
from moonwarden.engine.service.cache import Cache
from moonwarden.engine.service.changes import encode
from moonwarden.engine.service.records import Match, OutboxMessage, platform_of
from moonwarden.engine.service.timetable import DAY, HOUR, MINUTE
from moonwarden.engine.service.work import UnitOfWork

LONGEST_EXTENSION: Final = 7 * DAY
LONGEST_HOLD: Final = HOUR  # An absent director must not stall the game.
SHORTEST_TOLD_OUTAGE: Final = MINUTE


def next_wake(cache: Cache, matches: Iterable[Match]) -> int | None:
    return min((m.wake_at for m in matches if m.wake_at and cache.reachable(m)), default=None)


def is_due(cache: Cache, match: Match, now: float) -> bool:
    return match.wake_at is not None and match.wake_at <= now and cache.reachable(match)


def wake(work: UnitOfWork, match: Match) -> None:
    if not is_due(work.cache, match, work.now):
        return
    if match.deadline and match.deadline > work.now:
        _remind(work, match)
    else:
        close(work, match)


def close(work: UnitOfWork, match: Match) -> None:
    if match.previews and not match.held and any(member.impartial for member in match.members):
        _hold(work, match)
    else:
        play.act(work, match, Close())


def _remind(work: UnitOfWork, match: Match) -> None:
    work.touch(match)
    match.remind_at, state = None, match.state
    for member in match.members:
        if member.seat and work.cache.person(member.account).reminders:
            seat = state.seat(member.seat)
            open_ = [
                offer
                for offer in menus.unanswered(match.rules, state, seat)
                if ANSWER in offer.skill.tags or offer.skill.due(state, seat) != AT_ONCE
            ]
            if offers := menus.offer_lines(open_):
                work.reply(member.account, match, line("reminder", when=state.when, due=state.stage), *offers)


def by_audience(notices: Iterable[Notice]) -> list[Line]:
    """Notices as the director reads them, under a heading for each audience, without the routine ones."""
    grouped: dict[int, list[Line]] = {}
    for notice in notices:
        if not notice.key.startswith(("prompt", "offer.", "game.stage")):
            grouped.setdefault(notice.to, []).append(Line(notice.key, notice.values))
    headings = {PUBLIC: "director.to_public", DIRECTOR: "director.to_director", LEDGER: "director.to_ledger"}
    return [
        each for to in sorted(grouped) for each in (line(headings.get(to, "director.to_seat"), seat=to), *grouped[to])
    ]


def _hold(work: UnitOfWork, match: Match) -> None:
    copy = msgspec.json.decode(encode(match.state), type=match.rules.state_type)
    notices = reducer.apply(match.rules, copy, Close())
    work.touch(match)
    if match.deadline is not None:
        play.set_deadline(work, match, work.now + LONGEST_HOLD)
    match.held, match.remind_at = True, None
    work.mention(match, PUBLIC, line("pace.held", when=match.state.when))
    work.mention(match, DIRECTOR, line("director.preview", due=match.state.stage), *by_audience(notices))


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
    play.set_deadline(work, match, None)
    work.tell(match, PUBLIC, line(told))


def resume(work: UnitOfWork, match: Match) -> None:
    """继续."""
    play.require_playing(match)
    if match.deadline is not None:
        raise refusal("why.not_paused")
    play.intervene(work, match, line("did.resume", when=match.state.when))
    play.set_deadline(work, match, work.now + match.paused_with)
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
        play.set_deadline(work, match, (work.now if match.held else match.deadline) + seconds)
        match.counted_from = counted_from
    match.held = False
    work.tell(match, PUBLIC, line("pace.extended", when=match.state.when, minutes=minutes, due=match.state.stage))


def halt(work: UnitOfWork, match: Match) -> None:
    """The stage cannot close, because the rules raised."""
    if match.phase == "playing" and match.deadline is not None:
        pause(work, match, "pace.halted")
    report_fault(work, match)


def report_missed(work: UnitOfWork, match: Match, message: OutboxMessage) -> None:
    """A letter was given up on. An announcement then goes to its room's players by DM."""
    if message.audience != PUBLIC:
        work.mention(match, DIRECTOR, line("director.unreachable", seat=message.audience))
        return
    for member in match.members:
        if (member.seat or member.directs) and platform_of(member.account) == platform_of(message.address):
            work.reply(member.account, match, line("delivery.by_dm_instead"), *message.lines)


def report_fault(work: UnitOfWork, match: Match) -> None:
    work.mention(match, DIRECTOR, line("director.fault"))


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
    play.set_deadline(work, match, match.deadline + lost)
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
