"""Blood Moon's roles. A new one is a record here, with its text: no other code needs to know of it."""

from dataclasses import dataclass
from typing import Final

from moonwarden.engine.games.bloodmoon.state import VILLAGE, WOLF, MoonSkill


@dataclass(frozen=True, slots=True)
class Role:
    """A skill is named if the game has it already, and declared in place if it is new.

    A new skill resolves at `cycle.NEW_SKILLS` in the stage that it declares.
    """

    id: str
    skills: tuple[str | MoonSkill, ...] = ()
    side: str = VILLAGE


# The source's game of N players has the first N roles. The rest are for a director's own cast.
SOURCE_SIZES: Final = range(12, 15)
CAST_SIZES: Final = range(6, 21)
ROLES: Final = (
    Role("werewolf", ("kill",), WOLF),  # 狼人
    Role("wolf_father", ("infect",), WOLF),  # 父狼
    Role("seer", ("divine",)),  # 占卜师
    Role("doctor", ("antibodies", "vaccinate")),  # 医生
    Role("witch", ("medium", "antidote", "poison")),  # 女巫
    Role("hunter", ("loyalty", "last_shot")),  # 猎人
    Role("patient", ("illness",)),  # 病人
    Role("tough_guy", ("toughness",)),  # 硬汉
    Role("florist", ("rose",)),  # 花匠
    Role("magician", ("swap",)),  # 魔术师
    Role("idiot", ("close_call",)),  # 白痴
    Role("scapegoat", ("wrongful_death", "mutton")),  # 替罪羊
    Role("servant", ("ward",)),  # 侍从
    Role("baker", ("bread",)),  # 面包师
    Role("villager"),  # 平民
)
