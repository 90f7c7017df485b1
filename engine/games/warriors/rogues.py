"""A rogue's defences, its forgetting, and the nightly search for it."""

from typing import Final

from moonwarden.engine.core.ballots import ranked
from moonwarden.engine.core.notices import line
from moonwarden.engine.core.state import numbers
from moonwarden.engine.games.warriors import counts, deaths, health, prompts, sight
from moonwarden.engine.games.warriors.skills import losable
from moonwarden.engine.games.warriors.state import ROGUE, Cat, WarriorsState

SUSPECTS: Final = 3


def _ready(cat: Cat, skill: str) -> bool:
    return cat.has(skill) and not cat.blocked


def fires(state: WarriorsState, cat: Cat, skill: str) -> bool:
    """Use 生存 or 闪避, unless the rogue has switched it off."""
    if not _ready(cat, skill) or ((preset := state.standing(cat.number, skill)) and preset.word == "word.off"):
        return False
    _spend(state, cat, skill)
    sight.report(state, cat, skill)
    return True


def repels(state: WarriorsState, cat: Cat, attacker: Cat) -> bool:
    """Whether an injured cat voids a 战斗, by 生存 or else by 反击."""
    if _ready(cat, "survive"):
        return fires(state, cat, "survive")
    if not cat.has("counter"):
        return False
    _spend(state, cat, "counter")
    deaths.harm(state, attacker, 1, "counter", cat)
    result = line("outcome.health", target=attacker.number, status=attacker.status)
    sight.report(state, cat, "counter", [attacker.number], result)
    return not attacker.alive


def _spend(state: WarriorsState, cat: Cat, skill: str) -> None:
    cat.spend(skill)
    state.tell(cat.number, f"you.{skill}", left=cat.skills[skill])
    health.review(state, cat)
    if cat.skills[skill] == 0 and cat.has("recollection"):  # 追忆
        others = (other for other in state.living() if other is not cat)
        if witness := state.draw(others, "recollection", cat.number, skill):
            state.tell(witness.number, "you.recollect", target=cat.number)
            sight.report(state, cat, "recollection", [witness.number])


def start_forgetting(state: WarriorsState, cat: Cat) -> None:
    """遗忘"""
    cat.timers["forget"] = state.after(2)
    if len(candidates := losable(cat, "forget")) > 1:
        prompts.ask(state, cat, "forget")
    elif candidates:
        forget(state, cat, candidates[0])


def forget(state: WarriorsState, cat: Cat, skill: str) -> None:
    del cat.skills[skill]
    cat.choices.pop("forget", None)
    if skill == "fight":
        cat.gifts = 0
    state.drop_orders(cat, skill)
    state.tell(cat.number, "you.forgot", skill=skill)
    sight.report(state, cat, "forget", outcome=line("outcome.forgot", skill=skill))
    health.review(state, cat)


def search(state: WarriorsState) -> None:
    """探寻"""
    votes = counts.seats(state, "search")
    living = {number: count for number, count in votes.items() if state.seat(number).alive}
    suspects = [state.seat(number) for number in ranked(living, state.lot("search"))[:SUSPECTS]]
    if suspects:
        state.trace("trace.suspects", seats=numbers(suspects))
    if found := [cat for cat in suspects if cat.role == ROGUE]:
        for rogue in found:
            deaths.harm(state, rogue, deaths.FATAL, "search")
    elif cleared := state.draw(suspects, "cleared"):
        state.announce("news.cleared", seat=cleared.number)
        state.trace("trace.cleared", seat=cleared.number)
