"""Sends the outbox's messages through whichever gateway is in use."""

import re
from collections.abc import Callable
from typing import Final

from moonwarden.adapters.delivery.calls import called_accounts
from moonwarden.adapters.delivery.transport import MessagePart, Rejected
from moonwarden.adapters.qq.addresses import PLATFORM, chat_at
from moonwarden.adapters.qq.friends import Friends
from moonwarden.adapters.qq.gateway import FAILURES, Gateway
from moonwarden.adapters.qq.lending.talk import Talk
from moonwarden.adapters.qq.reading import SLASH
from moonwarden.adapters.text import Renderer
from moonwarden.engine.core.notices import Line
from moonwarden.engine.service.cache import Cache
from moonwarden.engine.service.records import OutboxMessage

_COMMAND_SLASH: Final = re.compile(r"(?<![^\s：，。；、「（“(])/(?=[^\W\d_])")


class QQTransport:
    platform = PLATFORM
    longest = 800  # About two screens of a phone, and far below what QQ allows.
    idempotent = False

    def __init__(
        self, cache: Cache, gateway: Callable[[], Gateway], friends: Friends, talk: Talk, pace: float, prefix: str
    ) -> None:
        self.pace = pace
        self._cache, self._gateway, self._friends, self._talk, self._prefix = cache, gateway, friends, talk, prefix

    def style(self, renderer: Renderer, address: str) -> None:
        """A text segment needs no escaping."""

    def instead_of_replay(self, match: int) -> list[Line]:
        return []

    def merges(self, message: OutboxMessage) -> bool:
        return self.pace > 0

    async def send(self, part: MessagePart) -> None:
        if not (chat := chat_at(part.message.address)):
            raise Rejected
        if not chat.is_group:
            await self._friends.accept(chat.number)
        elif not self._talk.may_post(chat.number, part.message):
            return
        text = part.text if self._prefix == SLASH else _COMMAND_SLASH.sub(lambda _: self._prefix, part.text)
        gateway, calls = self._gateway(), self._calls(part) if chat.is_group else []
        part.lines = []  # QQ may refuse an @ of someone who has left the group, so a retry goes without.
        await gateway.send(chat, text, part.picture, calls)
        if part.file and chat.is_group:
            try:
                await self._gateway().upload(chat.number, *part.file)
            except FAILURES:
                # Changed in place, so that a retry repeats neither the text nor an upload that the gateway hung up on.
                part.text = part.renderer.render("delivery.no_attachment", match=part.message.match)
                part.file = part.picture = None
                await self.send(part)

    def _calls(self, part: MessagePart) -> list[int]:
        accounts = called_accounts(part, self._cache.matches.get(part.message.match))
        return [chat.number for chat in map(chat_at, accounts) if chat]
