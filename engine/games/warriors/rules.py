"""Warriors as the core sees it."""

from collections.abc import Collection, Sequence

from engine.core.actions import Amend, Order
from engine.core.notices import Line, line, refusal
from engine.core.ruleset import Channel, Option, Ruleset, Stage
from engine.core.table import numbers
from engine.games.warriors import cards, corrections, deal, limits, pipeline, rewards, screens, stages, victory
from engine.games.warriors.skills import ROLES, SKILLS, CatSkill, skills_of
from engine.games.warriors.state import CLANS, DARK, DAY, FAMINE, MORNING, NIGHT, ROGUE, SOL, THREE_POWERS, Cat, Forest

_FORCEABLE = {"card": cards.CARDS, "victory": victory.VICTORIES}
_OPTIONS = {"day_limit": Option(20, least=1, most=100), "search_every_night": Option(True)}
_STAGES = (
    Stage(MORNING, closes="12:00", least=120, quick=5),
    Stage(DAY, closes="20:00", least=120, quick=8),
    Stage(NIGHT, closes="08:00", least=120, quick=5, night=True),
)


class Warriors(Ruleset[Forest, Cat]):
    id = "warriors"
    version = 1
    table_type = Forest
    stages = _STAGES
    roles = ROLES
    skills = SKILLS
    factions = (*CLANS, DARK, ROGUE, SOL)
    statuses = ("healthy", "injured", "out")
    channel_ids = ("starclan", *(f"starclan_{clan}" for clan in CLANS), rewards.LEADERS_CHANNEL, rewards.DARK_CHANNEL)
    options = _OPTIONS
    variants = (THREE_POWERS, FAMINE, SOL)

    def sizes(self, variants: Collection[str]) -> range:
        return range(16 if THREE_POWERS in variants else 12, 61)

    def deal(self, table: Forest, count: int) -> None:
        deal.deal(table, count)

    def cast(self, table: Forest, roles: Sequence[str]) -> None:
        deal.cast(table, roles)

    def force(self, table: Forest, words: Sequence[str]) -> None:
        known = [f"{kind} {name}" for kind, names in _FORCEABLE.items() for name in names]
        if " ".join(words) not in known:
            raise refusal("why.unknown_word", word=" ".join(words), known=known)
        kind, name = words
        table.forced[kind] = (name,)
        if kind == "victory" and table.victory:
            table.victory = name

    def begin(self, table: Forest) -> None:
        deal.begin(table)

    def close_stage(self, table: Forest) -> None:
        stages.close(table)

    def expel(self, table: Forest, seat: Cat) -> None:
        corrections.expel(table, seat)

    def bar(self, table: Forest, seat: Cat, skill: CatSkill) -> Line | None:
        return limits.bar(table, seat, skill)

    def placed(self, table: Forest, order: Order, replaced: Sequence[Order]) -> None:
        cards.ballot_changed(table, order)

    def withdrawn(self, table: Forest, order: Order) -> None:
        cards.ballot_changed(table, order)

    def resolve(self, table: Forest, order: Order) -> None:
        pipeline.resolve(table, order)

    def skills_of(self, role: str) -> dict[str, int]:
        return skills_of(role)

    def amended(self, table: Forest, seat: Cat, amendment: Amend) -> None:
        corrections.amended(table, seat, amendment)

    def channels(self, table: Forest) -> list[Channel]:
        dead = table.fated("starclan")
        return [
            Channel("starclan", numbers(dead)),
            *(Channel(f"starclan_{clan}", [cat.number for cat in dead if cat.clan == clan]) for clan in CLANS),
            *(Channel(name, list(members), of_living=True) for name, members in table.pairs.items()),
        ]

    def status(self, table: Forest, seat: Cat) -> list[Line]:
        return screens.status(table, seat)

    def seating(self, table: Forest) -> list[Line]:
        return screens.seating(table)

    def tally(self, table: Forest) -> list[Line]:
        return [line("seating.secret_ballots")]

    def secrets(self, table: Forest) -> list[Line]:
        return screens.secrets(table)

    def bar_speech(self, table: Forest, seat: Cat) -> Line | None:
        return line("why.dead_are_silent") if seat.gone else None
