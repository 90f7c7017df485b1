"""How much one account may ask of the bot."""

from collections import Counter
from typing import Final

from moonwarden.adapters.commands.context import CommandContext
from moonwarden.engine.core.notices import line
from moonwarden.engine.service.timetable import MINUTE

# Answers to bystanders in a minute: to one in a group, to one by DM, and to all of a group's together.
MOST_ALOUD: Final = 10
MOST_IN_PRIVATE: Final = 20
MOST_IN_A_ROOM: Final = 20


class RateLimit:
    """Counts in fixed windows, so that it holds only the accounts of the current one."""

    def __init__(self, seconds: int) -> None:
        self._seconds = seconds
        self._window = 0
        self._counts: Counter[str] = Counter()

    def count(self, key: str, now: int) -> int:
        """Adds one, and gives the window's total."""
        if now // self._seconds != self._window:
            self._window, self._counts = now // self._seconds, Counter()
        self._counts[key] += 1
        return self._counts[key]


class BystanderLimit:
    """Caps the answers that change nothing for people who neither play nor direct, since each costs a send."""

    def __init__(self) -> None:
        self._answers = RateLimit(MINUTE)

    def trim(self, context: CommandContext) -> None:
        """Past the limit, the answer is swapped for one word of warning, and after that it is dropped."""
        work, inbound, member = context.work, context.inbound, context.member
        messages = work.changes.messages
        if not messages or work.touched or context.operator or (member and (member.seat or member.directs)):
            return
        most = MOST_ALOUD if inbound.room else MOST_IN_PRIVATE
        over = self._answers.count(inbound.room + inbound.account, work.now) - most
        if inbound.room and over <= 0:
            over = self._answers.count(inbound.room, work.now) - MOST_IN_A_ROOM
        if over > 0:
            messages.clear()
        if over == 1:
            context.looks_up = True
            context.reply(line("why.asked_enough"))
