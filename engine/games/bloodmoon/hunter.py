"""The hunter (猎人): his last shot, his trap and his wrath."""

from moonwarden.engine.core import orders
from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.core.ruleset import AnyRules
from moonwarden.engine.core.skills import ANY_LIFE, AT_CLOSE, ONE, OTHERS, tags
from moonwarden.engine.core.state import numbers
from moonwarden.engine.games.bloodmoon import deaths, pipeline
from moonwarden.engine.games.bloodmoon.state import (
    ALL_STAGES,
    FLEETING,
    NIGHTLY,
    TARGETED,
    BloodMoonState,
    Blow,
    MoonSkill,
    Player,
)


def take_aim(rules: AnyRules, state: BloodMoonState) -> None:
    """Let each dead hunter shoot, as `shot` or `dusk` opens."""
    for hunter in state.seats:
        if hunter.shot_owed:
            hunter.aiming = True
            if state.stage == "shot":
                state.tell(hunter.number, "hunter.rained_on" if pipeline.rained_on(state, hunter) else "hunter.out")
    fire_presets(rules, state)


def fire_presets(rules: AnyRules, state: BloodMoonState) -> None:
    for preset in [o for o in state.orders if o.standing and o.skill == "last_shot" and state.seat(o.seat).aiming]:
        # The rain keeps a preset for dusk, and the core returns one whose target is out.
        rained_on = pipeline.why_not(state, state.seat(preset.seat), rules.skills["last_shot"])
        if not rained_on and not orders.why_illegal(rules, state, preset):
            orders.place_for(rules, state, Order(preset.seat, "last_shot", preset.targets))


def lower_gun(state: BloodMoonState) -> None:
    """An unfired shot is lost, unless a block stopped it tonight: then it waits for dusk."""
    for hunter in state.seats:
        if hunter.aiming:
            hunter.aiming = False
            blocked = hunter.number in state.night.blocked or pipeline.rained_on(state, hunter)
            if not (blocked and state.stage == "shot"):
                disarm(hunter)


def disarm(hunter: Player) -> None:
    hunter.shot_owed = hunter.aiming = False
    if hunter.skills.get("last_shot"):
        del hunter.skills["last_shot"]


def rearm(hunter: Player) -> None:
    """The director undoes a death: a shot that was never fired comes back, unless a miracle took every skill."""
    if "loyalty" in hunter.skills:
        hunter.skills.setdefault("last_shot", 1)


def _why_not_shot(state: BloodMoonState, hunter: Player) -> Line | None:
    return None if hunter.aiming else line("why.shot_at_dusk" if hunter.announced_out else "why.shot_while_in")


def _shoot(state: BloodMoonState, hunter: Player, order: Order) -> None:
    target = order.targets[0]
    if state.stage == "shot":
        state.night.blows.append(Blow(target, "shot", hunter.number))
    else:
        fell = deaths.kill_openly(state, state.seat(target), "shot", hunter.number)
        state.announce("hunter.shot" if fell else "hunter.shot_in_vain", seat=hunter.number, target=target)


def vent_wrath(state: BloodMoonState) -> None:
    """猎人的愤怒 is compulsory, so silence is settled by lot."""
    named = {order.seat: order.targets[0] for order in state.take_due("wrath")}
    for hunter in state.holders("wrath"):
        del hunter.skills["wrath"]
        if others := [number for number in numbers(state.living()) if number != hunter.number]:
            target = named.get(hunter.number) or state.lot("wrath").pick(others)
            state.night.wrath_victims.append(target)
            state.trace("trace.used", seat=hunter.number, order=Order(hunter.number, "wrath", (target,)))
            if hunter.number not in named:
                state.trace("trace.by_lot", seat=hunter.number)
            if deaths.kill_openly(state, state.seat(target), "wrath", hunter.number):
                state.announce("hunter.wrath", target=target)
                continue
            state.night.wrath_victims.pop()
        state.announce("hunter.wrath_in_vain")


SKILLS = (
    MoonSkill(id="loyalty"),  # 忠诚
    MoonSkill(
        id="last_shot",  # 最后一枪
        stages=ALL_STAGES,
        resolves=lambda state, hunter: AT_CLOSE,  # Only `shot` and `dusk` take it: see `_why_not_shot`.
        asks=("shot", "dusk"),
        form=ONE,
        standing=ONE,
        uses=1,
        tags=tags(TARGETED, NIGHTLY, OTHERS, ANY_LIFE),
        why_not=_why_not_shot,
        effect=_shoot,
    ),
    MoonSkill(
        id="trap",  # 陷阱
        stages=("dusk",),
        resolves="dusk",
        form=ONE,
        uses=1,
        tags=tags(TARGETED),
        effect=lambda state, hunter, order: state.traps.extend(order.targets),
    ),
    MoonSkill(id="wrath", stages=("wrath",), resolves="wrath", form=ONE, tags=tags(OTHERS, FLEETING)),  # 猎人的愤怒
)
