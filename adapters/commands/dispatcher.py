"""Takes each message in arrival order: limits, which match, what it says, who may say it."""

from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass
from functools import partial
from typing import Final

from moonwarden.adapters.commands import directing, gathering, lookup, playing, routing
from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.commands.inbound import Inbound
from moonwarden.adapters.parser import Orders, Reading, Request, Unclear, fold, read
from moonwarden.adapters.parser.commands import COMMANDS, Who
from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.notices import Line, Refusal, line, refusal
from moonwarden.engine.core.skills import IN_GROUP
from moonwarden.engine.service import deadlines, lobby, play
from moonwarden.engine.service.records import InboundRecord, Match
from moonwarden.engine.service.runner import Done, Service
from moonwarden.engine.service.store import StoreError
from moonwarden.engine.service.work import UnitOfWork

LONGEST_MESSAGE: Final = 2000
MOST_MESSAGES: Final = 600  # From one account, in each window.
WINDOW: Final = 300

HANDLERS: Final[dict[str, Callable[[CommandContext], Awaitable[None] | None]]] = {
    **gathering.HANDLERS,
    **lookup.HANDLERS,
    **playing.HANDLERS,
    **directing.HANDLERS,
    "switch": routing.switch,
}


@dataclass(slots=True)
class Answer:
    done: Done | None = None  # None if the message needed nothing.
    accepted: bool = False  # Known once `done` is.
    match: int = 0


class Dispatcher:
    def __init__(self, service: Service, operators: Collection[str] = ()) -> None:
        self.service = service
        self._operators = operators
        self._window = 0
        self._counts: dict[str, int] = {}

    def dispatch(self, inbound: Inbound) -> Answer:
        """Call it in arrival order. The replies go through the outbox."""
        if not inbound.addressed:
            return Answer(self._overhear(inbound))
        now, answer = int(self.service.clock()), Answer()
        over_limit = self._count(inbound.account, now) - MOST_MESSAGES
        if over_limit <= 1:
            # Lone surrogates are not text, and cannot be stored.
            inbound.text = inbound.text[: LONGEST_MESSAGE + 1].encode(errors="replace").decode()
            cause = InboundRecord(inbound.key, now, inbound.account, inbound.text)
            answer.done = self.service.run(partial(self._handle, inbound, answer, over_limit > 0), cause)
            answer.done.add_done_callback(partial(self._apologise, inbound, answer))
        return answer

    def _count(self, account: str, now: int) -> int:
        if now // WINDOW != self._window:
            self._window, self._counts = now // WINDOW, {}
        self._counts[account] = count = self._counts.get(account, 0) + 1
        return count

    def _overhear(self, inbound: Inbound) -> Done | None:
        """Talk in the group gets no reply, and shows only that its speaker is there."""
        match = self.service.cache.match_in(inbound.room)
        if match and playing.newly_active(match, match.member(inbound.account), by_account=True):
            return self.service.run(partial(_note_talk, inbound))
        return None

    async def _handle(self, inbound: Inbound, answer: Answer, too_fast: bool, work: UnitOfWork) -> None:
        platform, _, id_ = inbound.account.split(":", 2)
        context = CommandContext(
            work, inbound, inbound.admin or id_ in self._operators or f"{platform}:{id_}" in self._operators
        )
        try:
            if too_fast:
                raise refusal("why.too_fast", most=MOST_MESSAGES, minutes=WINDOW // 60)
            if len(inbound.text) > LONGEST_MESSAGE:
                raise refusal("why.message_too_long", most=LONGEST_MESSAGE)
            routing.route(context)
            answer.match = context.found.id if context.found else 0
            if inbound.stage_entry and inbound.stage_entry != context.match.stage_entry:
                raise refusal("why.stale_menu")
            if reading := _read_aloud(context) if inbound.room else _read_in_private(context):
                answer.accepted = await _carry_out(context, reading)
        except Refusal as refused:
            context.reply(line("refused.aloud" if inbound.room else "refused.private"), *refused.lines)

    def _apologise(self, inbound: Inbound, answer: Answer, done: Done) -> None:
        if done.cancelled() or not (error := done.exception()):
            return
        answer.accepted = False
        unsaved = isinstance(error, StoreError)
        self.service.send_unsaved(
            inbound.room or inbound.account, line("refused.unsaved" if unsaved else "refused.fault")
        )
        if not unsaved and answer.match:
            self.service.run(lambda work: deadlines.report_fault(work, work.cache.matches[answer.match]))

    def tell_players(self, account: str, *lines: Line) -> None:
        """Send a DM to an account, if it holds a seat in a running game."""

        def job(work: UnitOfWork) -> None:
            if any(
                match.phase == "playing" and routing.seat_in(match, account) for match in work.cache.matches_of(account)
            ):
                work.reply(account, None, *lines)

        self.service.run(job)

    def awaits(self, account: str) -> bool:
        """Whether the bot has reason to send this account DMs."""
        return any(match.phase != "ended" for match in self.service.cache.matches_of(account))

    def befriended(self, account: str) -> None:
        """DMs may get through now, so try the sign-ups that failed again."""

        def job(work: UnitOfWork) -> None:
            for match in work.cache.matches_of(account):
                if match.phase != "ended" and (member := match.member(account)) and member.signup_status == "unreached":
                    lobby.join(work, match, account, member.name)

        self.service.run(job)

    def left_room(self, room: str, account: str) -> None:
        def job(work: UnitOfWork) -> None:
            match = work.cache.match_in(room)
            if not match or match.phase == "ended" or not (member := match.member(account)):
                return
            if member.seat:
                for director in (each for each in match.members if each.directs):
                    work.reply(director.account, match, line("director.player_left", name=member.name))
            elif member.signup_status not in ("none", "replaced"):
                lobby.leave(work, match, member)

        self.service.run(job)


def _note_talk(inbound: Inbound, work: UnitOfWork) -> None:
    match = work.cache.match_in(inbound.room)
    if match and (member := match.member(inbound.account)) and match.phase == "playing":
        play.note_activity(work, match, member)


def _read_in_private(context: CommandContext) -> Reading:
    return context.inbound.reading or read(context.inbound.text, context.scene(context.own_seat))


def _read_aloud(context: CommandContext) -> Reading | None:
    """The group must learn nothing from the answer, so the message is first read as if from someone with no seat."""
    reading = context.inbound.reading or read(context.inbound.text, context.scene(0))
    if isinstance(reading, Request):
        return reading
    match = context.found
    if not match or match.phase == "ended":
        if fold(context.inbound.text).startswith("/"):
            return None  # It may be meant for another bot.
        raise refusal("why.no_match_here")
    if isinstance(reading, Unclear) and not reading.skills:
        raise Refusal(*reading.lines)
    # Skills named after the first are part of a vote's reason.
    if not isinstance(reading, Unclear) or not _may_be_said_aloud(match, reading.skills[:1]):
        raise refusal("why.not_in_group")
    if why := context.dealt.rules.why_not_in_group(match.state) or (
        match.setup.aliases and line("why.aliases_vote_by_dm")
    ):
        raise Refusal(why)
    if not context.own_seat:
        raise refusal("why.no_seat")
    reading = read(context.inbound.text, context.scene(context.own_seat))
    if isinstance(reading, Orders) and not all(
        isinstance(order, Order) and _may_be_said_aloud(match, [order.skill]) for order in reading.orders
    ):
        raise refusal("why.not_in_group")
    return reading


def _may_be_said_aloud(match: Match, skills: Collection[str]) -> bool:
    return all(IN_GROUP in match.rules.skills[skill].tags for skill in skills)


async def _carry_out(context: CommandContext, reading: Reading) -> bool:
    if isinstance(reading, Orders):
        return playing.submit(context, reading.orders)
    if isinstance(reading, Unclear):
        if not context.found or not (context.own_seat or (context.member and context.member.directs)):
            _permit(context, Who.PLAYER)
        raise Refusal(*reading.lines)
    command = COMMANDS[reading.command]
    if not (command.group if context.inbound.room else command.dm):
        key = "why.group_only" if command.group else "why.not_in_group" if command.who is Who.PLAYER else "why.dm_only"
        raise refusal(key, command=command.id)
    # A room's admin can always give a game whose director has vanished to someone else.
    if not (context.admin and context.inbound.room and command.id in ("codirector", "handover")):
        _permit(context, command.who)
    context.seat, context.text = reading.seat, reading.text
    if (pending := HANDLERS[command.id](context)) is not None:
        await pending
    return True


def _permit(context: CommandContext, who: Who) -> None:
    if who is Who.ANYONE:
        return
    match, member = context.match, context.member
    if who is Who.PLAYER:
        if not context.own_seat:
            raise refusal("why.not_begun" if match.phase == "lobby" else "why.no_seat")
    elif not member or not member.directs:
        raise refusal("why.directors_only")
    elif who is Who.DIRECTOR and not member.impartial:
        raise refusal("why.host_only_paces")
