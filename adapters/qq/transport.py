"""Sends the outbox's messages through whichever gateway is in use."""

import re
from collections.abc import Callable
from typing import Final

from moonwarden.adapters.delivery.transport import MessagePart, Rejected
from moonwarden.adapters.qq.addresses import PLATFORM, chat_at
from moonwarden.adapters.qq.friends import Friends
from moonwarden.adapters.qq.gateway import FAILURES, Gateway
from moonwarden.adapters.qq.reading import SLASH
from moonwarden.adapters.text import Renderer
from moonwarden.engine.service.records import OutboxMessage

_COMMAND_SLASH: Final = re.compile(r"(?<![^\s：，。；、「（“(])/(?=[^\W\d_])")


class QQTransport:
    platform = PLATFORM
    longest = 800  # About two screens of a phone, and far below what QQ allows.
    idempotent = False
    attaches = True

    def __init__(self, gateway: Callable[[], Gateway], friends: Friends, pace: float, prefix: str) -> None:
        self.pace = pace
        self._gateway, self._friends, self._prefix = gateway, friends, prefix

    def style(self, renderer: Renderer) -> None:
        """A text segment needs no escaping."""

    def merges(self, message: OutboxMessage) -> bool:
        return self.pace > 0

    async def send(self, part: MessagePart) -> None:
        if not (chat := chat_at(part.message.address)):
            raise Rejected
        if not chat.is_group:
            await self._friends.accept(chat.number)
        text = part.text if self._prefix == SLASH else _COMMAND_SLASH.sub(lambda _: self._prefix, part.text)
        await self._gateway().send(chat, text, None, ())
        if part.file and chat.is_group:
            try:
                await self._gateway().upload(chat.number, *part.file)
            except FAILURES:
                # Changed in place, so that a retry repeats neither the text nor an upload that the gateway hung up on.
                part.text, part.file = part.renderer.render("delivery.no_attachment", match=part.message.match), None
                await self.send(part)
