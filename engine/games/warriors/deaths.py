"""Losing health, going out (出局), and what follows at once."""

from typing import Final

from engine.core.notices import line
from engine.core.table import numbers
from engine.games.warriors import health, identity, prompts, sight
from engine.games.warriors.limits import DAMAGE
from engine.games.warriors.skills import SKILLS
from engine.games.warriors.state import MEDICINE_CATS, NIGHT, Cat, Death, Forest

FATAL: Final = 2  # Levels.
RECKLESS_KILLS: Final = 3
_BLOWS: Final = frozenset(name for name, skill in SKILLS.items() if DAMAGE in skill.tags)
_PROTECTED_BY_EXILE: Final = ("deputy", "medicine_apprentice", *MEDICINE_CATS)


def harm(table: Forest, cat: Cat, levels: int, cause: str, killer: Cat | None = None) -> None:
    """The one way to lose health in play."""
    if cat.has("unbeaten"):  # 不败
        if cause not in _BLOWS or "unbeaten" in cat.timers:
            sight.report(table, cat, "unbeaten")
            return
        levels, cat.timers["unbeaten"] = 1, table.after(1)
    if levels < FATAL and cat.status == "healthy":
        health.injure(table, cat)
    elif gift := next((name for name in ("star_gift", "shadow_gift") if cat.has(name)), None):
        _spare(table, cat, gift)
    else:
        _kill(table, cat, cause, killer)


def _spare(table: Forest, cat: Cat, gift: str) -> None:
    """星族之赐, 暗影之赐"""
    cat.spend(gift)
    table.tell(cat.number, "you.spared", skill=gift)
    table.tell_each(numbers(table.members(cat.clan, *MEDICINE_CATS)), f"you.sense_{gift}")
    sight.report(table, cat, gift)
    health.injure(table, cat)


def _kill(table: Forest, cat: Cat, cause: str, killer: Cat | None) -> None:
    record(table, cat, cause, killer)
    if table.stage != NIGHT:
        table.announce("news.out", seat=cat.number)
        make_known(table, cat)
    if killer:
        _unmask_the_reckless(table, killer)
        if cause in _BLOWS:
            _exile(table, cat, killer)
    promote_medicine_apprentices(table, cat)


def record(table: Forest, cat: Cat, cause: str, killer: Cat | None = None) -> None:
    cat.status, cat.fate = "out", "fallen"
    credit = (killer.number, killer.faction) if killer else (0, "")
    table.deaths.append(Death(cat.number, table.day, cat.role, cat.clan, cat.faction, *credit))
    table.hungry = [number for number in table.hungry if number != cat.number]
    table.doomed = [number for number in table.doomed if number != cat.number]
    table.trace("trace.out", seat=cat.number, cause=cause)
    if killer:
        table.trace("trace.killer", seat=killer.number)


def withdraw_from_play(table: Forest, cat: Cat) -> None:
    cat.gone, cat.choices = True, {}
    table.drop_orders(cat)
    for members in table.pairs.values():
        if cat.number in members:
            members.remove(cat.number)


def make_known(table: Forest, cat: Cat) -> None:
    """The death has just been announced, so the queens may claim the cat."""
    withdraw_from_play(table, cat)
    cat.fate = "waiting"
    table.tell(cat.number, "you.out")
    for queen in table.present():
        if queen.skills.get("birth") and (offer := prompts.offers(table, queen, "birth")):
            table.tell_lines(queen.number, [line("ask.claim", target=cat.number, due=table.stage), *offer])


def announce_the_fallen(table: Forest) -> None:
    fallen = table.fated("fallen")
    table.announce("news.night_dead" if fallen else "news.quiet_night", seats=numbers(fallen))
    for cat in fallen:
        make_known(table, cat)


def _unmask_the_reckless(table: Forest, killer: Cat) -> None:
    """鲁莽"""
    if killer.has("reckless") and sum(death.killer == killer.number for death in table.deaths) >= RECKLESS_KILLS:
        killer.spend("reckless")
        identity.reveal(table, killer)
        sight.report(table, killer, "reckless")


def _exile(table: Forest, victim: Cat, killer: Cat) -> None:
    """放逐"""
    if victim.role not in _PROTECTED_BY_EXILE or killer.clan != victim.clan or not killer.alive:
        return
    leader = next((cat for cat in table.members(victim.clan) if cat.has("exile")), None)
    if leader and leader is not killer:
        table.tell(killer.number, "you.exiled")
        sight.report(table, leader, "exile", [killer.number], line("outcome.role", target=killer.number, role="rogue"))
        identity.make_rogue(table, killer)


def promote_medicine_apprentices(table: Forest, dead: Cat) -> None:
    """巫医训练 ends at once when the clan's medicine cat goes out."""
    if dead.role in MEDICINE_CATS:
        for cat in table.members(dead.clan):
            if cat.has("medicine_training"):
                identity.promote(table, cat, "medicine_training", "medicine_cat")
