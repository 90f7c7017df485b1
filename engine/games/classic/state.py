"""Classic werewolf's state and stages."""

from typing import Final

from msgspec import Struct, field

from moonwarden.engine.core.notices import Line
from moonwarden.engine.core.ruleset import Stage
from moonwarden.engine.core.skills import Skill
from moonwarden.engine.core.state import NOBODY, GameState, Seat

VILLAGE: Final = "village"  # 好人
WOLF: Final = "wolf"  # 狼人
LOVERS: Final = "lovers"  # 人狼恋

STAGES: Final = (
    Stage("night", closes="22:00", least=60, quick=1, night=True),  # 夜晚
    Stage("witch", closes="22:30", least=30, quick=0.5, night=True),  # 女巫
    Stage("candidacy", closes="10:00", least=60, quick=0.5, always=False, public=True, ends_early=True),  # 上警
    Stage("campaign", closes="12:00", least=60, quick=3, turn=1, always=False, public=True),  # 警上发言
    Stage("election", closes="13:00", least=60, quick=0.75, always=False, public=True, ends_early=True),  # 警长投票
    Stage("dawn", least=30, quick=1 / 6, turn=0.75, ends_early=True),  # 天亮
    Stage("speech", closes="18:00", least=60, quick=6, turn=1.5, public=True),  # 发言
    Stage("vote", closes="19:30", least=60, quick=0.75, public=True, ends_early=True),  # 放逐投票
    Stage("runoff_speech", least=30, quick=2, turn=1, always=False, public=True),  # PK 发言
    Stage("runoff", least=30, quick=0.75, always=False, public=True, ends_early=True),  # PK 投票
    Stage("last_words", least=30, quick=1, turn=1, always=False),  # 遗言
)
NIGHT: Final = ("night", "witch")
VOTING: Final = ("election", "vote", "runoff")
SPEECHES: Final = ("campaign", "speech", "runoff_speech")
DEPARTURES: Final = ("dawn", "speech", "runoff_speech", "last_words")  # Those in which a player can be announced out.


class Player(Seat, kw_only=True):
    wolf: bool = False  # Stays true for a wolf who is of the lovers' faction.
    cause: str = ""  # Of its death.
    voteless: bool = False
    shown: bool = False  # Its role is public.
    named: dict[str, tuple[int, tuple[int, ...]]] = {}  # For each skill, the day of its last use, and on whom.
    learned: list[Line] = []  # Its results so far, for 状态.

    def named_last_night(self, skill: str, day: int) -> tuple[int, ...]:
        night, targets = self.named.get(skill, (0, ()))
        return targets if night == day - 1 else ()


class Mark(Struct, frozen=True):
    seat: int
    kind: str
    amount: float
    until: int  # The last day on which it holds.


class Night(Struct):
    """What was done in the latest night. It lasts through the day after."""

    blocked: list[int] = []
    swaps: list[tuple[int, int]] = []
    guards: list[tuple[int, str]] = []  # A seat, and a cause of death that it is kept from.
    dreams: list[tuple[int, int]] = []  # Dreamweaver and sleeper.
    charms: list[tuple[int, str, int]] = []  # User, skill and target.
    victim: int = NOBODY  # The wolves'.
    saved: bool = False
    blows: list[tuple[int, str, int]] = []  # Target, cause and killer, until the night's deaths are settled.

    def reached(self, target: int) -> int:
        """Where a skill aimed at a seat lands."""
        for one, other in self.swaps:
            target = other if target == one else one if target == other else target
        return target


class ClassicState(GameState[Player], kw_only=True):
    night: Night = field(default_factory=Night)
    earlier_dreams: list[tuple[int, int]] = []  # Those of the night before.
    marks: list[Mark] = []
    lovers: tuple[int, ...] = ()
    fallen: list[int] = []  # Out and not yet announced, in the order of their deaths.
    departing: list[int] = []  # Announced out in the open stage, so they may still shoot and pass the badge.
    lone_victim: int = NOBODY  # The night's only death, beside whom the speeches start.
    exiled: int = NOBODY  # Today.
    electing: bool = False  # The sheriff's election is still to be finished.
    election_broken: bool = False  # A 自爆 has put it off once.
    stood: list[int] = []
    sat_out: list[int] = []
    candidates: list[int] = []  # For sheriff, or in a runoff.
    sheriff: int = NOBODY
    direction: int = 0  # Of today's speeches, once the sheriff has picked it: 1 or -1.
    last_tally: list[Line] = []

    def marked(self, kind: str) -> list[Mark]:
        return [mark for mark in self.marks if mark.kind == kind]

    def has_mark(self, number: int, kind: str) -> bool:
        return any(mark.seat == number and mark.kind == kind for mark in self.marks)


ClassicSkill = Skill[ClassicState, Player]
