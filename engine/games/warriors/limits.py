"""The tags of Warriors, and what limits each skill. These answer players, so they read only what has been told."""

from collections.abc import Callable
from typing import Final

from engine.core.actions import Order
from engine.core.notices import Line, line
from engine.core.skills import ANSWER, AT_CLOSE, BALLOT, ONE, POSTHUMOUS, Form, Skill
from engine.games.warriors.state import CLANS, NIGHT, ROGUE, Cat, Forest, stage_of

LOCKED: Final = "locked"  # 锁定
NEGATIVE: Final = "negative"  # 负面
DAMAGE: Final = "damage"  # 伤害
DAILY: Final = "daily"  # Once a game day.

UNHINDERED: Final = frozenset({BALLOT, ANSWER, POSTHUMOUS})  # No injury, block or 黑化 stands in their way.

FIRST_FOLLOWERS: Final = Form(2, 2)


def bar(table: Forest, cat: Cat, skill: Skill[Forest, Cat]) -> Line | None:
    if not UNHINDERED.isdisjoint(skill.tags):
        return None
    if "disable" in cat.choices:
        return line("why.pick_first")
    if skill.id == cat.lost:
        return line("why.disabled", skill=skill.id)
    if cat.blocked and LOCKED not in skill.tags:
        return line("why.blocked", skill=skill.id, cause=cat.blocked)
    if DAILY in skill.tags and cat.used.count(skill.id) > (table.herbs.count(cat.clan) if skill.id == "heal" else 0):
        return line("why.used_today", skill=skill.id)
    if skill.id != "corrupt" and "corrupt" in cat.skills and _is_corrupting(table, cat):
        return line("why.corrupting")
    return None


def _is_corrupting(table: Forest, cat: Cat) -> bool:
    return any(order.seat == cat.number and order.skill == "corrupt" for order in table.orders)


def needs_choice(*kinds: str) -> Callable[[Forest, Cat], Line | None]:
    unasked = line("why.not_asked")
    return lambda _, cat: unasked if cat.choices.keys().isdisjoint(kinds) else None


def poll_closes(poll: str) -> Callable[[Forest, Cat], str]:
    return lambda table, _: stage_of(table.polls[poll]) if poll in table.polls else AT_CLOSE


def enemies(table: Forest, cat: Cat) -> Form:
    """Those not yet at war come first, since the first is the example."""
    declared = table.wars.get(cat.clan, ())
    factions = sorted((name for name in (*CLANS, table.rival) if name != cat.clan), key=declared.__contains__)
    return Form(words=tuple(f"faction.{name}" for name in factions))


def bar_star_speak(table: Forest, cat: Cat) -> Line | None:
    return line("why.odd_nights", skill="star_speak") if table.day % 2 == 0 and cat.role != "jayfeather" else None


def bar_second_medicine_apprentice(table: Forest, cat: Cat, order: Order) -> Line | None:
    """Not in the menu, so that only a kit that asks for this path learns that it is taken."""
    role = "medicine_apprentice"
    taken = any(other.clan == cat.clan and other.role == role for other in table.present())
    return line("why.path_taken") if taken and order.word == f"role.{role}" else None


def bar_birth(table: Forest, cat: Cat) -> Line | None:
    return None if table.fated("waiting") else line("why.nobody_to_claim")


def bar_late_claim(table: Forest, cat: Cat, target: Cat) -> Line | None:
    return None if target.fate == "waiting" else line("why.claim_closed", target=target.number)


def bar_search(table: Forest, cat: Cat) -> Line | None:
    held = table.options["search_every_night"] or any(other.role == ROGUE for other in table.present())
    return None if held else line("why.no_search")


def bar_vigil(table: Forest, cat: Cat) -> Line | None:
    return line("why.dream_sent") if cat.clan in table.dreams else None


def bar_prophecy(table: Forest, cat: Cat) -> Line | None:
    return None if table.deck else line("why.deck_empty")


def numbers_left(table: Forest, cat: Cat) -> Form:
    return Form(words=tuple(map(str, table.deck)))


def bar_corrupt(table: Forest, cat: Cat) -> Line | None:
    if cat.rests == table.day:
        return line("why.resting")
    return line("why.acted_tonight") if cat.acted == table.tick else None


def bar_beguile(table: Forest, cat: Cat) -> Line | None:
    open_ = "followers" in cat.choices or (table.stage == NIGHT and table.day >= 3 and table.day % 2 == 1)
    return None if open_ else line("why.beguile_closed")


def followers_wanted(table: Forest, cat: Cat) -> Form:
    return FIRST_FOLLOWERS if "followers" in cat.choices else ONE
