"""Skills that a moon event lends to the village at large, or to the dead."""

from collections.abc import Mapping

from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.ballots import count_targets, leaders
from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.core.skills import BALLOT, ONE, OTHERS, POSTHUMOUS, WRAPS, Form, tags
from moonwarden.engine.core.state import UNLIMITED
from moonwarden.engine.games.bloodmoon import votes
from moonwarden.engine.games.bloodmoon.state import (
    FLEETING,
    NIGHTLY,
    ONCE_EACH,
    PER_TARGET,
    BloodMoonState,
    MoonSkill,
    Player,
    up_to,
)


def count_the_dead(state: BloodMoonState) -> None:
    """祝福 and 诅咒 fall on everyone level on top."""
    for skill, fated in (("blessing", state.night.blessed), ("curse", state.night.blocked)):
        if ballots := state.take_due(skill):
            counted = count_targets(ballots)
            fated += leaders(counted)
            votes.trace_count(state, skill, ballots, counted)
            state.trace(f"trace.{skill}", seats=leaders(counted))


def _haunt(state: BloodMoonState, ghost: Player, order: Order) -> None:
    state.night.blocked += order.targets
    state.night.haunted += order.targets


def pact(skills: Mapping[str, MoonSkill]) -> MoonSkill:
    """魔鬼契约: one more use of one of these skills."""

    def why_not(state: BloodMoonState, signer: Player, order: Order) -> Line | None:
        left, skill = signer.skills.get(order.skill), skills.get(order.skill)
        if left is None:
            return line("why.not_held", skill=order.skill)
        if not skill or NIGHTLY not in skill.tags or not (left == UNLIMITED or left > 1):
            return line("why.pact_limit", skill=order.skill)
        if PER_TARGET in skill.tags and len(order.targets) > 1:
            return line("why.pact_one_target", skill=order.skill)
        if any(not usual.via and repeats(skill, usual, order) for usual in state.orders):
            return line("why.same_target", skill=order.skill)
        return None

    return MoonSkill(id="pact", stages=up_to("dawn"), uses=1, tags=tags(WRAPS, FLEETING), why_not_order=why_not)


def repeats(skill: MoonSkill, first: Order, second: Order) -> bool:
    """Whether a seat's two orders for a skill name the same player, when it can name each only once."""
    alike = (first.seat, first.skill) == (second.seat, second.skill)
    return alike and ONCE_EACH in skill.tags and not set(first.targets).isdisjoint(second.targets)


SKILLS = (
    MoonSkill(
        id="letter",  # 告密信
        stages=up_to("early"),
        resolves="early",
        asks=up_to("early"),
        form=Form(1, 1, text=49),
        tags=tags(NIGHTLY, OTHERS, FLEETING),
        effect=lambda state, writer, order: state.tell(order.targets[0], "result.letter", text=order.text),
    ),
    MoonSkill(
        id="revenant",  # 返魂
        stages=up_to("early"),
        resolves="early",
        asks=up_to("early"),
        form=ONE,
        tags=tags(POSTHUMOUS, FLEETING),
        effect=_haunt,
    ),
    *(
        MoonSkill(id=skill, stages=up_to("early"), resolves="early", form=ONE, tags=tags(POSTHUMOUS, BALLOT, FLEETING))
        for skill in ("blessing", "curse")  # 祝福, 诅咒
    ),
)
