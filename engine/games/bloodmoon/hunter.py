"""The hunter (猎人): his last shot, his trap and his wrath."""

from engine.core import orders
from engine.core.actions import Order
from engine.core.notices import Line, line
from engine.core.ruleset import AnyRules
from engine.core.skills import ANY_LIFE, AT_CLOSE, ONE, OTHERS, tags
from engine.core.table import numbers
from engine.games.bloodmoon import deaths, pipeline
from engine.games.bloodmoon.state import ALL_STAGES, FLEETING, NIGHTLY, TARGETED, MoonSkill, Player, Village


def take_aim(rules: AnyRules, table: Village) -> None:
    """As `shot` or `dusk` opens."""
    for hunter in table.seats:
        if hunter.shot_owed:
            hunter.aiming = True
            if table.stage == "shot":
                table.tell(hunter.number, "hunter.rained_on" if pipeline.rained_on(table, hunter) else "hunter.out")
    fire_presets(rules, table)


def fire_presets(rules: AnyRules, table: Village) -> None:
    for preset in [o for o in table.orders if o.standing and o.skill == "last_shot" and table.seat(o.seat).aiming]:
        # The rain keeps a preset for dusk, and the core returns one whose target is out.
        rained_on = pipeline.bar(table, table.seat(preset.seat), rules.skills["last_shot"])
        if not rained_on and not orders.why_illegal(rules, table, preset):
            orders.place_for(rules, table, Order(preset.seat, "last_shot", preset.targets))


def lower_gun(table: Village) -> None:
    """The chance passes, unless a block of the night took it away."""
    for hunter in table.seats:
        if hunter.aiming:
            hunter.aiming = False
            blocked = hunter.number in table.night.blocked or pipeline.rained_on(table, hunter)
            if not (blocked and table.stage == "shot"):
                disarm(hunter)


def disarm(hunter: Player) -> None:
    hunter.shot_owed = hunter.aiming = False
    if hunter.skills.get("last_shot"):
        del hunter.skills["last_shot"]


def rearm(hunter: Player) -> None:
    """The director undoes a death: a shot that was never fired comes back, unless a miracle took every skill."""
    if "loyalty" in hunter.skills:
        hunter.skills.setdefault("last_shot", 1)


def _bar_shot(table: Village, hunter: Player) -> Line | None:
    return None if hunter.aiming else line("why.shot_at_dusk" if hunter.gone else "why.shot_while_in")


def _shoot(table: Village, hunter: Player, order: Order) -> None:
    target = order.targets[0]
    if table.stage == "shot":
        table.night.blows.append((target, "shot"))
    else:
        fell = deaths.kill_openly(table, table.seat(target), "shot")
        table.announce("hunter.shot" if fell else "hunter.shot_in_vain", seat=hunter.number, target=target)


def vent_wrath(table: Village) -> None:
    """猎人的愤怒 is compulsory, so silence is settled by lot."""
    named = {order.seat: order.targets[0] for order in table.take_due("wrath")}
    for hunter in table.holders("wrath"):
        del hunter.skills["wrath"]
        if others := [number for number in numbers(table.living()) if number != hunter.number]:
            target = table.night.wrath_victim = named.get(hunter.number) or table.lot("wrath").pick(others)
            table.trace("trace.used", seat=hunter.number, order=Order(hunter.number, "wrath", (target,)))
            if deaths.kill_openly(table, table.seat(target), "wrath"):
                table.announce("hunter.wrath", target=target)
                continue
        table.night.wrath_victim = 0
        table.announce("hunter.wrath_in_vain")


SKILLS = (
    MoonSkill(id="loyalty"),  # 忠诚
    MoonSkill(
        id="last_shot",  # 最后一枪
        stages=ALL_STAGES,
        resolves=AT_CLOSE,
        asks=("shot", "dusk"),
        form=ONE,
        standing=ONE,
        uses=1,
        tags=tags(TARGETED, NIGHTLY, OTHERS, ANY_LIFE),
        bar=_bar_shot,
        effect=_shoot,
    ),
    MoonSkill(
        id="trap",  # 陷阱
        stages=("dusk",),
        resolves="dusk",
        form=ONE,
        uses=1,
        tags=tags(TARGETED),
        effect=lambda table, hunter, order: table.traps.extend(order.targets),
    ),
    MoonSkill(id="wrath", stages=("wrath",), resolves="wrath", form=ONE, tags=tags(OTHERS, FLEETING)),  # 猎人的愤怒
)
