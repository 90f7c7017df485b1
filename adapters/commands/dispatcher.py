"""Takes each message in arrival order: limits, which match, what it says, who may say it."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from typing import Final

from moonwarden.adapters.commands import claims, gathering, permissions, playing, presence, routing
from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.commands.inbound import Inbound
from moonwarden.adapters.commands.limits import RateLimit
from moonwarden.adapters.commands.reading import read_message
from moonwarden.adapters.commands.registry import HANDLERS
from moonwarden.adapters.parser import Orders, Reading, Unclear
from moonwarden.adapters.parser.commands import COMMANDS, Who
from moonwarden.engine.core.notices import Line, Refusal, line, refusal
from moonwarden.engine.service import deadlines
from moonwarden.engine.service.records import InboundRecord, Match
from moonwarden.engine.service.runner import Done, Service
from moonwarden.engine.service.store import StoreError
from moonwarden.engine.service.work import UnitOfWork

LONGEST_MESSAGE: Final = 2000
MOST_MESSAGES: Final = 600  # From one account, in each window.
WINDOW: Final = 300


@dataclass(slots=True)
class Answer:
    done: Done | None = None  # None if the message needed nothing.
    accepted: bool = False  # Known once `done` is.
    match: int = 0


class Dispatcher:
    def __init__(self, service: Service, operators: Collection[str] = ()) -> None:
        self.service = service
        self.on_signup = gathering.signup_delivered
        self.overheard: list[Callable[[Inbound], None]] = []  # Each is given all plain talk in a group.
        # Each is asked before 推进 closes a stage. One that says True will send that 推进 again itself.
        self.defer_advance: list[Callable[[Match, Inbound], bool]] = []
        self._operators = operators
        self._messages = RateLimit(WINDOW)
        self._unanswered: Counter[str] = Counter()  # Messages in the queue, by room and by account.

    def claims(self, inbound: Inbound) -> bool:
        """Whether a message is Moonwarden's, in a bot that has other plugins. It changes nothing."""
        return claims.is_ours(self.service.cache, inbound, self._unanswered)

    def dispatch(self, inbound: Inbound) -> Answer:
        """Call it in arrival order. The replies go through the outbox."""
        if not inbound.addressed:
            return Answer(self._overhear(inbound))
        now, answer = int(self.service.clock()), Answer()
        over_limit = self._messages.count(inbound.account, now) - MOST_MESSAGES
        if over_limit <= 1:
            # Lone surrogates are not text, and cannot be stored.
            inbound.text = inbound.text[: LONGEST_MESSAGE + 1].encode(errors="replace").decode()
            cause = InboundRecord(inbound.key, now, inbound.account, inbound.text)
            answer.done = self.service.run(partial(self._handle, inbound, answer, over_limit > 0), cause)
            answer.done.add_done_callback(partial(self._apologise, inbound, answer))
            self._expect(inbound, answer.done)
        return answer

    def _expect(self, inbound: Inbound, done: Done) -> None:
        addresses = Counter(filter(None, (inbound.room, inbound.account)))
        self._unanswered += addresses

        def forget(_: Done) -> None:
            self._unanswered -= addresses

        done.add_done_callback(forget)

    def _overhear(self, inbound: Inbound) -> Done | None:
        """Talk in the group gets no reply, and shows only that its speaker is there."""
        for listener in self.overheard:
            listener(inbound)
        match = self.service.cache.match_in(inbound.room)
        if match and playing.newly_active(match, match.member(inbound.account), by_account=True):
            return self.service.run(partial(presence.note_talk, inbound))
        return None

    async def _handle(self, inbound: Inbound, answer: Answer, too_fast: bool, work: UnitOfWork) -> None:
        platform, _, id_ = inbound.account.split(":", 2)
        context = CommandContext(
            self, work, inbound, inbound.admin or id_ in self._operators or f"{platform}:{id_}" in self._operators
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
            if reading := read_message(context):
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
        self.service.run(partial(presence.tell_player, account, lines))

    def awaits(self, account: str) -> bool:
        """Whether the bot has reason to send this account DMs."""
        return any(match.phase != "ended" for match in self.service.cache.matches_of(account))

    def befriended(self, account: str) -> None:
        """DMs may get through now, so try the sign-ups that failed again."""
        self.service.run(partial(presence.retry_signups, account))

    def left_room(self, room: str, account: str) -> None:
        self.service.run(partial(presence.note_departure, room, account))


async def _carry_out(context: CommandContext, reading: Reading) -> bool:
    if isinstance(reading, Orders):
        return playing.submit(context, reading.orders)
    if isinstance(reading, Unclear):
        if not context.found or not (context.own_seat or (context.member and context.member.directs)):
            permissions.require(context, Who.PLAYER)
        raise Refusal(*reading.lines)
    command = COMMANDS[reading.command]
    permissions.permit(context, command)
    context.seat, context.text, context.looks_up = reading.seat, reading.text, command.looks_up
    if (pending := HANDLERS[command.id](context)) is not None:
        await pending
    return True
