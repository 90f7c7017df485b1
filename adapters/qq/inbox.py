"""Where each QQ message goes: to the dispatcher, to a lent group's journal, or nowhere."""

from collections.abc import Callable

from moonwarden.adapters.background import Background
from moonwarden.adapters.commands.dispatcher import Answer, Dispatcher
from moonwarden.adapters.commands.inbound import Inbound
from moonwarden.adapters.qq import events, uploads
from moonwarden.adapters.qq.gateway import FAILURES, Gateway
from moonwarden.adapters.qq.lending.keeper import LentGroups
from moonwarden.adapters.qq.lending.talk import Talk
from moonwarden.adapters.qq.reading import Reader
from moonwarden.adapters.qq.sharing import Sharing
from moonwarden.engine.core.notices import line


class Inbox:
    def __init__(
        self, dispatcher: Dispatcher, lent: LentGroups, prefix: str, hosts_command: Callable[[str], bool] | None
    ) -> None:
        self._dispatcher, self._lent = dispatcher, lent
        self.reader, self.talk = Reader(prefix), Talk(dispatcher.service, lent)
        self._sharing = hosts_command and Sharing(dispatcher, self.reader, hosts_command)
        self.background = Background()

    def hides(self, gateway: Gateway, event: events.Event) -> bool:
        """Whether an event is to be kept from the host, and so from its log."""
        if not isinstance(event, events.Message):
            return isinstance(event, events.GroupEvent) and self._lent.is_lent(event.group)
        if event.chat.is_group and self._lent.is_lent(event.chat.number):
            return True
        if inbound := self.reader.read(gateway.account, gateway.id_space, event):
            return self._claims(event, inbound)
        # Some gateways report what the bot itself sends, role cards included.
        return not event.chat.is_group and bool(self._dispatcher.service.cache.matches_of(event.chat.address))

    def _claims(self, message: events.Message, inbound: Inbound) -> bool:
        return not self._sharing or self._sharing.claims(message, inbound)

    def take(self, gateway: Gateway, message: events.Message) -> Answer | None:
        """None if it is nothing to the bot."""
        if not (inbound := self.reader.read(gateway.account, gateway.id_space, message)):
            return None
        if message.chat.is_group and (room := self._lent.rooms.get(message.chat.number)):
            if not inbound.addressed:
                self.talk.journal(room, inbound)
                return None
            # An order typed among one's own side counts as a DM, and so does its answer.
            inbound.room, inbound.admin = "", False
        elif (file := uploads.board_file(message)) and (inbound.admin or self._directs(inbound.account)):
            inbound.text, inbound.addressed, inbound.media = "/板子", True, False
            if self._dispatcher.claims(inbound):
                self.background.spawn(self._take_board(gateway, message, file, inbound))
            return None
        elif inbound.addressed and not self._claims(message, inbound):
            return None
        answer = self._dispatcher.dispatch(inbound)
        return answer if inbound.addressed or answer.done else None

    def _directs(self, account: str) -> bool:
        matches = self._dispatcher.service.cache.matches_of(account)
        return any((member := match.member(account)) and member.directs for match in matches)

    async def _take_board(
        self, gateway: Gateway, message: events.Message, file: events.Segment, inbound: Inbound
    ) -> None:
        service = self._dispatcher.service
        if inbound.key in service.cache.heard:
            return
        try:
            inbound.attachment = await uploads.download(gateway, message, file)
        except FAILURES:
            service.send_unsaved(message.chat.address, line("qq.no_file", name=file.text))
        else:
            self._dispatcher.dispatch(inbound)
