"""生育, and the return of a dead cat as a kit."""

from moonwarden.engine.core.actions import Order
from moonwarden.engine.games.warriors import identity, sight
from moonwarden.engine.games.warriors.state import ROGUE, Cat, WarriorsState


def leaves_for_good(cat: Cat) -> bool:
    return cat.loner or ROGUE in (cat.role, cat.faction)


def settle_claims(state: WarriorsState) -> None:
    """A queen of the dead cat's faction comes first, then the lot."""
    claims: dict[int, list[Order]] = {}
    for order in state.take_due("birth"):
        claims.setdefault(order.targets[0], []).append(order)
    for number, sent in claims.items():
        cat, queens = state.seat(number), [state.seat(order.seat) for order in sent]
        able = [] if leaves_for_good(cat) else [queen for queen in queens if queen.clan and queen.alive]
        mother = state.draw([queen for queen in able if queen.faction == cat.faction] or able, "birth", number)
        for queen, order in zip(queens, sent, strict=True):
            state.trace("trace.used", seat=order.seat, order=order)
            if queen is not mother:
                why = "unclaimable" if leaves_for_good(cat) else "outclaimed" if queen in able else "no_nest"
                state.trace(f"trace.{why}", target=number)
            state.tell(queen.number, "you.claim_won" if queen is mother else "you.claim_failed", target=number)
            sight.report(state, queen, "birth", [number], sight.WORKED if queen is mother else sight.NO_EFFECT)
        if mother:
            mother.spend("birth")
            mother.timers["birth"] = due = state.after(1)
            cat.fate, cat.nest, cat.timers = "unborn", mother.clan, {"rebirth": due}
            state.tell(number, "you.claimed")


def return_as_kit(state: WarriorsState, cat: Cat, clan: str, why: str) -> None:
    """Nothing of the former life remains but the clans that it belonged to."""
    kit = Cat(number=cat.number, role=cat.role, faction=clan, clans=cat.clans)
    state.seats[cat.number - 1] = kit
    state.drop_orders(kit)
    identity.join_clan(kit, clan)
    state.announce("news.back", seat=kit.number)
    state.trace("trace.reborn", seat=kit.number, why=why)
    state.trace("trace.turned", seat=kit.number, faction=clan, why=why)
    state.tell(kit.number, "you.reborn", clan=clan)
    state.tell(kit.number, "status.goal", faction=clan)
    identity.assume(state, kit, "kit", why)
