"""Friend requests. Only a player's is accepted, and the others are kept in case their senders sign up."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Final

from moonwarden.adapters.commands.dispatcher import Dispatcher
from moonwarden.adapters.delivery.transport import Offline
from moonwarden.adapters.qq import addresses
from moonwarden.adapters.qq.events import FriendRequest
from moonwarden.adapters.qq.gateway import FAILURES, Gateway
from moonwarden.engine.service.work import UnitOfWork

MOST_KEPT: Final = 500
NOTE: Final = "qq:friend_requests"


class Friends:
    def __init__(self, dispatcher: Dispatcher, gateway: Callable[[], Gateway]) -> None:
        self._dispatcher, self._gateway = dispatcher, gateway
        # A gateway reports a request once, so it is stored. A ticket is good only on the gateway that gave it.
        self._tickets: dict[str, str] = json.loads(dispatcher.service.cache.notes.get(NOTE) or "{}")

    def _key(self, user: int) -> str:
        return f"{self._gateway().id_space}:{user}"

    def _save(self) -> None:
        self._dispatcher.service.run(partial(UnitOfWork.note, key=NOTE, value=json.dumps(self._tickets)))

    def keep(self, request: FriendRequest) -> None:
        if self._tickets.get(key := self._key(request.user)) != request.ticket:
            self._tickets[key] = request.ticket
            if len(self._tickets) > MOST_KEPT:
                del self._tickets[next(iter(self._tickets))]
            self._save()

    async def accept(self, user: int) -> bool:
        """Accept the user's request, if there is one and the bot has something to tell them."""
        key = self._key(user)
        if key not in self._tickets or not self._dispatcher.awaits(addresses.user(user)):
            return False
        ticket = self._tickets.pop(key)
        try:
            await self._gateway().accept_friend(ticket)
        except Offline:
            self._tickets[key] = ticket
            raise
        except FAILURES:
            pass  # It may have been answered by hand. The next DM shows whether they are friends.
        self._save()
        return True

    async def pending(self) -> list[FriendRequest]:
        """Those that came while the bot was away, or that QQ filtered and never reported."""
        with suppress(*FAILURES):
            return await self._gateway().friend_requests()
        return []
