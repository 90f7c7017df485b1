"""The timetable's settings as people write them: `21:30`, `晚上9点半`, `3分钟`, `时区=北京`."""

import re
from typing import Final
from zoneinfo import available_timezones

from msgspec.structs import replace

from moonwarden.adapters.parser import find_term, read_duration
from moonwarden.adapters.parser.moments import read_end
from moonwarden.engine.core.notices import refusal
from moonwarden.engine.service.timetable import DAY, MINUTE, Timetable

_CLOCK: Final = re.compile(r"[:点]|\d[ap]m$")


def read_hour(word: str) -> str | None:
    """A time of day, as "21:30"."""
    if not _CLOCK.search(word) or not (moment := read_end(word, now=0, timezone="UTC")):
        return None
    return "{:02}:{:02}".format(*divmod(moment % DAY // MINUTE, 60))


def time_stages(timetable: Timetable, stages: list[str], word: str) -> Timetable:
    """A time of day sets the daily pace's close. A length sets the quick pace's, and turns that pace on."""
    if hour := read_hour(word):
        return replace(timetable, quick=False, hours=timetable.hours | dict.fromkeys(stages, hour))
    seconds = None if word.isdecimal() else read_duration(word)
    if not seconds or seconds > DAY:
        raise refusal("why.bad_time", word=word, stage=stages[0])
    return replace(timetable, quick=True, seconds=timetable.seconds | dict.fromkeys(stages, seconds))


def read_timezone(word: str) -> str:
    """By its whole name, by its city if no other zone has that city, or as China's."""
    if find_term(word, ["timezone.china"]):
        return Timetable().timezone
    zones = available_timezones()
    found = [zone for zone in zones if zone.casefold() == word]
    found = found or [zone for zone in zones if zone.casefold().rpartition("/")[2] == word]
    if len(found) != 1:
        raise refusal("why.bad_timezone", word=word)
    return found[0]
