"""The recap: a game in one phone screen."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Final

from moonwarden.adapters.replay.cast import Cast, Turn
from moonwarden.adapters.replay.record import Record, fingerprint
from moonwarden.adapters.replay.segments import segments
from moonwarden.engine.core.notices import Line, line

MOST_LINES: Final = 16
MOST_NAMES: Final = 24
_NEWSWORTHY: Final = ("out", "back", "faction")


def headlines(turns: Iterable[Turn]) -> list[tuple[int, Line]]:
    """By day. Seats that met the same end on the same day share a line."""
    groups: dict[tuple[int, str, str, str], list[int]] = defaultdict(list)
    for turn in turns:
        if turn.kind in _NEWSWORTHY:
            groups[turn.when[0], turn.kind, turn.value, turn.why].append(turn.seat)
    return [
        (day, line(f"replay.recap.{kind}{'_by' if why else ''}", seats=seats, value=value, why=why))
        for (day, kind, value, why), seats in groups.items()
    ]


def _in_full(news: list[tuple[int, Line]]) -> list[Line]:
    lines, today = [], 0
    for day, said in news:
        lines += [said] if day == today else [line("replay.recap.day", day=day), said]
        today = day
    return lines


def _in_brief(news: list[tuple[int, Line]]) -> list[Line]:
    """By seat number, and as many days as fit."""
    lines = [line(f"{said.key}_brief", day=day, **said.values) for day, said in news[:MOST_LINES]]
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
        *((_in_full(news) if fits else _in_brief(news)) or [line("replay.recap.quiet")]),
        line("replay.recap.fingerprint", fingerprint=fingerprint(record.as_json())),
    ]
