"""Which messages are Moonwarden's, in a bot that has other plugins."""

from collections.abc import Callable

from moonwarden.adapters.commands.dispatcher import Dispatcher
from moonwarden.adapters.commands.inbound import Inbound
from moonwarden.adapters.parser import Request, Scene, Unclear, read
from moonwarden.adapters.qq.events import Message
from moonwarden.adapters.qq.reading import SLASH, Reader


class Sharing:
    def __init__(self, dispatcher: Dispatcher, reader: Reader, hosts_command: Callable[[str], bool]) -> None:
        self._dispatcher, self._reader, self._hosts_command = dispatcher, reader, hosts_command

    def claims(self, message: Message, inbound: Inbound) -> bool:
        typed = "".join(each.text for each in message.segments if each.kind == "text").strip()
        if self._hosts_command(typed) and not self._may_be_secret(inbound) and not _opens_with_at(message):
            return False
        if self._reader.prefix != SLASH and self._reader.is_prefixed(message):
            # The operator chose this prefix for Moonwarden, so even a common word such as 帮助 is meant for it.
            return isinstance(read(inbound.text, Scene()), Request) or self._dispatcher.claims(inbound)
        return self._dispatcher.claims(inbound)

    def _may_be_secret(self, inbound: Inbound) -> bool:
        """A player's DM goes to another plugin, and so to the host's log, only if it says nothing about the game."""
        if inbound.room:
            return False
        matches = self._dispatcher.service.cache.matches_of(inbound.account)
        readings = (read(inbound.text, Scene(match.rules, match.state, 0, match.names)) for match in matches)
        return any(not isinstance(each, Unclear) or each.skills for each in readings)


def _opens_with_at(message: Message) -> bool:
    """An @ of the bot reaches the game even where another plugin has a command of the same name."""
    return any(each.kind == "at" for each in message.segments[:1])
