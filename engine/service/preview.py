"""预览: a stage that has closed to players, and whose result the director reads before it is announced."""

from collections.abc import Iterable
from typing import Final

import msgspec

from moonwarden.engine.core import reducer
from moonwarden.engine.core.actions import Close
from moonwarden.engine.core.notices import DIRECTOR, LEDGER, PUBLIC, Line, Notice, line
from moonwarden.engine.service.changes import encode
from moonwarden.engine.service.records import Match
from moonwarden.engine.service.stage_clock import set_deadline
from moonwarden.engine.service.timetable import HOUR
from moonwarden.engine.service.work import UnitOfWork

LONGEST_HOLD: Final = HOUR  # An absent director must not stall the game.


def by_audience(notices: Iterable[Notice]) -> list[Line]:
    """Notices as the director reads them, under a heading for each audience, without the routine ones."""
    grouped: dict[int, list[Line]] = {}
    for notice in notices:
        if not notice.key.startswith(("prompt", "offer.", "game.stage")):
            grouped.setdefault(notice.to, []).append(Line(notice.key, notice.values))
    headings = {PUBLIC: "director.to_public", DIRECTOR: "director.to_director", LEDGER: "director.to_ledger"}
    return [
        each for to in sorted(grouped) for each in (line(headings.get(to, "director.to_seat"), seat=to), *grouped[to])
    ]


def preview(match: Match) -> list[Line]:
    """What closing the open stage would tell whom."""
    copy = msgspec.json.decode(encode(match.state), type=match.rules.state_type)
    return by_audience(reducer.apply(match.rules, copy, Close()))


def hold(work: UnitOfWork, match: Match) -> None:
    lines = preview(match)
    work.touch(match)
    if match.deadline is not None:
        set_deadline(work, match, work.now + LONGEST_HOLD)
    match.held, match.remind_at = True, None
    work.mention(match, PUBLIC, line("pace.held", when=match.state.when))
    work.mention(match, DIRECTOR, line("director.preview", due=match.state.stage), *lines)
