"""生育, and the return of a dead cat as a kit."""

from engine.games.warriors import identity, sight
from engine.games.warriors.state import ROGUE, Cat, Forest


def leaves_for_good(cat: Cat) -> bool:
    return cat.loner or ROGUE in (cat.role, cat.faction)


def settle_claims(table: Forest) -> None:
    """A queen of the dead cat's faction comes first, then the lot."""
    claims: dict[int, list[Cat]] = {}
    for order in table.take_due("birth"):
        table.trace("trace.used", seat=order.seat, order=order)
        if (queen := table.seat(order.seat)).alive:
            claims.setdefault(order.targets[0], []).append(queen)
    for number, queens in claims.items():
        cat = table.seat(number)
        able = [] if leaves_for_good(cat) else [queen for queen in queens if queen.clan]
        mother = table.draw([queen for queen in able if queen.faction == cat.faction] or able, "birth", number)
        for queen in queens:
            table.tell(queen.number, "you.claim_won" if queen is mother else "you.claim_failed", target=number)
            sight.report(table, queen, "birth", [number], sight.WORKED if queen is mother else sight.NO_EFFECT)
        if mother:
            mother.spend("birth")
            mother.timers["birth"] = due = table.after(1)
            cat.fate, cat.nest, cat.timers = "unborn", mother.clan, {"rebirth": due}
            table.tell(number, "you.claimed")


def return_as_kit(table: Forest, cat: Cat, clan: str) -> None:
    """Nothing of the former life remains but the clans that it belonged to."""
    kit = Cat(number=cat.number, role=cat.role, faction=clan, clans=cat.clans)
    table.seats[cat.number - 1] = kit
    table.drop_orders(kit)
    identity.join_clan(kit, clan)
    table.announce("news.back", seat=kit.number)
    table.trace("trace.back", seat=kit.number)
    table.trace("trace.faction", seat=kit.number, faction=clan)
    table.tell(kit.number, "you.reborn", clan=clan)
    identity.assume(table, kit, "kit")
