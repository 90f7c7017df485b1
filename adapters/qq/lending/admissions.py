"""Requests to join a lent group."""

from collections.abc import Callable
from contextlib import suppress

from moonwarden.adapters.delivery.transport import Rejected, Unknown
from moonwarden.adapters.qq import addresses
from moonwarden.adapters.qq.events import JoinRequest
from moonwarden.adapters.qq.gateway import Gateway
from moonwarden.adapters.qq.lending.records import Room
from moonwarden.engine.service.cache import Cache


class Admissions:
    def __init__(self, cache: Cache, verdict: Callable[[JoinRequest], bool | None]) -> None:
        """A request whose verdict is None is left to the group's own admins."""
        self._cache, self._verdict = cache, verdict
        self.waiting: dict[tuple[int, int], JoinRequest] = {}
        self.listed = False

    def add(self, request: JoinRequest) -> None:
        self.waiting[request.group, request.user] = request

    async def answer(self, gateway: Gateway, rooms: dict[int, Room]) -> None:
        if not self.listed:
            self.listed = True
            with suppress(Rejected, Unknown):
                for request in await gateway.join_requests():
                    self.add(request)
        for key, request in list(self.waiting.items()):
            if self._must_wait(request, rooms.get(request.group)):
                continue
            del self.waiting[key]
            if (approve := self._verdict(request)) is not None:
                with suppress(Rejected, Unknown):  # If it is still pending, the next list has it.
                    await gateway.answer_join(request, approve)

    def _must_wait(self, request: JoinRequest, room: Room | None) -> bool:
        """What was said before a member's arrival is posted before that member is let in."""
        address, since = addresses.group(request.group), room.invited.get(request.user, 0) if room else 0
        return any(each.address == address and each.at <= since for each in self._cache.outbox.values())
