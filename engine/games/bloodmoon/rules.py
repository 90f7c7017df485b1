"""Blood Moon as the core sees it."""

from collections.abc import Collection, Sequence
from typing import Final

from moonwarden.engine.core import menus
from moonwarden.engine.core.actions import Amend, Order
from moonwarden.engine.core.notices import Line, line, refusal
from moonwarden.engine.core.ruleset import Channel, Omen, Option, Ruleset
from moonwarden.engine.core.skills import IN_GROUP, SHARED
from moonwarden.engine.core.state import OVER, Status, numbers
from moonwarden.engine.games.bloodmoon import (
    cycle,
    deaths,
    gifts,
    hunter,
    moons,
    pack,
    pipeline,
    screens,
    villagers,
    votes,
    witch,
    wolves,
)
from moonwarden.engine.games.bloodmoon.state import NIGHT, STAGES, VILLAGE, WOLF, WOLF_ROLES, BloodMoonState, Player

# A game of N players has the first N roles.
ROLES: Final = {
    "werewolf": ("kill",),  # 狼人
    "wolf_father": ("infect",),  # 父狼
    "seer": ("divine",),  # 占卜师
    "doctor": ("antibodies", "vaccinate"),  # 医生
    "witch": ("medium", "antidote", "poison"),  # 女巫
    "hunter": ("loyalty", "last_shot"),  # 猎人
    "patient": ("illness",),  # 病人
    "tough_guy": ("toughness",),  # 硬汉
    "florist": ("rose",),  # 花匠
    "magician": ("swap",),  # 魔术师
    "idiot": ("close_call",),  # 白痴
    "scapegoat": ("wrongful_death", "mutton"),  # 替罪羊
    "servant": ("ward",),  # 侍从
    "baker": ("bread",),  # 面包师
}
SKILLS: Final = {skill.id: skill for part in (wolves, witch, hunter, villagers, gifts, votes) for skill in part.SKILLS}
OPTIONS: Final = {
    "first_night_hunt": Option("auto", choices=("auto", "on", "off")),
    "sheriff_weight": Option(1.5, least=1, most=5),
    "distrust_also_exiles": Option(True),
    "day_limit": Option(20, least=1, most=200),
}


class BloodMoon(Ruleset[BloodMoonState, Player]):
    id = "bloodmoon"
    version = 2
    state_type = BloodMoonState
    stages = STAGES
    skills = SKILLS
    resolution_order = cycle.RESOLUTION_ORDER
    roles = ROLES
    factions = (VILLAGE, WOLF)
    channel_ids = ("pack", "pack_upstream", "pack_downstream")
    options = OPTIONS
    why_not = staticmethod(pipeline.why_not)
    why_not_target = staticmethod(pipeline.why_not_target)

    def sizes(self, variants: Collection[str]) -> range:
        return range(12, len(ROLES) + 1)

    def deal(self, state: BloodMoonState, count: int) -> None:
        self.cast(state, state.lot("deal").shuffled(list(ROLES)[:count]))

    def cast(self, state: BloodMoonState, roles: Sequence[str]) -> None:
        for role in roles:
            if role not in ROLES:
                raise refusal("why.unknown_word", word=role, known=list(ROLES))
            faction = WOLF if role in WOLF_ROLES else VILLAGE
            number = len(state.seats) + 1
            state.seats.append(Player(number=number, role=role, faction=faction, skills=self.skills_of(role)))

    def force(self, state: BloodMoonState, words: Sequence[str]) -> None:
        moons.force(state, words)

    def begin(self, state: BloodMoonState) -> None:
        state.ring, state.stage = numbers(state.seats), "early"
        for seat in state.seats:
            state.tell(seat.number, "status.goal", faction=seat.faction)
        pack.admit(state, [seat for seat in state.seats if seat.faction == WOLF])

    def close_stage(self, state: BloodMoonState) -> None:
        cycle.close_stage(self, state)

    def expel(self, state: BloodMoonState, seat: Player) -> None:
        deaths.remove(state, seat, "red_card")
        self._take_off(state, seat)
        deaths.check_victory(state)

    def _take_off(self, state: BloodMoonState, seat: Player) -> None:
        hunter.disarm(seat)
        night = state.night
        state.slain = [number for number in state.slain if number != seat.number]
        night.wards = [pair for pair in night.wards if pair[0] != seat.number]
        night.held = [order for order in night.held if seat.number not in (order.seat, *order.targets)]
        if seat.number in night.swapped:  # No skill may reach a player who is announced out.
            night.swapped = ()
        deaths.make_known(state, seat)
        if state.stage == "early":
            moons.wake_the_dead(state)
        menus.ask(self, state, seat, [SKILLS[skill] for skill in ("badge", "blessing", "curse")])

    def amended(self, state: BloodMoonState, seat: Player, amendment: Amend) -> None:
        if amendment.field == "status" and seat.alive:
            seat.ill &= not seat.fell_as_wolf  # A death ends the illness, announced or not.
            seat.fell_as_wolf = False
            moons.come_back(state, seat, "cause.amended")
            hunter.rearm(seat)
        elif amendment.field == "status":
            seat.fell_as_wolf = seat.faction == WOLF
            state.trace("trace.out", seat=seat.number, cause="amended")
            self._take_off(state, seat)
        elif (amendment.field, amendment.value) == ("grant", "last_shot") and not seat.alive:
            seat.shot_owed, seat.aiming = True, state.stage in ("shot", "dusk")
            menus.ask(self, state, seat, [SKILLS["last_shot"]])
        else:
            self._take_sides(state, seat, amendment)

    def _take_sides(self, state: BloodMoonState, seat: Player, amendment: Amend) -> None:
        """A corrected role brings its side, as the deal would have. A convert given another village role stays one."""
        before = seat.faction
        if amendment.field == "role" and (seat.role in WOLF_ROLES or (seat.in_pack and not seat.converted)):
            seat.faction = WOLF if seat.role in WOLF_ROLES else VILLAGE
        if amendment.field == "faction":
            seat.converted = seat.faction == WOLF
        if seat.faction != before:
            seat.joined_pack = False
            state.tell(seat.number, "amended.faction", value=seat.faction)
        if seat.faction != before or amendment.field == "faction":
            state.tell(seat.number, "status.goal", faction=seat.faction)
            state.trace("trace.turned", seat=seat.number, faction=seat.faction, why="cause.amended")
        if seat.faction != WOLF:
            seat.in_pack = seat.ill = False
        elif seat.role in WOLF_ROLES and not seat.in_pack:
            pack.admit(state, [seat])

    def resolve(self, state: BloodMoonState, order: Order) -> None:
        pipeline.resolve(state, SKILLS[order.skill], order)

    def clash(self, earlier: Order, later: Order) -> bool:
        first, second = SKILLS[earlier.skill], SKILLS[later.skill]
        if first.slot != second.slot:
            return earlier.seat == later.seat and earlier.via == later.via != ""
        if gifts.repeats(earlier, later):  # Or the signer would die for a use that cannot work.
            return True
        if SHARED in second.tags:  # The pact adds a use, but 杀人 and 感染 still exclude each other.
            return first is not second or earlier.via == later.via
        # A preset antidote is a later potion than tonight's poison.
        return super().clash(earlier, later) or (earlier.seat == later.seat and later.standing and first is not second)

    def placed(self, state: BloodMoonState, order: Order, replaced: Sequence[Order]) -> None:
        skill = SKILLS[order.skill]
        if IN_GROUP in skill.tags and not votes.hidden(state):
            state.announce("vote.ballot", seat=order.seat, order=order)
        elif SHARED in skill.tags:
            pack.tell_of_order(state, order, replaced)
        elif order.standing and skill.id == "last_shot":
            hunter.fire_presets(self, state)
        elif order.standing and state.stage == "dawn":
            witch.save_whoever_is_attacked(self, state)
        elif skill.id == "antidote" and not order.standing and not order.targets:
            state.tell(order.seat, "result.bare_antidote")
        if order.via:
            state.tell(order.seat, "result.pact_price")

    def withdrawn(self, state: BloodMoonState, order: Order) -> None:
        if IN_GROUP in SKILLS[order.skill].tags and not votes.hidden(state):
            state.announce("vote.withdrawn", seat=order.seat)
        elif SHARED in SKILLS[order.skill].tags:
            state.tell_each(pack.in_earshot(state, order.seat), "pack.withdrawn", seat=order.seat, order=order)
        elif order.skill == "poison" and state.stage == "dawn":  # It no longer holds back a preset antidote.
            witch.save_whoever_is_attacked(self, state)

    def channels(self, state: BloodMoonState) -> list[Channel]:
        return pack.channels(state)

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
