"""生育, and the return of a dead cat as a kit."""

from moonwarden.engine.games.warriors import identity, sight
from moonwarden.engine.games.warriors.state import ROGUE, Cat, WarriorsState


def leaves_for_good(cat: Cat) -> bool:
    return cat.loner or ROGUE in (cat.role, cat.faction)


def settle_claims(state: WarriorsState) -> None:
    """A queen of the dead cat's faction comes first, then the lot."""
    claims: dict[int, list[Cat]] = {}
    for order in state.take_due("birth"):
        state.trace("trace.used", seat=order.seat, order=order)
        if (queen := state.seat(order.seat)).alive:
            claims.setdefault(order.targets[0], []).append(queen)
    for number, queens in claims.items():
        cat = state.seat(number)
        able = [] if leaves_for_good(cat) else [queen for queen in queens if queen.clan]
        mother = state.draw([queen for queen in able if queen.faction == cat.faction] or able, "birth", number)
        for queen in queens:
            state.tell(queen.number, "you.claim_won" if queen is mother else "you.claim_failed", target=number)
            sight.report(state, queen, "birth", [number], sight.WORKED if queen is mother else sight.NO_EFFECT)
        if mother:
            mother.spend("birth")
            mother.timers["birth"] = due = state.after(1)
            cat.fate, cat.nest, cat.timers = "unborn", mother.clan, {"rebirth": due}
            state.tell(number, "you.claimed")


def return_as_kit(state: WarriorsState, cat: Cat, clan: str) -> None:
    """Nothing of the former life remains but the clans that it belonged to."""
    kit = Cat(number=cat.number, role=cat.role, faction=clan, clans=cat.clans)
    state.seats[cat.number - 1] = kit
    state.drop_orders(kit)
    identity.join_clan(kit, clan)
    state.announce("news.back", seat=kit.number)
    state.trace("trace.back", seat=kit.number)
    state.trace("trace.faction", seat=kit.number, faction=clan)
    state.tell(kit.number, "you.reborn", clan=clan)
    identity.assume(state, kit, "kit")
