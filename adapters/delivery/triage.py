"""Decides for each new message whether it is sent at all, how urgently, and whether in a digest.

Periods are counted in the throttle's turns, which are seconds at the default pace.
"""

from collections import Counter
from typing import Final

from moonwarden.adapters.delivery.queues import ChatQueue, Lane, Rank, Waiting
from moonwarden.adapters.text import LineKind, catalogue
from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.service import access
from moonwarden.engine.service.cache import Cache
from moonwarden.engine.service.changes import Changes
from moonwarden.engine.service.records import REPLY, Match, OutboxMessage, is_computer, is_room, platform_of
from moonwarden.engine.service.timetable import MINUTE

RECEIPT_PERIOD: Final = 6  # For a group's digest that somebody awaits: their sign-up, or their ballot.
UNMARKED_PERIOD: Final = 120  # For a stray ballot at the daily pace, if the platform cannot mark it as counted.
LIVELY: Final = 90  # So soon after a digest, the group is still there and voting.
# These are pairs: for the daily pace, and for the quick one.
BALLOT_PERIOD: Final = (3600, 15)  # For the ballots that nobody awaits, and at the daily pace for stragglers.
COMPUTER_TALK_PERIOD: Final = (60, 10)
PERIOD_PER_MEMBER: Final = (60, 10)  # So a big channel's digests cost 60 sends an hour, or 360, whatever its size.

BIG_CHANNEL: Final = 6  # Members who are sent its lines.
MOST_ANSWERS: Final = 4  # Look-ups and refusals that wait for one asker in one chat.
SMALL_CHANNEL_SENDS: Final = 4  # How much of a small channel's talk may wait for one member.
CHAT_LINE_OVERHEAD: Final = 30  # Characters, for the channel and the speaker.
DIGEST_NOTE: Final = 130  # Characters.


def kinds_in(message: OutboxMessage) -> set[LineKind]:
    return {catalogue(message.game).kind(each.key) for each in message.lines}


def is_overdue(message: OutboxMessage, now: float) -> bool:
    """A reminder or a last call whose deadline has passed while it waited."""
    due = message.lines[0].values.get("due") if message.lines else None
    passing = message.audience == REPLY and message.kind in ("announcement", "notice")
    return passing and isinstance(due, int) and due < now


def wants_only_reminders(cache: Cache, match: int, account: str) -> bool:
    """The choice lapses with the page, so that nobody is left with neither."""
    return cache.person(account).only_reminders and access.has_page(cache, match, account)


def is_left_to_page(cache: Cache, message: OutboxMessage) -> bool:
    if not wants_only_reminders(cache, message.match, message.address):
        return False
    asked_here = message.kind in ("receipt", "lookup") and platform_of(message.answers) == platform_of(message.address)
    return not (asked_here or message.kind == "signup" or LineKind.REMINDER in kinds_in(message))


class Triage:
    """Ranks the messages of one commit, for a platform that paces its sends."""

    def __init__(self, cache: Cache, changes: Changes, messages: list[OutboxMessage]) -> None:
        self._cache = cache
        self._askers = {heard.key: heard.account for heard in changes.heard}
        self._openings = {(entry.match, entry.number) for entry in changes.entries if entry.snapshot}
        self._answered = {each.answers for each in messages if each.kind == "receipt" and not is_room(each.address)}
        self._copies = Counter((each.match, each.entry, each.answers) for each in messages if _is_chat(each))

    def rank(self, message: OutboxMessage, queue: ChatQueue, turn: int) -> Waiting:
        item = Waiting(message, asker=self._askers.get(message.answers, ""))
        match = self._cache.matches.get(message.match)
        if message.kind == "lookup":
            item.rank, item.lane = Rank.LOOKUP, Lane.LOOKUP
        elif message.kind == "signup":
            item.rank = Rank.LOOKUP  # Sixty sign-ups must not hold up another game's receipts.
        elif is_room(message.address) and message.kind != "chat":  # A lent group is a secret chat.
            item.opens = (message.match, message.entry) in self._openings
            item.period = self._room_period(item, match, turn - queue.digested_at) if match else 0
            is_last = LineKind.VERDICT in kinds_in(message)
            # What one person can cause at will, such as a speech, must not starve the other games.
            at_will = message.kind == "receipt" or item.period or (item.asker and not item.opens and not is_last)
            item.rank = Rank.RECEIPT if at_will else Rank.ANNOUNCEMENT
            if message.kind == "receipt" and LineKind.REFUSAL in kinds_in(message):
                item.lane = Lane.LOOKUP
        elif match and _is_chat(message):
            self._rank_chat(item, match, queue, turn)
        elif message.kind == "receipt" and (message.match, message.entry) not in self._openings:
            # A player who opens a stage gets their prompt in their slot, like the others.
            item.rank = Rank.RECEIPT
        return item

    def _room_period(self, item: Waiting, match: Match, since_digest: float) -> int:
        message, quick = item.message, match.setup.timetable.quick
        kinds = kinds_in(message)
        if kinds == {LineKind.SIGNED_UP}:
            return RECEIPT_PERIOD
        if kinds == {LineKind.BALLOT}:
            cast_here = platform_of(item.asker) == platform_of(message.address)
            item.awaited = cast_here and message.answers not in self._answered
            if item.awaited and (quick or since_digest < LIVELY):
                return RECEIPT_PERIOD
            if not quick:
                item.note = self._note("delivery.ballot_digest", message, BALLOT_PERIOD[quick])
            return BALLOT_PERIOD[quick]
        if kinds == {LineKind.SPEECH} and match.phase == "playing":
            seat = message.lines[0].values["seat"]
            if is_computer(match.holder(seat).account) and seat != match.public_view.speaker:
                return COMPUTER_TALK_PERIOD[quick]
        return 0

    def _rank_chat(self, item: Waiting, match: Match, queue: ChatQueue, turn: int) -> None:
        message = item.message
        members, own = self._copies[message.match, message.entry, message.answers], message.kind == "receipt"
        item.lane = Lane.CHAT
        if members < BIG_CHANNEL:
            item.rank = Rank.RECEIPT if own else Rank.CHAT
            return
        period = members * PERIOD_PER_MEMBER[match.setup.timetable.quick]
        item.note = self._note("delivery.chat_digest", message, period)
        if own and turn - queue.acknowledged_at >= period:
            # The speaker's own copy shows that the channel works. Their further lines come back in the digest.
            item.rank, queue.acknowledged_at = Rank.LOOKUP, turn
        else:
            item.rank, item.period = Rank.CHAT, period

    def _note(self, key: str, message: OutboxMessage, period: int) -> Line:
        return line(key, minutes=max(round(period * self._cache.pace[platform_of(message.address)] / MINUTE), 1))


def _is_chat(message: OutboxMessage) -> bool:
    return message.kind == "chat" or (message.kind == "receipt" and kinds_in(message) == {LineKind.CHAT})


def trim(queue: ChatQueue, longest: int) -> list[Waiting]:
    """Keep a queue bounded, now that an item has been added. Returns what was taken out, and will not be sent."""
    newest = queue.items[-1]
    lane = [item for item in queue.items if item.lane is newest.lane]
    surplus = []
    if newest.lane is Lane.LOOKUP:
        own = [item for item in lane[:-1] if item.asker == newest.asker]
        repeats = any(item.message.lines == newest.message.lines for item in lane[:-1])
        surplus = [newest] if repeats else own[: 1 - MOST_ANSWERS]
    elif newest.lane is Lane.CHAT:
        room = longest - DIGEST_NOTE if any(item.note for item in lane) else longest * SMALL_CHANNEL_SENDS
        for item in reversed(lane):
            room -= sum(len(each.values.get("text", "")) + CHAT_LINE_OVERHEAD for each in item.message.lines)
            if room < 0 and item is not newest and (item.note or not newest.note):
                surplus.append(item)
        queue.left_out += len(surplus)
    if surplus:
        queue.items = [item for item in queue.items if item not in surplus]
    return surplus
