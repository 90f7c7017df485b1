"""The tags of Warriors, and what limits each skill. These answer players, so they read only what has been told."""

from collections.abc import Callable
from typing import Final

from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.core.skills import ANSWER, AT_CLOSE, BALLOT, ONE, POSTHUMOUS, Form, Skill
from moonwarden.engine.core.state import numbers
from moonwarden.engine.games.warriors.state import CLANS, DARK, NIGHT, ROGUE, SOL, Cat, WarriorsState, stage_of

LOCKED: Final = "locked"  # 锁定
NEGATIVE: Final = "negative"  # 负面
DAMAGE: Final = "damage"  # 伤害
DAILY: Final = "daily"  # Once a game day.

UNHINDERED: Final = frozenset({BALLOT, ANSWER, POSTHUMOUS})  # No injury, block or 黑化 stands in their way.

FIRST_FOLLOWERS: Final = Form(2, 2)


def why_not(state: WarriorsState, cat: Cat, skill: Skill[WarriorsState, Cat]) -> Line | None:
    if not UNHINDERED.isdisjoint(skill.tags):
        return None
    if "disable" in cat.choices:
        return line("why.pick_first")
    if skill.id == cat.lost:
        return line("why.disabled", skill=skill.id)
    if cat.blocked and LOCKED not in skill.tags:
        return line("why.blocked", skill=skill.id, cause=cat.blocked)
    if DAILY in skill.tags and cat.used.count(skill.id) > (state.herbs.count(cat.clan) if skill.id == "heal" else 0):
        return line("why.used_today", skill=skill.id)
    if skill.id != "corrupt" and "corrupt" in cat.skills and _is_corrupting(state, cat):
        return line("why.corrupting")
    return None


def why_not_target(skill: Skill[WarriorsState, Cat], target: Cat) -> Line | None:
    """The source has Sol pick his followers as the game starts, so no blow can come first."""
    unguarded = "followers" in target.choices and DAMAGE in skill.tags
    return line("why.sol_unready", target=target.number) if unguarded else None


def _is_corrupting(state: WarriorsState, cat: Cat) -> bool:
    return any(order.seat == cat.number and order.skill == "corrupt" for order in state.orders)


def needs_choice(*kinds: str) -> Callable[[WarriorsState, Cat], Line | None]:
    unasked = line("why.not_asked")
    return lambda _, cat: unasked if cat.choices.keys().isdisjoint(kinds) else None


def poll_closes(poll: str) -> Callable[[WarriorsState, Cat], str]:
    return lambda state, _: stage_of(state.polls[poll]) if poll in state.polls else AT_CLOSE


def enemies(state: WarriorsState, cat: Cat) -> Form:
    """The factions that 宣战 may name. Those not yet at war come first, since the first is the example."""
    declared = state.wars.get(cat.clan, ())
    factions = sorted((name for name in (*CLANS, state.rival) if name != cat.clan), key=declared.__contains__)
    return Form(words=tuple(f"faction.{name}" for name in factions))


def war_purpose(state: WarriorsState, cat: Cat) -> Line:
    return line("purpose.war", factions=list(enemies(state, cat).words))


def fight_purpose(state: WarriorsState, cat: Cat) -> Line:
    """Whom the cat's 战斗 can hurt, as far as it knows."""
    if cat.gifts and cat.owns("fight"):
        return line("purpose.honed")
    if cat.role == "lionblaze" and cat.owns("fight"):
        return line("purpose.lion")
    if cat.faction in (DARK, SOL):
        return line("purpose.outsiders", faction=cat.faction)
    if cat.role == ROGUE:
        return line("purpose.rogue")
    wars = state.wars.get(cat.clan)
    return line("purpose.at_war", factions=list(wars)) if wars else line("purpose.no_war")


def why_not_star_speak(state: WarriorsState, cat: Cat) -> Line | None:
    return line("why.odd_nights", skill="star_speak") if state.day % 2 == 0 and cat.role != "jayfeather" else None


def why_not_second_medicine_apprentice(state: WarriorsState, cat: Cat, order: Order) -> Line | None:
    """This check is not in the menu, so that only a kit that asks for this path learns that it is taken."""
    role = "medicine_apprentice"
    taken = any(other.clan == cat.clan and other.role == role for other in state.present())
    return line("why.path_taken") if taken and order.word == f"role.{role}" else None


def why_not_birth(state: WarriorsState, cat: Cat) -> Line | None:
    return None if state.fated("waiting") else line("why.nobody_to_claim")


def birth_purpose(state: WarriorsState, cat: Cat) -> Line:
    return line("purpose.claim", seats=numbers(state.fated("waiting")))


def why_not_late_claim(state: WarriorsState, cat: Cat, target: Cat) -> Line | None:
    return None if target.fate == "waiting" else line("why.claim_closed", target=target.number)


def why_not_search(state: WarriorsState, cat: Cat) -> Line | None:
    return None if state.searching or state.options["search_every_night"] else line("why.no_search")


def why_not_vigil(state: WarriorsState, cat: Cat) -> Line | None:
    return line("why.dream_sent") if cat.clan in state.dreams else None


def why_not_prophecy(state: WarriorsState, cat: Cat) -> Line | None:
    return None if state.deck else line("why.deck_empty")


def numbers_left(state: WarriorsState, cat: Cat) -> Form:
    return Form(words=tuple(map(str, state.deck)))


def why_not_corrupt(state: WarriorsState, cat: Cat) -> Line | None:
    if cat.rests == state.day:
        return line("why.resting")
    return line("why.acted_tonight") if cat.acted == state.tick else None


def why_not_beguile(state: WarriorsState, cat: Cat) -> Line | None:
    open_ = "followers" in cat.choices or (state.stage == NIGHT and state.day >= 3 and state.day % 2 == 1)
    return None if open_ else line("why.beguile_closed")


def followers_wanted(state: WarriorsState, cat: Cat) -> Form:
    return FIRST_FOLLOWERS if "followers" in cat.choices else ONE
