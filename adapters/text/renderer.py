"""Turns a line into text. A template's field is `{value:kind}`, and a list of values is joined.

| kind | the value | gives |
|---|---|---|
| none | a number, or a user's text | itself, escaped |
| `seat` | a seat number | 3号 Name |
| `number` | a seat number | 3号 |
| `role`, `skill`, ... | an identifier | the entry "role.<value>" |
| `skill.brief`, ... | an identifier | the entry "skill.<value>.brief" |
| `command.` | a chat command's identifier | its name |
| `term` | a whole key, or a numeral | that entry, or the numeral |
| `held` | skill identifiers with their uses left | 解药（剩 1 次） |
| `cast` | role identifiers, with repeats | 狼人×3、预言家 |
| `line` | another line | its text |
| `minutes` | a length of time | 1 小时 30 分钟 |
| `when` | a day and a stage | the entry "stage.<stage>.dated" |
| `time` | a timestamp; the service turns the stage in a value named `due` into one | 今天 21:20 |
| `command` | an Order | what a player would type |
| `deed` | an Order | what it does, with names |
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from string import Formatter
from typing import Any, Final
from zoneinfo import ZoneInfo

import msgspec

from moonwarden.adapters.text.durations import spoken
from moonwarden.adapters.text.entries import Catalogue
from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.notices import Line, Notice
from moonwarden.engine.core.state import UNLIMITED

COUNTDOWN: Final = 180  # Seconds. A time that is no further off is given in seconds from now.


@cache
def _pieces(template: str) -> list[tuple[str, str | None, str]]:
    return [(literal, name, kind or "") for literal, name, kind, _ in Formatter().parse(template)]


@dataclass(slots=True)
class Renderer:
    """How one reader is addressed."""

    catalogue: Catalogue
    language: str = "zh"
    names: Sequence[str] = ()  # By seat, from seat 1.
    timezone: str = "Asia/Shanghai"
    now: float = 0
    escape: Callable[[str], str] = field(default=str)  # Keeps users' text from being read as the platform's markup.
    clock: Callable[[int], str] | None = None  # The platform's own way to show a time.

    def render_lines(self, lines: Iterable[Line | Notice]) -> str:
        return "\n".join([self.render(each.key, **each.values) for each in lines])

    def render(self, key: str, /, **values: Any) -> str:
        parts, foreign = [], key in self.catalogue.foreign
        for literal, name, kind in _pieces(self.catalogue.entries[key][self.language]):
            parts.append(self.escape(literal) if foreign else literal)
            if name:
                parts.append(self._field(values[name], kind))
        return "".join(parts)

    def _field(self, value: Any, kind: str) -> str:
        match kind:
            case "when":
                return self.render(f"stage.{value[1]}.dated", day=value[0])
            case "held":
                return self._join([self._held(skill, left) for skill, left in value.items()])
            case "line":
                return self.render_lines([value if isinstance(value, Line) else msgspec.convert(value, Line)])
            case "minutes":
                return " ".join(self.render(key, count=count) for key, count in spoken(value))
            case "cast":
                counted = ((self.render(f"role.{role}"), count) for role, count in Counter(value).items())
                return self._join([f"{name}×{count}" if count > 1 else name for name, count in counted])
            case _ if isinstance(value, list | tuple):
                return self._join([self._field(item, kind) for item in value])
            case "":
                return f"{value:g}" if isinstance(value, float) else self.escape(str(value))
            case "seat":
                return self.render("format.seat", number=value, name=self.names[value - 1])
            case "number":
                return self.render("format.number", number=value)
            case "term":
                return str(value) if str(value).isdecimal() else self.render(value)
            case "time":
                return self._time(value)
            case "command" | "deed":
                return self._order(msgspec.convert(value, Order), typed=kind == "command")
            case _:
                family, _, aspect = kind.partition(".")
                return self.render(f"{family}.{value}.{aspect}" if aspect else f"{family}.{value}")

    def _join(self, items: list[str]) -> str:
        return self.render("format.comma").join(items) or self.render("format.none")

    def _held(self, skill: str, left: int) -> str:
        return self.render("format.held" if left == UNLIMITED else "format.held_left", skill=skill, left=left)

    def _time(self, timestamp: int | None) -> str:
        if timestamp is None:
            return self.render("format.paused")
        if self.clock:
            return self.clock(timestamp)
        zone = ZoneInfo(self.timezone)
        moment = datetime.fromtimestamp(timestamp, zone)
        if 0 < timestamp - self.now <= COUNTDOWN:  # A phone's clock shows no seconds.
            return self.render("format.in_seconds", seconds=round(timestamp - self.now), time=f"{moment:%H:%M:%S}")
        days_ahead = (moment.date() - datetime.fromtimestamp(self.now, zone).date()).days
        key = {0: "format.today", 1: "format.tomorrow"}.get(days_ahead, "format.dated")
        return self.render(key, month=moment.month, day=moment.day, time=f"{moment:%H:%M}")

    def _order(self, order: Order, typed: bool) -> str:
        words = [self.render("word.standing")] if order.standing else []
        words += [self.render(f"skill.{skill}") for skill in (order.via, order.skill) if skill]
        if order.targets and typed:  # In an example, seat 0 is a blank to fill in.
            words += [str(target or self.render("format.blank")) for target in order.targets]
        elif order.targets:
            words.append(f"→ {self._field(order.targets, 'seat')}")
        if order.word:
            words.append(self._field(order.word, "term"))
        if order.text:
            words.append(self.escape(order.text) if typed else self.render("format.quote", text=order.text))
        return " ".join(words)
