"""Numbers and lengths of time, in figures or in Chinese."""

import re
from functools import cache, lru_cache
from typing import Final

from moonwarden.adapters.parser.folding import fold
from moonwarden.adapters.text import catalogue

_CHINESE: Final = "零〇一二三四五六七八九十廿百壹贰叁肆伍陆柒捌玖拾"
_MOST_DIGITS: Final = 9
_SECONDS: Final = {"second": 1, "minute": 60, "quarter": 900, "hour": 3600, "day": 86400, "week": 604800}
_SPOKEN_AMOUNTS: Final = {"俩": "两", "仨": "三", "half an? ": "半", r"\ban? ": "1", " and ": "", "(?<=[时天])零": ""}


def _any_of(key: str) -> str:
    return "|".join(re.escape(word) for word in sorted(catalogue().also[key], key=len, reverse=True))


@cache
def number_pattern() -> re.Pattern[str]:
    """A number in folded text. A detached 号 or 楼 belongs to it, unless it begins a word, as in `3 楼上说得对`."""
    before, after = _any_of("parser.number.before"), _any_of("parser.number.after")
    attached, detached = rf"(?:{after})(?!(?<=[a-z])[a-z])", rf" (?![a-z])(?:{after})(?![上下主称召码])"
    return re.compile(rf"(?:(?:{before}) ?)?(?P<figures>[0-9]+|[{_CHINESE}]+)(?:{attached}|{detached})?")


def value_of(figures: str) -> int | None:
    """None for a run that is no one number, such as 三五."""
    if len(figures) > _MOST_DIGITS:
        return None
    return int(figures) if figures.isascii() else _chinese_value(figures)


@lru_cache(maxsize=512)
def _chinese_value(figures: str) -> int | None:
    from cn2an import cn2an

    try:
        return int(cn2an(figures.replace("两", "二"), "strict"))
    except ValueError:
        return None


def ways_to_split(figures: str, highest: int, most: int) -> list[tuple[int, ...]]:
    """`35` and `七八九` as two or more different seats that were typed with nothing between them."""
    if len(figures) > _MOST_DIGITS:
        return []
    ways: list[tuple[int, ...]] = []
    for cut in range(1, len(figures)):
        first, rest = value_of(figures[:cut]), figures[cut:]
        tails = [(value_of(rest) or 0,), *ways_to_split(rest, highest, most - 1)] if rest[0] != "0" else []
        ways += [(first or 0, *tail) for tail in tails]
    return [way for way in ways if len(set(way)) == len(way) <= most and all(0 < seat <= highest for seat in way)]


def read_number(text: str) -> int | None:
    """The number that the whole text spells: `12`, `十二号`, `⑫`."""
    found = number_pattern().fullmatch(fold(text))
    return value_of(found["figures"]) if found else None


def read_day(text: str, today: int, whole: bool = False) -> int | None:
    """The game day that the text mentions: `昨天`, `第二天`, `D2`. The `whole` of a text may be a bare number too."""
    folded = fold(text)
    for ago in range(3):
        if re.search(_any_of(f"parser.day.{ago}"), folded):
            return today - ago
    figures = f"([0-9]+|[{_CHINESE}]+)"
    found = re.search(rf"(?:第|\bday|\bd) ?{figures}", folded) or (whole and re.fullmatch(f"{figures}天?", folded))
    return value_of(found[1]) if found else None


@cache
def _duration_pattern() -> re.Pattern[str]:
    units = "|".join(f"(?P<{unit}>{_any_of(f'parser.duration.{unit}')})" for unit in _SECONDS)
    amount = rf"(?P<figures>[0-9]{{1,6}}(?:\.[0-9]{{1,6}})?)|(?P<chinese>[{_CHINESE}两]+)"
    return re.compile(rf"(?:{amount})? ?个?(?P<half>半)?个?(?:{units})(?P<and_half>半$)? ?")


def read_duration(text: str) -> int | None:
    """Seconds, from `半小时`, `1.5小时`, `1h30m` and the like. A bare number is minutes."""
    folded = fold(text)
    for spoken, plain in _SPOKEN_AMOUNTS.items():
        folded = re.sub(spoken, plain, folded)
    if not folded.endswith(tuple(_CHINESE + "0123456789")):
        return _sum_of_parts(folded)
    in_minutes = re.fullmatch(rf"(.*(?:{_any_of('parser.duration.hour')}) ?)?[0-9.{_CHINESE}]+", folded)  # 1小时30
    return _sum_of_parts(folded + "m") if in_minutes else None


def _sum_of_parts(folded: str) -> int | None:
    seconds, position = 0.0, 0
    while part := _duration_pattern().match(folded, position):
        whole = value_of(part["chinese"]) if part["chinese"] else float(part["figures"] or 0)
        if whole is None or not (part["chinese"] or part["figures"] or part["half"]):
            return None
        unit = next(length for name, length in _SECONDS.items() if part[name])
        seconds += (whole + (0.5 if part["half"] or part["and_half"] else 0)) * unit
        position = part.end()
    return round(seconds) if 0 < position == len(folded) else None
