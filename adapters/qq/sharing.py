"""Which messages are Moonwarden's, in a bot that has other plugins."""

from collections.abc import Callable

from moonwarden.adapters.commands.dispatcher import Dispatcher
from moonwarden.adapters.commands.inbound import Inbound
from moonwarden.adapters.parser import Request, Scene, read
from moonwarden.adapters.qq.events import Message
from moonwarden.adapters.qq.reading import SLASH, Reader


class Sharing:
    def __init__(self, dispatcher: Dispatcher, reader: Reader, hosts_command: Callable[[str], bool]) -> None:
        self._dispatcher, self._reader, self._hosts_command = dispatcher, reader, hosts_command

    def claims(self, message: Message, inbound: Inbound) -> bool:
        is_hosts = self._hosts_command("".join(each.text for each in message.segments if each.kind == "text").strip())
        if inbound.room and is_hosts and not _opens_with_at(message):
            return False
        if self._dispatcher.claims(inbound):
            return True
        if not inbound.room and self._dispatcher.awaits(inbound.account):
            return not is_hosts  # A mistyped order would give its sender's role away in the host's log.
        if not inbound.addressed or not isinstance(reading := read(inbound.text, Scene()), Request):
            return False
        # A group that is lent has no game. And after a prefix of its own, even a common word is meant for Moonwarden.
        return reading.command in ("lend", "unlend") or (
            self._reader.prefix != SLASH and self._reader.is_prefixed(message)
        )


def _opens_with_at(message: Message) -> bool:
    """An @ of the bot reaches the game even where another plugin has a command of the same name."""
    return any(each.kind == "at" for each in message.segments[:1])
