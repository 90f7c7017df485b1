"""The bot's presence on QQ: which gateway is in use, what its events mean, and whether players can reach the bot."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Final, Self

from moonwarden.adapters.background import Background
from moonwarden.adapters.commands.dispatcher import Dispatcher
from moonwarden.adapters.delivery.queues import Rank
from moonwarden.adapters.delivery.transport import Offline
from moonwarden.adapters.delivery.worker import RETRY_DELAYS, DeliveryWorker
from moonwarden.adapters.qq import addresses, catchup, events
from moonwarden.adapters.qq.addresses import PLATFORM
from moonwarden.adapters.qq.friends import Friends
from moonwarden.adapters.qq.gateway import FAILURES, Gateway
from moonwarden.adapters.qq.inbox import Inbox
from moonwarden.adapters.qq.lending.keeper import LentGroups
from moonwarden.adapters.qq.liveness import Liveness
from moonwarden.adapters.qq.muting import Muting
from moonwarden.adapters.qq.reading import SLASH, key_of
from moonwarden.adapters.qq.transport import QQTransport
from moonwarden.engine.core.notices import line
from moonwarden.engine.service.runner import Done, log_fault

log = logging.getLogger(__name__)

TICK: Final = 5.0
REQUESTS_EVERY: Final = 30  # Seconds between looks at the list of friend requests, while a sign-up waits for one.


class QQSession:
    def __init__(
        self,
        dispatcher: Dispatcher,
        pace: float,
        retry_delays: tuple[float, ...] = RETRY_DELAYS,
        *,
        prefix: str = SLASH,
        account: int = 0,
        hosts_command: Callable[[str], bool] | None = None,
    ) -> None:
        """`account` is the only one to use. `hosts_command` is given in a bot that has other plugins."""
        self._dispatcher, self._service, self._account = dispatcher, dispatcher.service, account
        self._shared = hosts_command is not None
        self._friends = Friends(dispatcher, self.gateway)
        # Mutes follow public events. What happens in a lent group is secret, so it must delay nothing that others see.
        public, secret = partial(self._turn, "mutes", Rank.RECEIPT), partial(self._turn, "lending", Rank.NOTICE)
        self.lent = LentGroups(self._service, self._ready_gateway, secret, retry_delays[0])
        self._keepers = (self.lent, Muting(self._service, self._ready_gateway, public, retry_delays[0]))
        self._inbox = Inbox(dispatcher, self.lent, prefix, hosts_command)
        transport = QQTransport(self._service.cache, self.gateway, self._friends, self._inbox.talk, pace, prefix)
        self.delivery = DeliveryWorker(self._service, transport, retry_delays, hooks=dispatcher.hooks)
        self._liveness = Liveness(self._service, self._came_back, self._went_away)
        self._gateways: list[Gateway] = []  # The last to connect is in use.
        self._held: list[tuple[Gateway, events.Message]] | None = None  # Live messages, while older ones are fetched.
        self._catching_up: asyncio.Task[None] | None = None
        self._requests_listed = 0.0
        self._cards_asked: set[int] = set()
        self._background = Background()

    async def __aenter__(self) -> Self:
        self._dispatcher.hooks.carriers.append(self._inbox.talk.carries)
        for keeper in self._keepers:
            self._service.listeners.append(keeper.on_commit)
            self._background.keep(keeper.run)
        await self.delivery.__aenter__()
        self._background.keep(self._keep_checking)
        return self

    async def __aexit__(self, *exc: object) -> None:
        self._gateways.clear()
        self._liveness.follow(None)
        for keeper in self._keepers:
            self._service.listeners.remove(keeper.on_commit)
        await self._background.stop()
        await self._inbox.background.stop()
        await self.delivery.__aexit__(*exc)

    async def _turn(self, name: str, rank: Rank) -> None:
        await self.delivery.take_turn(name, rank)

    def _ready_gateway(self) -> Gateway:
        """Not before the catch-up, since what was missed may change the game."""
        if self._held is not None:
            raise Offline
        return self.gateway()

    def gateway(self) -> Gateway:
        if not self._gateways:
            raise Offline
        return self._gateways[-1]

    def connected(self, gateway: Gateway) -> None:
        if self._shared and not self._account:
            # A host's other accounts serve other groups, so none of them may take over by connecting.
            self._account = int(self._service.cache.notes.get(catchup.ACCOUNT_NOTE) or gateway.account)
        if self._account not in (0, gateway.account):
            log.warning("QQ account %s is not used. To use it, set MOONWARDEN_QQ_ACCOUNT.", gateway.account)
            return
        log.info("The QQ gateway of %s connected.", gateway.account)
        self._gateways.append(gateway)
        self._liveness.follow(gateway)

    def disconnected(self, gateway: Gateway) -> None:
        if gateway in self._gateways:
            log.info("The QQ gateway of %s disconnected.", gateway.account)
            in_use = gateway is self.gateway()
            self._gateways.remove(gateway)
            if in_use:
                self._liveness.follow(self._gateways[-1] if self._gateways else None)

    def hear(self, gateway: Gateway, event: events.Event | None) -> bool:
        """Call it in arrival order. Returns whether the event is to be kept from the host, and from its log."""
        if event and self._gateways and gateway is self.gateway():
            self._liveness.notice(event)
            self._handle(gateway, event)
        if not self._shared:
            return True
        return event is not None and gateway.account == self._account and self._inbox.hides(gateway, event)

    def _handle(self, gateway: Gateway, event: events.Event) -> None:
        match event:
            case events.Message() if self._held is None:
                self._dispatch(gateway, event)
            case events.Message() if self._held is not None:
                self._held.append((gateway, event))
            case events.FriendRequest():
                self._friends.keep(event)
                self._background.spawn(self._accept(event.user))
            case events.Befriended(user):
                self._welcome(user)
            case events.Recalled(user):
                self._dispatcher.tell_players(addresses.user(user), line("qq.recalled"))
            case events.Left(group, gateway.account) if self._service.cache.match_in(addresses.group(group)):
                self.delivery.room_lost(addresses.group(group))
            case events.Joined(group, gateway.account):
                self.delivery.room_back(addresses.group(group))
            case events.Left(group, user):
                self._dispatcher.left_room(addresses.group(group), addresses.user(user))
        if isinstance(event, events.GroupEvent):
            for keeper in self._keepers:
                keeper.notice(event)

    def _dispatch(self, gateway: Gateway, message: events.Message) -> None:
        if not (answer := self._inbox.take(gateway, message)):
            return
        self.delivery.try_again(addresses.user(message.user))
        if message.chat.is_group and answer.done:
            self._background.spawn(self._acknowledge(gateway, message, answer.done))
        if message.chat.is_group and message.chat.number not in self._cards_asked:
            self._background.spawn(self._learn_card(gateway, message.chat.number))

    async def _acknowledge(self, gateway: Gateway, message: events.Message, done: Done) -> None:
        async def mark() -> bool:
            with suppress(*FAILURES):
                await gateway.mark(message)
                return True
            return False

        await asyncio.wait([done])
        await self.delivery.acknowledge(message.chat.address, key_of(gateway.id_space, message), mark)

    async def _accept(self, user: int) -> None:
        with suppress(Offline):
            if await self._friends.accept(user):
                self._welcome(user)

    def _welcome(self, user: int) -> None:
        self._dispatcher.befriended(addresses.user(user))
        self.delivery.resend(addresses.user(user))

    def _went_away(self, since: int) -> None:
        self.delivery.disconnected(since)
        if self._catching_up:
            self._catching_up.cancel()

    def _came_back(self, gateway: Gateway) -> None:
        self._held = self._held or []
        self._catching_up = self._background.spawn(self._catch_up(gateway))

    async def _catch_up(self, gateway: Gateway) -> None:
        missed = await catchup.fetch(self._service, gateway, self.lent.rooms)
        held, self._held = self._held or [], None
        for source, message in (*((gateway, each) for each in missed.messages), *held):
            try:
                self._liveness.has_seen(message)
                self._dispatch(source, message)
            except Exception as error:
                log_fault("A QQ message could not be handled", error)
        self._service.run(partial(catchup.report, gateway.account, missed))
        self.delivery.connected()
        for keeper in self._keepers:
            keeper.look_again()
        await asyncio.gather(self._learn_names(gateway), self._list_requests())

    async def _learn_names(self, gateway: Gateway) -> None:
        with suppress(*FAILURES):
            self._inbox.reader.own_names.add(await gateway.nickname())
        for group in {chat.number for chat in catchup.open_chats(self._service.cache) if chat.is_group}:
            await self._learn_card(gateway, group)

    async def _learn_card(self, gateway: Gateway, group: int) -> None:
        """A pasted @ names the bot as that group does."""
        if group not in self._cards_asked:
            self._cards_asked.add(group)
            with suppress(*FAILURES):
                members = await gateway.members(group)
                self._inbox.reader.own_names |= {each.name for each in members if each.user == gateway.account}

    async def _list_requests(self) -> None:
        self._requests_listed = self._service.clock()
        for request in await self._friends.pending():
            self._friends.keep(request)
            await self._accept(request.user)

    async def _keep_checking(self) -> None:
        while True:
            await asyncio.sleep(TICK)
            await self.check()

    async def check(self) -> None:
        """What no event prompts: probing the gateway, and looking for filtered friend requests."""
        await self._liveness.probe()
        matches = (each for each in self._service.cache.matches.values() if each.phase != "ended")
        if self._service.clock() - self._requests_listed >= REQUESTS_EVERY and any(
            member.signup_status == "unreached"
            for match in matches
            if PLATFORM in match.platforms
            for member in match.members
        ):
            await self._list_requests()
