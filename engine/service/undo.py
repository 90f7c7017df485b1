"""撤销: rebuild the state from a snapshot, and stop or void what was told. Draws are keyed, so none changes."""

from collections import defaultdict

from moonwarden.engine.core import reducer
from moonwarden.engine.core.actions import Order, Withdraw
from moonwarden.engine.core.notices import DIRECTOR, PUBLIC, Line, Notice, line
from moonwarden.engine.service import access, play, preview, stage_clock
from moonwarden.engine.service.changes import encode
from moonwarden.engine.service.records import REPLY, Entry, Match, OutboxMessage
from moonwarden.engine.service.undo_steps import ADVANCE, Journal, Step
from moonwarden.engine.service.work import UnitOfWork


async def take_back(work: UnitOfWork, match: Match, journal: Journal, step: Step) -> None:
    first = step.entries[0].number
    opening = journal.opening(first)
    advances = [e for e in journal.entries if e.note and e.note.key == ADVANCE and e.number > opening.number]
    undone = [*step.entries, *(advances if step.reopens else ())]
    numbers = {entry.number for entry in undone}
    told = await (await work.archive()).told(match.id, min(numbers))

    when = match.state.when
    if step.entries[0].action:
        state = await journal.state_at(journal.base(first))
        for entry in journal.kept(first):
            assert entry.action
            reducer.apply(match.rules, state, entry.action)
        # An act of the director's is named on the closing list already, where it is marked as undone.
        own_act = any(entry.note is step.what for entry in step.entries)
        key = "did.undo_stage" if step.whole_stage else "did.undo" if own_act else "did.undo_to"
        play.intervene(work, match, line(key, when=when, count=len(step.entries), to=first, what=step.what))
        match.state = state
    else:
        work.record(match, note=line("did.retract", when=when))
    work.changes.undone += [(match.id, number) for number in numbers]
    _strike_out(match, undone)
    _tell(work, match, step, _stop(work, match, [message for message in told if message.entry in numbers]))
    if strays := _strays(match, told):
        work.tell(match, DIRECTOR, *strays)
    if step.reopens:
        _reopen(work, match, opening)


def _strike_out(match: Match, undone: list[Entry]) -> None:
    """The closing list of the director's acts keeps each one, and says that it was undone."""
    for note in (entry.note for entry in undone if entry.note):
        places = [at for at, each in enumerate(match.interventions) if encode(each) == encode(note)]
        if note.key == ADVANCE:
            match.advances -= 1
        elif places:
            match.interventions[places[-1]] = line("did.undone", what=note)


def _strays(match: Match, told: list[OutboxMessage]) -> list[Line]:
    """Talk cannot be unsaid, so the director must know who was in a chat, such as the graveyard, and no longer is."""
    members = {channel.id: channel.members for channel in match.director_view.channels}
    chat = (message for message in told if message.kind == "chat")
    heard = {(said.values["channel"], each.audience) for each in chat for said in each.lines if said.key == "chat"}
    return [
        line("undo.stray", seat=seat, channel=channel)
        for channel, seat in sorted(heard)
        if seat not in members.get(channel, ())
    ]


def _reopen(work: UnitOfWork, match: Match, opening: Entry) -> None:
    state = match.state
    match.stage_entry, match.held = opening.number, False
    stage_clock.reopen(work, match, opening.at)
    work.tell(match, PUBLIC, line("undo.reopened", when=state.when, due=state.stage))
    if state.speaker:
        work.tell(match, PUBLIC, line("undo.turn", seat=state.speaker))


def _stop(work: UnitOfWork, match: Match, messages: list[OutboxMessage]) -> list[OutboxMessage]:
    """Void what has not gone out. Returns the messages as they stand in memory, where one may be on its way."""
    outbox = work.cache.outbox
    stopped = [outbox[message.id] for message in messages if message.id in outbox]
    work.changes.outcomes |= {message.id: "void" for message in stopped}
    for later in (each for each in outbox.values() if each.match == match.id and each.audience == REPLY):
        if any(_gives_away(later, message, match) for message in stopped):
            work.changes.outcomes[later.id] = "void"
    return [outbox.get(message.id, message) for message in messages]


def _gives_away(later: OutboxMessage, stopped: OutboxMessage, match: Match) -> bool:
    """A look-up that waits behind a stopped message would show the same news."""
    reader = match.member(later.address)
    concerned = later.address == stopped.address or (stopped.audience == PUBLIC and not (reader and reader.impartial))
    return later.kind == "lookup" and later.id > stopped.id and concerned


def _tell(work: UnitOfWork, match: Match, step: Step, messages: list[OutboxMessage]) -> None:
    """Each reader is shown only what they are sure to have had. One who may have had more is told so, with no quote."""
    copies: dict[tuple[int, int], list[OutboxMessage]] = defaultdict(list)
    for message in messages:
        copies[message.audience, message.entry].append(message)
    quoted: dict[int, list[Line]] = defaultdict(list)
    exposed: list[Notice] = []
    for (audience, _), same in copies.items():
        if all(each.outcome == "sent" for each in same):
            quoted[audience] += same[0].lines
        if any(each.outcome in ("sent", "unknown") or access.may_have_read(work.cache, each) for each in same):
            exposed += [Notice(audience, said.key, said.values) for said in same[0].lines]
    readers = {notice.to for notice in exposed}
    senders = {entry.action.seat for entry in step.entries if isinstance(entry.action, Order | Withdraw)}
    for audience in sorted(readers | senders):
        if lines := quoted[audience]:
            work.tell(match, audience, line("undo.void"), *lines, line("undo.end"))
        else:
            work.tell(match, audience, line("undo.order" if audience in senders else "undo.unquoted"))

    acts = [entry.note for entry in step.entries if entry.note and entry.note is not step.what]
    report = [line("undo.done", what=step.what), *step.consequences, *acts, line("undo.now", when=match.state.when)]
    if any(audience == PUBLIC for audience, _ in copies):
        report.append(line("undo.group_knows" if PUBLIC in readers else "undo.group_spared"))
    secrets = preview.by_audience(notice for notice in exposed if notice.to != PUBLIC)
    work.tell(match, DIRECTOR, *report, line("undo.leaked" if secrets else "undo.clean"), *secrets)
