"""Blood Moon as the core sees it."""

from collections.abc import Collection, Sequence
from typing import Final

from engine.core import menus
from engine.core.actions import Amend, Order
from engine.core.notices import Line, line, refusal
from engine.core.ruleset import Channel, Option, Ruleset
from engine.core.skills import IN_GROUP, SHARED
from engine.core.table import OVER, numbers
from engine.games.bloodmoon import (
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
from engine.games.bloodmoon.state import NIGHT, STAGES, VILLAGE, WOLF, WOLF_ROLES, Player, Village

# A table of N players has the first N roles.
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
    "distrust_also_exiles": Option(False),
    "day_limit": Option(20, least=1, most=200),
}


class BloodMoon(Ruleset[Village, Player]):
    id = "bloodmoon"
    version = 1
    table_type = Village
    stages = STAGES
    skills = SKILLS
    roles = ROLES
    factions = (VILLAGE, WOLF)
    channel_ids = ("pack", "pack_upstream", "pack_downstream")
    options = OPTIONS
    bar = staticmethod(pipeline.bar)
    bar_target = staticmethod(pipeline.bar_target)

    def sizes(self, variants: Collection[str]) -> range:
        return range(12, len(ROLES) + 1)

    def deal(self, table: Village, count: int) -> None:
        self.cast(table, table.lot("deal").shuffled(list(ROLES)[:count]))

    def cast(self, table: Village, roles: Sequence[str]) -> None:
        for role in roles:
            if role not in ROLES:
                raise refusal("why.unknown_word", word=role, known=list(ROLES))
            faction = WOLF if role in WOLF_ROLES else VILLAGE
            number = len(table.seats) + 1
            table.seats.append(Player(number=number, role=role, faction=faction, skills=self.skills_of(role)))

    def force(self, table: Village, words: Sequence[str]) -> None:
        moons.force(table, words)

    def begin(self, table: Village) -> None:
        table.ring, table.stage = numbers(table.seats), "early"
        pack.admit(table, [seat for seat in table.seats if seat.faction == WOLF])

    def close_stage(self, table: Village) -> None:
        cycle.close_stage(self, table)

    def expel(self, table: Village, seat: Player) -> None:
        deaths.remove(table, seat, "red_card")
        self._take_off(table, seat)
        deaths.check_victory(table)

    def _take_off(self, table: Village, seat: Player) -> None:
        hunter.disarm(seat)
        night = table.night
        table.slain = [number for number in table.slain if number != seat.number]
        night.wards = [pair for pair in night.wards if pair[0] != seat.number]
        if seat.number in night.swapped:  # No skill may reach a player who is announced out.
            night.swapped = ()
        deaths.make_known(table, seat)
        if table.stage == "early":
            moons.wake_the_dead(table)
        menus.ask(self, table, seat, [SKILLS[skill] for skill in ("badge", "blessing", "curse")])

    def amended(self, table: Village, seat: Player, amendment: Amend) -> None:
        if amendment.field == "status" and seat.alive:
            seat.ill &= not seat.fell_as_wolf  # A death ends the illness, announced or not.
            seat.fell_as_wolf = False
            moons.come_back(table, seat)
            hunter.rearm(seat)
        elif amendment.field == "status":
            seat.fell_as_wolf = seat.faction == WOLF
            self._take_off(table, seat)
        elif (amendment.field, amendment.value) == ("grant", "last_shot") and not seat.alive:
            seat.shot_owed, seat.aiming = True, table.stage in ("shot", "dusk")
            menus.ask(self, table, seat, [SKILLS["last_shot"]])
        elif seat.faction != WOLF:
            seat.in_pack = seat.ill = False
        elif seat.role in WOLF_ROLES and not seat.in_pack:
            pack.admit(table, [seat])

    def resolve(self, table: Village, order: Order) -> None:
        pipeline.resolve(table, SKILLS[order.skill], order)

    def clash(self, earlier: Order, later: Order) -> bool:
        first, second = SKILLS[earlier.skill], SKILLS[later.skill]
        if first.place != second.place:
            return earlier.seat == later.seat and earlier.via == later.via != ""
        if gifts.repeats(earlier, later):  # Or the signer would die for a use that cannot work.
            return True
        if SHARED in second.tags:  # The pact adds a use, but 杀人 and 感染 still exclude each other.
            return first is not second or earlier.via == later.via
        # A preset antidote is a later potion than tonight's poison.
        return super().clash(earlier, later) or (earlier.seat == later.seat and later.standing and first is not second)

    def placed(self, table: Village, order: Order, replaced: Sequence[Order]) -> None:
        skill = SKILLS[order.skill]
        if IN_GROUP in skill.tags and not votes.hidden(table):
            table.announce("vote.ballot", seat=order.seat, order=order)
        elif SHARED in skill.tags:
            pack.tell_of_order(table, order, replaced)
        elif order.standing and skill.id == "last_shot":
            hunter.fire_presets(self, table)
        elif order.standing and table.stage == "dawn":
            witch.save_whoever_is_attacked(self, table)
        elif skill.id == "antidote" and not order.standing and not order.targets:
            table.tell(order.seat, "result.bare_antidote")
        if order.via:
            table.tell(order.seat, "result.pact_price")

    def withdrawn(self, table: Village, order: Order) -> None:
        if IN_GROUP in SKILLS[order.skill].tags and not votes.hidden(table):
            table.announce("vote.withdrawn", seat=order.seat)
        elif SHARED in SKILLS[order.skill].tags:
            table.tell_each(pack.in_earshot(table, order.seat), "pack.withdrawn", seat=order.seat, order=order)
        elif order.skill == "poison" and table.stage == "dawn":  # It no longer holds back a preset antidote.
            witch.save_whoever_is_attacked(self, table)

    def channels(self, table: Village) -> list[Channel]:
        return pack.channels(table)

    def status(self, table: Village, seat: Player) -> list[Line]:
        return screens.status(table, seat)

    def seating(self, table: Village) -> list[Line]:
        return screens.seating(table)

    def tally(self, table: Village) -> list[Line]:
        return votes.tally(table)

    def secrets(self, table: Village) -> list[Line]:
        return screens.secrets(table)

    def bar_in_group(self, table: Village) -> Line | None:
        return line("why.hidden_vote") if votes.hidden(table) else None

    def bar_speech(self, table: Village, seat: Player) -> Line | None:
        if table.stage == OVER:
            return None
        if seat.gone:
            return line("why.dead_are_silent")
        return line("why.silent_stage", stage=table.stage) if table.stage in (*NIGHT, "revote") else None
