"""A rogue's defences, its forgetting, and the nightly search for it."""

from typing import Final

from engine.core.ballots import ranked
from engine.core.notices import line
from engine.games.warriors import counts, deaths, health, prompts, sight
from engine.games.warriors.skills import losable
from engine.games.warriors.state import ROGUE, Cat, Forest

SUSPECTS: Final = 3


def _ready(cat: Cat, skill: str) -> bool:
    return cat.has(skill) and not cat.blocked


def fires(table: Forest, cat: Cat, skill: str) -> bool:
    """Use 生存 or 闪避, unless the rogue has switched it off."""
    if not _ready(cat, skill) or ((preset := table.standing(cat.number, skill)) and preset.word == "word.off"):
        return False
    _spend(table, cat, skill)
    sight.report(table, cat, skill)
    return True


def repels(table: Forest, cat: Cat, attacker: Cat) -> bool:
    """Whether an injured cat voids a 战斗, by 生存 or else by 反击."""
    if _ready(cat, "survive"):
        return fires(table, cat, "survive")
    if not cat.has("counter"):
        return False
    _spend(table, cat, "counter")
    deaths.harm(table, attacker, 1, "counter", cat)
    result = line("outcome.health", target=attacker.number, status=attacker.status)
    sight.report(table, cat, "counter", [attacker.number], result)
    return not attacker.alive


def _spend(table: Forest, cat: Cat, skill: str) -> None:
    cat.spend(skill)
    table.tell(cat.number, f"you.{skill}", left=cat.skills[skill])
    health.review(table, cat)
    if cat.skills[skill] == 0 and cat.has("recollection"):  # 追忆
        others = (other for other in table.living() if other is not cat)
        if witness := table.draw(others, "recollection", cat.number, skill):
            table.tell(witness.number, "you.recollect", target=cat.number)
            sight.report(table, cat, "recollection", [witness.number])


def start_forgetting(table: Forest, cat: Cat) -> None:
    """遗忘"""
    cat.timers["forget"] = table.after(2)
    if len(candidates := losable(cat)) > 1:
        prompts.ask(table, cat, "forget")
    elif candidates:
        forget(table, cat, candidates[0])


def forget(table: Forest, cat: Cat, skill: str) -> None:
    del cat.skills[skill]
    cat.choices.pop("forget", None)
    if skill == "fight":
        cat.gifts = 0
    table.drop_orders(cat, skill)
    table.tell(cat.number, "you.forgot", skill=skill)
    sight.report(table, cat, "forget", outcome=line("outcome.forgot", skill=skill))
    health.review(table, cat)


def search(table: Forest) -> None:
    """探寻"""
    votes = counts.seats(table, "search")
    living = {number: count for number, count in votes.items() if table.seat(number).alive}
    suspects = [table.seat(number) for number in ranked(living, table.lot("search"))[:SUSPECTS]]
    if found := [cat for cat in suspects if cat.role == ROGUE]:
        for rogue in found:
            deaths.harm(table, rogue, deaths.FATAL, "search")
    elif cleared := table.draw(suspects, "cleared"):
        table.announce("news.cleared", seat=cleared.number)
