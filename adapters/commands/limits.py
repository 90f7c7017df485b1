"""Counts what each account sends."""

from collections import Counter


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
