"""The clock of a match: deadlines, reminders, pauses, previews, and the time that outages owe."""

from collections.abc import Iterable
from typing import Final

import msgspec

from engine.core import menus, reducer
from engine.core.actions import Close
from engine.core.notices import DIRECTOR, LEDGER, PUBLIC, Line, Notice, line, refusal
from engine.core.skills import ANSWER, AT_ONCE
from engine.service import play
from engine.service.changes import encode
from engine.service.records import Letter, Match, platform_of
from engine.service.state import State
from engine.service.timetable import DAY, HOUR, MINUTE
from engine.service.work import Work

LONGEST_EXTENSION: Final = 7 * DAY
LONGEST_HOLD: Final = HOUR  # An absent director must not stall the game.
SHORTEST_TOLD_OUTAGE: Final = MINUTE


def next_wake(state: State, matches: Iterable[Match]) -> int | None:
    return min((m.wake_at for m in matches if m.wake_at and state.reachable(m)), default=None)


def is_due(state: State, match: Match, now: float) -> bool:
    return match.wake_at is not None and match.wake_at <= now and state.reachable(match)


def wake(work: Work, match: Match) -> None:
    if not is_due(work.state, match, work.now):
        return
    if match.deadline and match.deadline > work.now:
        _remind(work, match)
    else:
        close(work, match)


def close(work: Work, match: Match) -> None:
    if match.previews and not match.held and any(member.impartial for member in match.members):
        _hold(work, match)
    else:
        play.act(work, match, Close())


def _remind(work: Work, match: Match) -> None:
    work.touch(match)
    match.remind_at, table = None, match.table
    for member in match.members:
        if member.seat and work.state.person(member.account).reminders:
            seat = table.seat(member.seat)
            open_ = [
                offer
                for offer in menus.unanswered(match.rules, table, seat)
                if ANSWER in offer.skill.tags or offer.skill.due(table, seat) != AT_ONCE
            ]
            if offers := menus.offer_lines(open_):
                work.reply(member.account, match, line("reminder", when=table.when, due=table.stage), *offers)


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


def _hold(work: Work, match: Match) -> None:
    copy = msgspec.json.decode(encode(match.table), type=match.rules.table_type)
    notices = reducer.apply(match.rules, copy, Close())
    work.touch(match)
    if match.deadline is not None:
        play.set_deadline(work, match, work.now + LONGEST_HOLD)
    match.held, match.remind_at = True, None
    work.mention(match, PUBLIC, line("pace.held", when=match.table.when))
    work.mention(match, DIRECTOR, line("director.preview", due=match.table.stage), *by_audience(notices))


def advance(work: Work, match: Match) -> None:
    """推进."""
    play.require_playing(match)
    if not match.held:
        work.record(match, note=line("did.advance", when=match.table.when))
        match.advances += 1
        work.tell(match, PUBLIC, line("pace.advanced"))
    close(work, match)


def pause(work: Work, match: Match, told: str = "pace.paused") -> None:
    """暂停."""
    play.require_playing(match)
    if match.deadline is None:
        raise refusal("why.already_paused")
    play.intervene(work, match, line("did.pause", when=match.table.when))
    since = min((work.state.down_since.get(platform, work.now) for platform in match.platforms), default=work.now)
    match.paused_with = max(match.deadline - max(since, match.counted_from), 0)
    play.set_deadline(work, match, None)
    work.tell(match, PUBLIC, line(told))


def resume(work: Work, match: Match) -> None:
    """继续."""
    play.require_playing(match)
    if match.deadline is not None:
        raise refusal("why.not_paused")
    play.intervene(work, match, line("did.resume", when=match.table.when))
    play.set_deadline(work, match, work.now + match.paused_with)
    work.tell(match, PUBLIC, line("pace.resumed", when=match.table.when, due=match.table.stage))


def extend(work: Work, match: Match, seconds: int) -> None:
    """延长. It opens a held stage again."""
    play.require_playing(match)
    if not 0 < seconds <= LONGEST_EXTENSION:
        raise refusal("why.bad_extension")
    minutes = round(seconds / MINUTE, 1)
    play.intervene(work, match, line("did.extend", when=match.table.when, minutes=minutes))
    if match.deadline is None:
        match.paused_with += seconds
    else:
        counted_from = match.counted_from
        play.set_deadline(work, match, (work.now if match.held else match.deadline) + seconds)
        match.counted_from = counted_from
    match.held = False
    work.tell(match, PUBLIC, line("pace.extended", when=match.table.when, minutes=minutes, due=match.table.stage))


def halt(work: Work, match: Match) -> None:
    """The stage cannot close, because the rules raised."""
    if match.phase == "playing" and match.deadline is not None:
        pause(work, match, "pace.halted")
    report_fault(work, match)


def report_missed(work: Work, match: Match, letter: Letter) -> None:
    """A letter was given up on. An announcement then goes to its room's players by DM."""
    if letter.audience != PUBLIC:
        work.mention(match, DIRECTOR, line("director.unreachable", seat=letter.audience))
        return
    for member in match.members:
        if (member.seat or member.directs) and platform_of(member.account) == platform_of(letter.address):
            work.reply(member.account, match, line("delivery.by_dm_instead"), *letter.lines)


def report_fault(work: Work, match: Match) -> None:
    work.mention(match, DIRECTOR, line("director.fault"))


def seen_key(platform: str) -> str:
    return f"reachable:{platform}"


def note_reachable(work: Work, platforms: Iterable[str]) -> None:
    """After a crash, the outage is counted from the last of these notes."""
    for platform in platforms:
        if platform not in work.state.down_since:
            work.note(seen_key(platform), str(work.now))


def start_offline(state: State, platforms: Iterable[str]) -> None:
    """Until its adapter says otherwise, each platform has been unreachable since it was last noted."""
    for platform in {*platforms, *(platform for match in state.matches.values() for platform in match.platforms)}:
        state.down_since[platform] = int(state.notes.get(seen_key(platform)) or 0)


def repay(work: Work, match: Match, since: int) -> None:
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
        work.tell(match, PUBLIC, line("pace.outage", minutes=minutes, when=match.table.when, due=match.table.stage))


def recover(work: Work, platform: str) -> None:
    """An outage has ended."""
    down = work.state.down_since
    for match in list(work.state.matches.values()) if platform in down else ():
        if platform in match.platforms:
            repay(work, match, min(down[each] for each in match.platforms if each in down))
    down.pop(platform, None)
    work.note(seen_key(platform), str(work.now))
