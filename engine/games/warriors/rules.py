"""Warriors as the core sees it."""

from collections.abc import Collection, Mapping, Sequence

from moonwarden.engine.core.actions import Amend, Order
from moonwarden.engine.core.notices import Line, line, refusal
from moonwarden.engine.core.ruleset import Channel, Omen, Option, Ruleset, Stage
from moonwarden.engine.core.state import OptionValue, Status, numbers
from moonwarden.engine.games.warriors import (
    cards,
    corrections,
    deal,
    limits,
    pipeline,
    rewards,
    screens,
    stages,
    victory,
)
from moonwarden.engine.games.warriors.skills import ROLES, SKILLS, CatSkill, skills_of
from moonwarden.engine.games.warriors.stages import CLOSING
from moonwarden.engine.games.warriors.state import (
    CLANS,
    DARK,
    DAY,
    FAMINE,
    MORNING,
    NIGHT,
    ROGUE,
    SOL,
    THREE_POWERS,
    Cat,
    WarriorsState,
)

_FORCEABLE = {"card": cards.CARDS, "victory": victory.VICTORIES}
_OPTIONS = {
    "day_limit": Option(20, least=1, most=100),
    "search_every_night": Option(False),
    "wipe_out_wins": Option(True),
    "victory": Option(victory.BY_LOT, choices=(victory.BY_LOT, *victory.VICTORIES)),
}
_WORDING = {
    "nightfall": ("stage.night.opening",),
    "daybreak": ("news.night_dead", "news.quiet_night"),
    "deaths": ("news.night_dead",),
    "peaceful": ("news.quiet_night",),
}
_STAGES = (
    Stage(MORNING, closes="12:00", least=120, quick=5),
    Stage(DAY, closes="20:00", least=120, quick=8),
    Stage(NIGHT, closes="08:00", least=120, quick=5, night=True),
)


class Warriors(Ruleset[WarriorsState, Cat]):
    id = "warriors"
    version = 2
    state_type = WarriorsState
    stages = _STAGES
    resolution_order = CLOSING
    roles = ROLES
    skills = SKILLS
    factions = (*CLANS, DARK, ROGUE, SOL)
    statuses = ("healthy", "injured", "out")
    channel_ids = ("starclan", *(f"starclan_{clan}" for clan in CLANS), rewards.LEADERS_CHANNEL, rewards.DARK_CHANNEL)
    options = _OPTIONS
    wording = _WORDING
    variants = (THREE_POWERS, FAMINE, SOL)
    explained_bars = ("why.resting", "why.odd_nights", "why.disabled", "why.blocked")

    def sizes(self, variants: Collection[str]) -> range:
        return range(16 if THREE_POWERS in variants else 12, 61)

    def seat_range(self, variants: Collection[str], cast: Sequence[str] = ()) -> range:
        """A cast is one clan's list. Up to three seats more are loners or rogues."""
        if not cast:
            return self.sizes(variants)
        return range(len(CLANS) * len(cast), min(len(CLANS) * (len(cast) + 1), self.sizes(variants).stop))

    def why_not_cast(
        self, cast: Sequence[str], options: Mapping[str, OptionValue], variants: Collection[str]
    ) -> Line | None:
        return deal.why_not_role_list(cast, self.sizes(variants)) if cast else None

    def deal(self, state: WarriorsState, count: int) -> None:
        deal.deal(state, count)

    def cast(self, state: WarriorsState, roles: Sequence[str]) -> None:
        deal.cast(state, roles)

    def force(self, state: WarriorsState, words: Sequence[str]) -> None:
        known = [f"{kind} {name}" for kind, names in _FORCEABLE.items() for name in names]
        if " ".join(words) not in known:
            raise refusal("why.unknown_word", word=" ".join(words), known=known)
        kind, name = words
        state.forced[kind] = (name,)
        if kind == "victory" and state.victory:
            state.victory = name

    def begin(self, state: WarriorsState) -> None:
        deal.begin(state)

    def close_stage(self, state: WarriorsState) -> None:
        stages.close(state)

    def expel(self, state: WarriorsState, seat: Cat) -> None:
        corrections.expel(state, seat)

    def why_not(self, state: WarriorsState, seat: Cat, skill: CatSkill) -> Line | None:
        return limits.why_not(state, seat, skill)

    def why_not_target(self, state: WarriorsState, seat: Cat, skill: CatSkill, target: Cat) -> Line | None:
        return limits.why_not_target(skill, target)

    def resolve(self, state: WarriorsState, order: Order) -> None:
        pipeline.resolve(state, order)

    def skills_of(self, role: str) -> dict[str, int]:
        return skills_of(role)

    def amended(self, state: WarriorsState, seat: Cat, amendment: Amend) -> None:
        corrections.amended(state, seat, amendment)

    def channels(self, state: WarriorsState) -> list[Channel]:
        dead = state.fated("starclan")
        return [
            Channel("starclan", numbers(dead)),
            *(Channel(f"starclan_{clan}", [cat.number for cat in dead if cat.clan == clan]) for clan in CLANS),
            *(Channel(name, list(members), of_living=True) for name, members in state.pairs.items()),
        ]

    def known_status(self, state: WarriorsState, seat: Cat) -> Status:
        return screens.known_status(seat)

    def facts(self, state: WarriorsState, seat: Cat) -> list[Line]:
        return screens.facts(state, seat)

    def shown_role(self, state: WarriorsState, seat: Cat) -> str:
        return state.revealed.get(seat.number, "")

    def omens(self, state: WarriorsState) -> list[Omen]:
        return screens.omens(state)

    def seating(self, state: WarriorsState) -> list[Line]:
        return screens.seating(state)

    def tally(self, state: WarriorsState) -> list[Line]:
        return [line("seating.secret_ballots")]

    def secrets(self, state: WarriorsState) -> list[Line]:
        return screens.secrets(state)

    def why_not_speech(self, state: WarriorsState, seat: Cat) -> Line | None:
        return line("why.dead_are_silent") if seat.announced_out or seat.knows_out else None
