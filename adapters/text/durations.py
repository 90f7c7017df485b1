"""A length of time in the units in which people say it."""

from typing import Final

_SECONDS: Final = {"days": 86400, "hours": 3600, "minutes": 60, "seconds": 1}


def spoken(minutes: float) -> list[tuple[str, int]]:
    """The catalogue key and the count of each unit. Seconds are mentioned only under ten minutes."""
    left = round(minutes * 60) if minutes < 10 else round(minutes) * 60
    parts = []
    for unit, length in _SECONDS.items():
        count, left = divmod(left, length)
        if count:
            parts.append((f"duration.{unit}", count))
    return parts or [("duration.seconds", 0)]
