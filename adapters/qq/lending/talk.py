"""What is said in a lent group goes into the journal, and what its chat says elsewhere goes into the group."""

from contextlib import suppress
from functools import partial

from moonwarden.adapters.commands.inbound import Inbound
from moonwarden.adapters.delivery.transport import Offline
from moonwarden.adapters.qq import addresses
from moonwarden.adapters.qq.addresses import chat_at
from moonwarden.adapters.qq.lending import plan
from moonwarden.adapters.qq.lending.keeper import LentGroups
from moonwarden.adapters.qq.lending.records import Room
from moonwarden.adapters.qq.reading import split_key
from moonwarden.adapters.text import LineKind, catalogue
from moonwarden.engine.core.actions import Say
from moonwarden.engine.core.channels import LONGEST_MESSAGE
from moonwarden.engine.core.notices import PUBLIC, Refusal
from moonwarden.engine.service import play
from moonwarden.engine.service.records import InboundRecord, OutboxMessage
from moonwarden.engine.service.runner import Service
from moonwarden.engine.service.work import UnitOfWork


class Talk:
    def __init__(self, service: Service, groups: LentGroups) -> None:
        self._service, self._groups = service, groups
        self._posted: dict[int, tuple[int, int]] = {}  # By group: the match and entry of the last line posted there.

    def journal(self, room: Room, inbound: Inbound) -> None:
        if not room.closed and (inbound.text or inbound.media):
            text = inbound.text.encode(errors="replace").decode()
            cause = InboundRecord(inbound.key, int(self._service.clock()), inbound.account, text)
            self._service.run(partial(_say, room, inbound.media), cause)

    def carries(self, message: OutboxMessage) -> bool:
        """Whether this copy of a chat line needs no DM, since its reader has it in a lent group."""
        if message.kind not in ("chat", "receipt") or message.audience <= PUBLIC or not self._groups.rooms:
            return False
        said, chat = message.lines[0], chat_at(message.address)
        rooms = self._groups.rooms.items()
        place = (message.match, said.values.get("channel"))
        group = next((group for group, room in rooms if (room.match, room.channel) == place and not room.closed), 0)
        if (
            not group
            or not chat
            or len(message.lines) > 1
            or catalogue(message.game).kind(said.key) is not LineKind.CHAT
        ):
            return False
        room, own = self._groups.rooms[group], said.values["seat"] == message.audience
        if (key := split_key(message.answers)) and key.group == group:
            return own or chat.number in room.inside
        if own or chat.number not in room.inside or not self._is_safe(room):
            return False  # The speaker's own copy is the receipt.
        if self._posted.get(group) != (message.match, message.entry):
            self._posted[group] = (message.match, message.entry)
            self._service.run(partial(_post, group, message))
        return True

    def _is_safe(self, room: Room) -> bool:
        channel = self._groups.channel_of(room)
        return bool(channel and room.inside <= plan.guests(self._service.cache.matches[room.match], channel))

    def may_post(self, group: int, message: OutboxMessage) -> bool:
        """Asked at the moment of sending, since the group may have changed while the line waited for its turn."""
        if message.kind != "chat" or message.audience == PUBLIC:
            return True
        room = self._groups.rooms.get(group)
        if not room or room.match != message.match or not self._groups.channel_of(room):
            return False
        if not self._is_safe(room) or self._groups.has_news(group):
            raise Offline
        return True


def _say(room: Room, media: bool, work: UnitOfWork) -> None:
    match = work.cache.matches.get(room.match)
    if not match or not (member := match.member(work.cause.account)) or not member.seat:
        return
    text = work.cause.text
    if media:
        text = f"{text} {catalogue().text('qq.lent.media', match.setup.language)}".strip()
    with suppress(Refusal):  # It was said in the moment before a mute or a removal.
        for start in range(0, len(text), LONGEST_MESSAGE):
            play.act(work, match, Say(member.seat, text[start : start + LONGEST_MESSAGE], room.channel))


def _post(group: int, copy: OutboxMessage, work: UnitOfWork) -> None:
    work.reply(addresses.group(group), work.cache.matches[copy.match], *copy.lines, kind="chat")
