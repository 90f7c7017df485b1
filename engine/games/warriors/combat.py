"""宣战, 智慧, and the path of a blow (战斗, 善战) from its target to its result."""

from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.notices import line
from moonwarden.engine.games.warriors import deaths, identity, prompts, rogues, sight
from moonwarden.engine.games.warriors.state import DARK, ROGUE, SOL, Cat, WarriorsState


def declare_war(state: WarriorsState, cat: Cat, order: Order) -> None:
    faction = order.word.removeprefix("faction.")
    if not cat.clan:
        return
    if faction not in state.wars.setdefault(cat.clan, []):
        state.wars[cat.clan].append(faction)
    state.announce("news.war", clan=cat.clan, faction=faction)
    sight.report(state, cat, order.skill, outcome=line("news.war", clan=cat.clan, faction=faction))


def give_wisdom(state: WarriorsState, cat: Cat, order: Order) -> None:
    target = state.seat(order.targets[0])
    target.gifts += 1
    identity.lend_fights(target)
    gift = line("you.honed" if target.owns("fight") else "you.lent")
    if target.alive:
        state.tell_lines(target.number, [gift, *prompts.offers(state, target, "fight")])
    else:
        state.trace("trace.target_dead", target=target.number)
    sight.report(state, cat, order.skill, order.targets)


def strike(state: WarriorsState, attacker: Cat, order: Order) -> None:
    """The attacker is told nothing, whatever comes of it."""
    named = state.seat(order.targets[0])
    target = _sacrifice(state, attacker, named, order.skill) if named.alive else named
    before = target.status
    if not target.alive:
        state.trace("trace.target_dead", target=target.number)
    elif order.skill == "prowess" and not (before == "healthy" and rogues.fires(state, target, "dodge")):
        _land(state, attacker, target, _prowess_levels(state, attacker, target), "prowess")
    else:
        _fight(state, attacker, target)
    result = line("outcome.health", target=target.number, status=target.status)
    targets = sorted({named.number, target.number})
    sight.report(state, attacker, order.skill, targets, sight.NO_EFFECT if target.status == before else result)


def _sacrifice(state: WarriorsState, attacker: Cat, target: Cat, skill: str) -> Cat:
    """牺牲: whoever takes the blow."""
    if target.has("sacrifice"):
        followers = [cat for cat in state.side(SOL) if cat is not target]
        if follower := state.draw(followers, "sacrifice", attacker.number, skill):
            sight.report(state, target, "sacrifice", [follower.number], line("outcome.shield", target=follower.number))
            return follower
    return target


def _prowess_levels(state: WarriorsState, attacker: Cat, target: Cat) -> int:
    return 2 if target.role == ROGUE or state.hostile(target.clan, attacker.clan or ROGUE) else 1


def _is_enemy(state: WarriorsState, attacker: Cat, target: Cat) -> bool:
    if attacker.faction in (DARK, SOL):  # They have no leader to declare war for them.
        return target.faction != attacker.faction
    if attacker.role == ROGUE:
        return bool(target.clan)
    return target.role == ROGUE or state.hostile(attacker.clan, target.faction)


def _fight(state: WarriorsState, attacker: Cat, target: Cat) -> None:
    lion = attacker.role == "lionblaze" and attacker.owns("fight")  # 星之武者
    if not lion and not _is_enemy(state, attacker, target):
        state.trace("trace.not_hostile", target=target.number, faction=target.faction)
    elif not (target.status == "injured" and rogues.repels(state, target, attacker)):
        _land(state, attacker, target, 2 if lion else 1, "fight")


def _land(state: WarriorsState, attacker: Cat, target: Cat, levels: int, skill: str) -> None:
    if target.has("frail"):  # 弱小
        state.trace("trace.frail", seat=target.number)
        levels = deaths.FATAL
    deaths.harm(state, target, levels, skill, attacker)
