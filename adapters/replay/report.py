"""Everything that the replay tells, ready for a template."""

from dataclasses import dataclass, replace
from typing import Final

from moonwarden.adapters.commands.setup_lines import describe
from moonwarden.adapters.replay.cast import Life, Period, Turn, period_key
from moonwarden.adapters.replay.narrator import Narrator
from moonwarden.adapters.replay.summary import headlines, wording
from moonwarden.adapters.replay.timeline import Timeline
from moonwarden.adapters.text.kinds import LineKind
from moonwarden.engine.core.notices import PUBLIC
from moonwarden.engine.core.state import has_won
from moonwarden.engine.games import rules_of

MOST_UNFOLDED: Final = 40  # Events. The days of a longer game start folded, so that a phone can get past them.


@dataclass(slots=True)
class Portrait:
    life: Life
    player: str  # Who was behind the alias.
    won: bool
    turns: list[tuple[Turn, str]]


class Report:
    def __init__(self, narrator: Narrator) -> None:
        record, plain = narrator.record, narrator.plain
        rules = rules_of(record.game)
        self.timeline = Timeline(narrator)
        self.nights = narrator.cast.nights
        began, ended = (record.moment(record.steps[at].at).date() for at in (0, -1))
        self.span = plain.render("replay.span", began=began, ended=ended) if began != ended else str(began)
        self.verdict = [plain.render_lines([each]) for each in record.said(PUBLIC, LineKind.VERDICT)]
        self.settings = plain.render_lines(describe(rules, record.setup)).splitlines()[1:]
        self.factions = {side for half in self.timeline.halves for side in half.sides}
        self.factions |= {life.dealt[1] for life in narrator.cast.lives}
        self.advances = sum(record.kind(step.note) is LineKind.ADVANCE and not step.undone for step in record.steps)
        self.news: dict[Period, list[str]] = {}
        renderers = {half.period: replace(plain, names=half.names) for half in self.timeline.halves}
        for period, said in headlines(narrator.cast.turns):
            self.news.setdefault(period, []).append(renderers[period].render_lines([said]).strip())
        self.killings = any(turn.killer for turn in narrator.cast.turns)
        self.unfolded = sum(day.size for day in self.timeline.days) <= MOST_UNFOLDED
        self._plain = plain
        players = {each.values["seat"]: each.values["name"] for each in record.said(PUBLIC, LineKind.ALIAS)}
        self.cast = [
            Portrait(
                life,
                players.get(life.seat, ""),
                has_won(record.winners, life.faction, life.seat),
                [(turn, _word(narrator, turn)) for turn in life.turns],
            )
            for life in narrator.cast.lives
        ]

    def name_of(self, period: Period) -> str:
        return self._plain.render(period_key(period), day=period[0])


def _word(narrator: Narrator, turn: Turn) -> str:
    return narrator.plain.render(
        f"replay.turn.{wording(turn.kind, turn.why, turn.killer)}", value=turn.value, why=turn.why, killer=turn.killer
    )
