"""The recap: a game in one phone screen."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from typing import Final

from moonwarden.adapters.replay.cast import Cast, Period, Turn, period_key
from moonwarden.adapters.replay.record import Record, fingerprint
from moonwarden.adapters.replay.segments import segments
from moonwarden.engine.core.notices import Line, line

MOST_LINES: Final = 16
MOST_NAMES: Final = 24
_NEWSWORTHY: Final = ("out", "back", "faction")


def headlines(turns: Iterable[Turn], killers: bool = True) -> list[tuple[Period, Line]]:
    """By day and night. Seats that met the same end in the same one share a line."""
    groups: dict[tuple[Period, str, str, str, int], list[int]] = defaultdict(list)
    for turn in turns:
        if turn.kind in _NEWSWORTHY:
            groups[turn.period, turn.kind, turn.value, turn.why, turn.killer * killers].append(turn.seat)
    return [
        (period, line(f"replay.recap.{wording(kind, why, killer)}", seats=seats, value=value, why=why, killer=killer))
        for (period, kind, value, why, killer), seats in groups.items()
    ]


def wording(kind: str, why: str, killer: int) -> str:
    """The last part of the key that words a turn."""
    return "killed" if killer else f"{kind}_by" if why else kind


def _in_full(news: list[tuple[Period, Line]]) -> list[Line]:
    lines = []
    for period, group in groupby(news, key=itemgetter(0)):
        lines += [line(period_key(period), day=period[0]), *(said for _, said in group)]
    return lines


def _in_brief(news: list[tuple[Period, Line]]) -> list[Line]:
    """By seat number, and as many days as fit."""
    lines = [
        line(f"{said.key}_short", day=day, half="replay.half.night" if night else "replay.half.day", **said.values)
        for (day, night), said in news[:MOST_LINES]
    ]
    if rest := news[MOST_LINES:]:
        lines.append(line("replay.recap.more", count=sum(len(said.values["seats"]) for _, said in rest)))
    return lines


def summarise(record: Record) -> list[Line]:
    cast = Cast(record)
    for segment in segments(record):
        cast.follow(segment)
    news = headlines(cast.turns)
    fits = len(news) <= MOST_LINES and sum(len(said.values["seats"]) for _, said in news) <= MOST_NAMES
    return [
        line("replay.recap.heading"),
        *(
            (_in_full(news) if fits else _in_brief(headlines(cast.turns, killers=False)))
            or [line("replay.recap.quiet")]
        ),
        line("replay.recap.fingerprint", fingerprint=fingerprint(record.as_json())),
    ]
