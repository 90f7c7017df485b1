"""Where every platform hands over its messages. Each is queued in arrival order, and judged once."""

from collections import Counter
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Final

from moonwarden.adapters.background import Background
from moonwarden.adapters.commands import claims, gathering, handling, hearing, presence, shelf
from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.commands.inbound import Inbound
from moonwarden.adapters.commands.limits import BystanderLimit, RateLimit
from moonwarden.adapters.commands.reach import Reach
from moonwarden.adapters.delivery.hooks import Hooks
from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.service import deadlines
from moonwarden.engine.service.archive import Archive
from moonwarden.engine.service.records import InboundRecord, Match
from moonwarden.engine.service.runner import Done, Service
from moonwarden.engine.service.store import StoreError
from moonwarden.engine.service.work import UnitOfWork

MOST_MESSAGES: Final = 600  # From one account, in each window.
WINDOW: Final = 300


@dataclass(slots=True)
class Answer:
    done: Done | None = None  # None if the message needed nothing.
    accepted: bool = False  # Known once `done` is.
    match: int = 0
    looked_up: bool = False


class Dispatcher:
    def __init__(self, service: Service, operators: Collection[str] = (), web_url: str = "") -> None:
        self.service = service
        self.background = Background()  # For the answers that take long.
        self.web_url = web_url
        self.hooks = Hooks(on_signup=gathering.signup_delivered)
        self.reaches: dict[str, Reach] = {}  # By platform.
        self.overheard: list[Callable[[Inbound], None]] = []  # Each is given all plain talk in a group.
        # Each is asked before 推进 closes a stage. One that says True will send that 推进 again itself.
        self.defer_advance: list[Callable[[Match, Inbound], bool]] = []
        self._operators = operators
        self._messages = RateLimit(WINDOW)
        self._bystanders = BystanderLimit()
        self._listener = presence.Listener()
        self._unanswered: Counter[str] = Counter()  # Messages in the queue, by room and by account.

    def claims(self, inbound: Inbound) -> bool:
        """Whether a message is Moonwarden's, in a bot that has other plugins. It changes nothing."""
        return claims.is_ours(self.service.cache, inbound, self._unanswered)

    def dispatch(self, inbound: Inbound) -> Answer:
        """Call it in arrival order. The replies go through the outbox."""
        if not inbound.addressed:
            noted = self._overhear(inbound)  # A speech that ends in 过 is talk as well as an order.
            if not hearing.is_for_bot(self.service.cache, inbound):
                return Answer(noted)
        now, answer = int(self.service.clock()), Answer()
        # A platform's clock may be ahead of ours, and its history is fetched by its own.
        at = max(now, min(inbound.sent_at, now + WINDOW))
        over_limit = self._messages.count(inbound.account, now) - MOST_MESSAGES
        if over_limit > 1:
            # The key is still kept, or the history fetched at a reconnect would bring the message back.
            self.service.run(lambda work: None, InboundRecord(inbound.key, at, inbound.account, ""))
            return answer
        shelf.detach(inbound)
        # Lone surrogates are not text, and cannot be stored.
        inbound.text = inbound.text[: handling.LONGEST_MESSAGE + 1].encode(errors="replace").decode()
        cause = InboundRecord(inbound.key, at, inbound.account, inbound.text)
        job = partial(self._slow_down, inbound) if over_limit > 0 else partial(self._handle, inbound, answer)
        answer.done = self.service.run(job, cause)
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
        """Talk in the group gets no reply there. Most of it needs no job either."""
        for listener in self.overheard:
            listener(inbound)
        if self._listener.is_news(self.service.cache, inbound, int(self.service.clock())):
            return self.service.run(partial(self._listener.note_talk, inbound))
        return None

    def _context(self, work: UnitOfWork, inbound: Inbound) -> CommandContext:
        platform, _, id_ = inbound.account.split(":", 2)
        operator = id_ in self._operators or f"{platform}:{id_}" in self._operators
        # A page's cookie is good for one member of one match, and for nothing more.
        return CommandContext(self, work, inbound, operator and inbound.replies is None)

    def _slow_down(self, inbound: Inbound, work: UnitOfWork) -> None:
        self._context(work, inbound).refuse(line("why.too_fast", most=MOST_MESSAGES, minutes=WINDOW // 60))

    async def _handle(self, inbound: Inbound, answer: Answer, work: UnitOfWork) -> None:
        context = self._context(work, inbound)
        try:
            answer.accepted = await handling.handle(context)
        finally:
            answer.match, answer.looked_up = context.found.id if context.found else 0, context.looks_up
        self._bystanders.trim(context)
        presence.note_sender(inbound, work)

    def _apologise(self, inbound: Inbound, answer: Answer, done: Done) -> None:
        if done.cancelled() or not (error := done.exception()):
            return
        answer.accepted = False
        unsaved = isinstance(error, StoreError)
        if not unsaved and answer.match:
            self.service.run(lambda work: deadlines.report_fault(work, work.cache.matches[answer.match]))
        if inbound.replies is not None:
            return
        if unsaved and answer.looked_up:
            self.service.run(partial(self._look_up_unsaved, inbound))
        else:
            apology = line("refused.unsaved" if unsaved else "refused.fault")
            self.service.send_unsaved(inbound.room or inbound.account, apology)

    async def _look_up_unsaved(self, inbound: Inbound, work: UnitOfWork) -> None:
        """A look-up needs no commit. It is worked out afresh, since the first answer may show an unsaved order."""
        with suppress(StoreError):
            await work.archive()  # The jobs before this one are now either saved or rolled back.

        async def archive() -> Archive:
            return self.service.archive

        context = self._context(UnitOfWork(work.cache, work.now, archive, work.cause), inbound)
        await handling.handle(context)
        self._bystanders.trim(context)
        self.service.show_unsaved(context.work.changes.messages)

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
