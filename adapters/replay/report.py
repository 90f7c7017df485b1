"""Everything that the replay tells, ready for a template."""

from dataclasses import dataclass, replace

from moonwarden.adapters.commands.setup import describe
from moonwarden.adapters.replay.cast import Life, Turn
from moonwarden.adapters.replay.narrator import Narrator
from moonwarden.adapters.replay.summary import headlines
from moonwarden.adapters.replay.timeline import Timeline
from moonwarden.adapters.text.kinds import LineKind
from moonwarden.engine.core.notices import PUBLIC
from moonwarden.engine.core.state import has_won
from moonwarden.engine.games import rules_of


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
        self.nights = {stage.id for stage in rules.stages if stage.night}
        self.verdict = [plain.render_lines([each]) for each in record.said(PUBLIC, LineKind.VERDICT)]
        self.settings = plain.render_lines(describe(rules, record.setup)).splitlines()[1:]
        self.factions = {side for day in self.timeline.days for side in day.sides}
        self.advances = sum(record.kind(step.note) is LineKind.ADVANCE for step in record.steps)
        self.news: dict[int, list[str]] = {}
        renderers = {day.number: replace(plain, names=day.names) for day in self.timeline.days}
        for day, said in headlines(narrator.cast.turns):
            self.news.setdefault(day, []).append(renderers[day].render_lines([said]).strip())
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


def _word(narrator: Narrator, turn: Turn) -> str:
    return narrator.plain.render(f"replay.turn.{turn.kind}{'_by' if turn.why else ''}", value=turn.value, why=turn.why)
