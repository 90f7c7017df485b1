"""Playing a match: each action is applied, journalled and told, and the stage's clock follows."""

from moonwarden.engine.core import reducer
from moonwarden.engine.core.actions import Action, Amend, Close, Expel, Order, Say
from moonwarden.engine.core.notices import PUBLIC, Line, line, refusal
from moonwarden.engine.core.state import OVER, AnyState
from moonwarden.engine.service import stage_clock
from moonwarden.engine.service.changes import encode
from moonwarden.engine.service.records import Entry, Match, Member
from moonwarden.engine.service.work import UnitOfWork


def require_playing(match: Match) -> None:
    if match.phase != "playing":
        raise refusal("why.not_begun" if match.phase == "lobby" else "why.game_over")


def begin(work: UnitOfWork, match: Match, state: AnyState, players: list[Member], names: list[str]) -> None:
    """Start a game whose seats are filled. The players take them in order."""
    work.touch(match)
    for seat, player in enumerate(players, 1):
        player.seat = seat
    match.phase, match.state, match.names, match.rules_version = "playing", state, names, match.rules.version
    notices = reducer.start(match.rules, state)
    _open_stage(work, match, work.record(match), first=True)
    work.post(match, notices)


def act(work: UnitOfWork, match: Match, action: Action, intervention: Line | None = None) -> None:
    require_playing(match)
    work.touch(match)
    state, day, before = match.state, match.state.day, match.state.moment
    notices = reducer.apply(match.rules, state, action)
    entry = work.record(match, action, intervention)
    if intervention:
        match.interventions.append(intervention)
    if state.stage == OVER:
        end(work, match)
    elif reducer.opened(match.rules, state, action, before):
        _open_stage(work, match, entry)
    work.post(match, notices, "chat" if isinstance(action, Say) else "notice")
    if state.stage == OVER:
        _disclose(work, match)
    elif state.day != day:
        _report_idle(work, match, day)
    if isinstance(action, Order | Expel | Amend) and state.moment == before:
        _close_if_done(work, match)


def _close_if_done(work: UnitOfWork, match: Match) -> None:
    rules, state = match.rules, match.state
    if match.deadline is None or match.held or not rules.all_done(state):
        return
    if match.setup.timetable.quick or rules.stage(state.stage).ends_early:
        if match.previews:  # The clock closes it, and so holds it for the director.
            stage_clock.set_deadline(work, match, work.now)
        else:
            act(work, match, Close())


def intervene(work: UnitOfWork, match: Match, note: Line) -> None:
    """Journal something that a director did outside the rules. The final reveal lists it."""
    work.record(match, note=note)
    match.interventions.append(note)


def end(work: UnitOfWork, match: Match) -> None:
    stage_clock.set_deadline(work, match, None)
    match.phase, match.ended_at, match.held = "ended", work.now, False


def _open_stage(work: UnitOfWork, match: Match, entry: Entry, first: bool = False) -> None:
    entry.snapshot, match.stage_entry, match.held = encode(match.state), entry.number, False
    stage_clock.open_stage(work, match, first)


def _disclose(work: UnitOfWork, match: Match) -> None:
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
        work.reply(room, match, line("delivery.replay"), kind="replay")


def note_activity(work: UnitOfWork, match: Match, member: Member) -> None:
    work.touch(match)
    member.active_day = match.state.day


def _report_idle(work: UnitOfWork, match: Match, day: int) -> None:
    """By public activity only, so that even a director who plays may read it."""
    idle = sorted(
        m.seat
        for m in match.members
        if m.seat and not m.computer and m.active_day < day and not match.state.seat(m.seat).announced_out
    )
    for member in match.members:
        if idle and member.directs:
            work.reply(member.account, match, line("director.idle", day=day, seats=idle), kind="notice")
