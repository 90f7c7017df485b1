"""Blood Moon's state, stages and skill tags."""

from typing import Final

from msgspec import Struct, field

from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.notices import Line
from moonwarden.engine.core.ruleset import Stage
from moonwarden.engine.core.skills import Skill
from moonwarden.engine.core.state import GameState, Seat

VILLAGE: Final = "village"  # 村民阵营
WOLF: Final = "wolf"  # 狼人阵营

STAGES: Final = (
    Stage("early", closes="20:50", least=30, quick=2, night=True),  # 早夜
    Stage("deep", closes="21:20", least=30, quick=2, night=True),  # 深夜
    Stage("dawn", closes="21:50", least=30, quick=2, night=True),  # 凌晨
    Stage("shot", closes="22:00", least=10, quick=1, night=True),  # 最后一枪
    Stage("election", closes="12:00", least=120, quick=5, always=False),  # 警长竞选
    Stage("wrath", closes="12:00", least=120, quick=2, always=False),  # 猎人的愤怒
    Stage("day", closes="19:00", least=120, quick=10),  # 讨论与投票
    Stage("revote", closes="20:00", least=60, quick=2, always=False),  # 第二轮投票
    Stage("dusk", closes="20:20", least=20, quick=2),  # 黄昏
)
ALL_STAGES: Final = tuple(stage.id for stage in STAGES)
NIGHT: Final = tuple(stage.id for stage in STAGES if stage.night)
EVENING: Final = ("dusk", *NIGHT)

TARGETED: Final = "targeted"  # [指定]: swapped, range-limited, trapped, fogged and shown by ebb.
NIGHTLY: Final = "nightly"  # A chosen skill that a block stops, when it is used by night.
ONCE_EACH: Final = "once_each"  # A player can be named for it once a game.
PER_TARGET: Final = "per_target"  # A second target is a second use.
READS: Final = "reads"  # Its user expects a result.
FLEETING: Final = "fleeting"  # A gift that lapses at daybreak.


class Player(Seat, kw_only=True):
    in_pack: bool = False  # [群内]
    joined_pack: bool = False  # Stays true after a cure, which the pack is not told of.
    converted: bool | None = None  # It is a wolf with a village role.
    vaccinated: bool = False  # Acquired antibodies are no skill in hand, since the player is not told of them.
    scarred: bool = False  # 坚韧 has absorbed a death. The player is not told of that either.
    ill: bool = False
    fell_as_wolf: bool = False  # Raises the blood moon's odds, even after a miracle.
    voteless: bool = False  # The idiot, once revealed.
    wronged: bool = False  # The scapegoat, between his tie and the close of dusk.
    shot_owed: bool = False
    aiming: bool = False  # Told that he is out, and may shoot in this stage.
    known_chosen: dict[str, list[int]] = {}  # The part of `BloodMoonState.chosen` that this player knows.
    notes: dict[str, list[int]] = {}  # By skill: whatever its hooks must remember of this player.

    def __post_init__(self) -> None:
        if self.converted is None:  # Rules version 1 did not store it.
            self.converted = self.faction == WOLF and self.role not in ("werewolf", "wolf_father")


class Blow(Struct, array_like=True, frozen=True):
    """A death of the night, before it meets the protections."""

    victim: int
    cause: str
    killer: int = 0


class Night(Struct):
    """What has happened since daybreak, and ends at the next."""

    voted_for: list[int] = []
    exiled: list[int] = []
    second_round: bool = False  # The day's exile calls for another vote.
    wrath_victims: list[int] = []
    upstream: list[int] = []  # One bank of the flood, the dead included.
    wards: list[tuple[int, int]] = []  # Servant and ward.
    held: list[Order] = []  # Wards chosen at dusk, which wait for the revenant.
    haunted: list[int] = []  # Those of the blocked whom the revenant named.
    fed: list[int] = []
    blocked: list[int] = []
    blessed: list[int] = []
    fogged: list[int] = []
    swapped: tuple[int, ...] = ()  # Two seats for each 花切, in the order of resolution.
    breads: list[int] = []
    smelled: list[int] = []
    covered: list[tuple[int, str]] = []  # A wolf, and the slot for which he has been told of another's order.
    hunted: list[int] = []  # As the wolves named them.
    listeners: list[int] = []  # Those whom 通灵 has told.
    blows: list[Blow] = []
    saved: list[int] = []
    signers: list[int] = []
    loyal: list[int] = []
    visits: list[tuple[int, int]] = []  # User and target.
    dreamt: list[tuple[str, str]] = []  # Role and faction.
    sprung: list[int] = []
    fallen: list[int] = []
    # Rules version 1 stored at most one of each.
    wrath_victim: int = 0
    bread: int = 0

    def __post_init__(self) -> None:
        if self.wrath_victim or self.bread:
            self.wrath_victims += filter(None, [self.wrath_victim])
            self.breads += filter(None, [self.bread])
            self.wrath_victim = self.bread = 0

    @property
    def swaps(self) -> list[tuple[int, int]]:
        return list(zip(self.swapped[::2], self.swapped[1::2], strict=True))


class BloodMoonState(GameState[Player], kw_only=True):
    ring: list[int] = []  # 电梯楼. The dead keep their place, which their last skills are measured from.
    moon: str = ""
    event: str = ""
    blood: str = ""  # The blood moon's event.
    sheriff: int = 0
    barred: list[int] = []  # From today's votes, by the mutton.
    traps: list[int] = []
    slain: list[int] = []  # The victims of the kill effect, in order.
    chosen: dict[str, list[int]] = {}  # Those named so far for each ONCE_EACH skill.
    last_tally: list[Line] = []
    night: Night = field(default_factory=Night)

    def tonight(self, event: str) -> bool:
        """Whether an event that binds from dusk on is in force."""
        return event in (self.event, self.blood) and self.stage in EVENING

    def holders(self, skill: str) -> list[Player]:
        """The living who can still use a skill."""
        return [seat for seat in self.seats if seat.skills.get(skill) and seat.alive]

    def cast_as(self, role: str) -> list[Player]:
        return [seat for seat in self.seats if seat.role == role and seat.alive]


MoonSkill = Skill[BloodMoonState, Player]


def up_to(stage: str) -> tuple[str, ...]:
    """The stages in which an order for a night stage is taken: it may be sent ahead, from dusk on."""
    return EVENING[: EVENING.index(stage) + 1]
