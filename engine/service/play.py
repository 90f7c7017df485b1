"""Playing a match: each action is applied, journalled and told, and the stage's clock follows."""

from typing import Final

from engine.core import reducer
from engine.core.actions import Action, Close
from engine.core.notices import PUBLIC, Line, line, refusal
from engine.core.table import OVER, AnyTable
from engine.service.changes import encode
from engine.service.records import Entry, Match, Member
from engine.service.timetable import HOUR, MINUTE
from engine.service.work import Work

SHORTEST_REMINDED_STAGE: Final = 5 * MINUTE


def require_playing(match: Match) -> None:
    if match.phase != "playing":
        raise refusal("why.not_begun" if match.phase == "lobby" else "why.game_over")


def begin(work: Work, match: Match, table: AnyTable, players: list[Member], names: list[str]) -> None:
    """Start a table whose seats are filled. The players take them in order."""
    work.touch(match)
    for seat, player in enumerate(players, 1):
        player.seat = seat
    match.phase, match.table, match.names, match.rules_version = "playing", table, names, match.rules.version
    notices = reducer.start(match.rules, table)
    _open_stage(work, match, work.record(match), first=True)
    work.post(match, notices)


def act(work: Work, match: Match, action: Action, intervention: Line | None = None) -> None:
    require_playing(match)
    work.touch(match)
    table, day = match.table, match.table.day
    notices = reducer.apply(match.rules, table, action)
    entry = work.record(match, action, intervention)
    if intervention:
        match.interventions.append(intervention)
    if table.stage == OVER:
        end(work, match)
    elif isinstance(action, Close):
        _open_stage(work, match, entry)
    work.post(match, notices)
    if table.stage == OVER:
        _disclose(work, match)
    elif table.day != day:
        _report_idle(work, match, day)


def intervene(work: Work, match: Match, note: Line) -> None:
    """Journal something that a director did outside the rules. The final reveal lists it."""
    work.record(match, note=note)
    match.interventions.append(note)


def set_deadline(work: Work, match: Match, deadline: int | None) -> None:
    work.touch(match)
    match.deadline, match.remind_at, match.counted_from = deadline, None, work.now
    if deadline and deadline - work.now >= SHORTEST_REMINDED_STAGE:
        match.remind_at = deadline - min((deadline - work.now) // 3, HOUR)


def end(work: Work, match: Match) -> None:
    set_deadline(work, match, None)
    match.phase, match.ended_at, match.held = "ended", work.now, False


def _open_stage(work: Work, match: Match, entry: Entry, first: bool = False) -> None:
    rules = match.rules
    deadline = match.setup.timetable.deadline(rules, rules.stage(match.table.stage), work.now, first)
    entry.snapshot, match.stage_entry, match.held = encode(match.table), entry.number, False
    if match.deadline is None and not first:
        match.paused_with = deadline - work.now
    else:
        set_deadline(work, match, deadline)


def _disclose(work: Work, match: Match) -> None:
    lines = []
    if match.setup.aliases:
        lines += [line("reveal.alias", seat=n, name=match.holder(n).name) for n in range(1, len(match.names) + 1)]
    if match.interventions or match.advances:
        lines += [line("reveal.interventions"), *match.interventions]
    if match.advances:
        lines.append(line("reveal.advances", count=match.advances))
    if lines:
        work.tell(match, PUBLIC, *lines)
    for room in match.rooms:
        work.reply(room, match, line("delivery.replay")).purpose = "replay"


def note_activity(work: Work, match: Match, member: Member) -> None:
    work.touch(match)
    member.active_day = match.table.day


def _report_idle(work: Work, match: Match, day: int) -> None:
    """By public activity only, so that even a director who plays may read it."""
    idle = sorted(m.seat for m in match.members if m.seat and m.active_day < day and not match.table.seat(m.seat).gone)
    for member in match.members:
        if idle and member.directs:
            work.reply(member.account, match, line("director.idle", day=day, seats=idle))
