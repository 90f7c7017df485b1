"""Reads when something is to end: `3天`, `到1月8日`, `到明天晚上8点`, `until Jan 8 20:00`."""

import re
from datetime import date, datetime, time, timedelta
from typing import Final
from zoneinfo import ZoneInfo

from moonwarden.adapters.parser import fold, read_duration, read_number

_NUMBER: Final = r"(?:[0-9]{1,2}|[零〇一二三四五六七八九十]{1,3})"
_MONTHS: Final = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WEEKDAYS: Final = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_DAYS_AHEAD: Final = {"今": 0, "明": 1, "后": 2, "大后": 3, "today": 0, "tonight": 0, "tomorrow": 1}
_MONTH_NAME: Final = rf"(?:{'|'.join(_MONTHS)})[a-z]*\.?"
_MOMENT: Final = re.compile(
    rf"""(?:直?到|至|until|till|to)?\ ?
    (?: (?:(?P<year>[0-9]{{4}})\ ?[年/.-]\ ?)? (?P<month>{_NUMBER})\ ?[月/.-]\ ?(?P<day>{_NUMBER})\ ?[日号]?
      | (?P<month_name>{_MONTH_NAME})\ ?(?P<day_after>[0-9]{{1,2}})(?:st|nd|rd|th)?
      | (?P<day_before>[0-9]{{1,2}})(?:st|nd|rd|th)?\ ?(?P<month_after>{_MONTH_NAME})
      | (?P<day_alone>{_NUMBER})\ ?[日号]
      | (?P<ahead>今|明|大?后|today|tonight|tomorrow)[天日]?
      | (?P<next_week>下个?)?(?:周|星期|礼拜)(?P<weekday>[一二三四五六日天])
      | (?P<weekday_name>{"|".join(_WEEKDAYS)})[a-z]*
    )?[ ,的]*(?:at\ )?
    (?: (?P<part>凌晨|早上?|上午|中午|下午|傍晚|晚上?)?\ ?(?P<hour>{_NUMBER})\ ?
        (?:[:点时]\ ?(?:(?P<minute>{_NUMBER})分?|(?P<half>半)|[整钟])?|(?=[ap]m))\ ?(?P<meridiem>[ap]m)?
    )?(?:为止)?""",
    re.VERBOSE,
)
_WEEKS: Final = re.compile(rf"({_NUMBER}|a) ?(?:个?(?:周|星期|礼拜)|weeks?|w)")


def read_end(text: str, now: int, timezone: str) -> int | None:
    """A timestamp. A day with no hour means the present time of day, so that a daily game keeps its hours."""
    folded = fold(text).strip("。.!~ ").removeprefix("for ").replace("两", "二")
    if (weeks := _WEEKS.fullmatch(folded)) and (count := 1 if weeks[1] == "a" else read_number(weeks[1])):
        return now + count * 7 * 86400
    # A bare number could be minutes, days or a date.
    if read_number(folded) is None and (seconds := read_duration(folded)):
        return now + seconds
    if not (found := _MOMENT.fullmatch(folded)):
        return None
    present = datetime.fromtimestamp(now, ZoneInfo(timezone))
    try:
        day, hour = _day(found, present.date()), _hour(found)
    except ValueError:  # 2月30日, 25点
        return None
    if day is None and hour is None:
        return None
    moment = datetime.combine(day or present.date(), hour or present.time(), present.tzinfo)
    if day is None and moment <= present:
        moment += timedelta(days=1)
    if found["hour"] and _number(found["hour"]) == 12 and (found["part"] or "").startswith("晚"):
        moment += timedelta(hours=12)  # 晚上12点 is the midnight that ends the day.
    return int(moment.timestamp())


def _number(word: str) -> int:
    if (number := int(word) if word.isdecimal() else read_number(word)) is None:
        raise ValueError(word)
    return number


def _day(found: re.Match[str], today: date) -> date | None:
    if found["ahead"]:
        return today + timedelta(days=_DAYS_AHEAD[found["ahead"]])
    if found["weekday"] or found["weekday_name"]:
        name = found["weekday"]
        weekday = min("一二三四五六日天".index(name), 6) if name else _WEEKDAYS.index(found["weekday_name"])
        ahead = weekday - today.weekday()
        return today + timedelta(days=ahead + 7 if found["next_week"] or ahead <= 0 else ahead)
    if found["day_alone"]:
        day = _number(found["day_alone"])
        return (today if day >= today.day else today.replace(day=1) + timedelta(days=31)).replace(day=day)
    if not (word := found["day"] or found["day_after"] or found["day_before"]):
        return None
    name = found["month_name"] or found["month_after"]
    month = _MONTHS.index(name[:3]) + 1 if name else _number(found["month"])
    passed = (month, _number(word)) < (today.month, today.day)
    return date(int(found["year"] or today.year + passed), month, _number(word))


def _hour(found: re.Match[str]) -> time | None:
    if not found["hour"]:
        return None
    hour, part = _number(found["hour"]), found["part"] or found["meridiem"] or found["ahead"]
    if part in ("下午", "傍晚", "晚", "晚上", "pm", "tonight") or (part == "中午" and hour < 3):
        hour += 12 * (hour < 12)
    elif part in ("凌晨", "am") and hour == 12:
        hour = 0
    return time(hour, 30 if found["half"] else _number(found["minute"] or "0"))
