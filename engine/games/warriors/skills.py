"""Every skill and role. What a use does is in `pipeline`; what waits for a stage to close, in `stages`."""

from collections.abc import Callable
from dataclasses import replace
from typing import Final

from moonwarden.engine.core.skills import (
    ANSWER,
    AT_CLOSE,
    BALLOT,
    COMMON,
    NAMES_DEAD,
    NOTHING,
    ONE,
    OTHERS,
    POSTHUMOUS,
    Form,
    Skill,
    tags,
)
from moonwarden.engine.core.state import UNLIMITED
from moonwarden.engine.games.warriors import limits
from moonwarden.engine.games.warriors.limits import DAILY, DAMAGE, LOCKED, NEGATIVE, needs_choice, poll_closes
from moonwarden.engine.games.warriors.state import (
    CLANS,
    DARK,
    DAY,
    DAYTIME,
    MORNING,
    NIGHT,
    SOL,
    STAGES,
    Cat,
    WarriorsState,
)

CatSkill = Skill[WarriorsState, Cat]

DECK_SIZE: Final = 19
LONGEST_DREAM: Final = 100
DISASTERS: Final = {"storm": "river", "sickness": "shadow", "hunger": "thunder", "gale": "wind"}  # And who is spared.

_DAILY: Final = (MORNING,)  # A skill for any time is offered once a day.
_SWITCH: Final = Form(words=("word.off", "word.on"))


def can_be_lost(skill: CatSkill) -> bool:
    return skill.tags.isdisjoint((LOCKED, NEGATIVE, COMMON))


def losable(cat: Cat, kind: str) -> list[str]:
    """What the choice `kind` may take from the cat: "disable" may name a spent skill, and "forget" may not."""
    return [name for name, left in cat.skills.items() if (left or kind == "disable") and can_be_lost(SKILLS[name])]


def _naming(kind: str, *names: str) -> Form:
    return Form(words=tuple(f"{kind}.{name}" for name in names))


def _losable_form(kind: str) -> Callable[[WarriorsState, Cat], Form]:
    return lambda _, cat: _naming("skill", *losable(cat, kind))


_CLAN_SKILLS: Final = (
    CatSkill(id="lead", uses=1),  # 领袖
    CatSkill(id="star_gift", uses=1, tags=tags(LOCKED)),  # 星族之赐
    CatSkill(id="exile", tags=tags(LOCKED, NEGATIVE)),  # 放逐
    CatSkill(  # 宣战
        id="declare_war",
        stages=STAGES,
        asks=_DAILY,
        form=_naming("faction", *CLANS, DARK, SOL),
        narrow=limits.enemies,
        purpose=limits.war_purpose,
        tags=tags(DAILY),
    ),
    CatSkill(  # 战斗
        id="fight", stages=STAGES, asks=_DAILY, form=ONE, tags=tags(DAMAGE, DAILY), purpose=limits.fight_purpose
    ),
    CatSkill(id="succession"),  # 继位
    CatSkill(id="prowess", stages=STAGES, asks=_DAILY, form=ONE, tags=tags(DAMAGE, DAILY)),  # 善战
    CatSkill(id="heal", stages=STAGES, asks=_DAILY, form=ONE, tags=tags(DAILY)),  # 医者
    CatSkill(
        id="star_speak", stages=(NIGHT,), form=ONE, uses=2, tags=tags(DAILY), why_not=limits.why_not_star_speak
    ),  # 星语者
    CatSkill(id="warrior_training", tags=tags(LOCKED)),  # 武士训练
    CatSkill(id="medicine_training", tags=tags(LOCKED)),  # 巫医训练
    CatSkill(id="gather_herbs", stages=(NIGHT,), tags=tags(DAILY)),  # 草药采摘
    CatSkill(  # 成长
        id="grow",
        stages=STAGES,
        form=_naming("role", "apprentice", "medicine_apprentice"),
        tags=tags(ANSWER),
        why_not=needs_choice("grow"),
        why_not_order=limits.why_not_second_medicine_apprentice,
    ),
    CatSkill(id="frail", tags=tags(NEGATIVE)),  # 弱小
    CatSkill(  # 生育
        id="birth",
        stages=STAGES,
        resolves=AT_CLOSE,
        form=ONE,
        standing=NOTHING,
        uses=1,
        tags=tags(LOCKED, NAMES_DEAD),
        purpose=limits.birth_purpose,
        why_not=limits.why_not_birth,
        why_not_target=limits.why_not_late_claim,
    ),
    CatSkill(id="wisdom", stages=STAGES, asks=_DAILY, form=ONE, tags=tags(DAILY)),  # 智慧
)

_ROGUE_SKILLS: Final = (
    CatSkill(id="hostility", tags=tags(LOCKED)),  # 敌对
    CatSkill(id="survive", uses=2, standing=_SWITCH),  # 生存
    CatSkill(id="dodge", uses=1, standing=_SWITCH),  # 闪避
    CatSkill(id="old_ways"),  # 残技
    CatSkill(id="counter", uses=1),  # 反击
    CatSkill(id="recollection", tags=tags(NEGATIVE)),  # 追忆
)

_SKILLS_OF_THE_DEAD: Final = (
    CatSkill(  # 魂守
        id="vigil",
        stages=(NIGHT,),
        form=Form(text=LONGEST_DREAM),
        tags=tags(LOCKED, POSTHUMOUS),
        why_not=limits.why_not_vigil,
    ),
    CatSkill(  # 预言
        id="prophecy",
        stages=DAYTIME,
        resolves=DAY,
        form=Form(words=tuple(str(number) for number in range(1, DECK_SIZE + 1))),
        narrow=limits.numbers_left,
        tags=tags(LOCKED, POSTHUMOUS, BALLOT),
        why_not=limits.why_not_prophecy,
    ),
    CatSkill(  # 余孽
        id="remnant",
        stages=DAYTIME,
        resolves=DAY,
        form=_naming("card", *DISASTERS),
        tags=tags(LOCKED, POSTHUMOUS, BALLOT),
    ),
)

_DARK_AND_VARIANT_SKILLS: Final = (
    CatSkill(  # 黑化
        id="corrupt",
        stages=(NIGHT,),
        resolves=NIGHT,
        form=ONE,
        tags=tags(LOCKED, OTHERS),
        why_not=limits.why_not_corrupt,
    ),
    CatSkill(id="shadow_gift", uses=1, tags=tags(LOCKED)),  # 暗影之赐
    CatSkill(id="unbeaten"),  # 不败
    CatSkill(id="reckless", uses=1, tags=tags(NEGATIVE)),  # 鲁莽
    CatSkill(id="star_sight", stages=STAGES, asks=_DAILY, form=ONE, uses=3),  # 星之视者
    CatSkill(  # 蛊惑
        id="beguile",
        stages=STAGES,
        form=Form(1, 2),
        narrow=limits.followers_wanted,
        uses=2,
        tags=tags(DAILY, OTHERS),
        why_not=limits.why_not_beguile,
    ),
    CatSkill(id="sacrifice"),  # 牺牲
)

_HELD: Final = (*_CLAN_SKILLS, *_ROGUE_SKILLS, *_SKILLS_OF_THE_DEAD, *_DARK_AND_VARIANT_SKILLS)
_ANY_LOSABLE: Final = _naming("skill", *(skill.id for skill in _HELD if can_be_lost(skill)))

_AGREE: Final = CatSkill(  # 同意
    id="agree",
    stages=STAGES,
    resolves=poll_closes("consent"),
    slot="agree",
    tags=tags(COMMON, ANSWER),
    why_not=needs_choice("consent"),
)

_BALLOTS_AND_ANSWERS: Final = (
    CatSkill(  # 探寻
        id="search",
        stages=(NIGHT,),
        resolves=NIGHT,
        form=Form(1, 3),
        tags=tags(COMMON, BALLOT),
        why_not=limits.why_not_search,
    ),
    CatSkill(  # 遗忘
        id="forget",
        stages=STAGES,
        form=_ANY_LOSABLE,
        narrow=_losable_form("forget"),
        tags=tags(NEGATIVE, ANSWER),
        why_not=needs_choice("forget"),
    ),
    CatSkill(  # 禁用
        id="disable",
        stages=STAGES,
        form=_ANY_LOSABLE,
        narrow=_losable_form("disable"),
        tags=tags(COMMON, ANSWER),
        why_not=needs_choice("disable"),
    ),
    CatSkill(  # 选择
        id="choose", stages=STAGES, form=ONE, tags=tags(COMMON, ANSWER, OTHERS), why_not=needs_choice("expose", "bond")
    ),
    CatSkill(  # 召回: 选择, as StarClan's ballot on who returns.
        id="recall",
        stages=STAGES,
        resolves=poll_closes("recall"),
        form=Form(1, 2),
        tags=tags(COMMON, ANSWER, BALLOT, POSTHUMOUS, NAMES_DEAD),
        why_not=needs_choice("recall"),
    ),
    _AGREE,
    replace(_AGREE, id="decline"),  # 拒绝
)

SKILLS: Final[dict[str, CatSkill]] = {skill.id: skill for skill in (*_HELD, *_BALLOTS_AND_ANSWERS)}

ROLES: Final[dict[str, tuple[str, ...]]] = {
    "leader": ("lead", "star_gift", "exile", "declare_war", "fight"),  # 族长
    "deputy": ("succession", "prowess"),  # 副族长
    "medicine_cat": ("heal", "star_speak"),  # 巫医
    "warrior": ("fight",),  # 武士
    "apprentice": ("warrior_training",),  # 学徒
    "medicine_apprentice": ("medicine_training", "gather_herbs"),  # 巫医学徒
    "kit": ("grow", "frail"),  # 幼崽
    "queen": ("birth",),  # 猫后
    "elder": ("wisdom", "frail"),  # 长老
    "rogue": ("hostility", "survive", "dodge", "old_ways", "counter", "forget", "recollection"),  # 泼皮猫
    "jayfeather": ("heal", "star_speak"),  # 松鸦羽
    "lionblaze": ("fight", "unbeaten", "reckless"),  # 狮焰
    "dovewing": ("star_sight",),  # 鸽翅
    "sol": ("beguile", "sacrifice"),  # 日神
}


def skills_of(role: str) -> dict[str, int]:
    skills = {name: SKILLS[name].uses for name in ROLES[role]}
    if role == "jayfeather":  # 星之医者
        skills["star_speak"] = UNLIMITED
    return skills
