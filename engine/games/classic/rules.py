"""Classic werewolf as the core sees it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, Final, Self

import msgspec

from moonwarden.engine.core.actions import Amend, Order
from moonwarden.engine.core.notices import PUBLIC, Line, line, refusal
from moonwarden.engine.core.ruleset import Channel, Option
from moonwarden.engine.core.skills import ALOUD, ANY_LIFE, COMMON, ENDS_TURN, IN_GROUP, UNPROMPTED, tags
from moonwarden.engine.core.state import OVER, OptionValue
from moonwarden.engine.games.classic import abilities, boards, corrections, cycle, polls, screens, sheriff
from moonwarden.engine.games.classic.blocks import BLOCKS
from moonwarden.engine.games.classic.kit import ClassicKit
from moonwarden.engine.games.classic.powers import ClassicRules
from moonwarden.engine.games.classic.records import Role
from moonwarden.engine.games.classic.state import (
    LOVERS,
    NIGHT,
    SPEECHES,
    STAGES,
    VILLAGE,
    VOTING,
    WOLF,
    ClassicSkill,
    ClassicState,
    Player,
)

OPTIONS: Final = {
    "sheriff": Option("auto", choices=("auto", "on", "off")),
    "wolves_win": Option("auto", choices=("auto", "edge", "all")),
    "witch_saves_self": Option("first_night", choices=("first_night", "never", "always")),
    "guard_and_save": Option("dies", choices=("dies", "lives")),
    "speech": Option("turns", choices=("turns", "free")),
    "pack_talks_by_day": Option(False),
    "graveyard": Option(True),
    "day_limit": Option(20, least=1, most=200),
}
END_TURN: Final = ClassicSkill(
    id="end_turn",  # 过
    stages=tuple(stage.id for stage in STAGES if stage.turn),
    tags=tags(COMMON, ANY_LIFE, IN_GROUP, ALOUD, ENDS_TURN, UNPROMPTED),
    why_not=lambda state, seat: None if seat.number == state.speaker else line("why.not_your_turn"),
)


class Classic(ClassicRules):
    version = 1
    state_type = ClassicState
    stages = STAGES
    factions = (VILLAGE, WOLF, LOVERS)
    channel_ids = ("pack", "lovers", "graveyard")
    badge_ids = ("sheriff", "candidate")
    options = OPTIONS
    boards = boards.NAMED
    kit = ClassicKit()
    wording = {
        "nightfall": ("stage.night.opening",),
        "daybreak": ("dawn.breaks",),
        "deaths": ("dawn.deaths",),
        "peaceful": ("dawn.peaceful",),
        "exile": ("vote.exiled",),
    }
    evening = True
    silent_nights = True
    explained_bars = ("why.pack_lives", "why.wrong_death", "why.no_self_save")
    daily_options = {"speech": "free", "pack_talks_by_day": True}

    def __init__(self, id_: str, roles: Iterable[Role]) -> None:
        self.id = id_
        self.records = {role.id: role for role in roles}
        self.roles = {name: tuple(ability.id for ability in role.abilities) for name, role in self.records.items()}
        self.abilities = {ability.id: ability for role in self.records.values() for ability in role.abilities}
        self.blocks = {name: BLOCKS[ability.block] for name, ability in self.abilities.items()}
        own = [abilities.skill_of(self, ability) for ability in self.abilities.values()]
        self.skills = {skill.id: skill for skill in (*polls.SKILLS, END_TURN, *own, *sheriff.skills(self))}
        self.resolution_order = cycle.resolution_order(self)

    def edition(self, id_: str, roles: Sequence[Mapping[str, Any]]) -> Self:
        return type(self)(id_, [*self.records.values(), *msgspec.convert(roles, list[Role])])

    def by_turns(self, stage: str, options: Mapping[str, OptionValue]) -> bool:
        return super().by_turns(stage, options) and not (stage in SPEECHES and options.get("speech") == "free")

    def sizes(self, variants: Collection[str]) -> range:
        return boards.SIZES

    def why_not_cast(
        self, cast: Sequence[str], options: Mapping[str, OptionValue], variants: Collection[str]
    ) -> Line | None:
        return boards.why_not_cast([self.records[role] for role in cast], options) if cast else None

    def deal(self, state: ClassicState, count: int) -> None:
        cast = state.board or boards.BY_SIZE[count]
        self.cast(state, [cast[at] for at in state.lot("deal").shuffled(range(len(cast)))])

    def cast(self, state: ClassicState, roles: Sequence[str]) -> None:
        for number, role in enumerate(roles, len(state.seats) + 1):
            if role not in self.records:
                raise refusal("why.unknown_word", word=role, known=list(self.records))
            side = self.records[role].side
            state.seats.append(
                Player(number=number, role=role, faction=side, skills=self.skills_of(role), wolf=side == WOLF)
            )
        state.board = tuple(sorted((seat.role for seat in state.seats), key=list(self.records).index))

    def force(self, state: ClassicState, words: Sequence[str]) -> None:
        raise refusal("why.nothing_to_force")

    def begin(self, state: ClassicState) -> None:
        state.options = boards.settled(state.options, len(state.seats))
        state.stage, state.electing = "night", state.options["sheriff"] == "on"
        state.tell_lines(PUBLIC, screens.board(state))
        for seat in state.seats:
            if seat.wolf:
                state.tell_lines(seat.number, screens.pack_lines(self, state, seat))

    def close_stage(self, state: ClassicState) -> None:
        cycle.close_stage(self, state)

    def all_done(self, state: ClassicState) -> bool:
        if state.stage in VOTING:
            return polls.all_voted(state)
        if state.stage == "candidacy":
            return sheriff.all_answered(state)
        return state.stage == "dawn" and sheriff.has_directed(state)

    def expel(self, state: ClassicState, seat: Player) -> None:
        corrections.expel(self, state, seat)

    def amended(self, state: ClassicState, seat: Player, amendment: Amend) -> None:
        corrections.amend(self, state, seat, amendment)

    def amendable(self, field: str) -> Collection[str]:
        return self.abilities if field in ("grant", "revoke") else super().amendable(field)

    def resolve(self, state: ClassicState, order: Order) -> None:
        if order.skill in self.abilities:
            abilities.resolve(self, state, order)
        else:
            super().resolve(state, order)

    def placed(self, state: ClassicState, order: Order, replaced: Sequence[Order]) -> None:
        if order.skill == "kill":
            state.tell_each(self._packmates(state, order.seat), "pack.ordered", seat=order.seat, order=order)

    def withdrawn(self, state: ClassicState, order: Order) -> None:
        if order.skill == "kill":
            state.tell_each(self._packmates(state, order.seat), "pack.withdrawn", seat=order.seat)

    def _packmates(self, state: ClassicState, number: int) -> list[int]:
        pack = self.pack(state)
        return [other for other in pack if other != number] if number in pack else []

    def channels(self, state: ClassicState) -> list[Channel]:
        asleep = state.stage not in NIGHT and not state.options["pack_talks_by_day"]
        chats = [Channel("pack", self.pack(state), muted=asleep, of_living=True)]
        if state.lovers:
            chats.append(
                Channel("lovers", [n for n in state.lovers if not state.seat(n).announced_out], of_living=True)
            )
        if state.options["graveyard"]:  # Nobody enters with last words or a shot still to come.
            buried = [s.number for s in state.seats if s.announced_out and s.number not in state.departing]
            chats.append(Channel("graveyard", buried))
        return chats

    def known_faction(self, state: ClassicState, seat: Player) -> str:
        """Cupid is not told that his pair holds a wolf."""
        unaware = seat.faction == LOVERS and state.lovers and seat.number not in state.lovers and state.stage != OVER
        return self.records[seat.role].side if unaware else seat.faction

    def facts(self, state: ClassicState, seat: Player) -> list[Line]:
        return screens.facts(self, state, seat)

    def badges(self, state: ClassicState, seat: Player) -> tuple[str, ...]:
        if seat.number == state.sheriff:
            return ("sheriff",)
        return ("candidate",) if seat.number in state.candidates else ()

    def shown_role(self, state: ClassicState, seat: Player) -> str:
        return seat.role if seat.shown else ""

    def seating(self, state: ClassicState) -> list[Line]:
        return screens.seating(state)

    def tally(self, state: ClassicState) -> list[Line]:
        return screens.tally(state)

    def secrets(self, state: ClassicState) -> list[Line]:
        return screens.secrets(state)

    def why_not_speech(self, state: ClassicState, seat: Player) -> Line | None:
        if state.stage == OVER or seat.number == state.speaker:
            return None
        if seat.announced_out:
            in_free_talk = state.stage in SPEECHES and seat.number in state.departing and not state.turns
            return None if in_free_talk else line("why.dead_are_silent")
        if state.stage in NIGHT:
            return line("why.silent_stage", stage=state.stage)
        if state.speaker:
            return line("why.others_turn", seat=state.speaker)
        if not state.electing and state.has_mark(seat.number, "silence"):
            return line("why.marked_silent")
        if state.stage in ("campaign", "runoff_speech") and seat.number not in state.candidates:
            return line("why.candidates_only")
        return None
