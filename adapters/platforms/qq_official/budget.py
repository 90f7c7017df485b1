"""Which sends are allowed now: replies to recent messages, and then pushes within their quotas."""

from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from moonwarden.adapters.platforms.qq_official.limits import Limits
from moonwarden.engine.service.timetable import DAY, MINUTE

WINDOW_MARGIN: Final = 10  # Seconds, for the send itself and for Tencent's clock.
MOST_WINDOWS: Final = 20
BARRED_FOR: Final = 10 * MINUTE  # After a chat has refused a push.


@dataclass(slots=True)
class Window:
    """The right to reply to one message."""

    message: str
    closes: float
    left: int
    used: int = 0


class Budget:
    def __init__(self, limits: Limits, clock: Callable[[], float]) -> None:
        self._limits, self._clock = limits, clock
        self._windows: dict[str, deque[Window]] = defaultdict(lambda: deque(maxlen=MOST_WINDOWS))
        self._pushes: dict[str, deque[float]] = defaultdict(deque)  # By chat, over the last day.
        self._all_pushes: deque[float] = deque(maxlen=limits.bot_per_minute)
        self._barred_until: dict[str, float] = {}

    def open_window(self, chat: str, message: str, sent_at: float, in_group: bool) -> None:
        limits = self._limits
        replies = limits.group_replies if in_group else limits.private_replies
        length = limits.group_window if in_group else limits.private_window
        if all(window.message != message for window in self._windows[chat]):  # Events can repeat.
            self._windows[chat].append(Window(message, sent_at + length - WINDOW_MARGIN, replies))

    def take_reply(self, chat: str) -> Window | None:
        """From the window that closes first."""
        now = self._clock()
        window = next((each for each in self._windows.get(chat, ()) if each.left and each.closes > now), None)
        if window:
            window.left, window.used = window.left - 1, window.used + 1
        return window

    def take_push(self, chat: str) -> bool:
        now, pushes, limits = self._clock(), self._pushes[chat], self._limits
        while pushes and pushes[0] <= now - DAY:
            pushes.popleft()
        if (
            self._barred_until.get(chat, 0) > now
            or len(pushes) >= limits.chat_per_day
            or sum(at > now - MINUTE for at in pushes) >= limits.chat_per_minute
            or sum(at > now - MINUTE for at in self._all_pushes) >= limits.bot_per_minute
        ):
            return False
        pushes.append(now)
        self._all_pushes.append(now)
        return True

    def bar_pushes(self, chat: str) -> None:
        self._barred_until[chat] = self._clock() + BARRED_FOR
