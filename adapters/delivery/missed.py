"""Messages that were given up on. They are kept until there is a sign that their chat works, and somebody is told."""

from collections.abc import Collection
from typing import Final

from moonwarden.adapters.delivery.triage import kinds_in
from moonwarden.adapters.text import LineKind
from moonwarden.engine.core.notices import DIRECTOR, PUBLIC, line
from moonwarden.engine.service.cache import Cache
from moonwarden.engine.service.records import Match, OutboxMessage
from moonwarden.engine.service.work import UnitOfWork

MOST_CHAT_LINES: Final = 20  # Kept for one person. The older ones are in 记录.


def is_worth_keeping(message: OutboxMessage) -> bool:
    """Whether it is part of the group's or a seat's history. Whoever misses a mere answer asks again."""
    return bool(message.id and message.entry) and message.audience >= PUBLIC


class Missed:
    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._by_address: dict[str, list[OutboxMessage]] = {}

    def addresses(self) -> list[str]:
        return list(self._by_address)

    def keep(self, message: OutboxMessage) -> None:
        kept = self._by_address.setdefault(message.address, [])
        kept.append(message)
        chat = [each for each in kept if each.kind == "chat"]
        if len(chat) > MOST_CHAT_LINES:
            kept.remove(chat[0])

    def forget(self, undone: Collection[tuple[int, int]]) -> None:
        for kept in self._by_address.values():
            kept[:] = [message for message in kept if (message.match, message.entry) not in undone]

    def may_have_arrived(self, address: str) -> bool:
        return any(message.outcome == "unknown" for message in self._by_address.get(address, ()))

    def release(self, address: str) -> list[OutboxMessage]:
        """A seat's messages do not follow someone who has left it."""
        return [
            message
            for message in self._by_address.pop(address, ())
            if (match := self._cache.matches.get(message.match))
            and (message.audience == PUBLIC or match.holder(message.audience).account == address)
        ]


def report_seat(match: Match, message: OutboxMessage, work: UnitOfWork) -> None:
    """It shows that the seat was sent something, so the group hears only of a role card, which everybody gets."""
    work.mention(match, DIRECTOR, line("director.unreachable", seat=message.audience))
    if message.entry == 1 and LineKind.ROLE_CARD in kinds_in(message):
        work.mention(match, PUBLIC, line("delivery.card_missed", name=match.holder(message.audience).name))


def report_announcement(match: Match, message: OutboxMessage, first: bool, work: UnitOfWork) -> None:
    """The directors can pass it on. A DM to every player would only get a suspected account banned."""
    if not first and kinds_in(message) <= {LineKind.BALLOT, LineKind.SPEECH}:
        return
    for member in match.members:
        if member.directs:
            work.reply(member.account, match, line("delivery.group_fails"), *message.lines, kind="notice")
