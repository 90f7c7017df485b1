"""Blood Moon as the core sees it."""

from collections.abc import Collection, Mapping, Sequence
from typing import Final

from moonwarden.engine.core.actions import Amend, Order
from moonwarden.engine.core.notices import Line, line, refusal
from moonwarden.engine.core.ruleset import Channel, Omen, Option, Ruleset
from moonwarden.engine.core.skills import IN_GROUP, SHARED
from moonwarden.engine.core.state import OVER, OptionValue, Status, numbers
from moonwarden.engine.games.bloodmoon import (
    corrections,
    cycle,
    gifts,
    hunter,
    moons,
    pack,
    pipeline,
    prompts,
    screens,
    villagers,
    votes,
    witch,
    wolves,
)
from moonwarden.engine.games.bloodmoon.roles import CAST_SIZES, ROLES, SOURCE_SIZES, Role
from moonwarden.engine.games.bloodmoon.state import NIGHT, STAGES, VILLAGE, WOLF, BloodMoonState, MoonSkill, Player

SKILLS: Final = {skill.id: skill for part in (wolves, witch, hunter, villagers, gifts, votes) for skill in part.SKILLS}
WORDING: Final = {
    "nightfall": ("stage.early.opening",),
    "daybreak": ("daybreak.deaths", "daybreak.peaceful"),
    "deaths": ("daybreak.deaths",),
    "peaceful": ("daybreak.peaceful",),
    "exile": ("vote.exiled",),
}
OPTIONS: Final = {
    "first_night_hunt": Option("auto", choices=("auto", "on", "off")),
    "sheriff_weight": Option(1.5, least=1, most=5),
    "distrust_also_exiles": Option(True),
    "graveyard": Option(False),
    "day_limit": Option(20, least=1, most=200),
}


class BloodMoon(Ruleset[BloodMoonState, Player]):
    id = "bloodmoon"
    version = 2
    state_type = BloodMoonState
    stages = STAGES
    factions = (VILLAGE, WOLF)
    channel_ids = ("pack", "pack_upstream", "pack_downstream", "graveyard")
    options = OPTIONS
    switches = tuple(f"event.{event}" for event in moons.SWITCHES)
    wording = WORDING
    silent_nights = True
    explained_bars = ("why.first_night", "why.fed_mutton")
    why_not = staticmethod(pipeline.why_not)
    why_not_target = staticmethod(pipeline.why_not_target)

    def __init__(self, roles: Sequence[Role] = ROLES) -> None:
        new = {skill.id: skill for role in roles for skill in role.skills if not isinstance(skill, str)}
        skills = {name: prompts.with_reach(skill) for name, skill in (new | SKILLS).items()}
        self.skills = skills | {"pact": gifts.pact(skills)}
        self.roles = {role.id: tuple(s if isinstance(s, str) else s.id for s in role.skills) for role in roles}
        self.sides = {role.id: role.side for role in roles}
        self.resolution_order = cycle.resolution_order(new.values())

    def sizes(self, variants: Collection[str]) -> range:
        return SOURCE_SIZES

    def why_not_cast(
        self, cast: Sequence[str], options: Mapping[str, OptionValue], variants: Collection[str]
    ) -> Line | None:
        if cast and len(cast) not in CAST_SIZES:
            return line("why.cast_size", count=len(cast), least=CAST_SIZES[0], most=CAST_SIZES[-1])
        sides = {self.sides[role] for role in cast}
        return line("why.cast_won", faction=sides.pop()) if len(sides) == 1 else None

    def deal(self, state: BloodMoonState, count: int) -> None:
        if state.board:
            self.cast(state, [state.board[place] for place in state.lot("deal").shuffled(range(count))])
        else:  # The source's cast is shuffled by name, so that a seed deals what it always has.
            state.board = tuple(self.roles)[:count]
            self.cast(state, state.lot("deal").shuffled(state.board))

    def cast(self, state: BloodMoonState, roles: Sequence[str]) -> None:
        for role in roles:
            if role not in self.roles:
                raise refusal("why.unknown_word", word=role, known=list(self.roles))
            number, faction, skills = len(state.seats) + 1, self.sides[role], self.skills_of(role)
            state.seats.append(Player(number=number, role=role, faction=faction, skills=skills, converted=False))

    def force(self, state: BloodMoonState, words: Sequence[str]) -> None:
        moons.force(state, words)

    def begin(self, state: BloodMoonState) -> None:
        state.ring, state.stage = numbers(state.seats), "early"
        if state.board:
            state.announce("news.cast", roles=list(state.board))
        for seat in state.seats:
            state.tell(seat.number, "status.goal", faction=seat.faction)
        pack.admit(state, [seat for seat in state.seats if seat.faction == WOLF])

    def close_stage(self, state: BloodMoonState) -> None:
        cycle.close_stage(self, state)

    def all_done(self, state: BloodMoonState) -> bool:
        return votes.all_cast(state)

    def expel(self, state: BloodMoonState, seat: Player) -> None:
        corrections.expel(self, state, seat)

    def amended(self, state: BloodMoonState, seat: Player, amendment: Amend) -> None:
        corrections.amended(self, state, seat, amendment, self.sides[seat.role])

    def resolve(self, state: BloodMoonState, order: Order) -> None:
        pipeline.resolve(state, self.skills[order.skill], order)

    def clash(self, earlier: Order, later: Order) -> bool:
        first, second = self.skills[earlier.skill], self.skills[later.skill]
        if first.slot != second.slot:
            return earlier.seat == later.seat and earlier.via == later.via != ""
        if gifts.repeats(second, earlier, later):  # Or the signer would die for a use that cannot work.
            return True
        if SHARED in second.tags:  # The pact adds a use, but 杀人 and 感染 still exclude each other.
            return first is not second or earlier.via == later.via
        # A preset antidote is a later potion than tonight's poison.
        return super().clash(earlier, later) or (earlier.seat == later.seat and later.standing and first is not second)

    def placed(self, state: BloodMoonState, order: Order, replaced: Sequence[Order]) -> None:
        skill = self.skills[order.skill]
        if IN_GROUP in skill.tags and not votes.hidden(state):
            state.announce("vote.ballot", seat=order.seat, order=order)
        elif SHARED in skill.tags:
            pack.tell_of_order(state, order, skill.slot, replaced)
        elif order.standing and skill.id == "last_shot":
            hunter.fire_presets(self, state)
        elif order.standing and state.stage == "dawn":
            witch.save_whoever_is_attacked(self, state)
        elif skill.id == "antidote" and not order.standing and not order.targets:
            state.tell(order.seat, "result.bare_antidote")
        if order.via:
            state.tell(order.seat, "result.pact_price")

    def withdrawn(self, state: BloodMoonState, order: Order) -> None:
        if IN_GROUP in self.skills[order.skill].tags and not votes.hidden(state):
            state.announce("vote.withdrawn", seat=order.seat)
        elif SHARED in self.skills[order.skill].tags:
            pack.tell_of_withdrawal(state, order, self.skills[order.skill].slot)
        elif order.skill == "poison" and state.stage == "dawn":  # It no longer holds back a preset antidote.
            witch.save_whoever_is_attacked(self, state)

    def covered(self, state: BloodMoonState, seat: Player, skill: MoonSkill) -> bool:
        return (seat.number, skill.slot) in state.night.covered

    def channels(self, state: BloodMoonState) -> list[Channel]:
        graveyard = [seat.number for seat in state.seats if seat.announced_out]
        return pack.channels(state) + ([Channel("graveyard", graveyard)] if state.options.get("graveyard") else [])

    def known_status(self, state: BloodMoonState, seat: Player) -> Status:
        return screens.known_status(state, seat)

    def facts(self, state: BloodMoonState, seat: Player) -> list[Line]:
        return screens.facts(state, seat)

    def ring(self, state: BloodMoonState) -> list[int]:
        return list(state.ring)

    def badges(self, state: BloodMoonState, seat: Player) -> tuple[str, ...]:
        return ("sheriff",) if seat.number == state.sheriff else ()

    def omens(self, state: BloodMoonState) -> list[Omen]:
        return screens.omens(state)

    def open_ballots(self, state: BloodMoonState) -> list[Order]:
        return votes.open_ballots(state)

    def seating(self, state: BloodMoonState) -> list[Line]:
        return screens.seating(state)

    def tally(self, state: BloodMoonState) -> list[Line]:
        return votes.tally(state)

    def secrets(self, state: BloodMoonState) -> list[Line]:
        return screens.secrets(state)

    def why_not_in_group(self, state: BloodMoonState) -> Line | None:
        return line("why.hidden_vote") if votes.hidden(state) else None

    def why_not_speech(self, state: BloodMoonState, seat: Player) -> Line | None:
        if state.stage == OVER:
            return None
        if seat.announced_out:
            return line("why.dead_are_silent")
        return line("why.silent_stage", stage=state.stage) if state.stage in (*NIGHT, "revote") else None
