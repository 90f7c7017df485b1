"""宣战, 智慧, and the path of a blow (战斗, 善战) from its target to its result."""

from engine.core.actions import Order
from engine.core.notices import line
from engine.games.warriors import deaths, identity, prompts, rogues, sight
from engine.games.warriors.state import ROGUE, SOL, Cat, Forest


def declare_war(table: Forest, cat: Cat, order: Order) -> None:
    faction = order.word.removeprefix("faction.")
    if not cat.clan:
        return
    if faction not in table.wars.setdefault(cat.clan, []):
        table.wars[cat.clan].append(faction)
    table.announce("news.war", clan=cat.clan, faction=faction)
    sight.report(table, cat, order.skill, outcome=line("news.war", clan=cat.clan, faction=faction))


def give_wisdom(table: Forest, cat: Cat, order: Order) -> None:
    target = table.seat(order.targets[0])
    target.gifts += 1
    identity.lend_fights(target)
    gift = line("you.honed" if target.owns("fight") else "you.lent")
    table.tell_lines(target.number, [gift, *prompts.offers(table, target, "fight")])
    sight.report(table, cat, order.skill, order.targets)


def strike(table: Forest, attacker: Cat, order: Order) -> None:
    """The attacker is told nothing, whatever comes of it."""
    named = table.seat(order.targets[0])
    target = _sacrifice(table, attacker, named, order.skill) if named.alive else named
    before = target.status
    if not target.alive:
        table.trace("trace.target_dead", target=target.number)
    elif order.skill == "prowess" and not (before == "healthy" and rogues.fires(table, target, "dodge")):
        _land(table, attacker, target, _prowess_levels(table, attacker, target), "prowess")
    else:
        _fight(table, attacker, target)
    result = line("outcome.health", target=target.number, status=target.status)
    targets = sorted({named.number, target.number})
    sight.report(table, attacker, order.skill, targets, sight.NO_EFFECT if target.status == before else result)


def _sacrifice(table: Forest, attacker: Cat, target: Cat, skill: str) -> Cat:
    """牺牲: whoever takes the blow."""
    if target.has("sacrifice"):
        followers = [cat for cat in table.side(SOL) if cat is not target]
        if follower := table.draw(followers, "sacrifice", attacker.number, skill):
            sight.report(table, target, "sacrifice", [follower.number], line("outcome.shield", target=follower.number))
            return follower
    return target


def _prowess_levels(table: Forest, attacker: Cat, target: Cat) -> int:
    return 2 if target.role == ROGUE or table.hostile(target.clan, attacker.clan or ROGUE) else 1


def _is_enemy(table: Forest, attacker: Cat, target: Cat) -> bool:
    if attacker.role == ROGUE:
        return bool(target.clan)
    return target.role == ROGUE or table.hostile(attacker.clan, target.faction)


def _fight(table: Forest, attacker: Cat, target: Cat) -> None:
    lion = attacker.role == "lionblaze" and attacker.owns("fight")  # 星之武者
    if not lion and not _is_enemy(table, attacker, target):
        table.trace("trace.not_hostile", target=target.number, faction=target.faction)
    elif not (target.status == "injured" and rogues.repels(table, target, attacker)):
        _land(table, attacker, target, 2 if lion else 1, "fight")


def _land(table: Forest, attacker: Cat, target: Cat, levels: int, skill: str) -> None:
    if target.has("frail"):  # 弱小
        table.trace("trace.frail", seat=target.number)
        levels = deaths.FATAL
    deaths.harm(table, target, levels, skill, attacker)
