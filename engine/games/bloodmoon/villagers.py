"""The village's skills, but for the witch's and the hunter's."""

from moonwarden.engine.core.actions import Order, Use
from moonwarden.engine.core.notices import line
from moonwarden.engine.core.skills import AT_CLOSE, AT_ONCE, ONE, OTHERS, POSTHUMOUS, Form, tags
from moonwarden.engine.games.bloodmoon import pipeline, ring
from moonwarden.engine.games.bloodmoon.state import (
    ALL_STAGES,
    FLEETING,
    NIGHT,
    NIGHTLY,
    ONCE_EACH,
    READS,
    TARGETED,
    VILLAGE,
    WOLF,
    BloodMoonState,
    MoonSkill,
    Player,
    up_to,
)


def _divine(state: BloodMoonState, seer: Player, use: Use) -> None:
    seen = state.seat(use.targets[0])
    state.trace("trace.divined", seat=seen.number, faction=seen.faction)
    if state.event == "sleepwalker":  # 梦游者
        state.night.dreamt.append((seen.role, seen.faction))
    if state.event == "sleepwalker" or not pipeline.hears_results(state, seer):
        state.tell(seer.number, "result.nothing", skill="divine")
        state.trace("trace.untold", seat=seer.number, event=state.event)
    else:
        state.tell(seer.number, f"result.divine_{seen.faction}", target=use.named[0])


def _vaccinate(state: BloodMoonState, doctor: Player, order: Order) -> None:
    for target in order.targets:
        state.seat(target).vaccinated = True


def _cure(state: BloodMoonState, doctor: Player, order: Order) -> None:
    patient = state.seat(order.targets[0])
    if patient.converted:
        patient.faction = VILLAGE
        patient.converted = patient.ill = patient.in_pack = False
        for skill in ("kill", "infect", "claw_mark", "fog", "sorcery"):
            patient.skills.pop(skill, None)
        state.trace("trace.turned", seat=patient.number, faction=VILLAGE, why="skill.cure")
        state.tell(patient.number, "infected.cured")
        state.tell(patient.number, "status.goal", faction=VILLAGE)
    else:
        state.trace("trace.no_convert", seat=patient.number)


def _give_rose(state: BloodMoonState, giver: Player, order: Order) -> None:
    receiver = state.seat(order.targets[0])
    can_pass = receiver.skills.setdefault("rose", 1)
    state.tell(receiver.number, "result.rose" if can_pass else "result.rose_again", seat=giver.number)


def _swap(state: BloodMoonState, magician: Player, order: Order) -> None:
    state.night.swapped += order.targets


def _feed(state: BloodMoonState, scapegoat: Player, order: Order) -> None:
    state.night.fed += order.targets
    state.announce("dusk.mutton", seats=sorted(order.targets))


def _ward(state: BloodMoonState, servant: Player, order: Order) -> None:
    if servant.alive:  # The dusk shot comes first.
        state.night.wards.append((servant.number, order.targets[0]))
    else:
        state.trace("trace.already_out", seat=servant.number)


def hold_wards(state: BloodMoonState) -> None:
    """返魂 comes before everything else, so on its night a ward resolves only after it."""
    if state.event == "revenant":
        state.night.held = state.take_due("ward")


def take_up_held_wards(state: BloodMoonState) -> None:
    held, state.night.held = state.night.held, []
    for order in held:
        pipeline.resolve(state, WARD, order)


def _bake(state: BloodMoonState, baker: Player, order: Order) -> None:
    state.night.breads += order.targets


def smell_bread(state: BloodMoonState, targeted: frozenset[str]) -> None:
    """Tell the wolves whom 芬芳 binds, tonight's converts included."""
    night = state.night
    for seat in state.seats if night.breads else ():
        bound = seat.faction == WOLF and any(left and skill in targeted for skill, left in seat.skills.items())
        if bound and not seat.announced_out and seat.number not in night.smelled:
            night.smelled.append(seat.number)
            for bread in night.breads:
                state.tell(seat.number, "result.bread", target=bread, reach=ring.within(state, bread, 2))


WARD = MoonSkill(
    id="ward",  # 替死
    stages=("dusk",),
    resolves="dusk",
    form=ONE,
    tags=tags(TARGETED, NIGHTLY, OTHERS, ONCE_EACH),
    effect=_ward,
)
SKILLS = (
    MoonSkill(
        id="divine",  # 占卜
        stages=up_to("dawn"),
        resolves="dawn",
        form=ONE,
        tags=tags(TARGETED, NIGHTLY, READS),
        effect=_divine,
    ),
    MoonSkill(id="antibodies"),  # 抗体
    MoonSkill(
        id="vaccinate",  # 接种
        stages=up_to("early"),
        resolves="early",
        form=Form(1, 2),
        tags=tags(TARGETED, NIGHTLY, ONCE_EACH),
        effect=_vaccinate,
    ),
    MoonSkill(
        id="cure",  # 特效药
        stages=up_to("dawn"),
        resolves="dawn",
        form=ONE,
        uses=1,
        tags=tags(TARGETED, NIGHTLY, FLEETING),
        effect=_cure,
    ),
    MoonSkill(id="illness"),  # 病发
    MoonSkill(id="toughness"),  # 坚韧
    MoonSkill(
        id="rose",  # 玫瑰
        stages=ALL_STAGES,
        resolves=lambda state, giver: AT_CLOSE if state.stage in NIGHT else AT_ONCE,
        asks=("day",),
        form=ONE,
        uses=1,
        tags=tags(TARGETED, NIGHTLY, OTHERS),
        effect=_give_rose,
    ),
    MoonSkill(
        id="swap",  # 花切
        stages=up_to("early"),
        resolves="early",
        form=Form(2, 2),
        uses=1,
        tags=tags(TARGETED, NIGHTLY),
        effect=_swap,
    ),
    MoonSkill(id="close_call", uses=1),  # 大难不死
    MoonSkill(id="wrongful_death"),  # 冤死
    MoonSkill(
        id="mutton",  # 迷魂羊肉
        stages=("dusk",),
        resolves="dusk",
        form=Form(1, 60),
        tags=tags(TARGETED, POSTHUMOUS),
        why_not=lambda state, scapegoat: None if scapegoat.wronged else line("why.not_wronged"),
        effect=_feed,
    ),
    WARD,
    MoonSkill(
        id="bread",  # 芬芳
        stages=up_to("early"),
        resolves="early",
        form=ONE,
        uses=1,
        tags=tags(NIGHTLY),
        effect=_bake,
    ),
)
