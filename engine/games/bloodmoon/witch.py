"""The witch (女巫): what she hears, and her two potions."""

from msgspec.structs import replace

from moonwarden.engine.core import orders
from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.notices import Line, line, refusal
from moonwarden.engine.core.ruleset import AnyRules
from moonwarden.engine.core.skills import NOTHING, ONE, Form, tags
from moonwarden.engine.games.bloodmoon import pipeline
from moonwarden.engine.games.bloodmoon.state import NIGHTLY, TARGETED, BloodMoonState, Blow, MoonSkill, Player, up_to


def _heard(state: BloodMoonState, witch: Player) -> list[int]:
    """通灵."""
    return [] if witch.number not in state.night.listeners else state.night.hunted


def whisper(state: BloodMoonState) -> None:
    for witch in state.present() if state.night.hunted else ():
        if "medium" in witch.skills and pipeline.hears_results(state, witch):
            state.night.listeners.append(witch.number)
            state.tell(witch.number, "result.medium", seats=list(dict.fromkeys(state.night.hunted)))
            state.trace("trace.heard", seat=witch.number, seats=list(dict.fromkeys(state.night.hunted)))
            if not pipeline.rained_on(state, witch):
                state.tell(witch.number, "result.how_to_save")


def save_whoever_is_attacked(rules: AnyRules, state: BloodMoonState) -> None:
    """At dawn, give a name to each bare antidote, and to each standing one that no potion of tonight overrides."""
    for order in [o for o in state.orders if o.skill == "antidote" and not o.targets]:
        potions = [o for o in state.orders if o.seat == order.seat and o.due and rules.skills[o.skill].slot == "potion"]
        if not order.standing:
            state.orders.remove(order)
        elif any(not orders.why_illegal(rules, state, o) for o in potions) or not _heard(state, state.seat(order.seat)):
            continue
        orders.place_for(rules, state, Order(order.seat, "antidote"))


def _name_the_victim(state: BloodMoonState, witch: Player, order: Order) -> Order:
    if order.targets or state.stage != "dawn":
        return order
    if not (heard := _heard(state, witch)):
        raise refusal("why.nobody_heard")
    return replace(order, targets=(heard[0],))


def _purpose(state: BloodMoonState, witch: Player) -> Line | None:
    if state.stage != "dawn":
        return None
    heard = _heard(state, witch)
    return line("purpose.save", target=heard[0]) if heard else line("purpose.save_blind")


def _save(state: BloodMoonState, witch: Player, order: Order) -> None:
    state.night.saved += order.targets
    for target in order.targets:
        attacked = any(blow.victim == target for blow in state.night.blows)
        if not state.seat(target).alive:
            state.trace("trace.already_out", seat=target)
        elif not attacked:
            state.trace("trace.not_attacked", seat=target)


SKILLS = (
    MoonSkill(id="medium"),  # 通灵
    MoonSkill(
        id="antidote",  # 解药
        stages=up_to("dawn"),
        resolves="dawn",
        form=Form(0, 1),
        standing=NOTHING,
        uses=1,
        slot="potion",
        tags=tags(TARGETED, NIGHTLY),
        narrow=lambda state, witch: ONE if state.stage == "dawn" and not _heard(state, witch) else Form(0, 1),
        purpose=_purpose,
        complete=_name_the_victim,
        effect=_save,
    ),
    MoonSkill(
        id="poison",  # 毒药
        stages=up_to("dawn"),
        resolves="dawn",
        form=ONE,
        uses=1,
        slot="potion",
        tags=tags(TARGETED, NIGHTLY),
        effect=lambda state, witch, order: state.night.blows.append(Blow(order.targets[0], "poison", witch.number)),
    ),
)


def fall_deaf(state: BloodMoonState) -> None:
    """Spending the antidote, even into a trap, costs 通灵."""
    for witch in state.seats:
        if witch.skills.get("antidote") == 0:
            witch.skills.pop("medium", None)
