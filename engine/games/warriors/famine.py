"""饥荒, the variant: each nightfall, a clan's prey is counted against its mouths."""

from typing import Final

from engine.core.table import numbers
from engine.games.warriors import cards, deaths
from engine.games.warriors.state import CLANS, FAMINE, MEDICINE_CATS, WARRIORS, Forest

_HUNTERS: Final = ("apprentice", *WARRIORS)
_FED_FIRST: Final = ("elder", "queen", "kit", *MEDICINE_CATS)
DEADLY_SHORTFALL: Final = 3


def count_prey(table: Forest) -> None:
    if FAMINE not in table.variants:
        return
    for clan in CLANS:
        cats = table.members(clan)
        fed_first = sum(cat.role in _FED_FIRST for cat in cats)
        prey, heads = 2 * sum(cat.role in _HUNTERS for cat in cats) - fed_first, len(cats) - fed_first
        told = [cat for cat in table.present() if cat.clan == clan and cat.role == "leader"]
        table.tell_each(numbers(told), "you.heads", count=heads)
        table.trace("trace.prey", clan=clan, prey=prey, heads=heads)
        if heads > prey and (hungry := table.draw(cats, "hungry", clan)):
            table.hungry.append(hungry.number)
        mortal = (cat for cat in cats if cat.role != "lionblaze")
        if heads - prey >= DEADLY_SHORTFALL and (doomed := table.draw(mortal, "doomed", clan)):
            table.doomed.append(doomed.number)
            table.trace("trace.doomed", seat=doomed.number)


def weaken_the_hungry(table: Forest) -> None:
    hungry, table.hungry = table.hungry, []
    for number in hungry:
        cards.block(table, table.seat(number), f"variant.{FAMINE}")


def starve_the_doomed(table: Forest) -> None:
    doomed, table.doomed = table.doomed, []
    for number in doomed:
        deaths.harm(table, table.seat(number), deaths.FATAL, FAMINE)
