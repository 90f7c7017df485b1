"""The witch (女巫): what she hears, and her two potions."""

from msgspec.structs import replace

from engine.core import orders
from engine.core.actions import Order
from engine.core.notices import refusal
from engine.core.ruleset import AnyRules
from engine.core.skills import NOTHING, ONE, Form, tags
from engine.games.bloodmoon import pipeline
from engine.games.bloodmoon.state import NIGHTLY, TARGETED, MoonSkill, Player, Village, up_to


def _heard(table: Village, witch: Player) -> list[int]:
    """通灵."""
    return [] if witch.number not in table.night.listeners else table.night.hunted


def whisper(table: Village) -> None:
    for witch in table.present() if table.night.hunted else ():
        if "medium" in witch.skills and pipeline.hears_results(table, witch):
            table.night.listeners.append(witch.number)
            table.tell(witch.number, "result.medium", seats=list(dict.fromkeys(table.night.hunted)))
            if not pipeline.rained_on(table, witch):
                table.tell(witch.number, "result.how_to_save")


def save_whoever_is_attacked(rules: AnyRules, table: Village) -> None:
    """At dawn, give a name to each bare antidote, and to each standing one that no potion of tonight overrides."""
    for order in [o for o in table.orders if o.skill == "antidote" and not o.targets]:
        potions = [o for o in table.orders if o.seat == order.seat and o.due and rules.skills[o.skill].slot == "potion"]
        if not order.standing:
            table.orders.remove(order)
        elif any(not orders.why_illegal(rules, table, o) for o in potions) or not _heard(table, table.seat(order.seat)):
            continue
        orders.place_for(rules, table, Order(order.seat, "antidote"))


def _name_the_victim(table: Village, witch: Player, order: Order) -> Order:
    if order.targets or table.stage != "dawn":
        return order
    if not (heard := _heard(table, witch)):
        raise refusal("why.nobody_heard")
    return replace(order, targets=(heard[0],))


def _save(table: Village, witch: Player, order: Order) -> None:
    table.night.saved += order.targets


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
        effect=lambda table, witch, order: table.night.blows.append((order.targets[0], "poison")),
    ),
)


def fall_deaf(table: Village) -> None:
    """Spending the antidote, even into a trap, costs 通灵."""
    for witch in table.seats:
        if witch.skills.get("antidote") == 0:
            witch.skills.pop("medium", None)
