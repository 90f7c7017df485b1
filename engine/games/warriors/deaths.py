"""Losing health, going out (出局), and what follows at once."""

from typing import Final

from moonwarden.engine.core import orders
from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.notices import line
from moonwarden.engine.core.state import numbers
from moonwarden.engine.games import rules_of
from moonwarden.engine.games.warriors import health, identity, prompts, sight
from moonwarden.engine.games.warriors.limits import DAMAGE
from moonwarden.engine.games.warriors.skills import SKILLS
from moonwarden.engine.games.warriors.state import MEDICINE_CATS, NIGHT, Cat, Death, WarriorsState

FATAL: Final = 2  # Levels.
RECKLESS_KILLS: Final = 3
_BLOWS: Final = frozenset(name for name, skill in SKILLS.items() if DAMAGE in skill.tags)
_PROTECTED_BY_EXILE: Final = ("deputy", "medicine_apprentice", *MEDICINE_CATS)


def harm(state: WarriorsState, cat: Cat, levels: int, cause: str, killer: Cat | None = None) -> None:
    """The one way to lose health in play."""
    if cat.has("unbeaten"):  # 不败
        if cause not in _BLOWS or "unbeaten" in cat.timers:
            state.trace("trace.unbeaten", seat=cat.number, cause=cause)
            sight.report(state, cat, "unbeaten")
            return
        levels, cat.timers["unbeaten"] = 1, state.after(1)
    if levels < FATAL and cat.status == "healthy":
        health.injure(state, cat, cause)
    elif gift := next((name for name in ("star_gift", "shadow_gift") if cat.has(name)), None):
        _spare(state, cat, gift, cause)
    else:
        _kill(state, cat, cause, killer)


def _spare(state: WarriorsState, cat: Cat, gift: str, cause: str) -> None:
    """星族之赐, 暗影之赐"""
    cat.spend(gift)
    state.tell(cat.number, "you.spared", skill=gift)
    state.tell_each(numbers(state.members(cat.clan, *MEDICINE_CATS)), f"you.sense_{gift}")
    state.trace("trace.spared", seat=cat.number, skill=gift, cause=cause)
    sight.report(state, cat, gift)
    health.injure(state, cat, cause)


def _kill(state: WarriorsState, cat: Cat, cause: str, killer: Cat | None) -> None:
    record(state, cat, cause, killer)
    if state.stage != NIGHT:
        state.announce("news.out", seat=cat.number)
        make_known(state, cat)
    elif state.turning != "closing":  # At the close, the announcement follows at once.
        state.tell(cat.number, "you.fallen")
    if killer:
        _unmask_the_reckless(state, killer)
        if cause in _BLOWS:
            _exile(state, cat, killer)
    promote_medicine_apprentices(state, cat)


def record(state: WarriorsState, cat: Cat, cause: str, killer: Cat | None = None) -> None:
    cat.status, cat.fate = "out", "fallen"
    credit = (killer.number, killer.faction) if killer else (0, "")
    state.deaths.append(Death(cat.number, state.day, cat.role, cat.clan, cat.faction, *credit))
    state.hungry = [number for number in state.hungry if number != cat.number]
    state.doomed = [number for number in state.doomed if number != cat.number]
    state.trace("trace.out", seat=cat.number, cause=cause)
    if killer:
        state.trace("trace.killer", seat=killer.number)
    cat.choices = {}
    state.drop_orders(cat)


def withdraw_from_play(state: WarriorsState, cat: Cat) -> None:
    cat.announced_out, cat.choices = True, {}
    state.drop_orders(cat)
    for members in state.pairs.values():
        if cat.number in members:
            members.remove(cat.number)


def make_known(state: WarriorsState, cat: Cat) -> None:
    """The death has just been announced, so the queens may claim the cat."""
    withdraw_from_play(state, cat)
    cat.fate = "waiting"
    if state.turning:  # The next stage's opening fires the presets, and prompts the queens.
        return
    first = len(state.fated("waiting")) == 1  # A queen is asked once a stage: the group hears of later deaths.
    for queen in state.living():
        if not _claim_by_preset(state, queen, cat) and first and (offer := prompts.offers(state, queen, "birth")):
            state.tell_lines(queen.number, [line("ask.claim", target=cat.number, due=state.stage), *offer])


def _claim_by_preset(state: WarriorsState, queen: Cat, cat: Cat) -> bool:
    """预设 生育 never replaces a claim that the queen has already made."""
    own = [order for order in state.orders if order.seat == queen.number and order.skill == "birth"]
    if not queen.has("birth") or not own or not all(order.standing for order in own):
        return False
    orders.place_for(rules_of("warriors"), state, Order(queen.number, "birth", (cat.number,)))
    return True


def claim_the_nights_dead(state: WarriorsState) -> None:
    for cat in state.fated("waiting")[:1]:
        for queen in state.living():
            _claim_by_preset(state, queen, cat)


def announce_the_fallen(state: WarriorsState) -> None:
    fallen = state.fated("fallen")
    state.announce("news.night_dead" if fallen else "news.quiet_night", seats=numbers(fallen))
    for cat in fallen:
        make_known(state, cat)


def _unmask_the_reckless(state: WarriorsState, killer: Cat) -> None:
    """鲁莽"""
    if killer.has("reckless") and sum(death.killer == killer.number for death in state.deaths) >= RECKLESS_KILLS:
        killer.spend("reckless")
        identity.reveal(state, killer)
        sight.report(state, killer, "reckless")


def _exile(state: WarriorsState, victim: Cat, killer: Cat) -> None:
    """放逐"""
    if victim.role not in _PROTECTED_BY_EXILE or killer.clan != victim.clan or not killer.alive:
        return
    leader = next((cat for cat in state.members(victim.clan) if cat.has("exile")), None)
    if leader and leader is not killer:
        state.tell(killer.number, "you.exiled")
        sight.report(state, leader, "exile", [killer.number], line("outcome.role", target=killer.number, role="rogue"))
        identity.make_rogue(state, killer)


def promote_medicine_apprentices(state: WarriorsState, dead: Cat) -> None:
    """巫医训练 ends at once when the clan's medicine cat goes out."""
    if dead.role in MEDICINE_CATS:
        for cat in state.members(dead.clan):
            if cat.has("medicine_training"):
                identity.promote(state, cat, "medicine_training", "medicine_cat")
