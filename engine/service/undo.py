"""撤销: rebuild the table from the snapshot at a stage's start. Draws are keyed, so they come out the same."""

from contextlib import suppress

import msgspec

from moonwarden.engine.core import reducer
from moonwarden.engine.core.actions import Close, Order, Say, Withdraw
from moonwarden.engine.core.notices import DIRECTOR, PUBLIC, Line, Notice, Refusal, line, refusal
from moonwarden.engine.service import play, preview, stage_clock
from moonwarden.engine.service.records import Entry, Match, OutboxMessage
from moonwarden.engine.service.work import UnitOfWork


async def undo(work: UnitOfWork, match: Match, whole_stage: bool) -> None:
    """Take back the last action, or all since the stage opened; if there is none, all of the stage before."""
    play.require_playing(match)
    archive = await work.archive()
    openings = await archive.stage_openings(match.id, 2)
    entries = [entry for entry in await archive.entries(match.id, since=openings[0]) if not entry.undone]
    # What was said in a channel changes nothing, and cannot be unsaid.
    actions = [e for e in entries if e.action and not isinstance(e.action, Say) and e.number > openings[0]]
    if not actions:
        raise refusal("why.nothing_to_undo")
    start = next(e for e in reversed(entries) if e.number in openings and e.number < actions[-1].number)
    since_start = [entry for entry in actions if entry.number > start.number]
    kept, undone = ([], since_start) if whole_stage else (since_start[:-1], since_start[-1:])
    numbers = {entry.number for entry in undone}
    audiences = range(PUBLIC, len(match.names) + 1)
    messages = [each for each in await archive.story(match.id, audiences, min(numbers)) if each.entry in numbers]

    play.intervene(work, match, line("did.undo", when=match.state.when, count=len(undone)))
    work.changes.undone += [(match.id, number) for number in numbers]
    _rebuild(match, start, kept)
    _tell(work, match, undone, messages)
    if any(isinstance(entry.action, Close) for entry in undone):
        _reopen(work, match, start)


def _rebuild(match: Match, start: Entry, kept: list[Entry]) -> None:
    match.state = msgspec.json.decode(start.snapshot or b"", type=match.rules.state_type)
    for entry in kept:
        # Only rules upgraded within this stage could refuse what they once took.
        with suppress(Refusal):
            if entry.action:
                reducer.apply(match.rules, match.state, entry.action)


def _reopen(work: UnitOfWork, match: Match, start: Entry) -> None:
    rules, state = match.rules, match.state
    timetable, stage = match.setup.timetable, rules.stage(state.stage)
    length = max(timetable.least(rules, stage), timetable.deadline(rules, stage, start.at) - work.now)
    match.stage_entry, match.held, match.paused_with = start.number, False, length
    if match.deadline is not None:
        stage_clock.set_deadline(work, match, work.now + length)
    work.tell(match, PUBLIC, line("undo.reopened", when=state.when, due=state.stage))


def _tell(work: UnitOfWork, match: Match, undone: list[Entry], messages: list[OutboxMessage]) -> None:
    """Stop what has not gone out. Whoever may have read the rest is shown their own part, and nothing more."""
    numbers, outbox = {entry.number for entry in undone}, work.cache.outbox
    stopped = [each for each in outbox.values() if each.match == match.id and each.entry in numbers]
    work.changes.outcomes |= {message.id: "void" for message in stopped}
    unread = {message.id for message in stopped if message.outcome == "pending" and message.audience != PUBLIC}
    senders = {entry.action.seat for entry in undone if isinstance(entry.action, Order | Withdraw)}
    void = [
        Notice(each.audience, said.key, said.values)
        for each in messages
        if each.id not in unread
        for said in each.lines
    ]
    for audience in sorted({notice.to for notice in void} | senders):
        lines = [Line(notice.key, notice.values) for notice in void if notice.to == audience]
        work.tell(match, audience, line("undo.void" if lines else "undo.order"), *lines, line("undo.end"))
    secrets = preview.by_audience(notice for notice in void if notice.to != PUBLIC)
    report = line("director.undone" if secrets else "director.undone_clean", count=len(undone), when=match.state.when)
    work.tell(match, DIRECTOR, report, *secrets)
