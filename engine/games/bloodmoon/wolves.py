"""The wolves' skills: the hunt, and the gifts of the blood moon."""

from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.core.skills import ONE, OTHERS, SHARED, Form, tags
from moonwarden.engine.core.state import UNLIMITED
from moonwarden.engine.games.bloodmoon import deaths, pack
from moonwarden.engine.games.bloodmoon.state import (
    FLEETING,
    NIGHTLY,
    ONCE_EACH,
    PER_TARGET,
    READS,
    TARGETED,
    WOLF,
    BloodMoonState,
    Blow,
    MoonSkill,
    Player,
    up_to,
)

ONE_OR_TWO = Form(1, 2)


def maul(state: BloodMoonState, victim: Player, skill: str, wolf: int = 0) -> bool:
    """The effect of 杀人, 大雾 or 感染, which the mushroom (致幻蘑菇) trades. Returns whether it made a convert."""
    if traded := state.event == "mushroom":
        state.trace("trace.kill_infects" if skill != "infect" else "trace.infect_kills")
    if (skill == "infect") != traded:
        return _infect(state, victim, "event.mushroom" if traded else "skill.infect", wolf)
    state.night.blows.append(Blow(victim.number, "mushroom" if traded else skill, wolf))
    return False


def _resistance(state: BloodMoonState, victim: Player) -> str:
    """What stops an infection, in the order of the checks."""
    if not victim.alive:
        return "dead"
    if victim.faction == WOLF:
        return "wolf"
    if "antibodies" in victim.skills:
        return "antibodies"
    if victim.vaccinated != (state.event == "mutation"):  # 突变 turns acquired antibodies inside out.
        return "antibodies" if victim.vaccinated else "mutation"
    if victim.number in state.night.blessed:
        return "blessing"
    return "loyalty" if "loyalty" in victim.skills else ""


def _infect(state: BloodMoonState, victim: Player, why: str, wolf: int) -> bool:
    if resistance := _resistance(state, victim):
        state.trace("trace.resisted", seat=victim.number, resistance=resistance)
        if resistance == "mutation":
            victim.vaccinated = True
        elif resistance == "loyalty":
            deaths.fall(state, Blow(victim.number, "loyalty", wolf))
            state.night.loyal.append(victim.number)
        return False
    victim.faction, victim.converted, victim.ill = WOLF, True, "illness" in victim.skills
    state.trace("trace.turned", seat=victim.number, faction=WOLF, why=why)
    state.tell(victim.number, "infected.you")
    if victim.ill:
        state.tell(victim.number, "infected.ill")
    if victim.skills.pop("close_call", 0):
        state.tell(victim.number, "infected.idiot")
    return True


def _hunt(state: BloodMoonState, wolf: Player, order: Order) -> None:
    victim = state.seat(order.targets[0])
    converted = maul(state, victim, order.skill, wolf.number)
    if order.skill == "infect" and state.event == "backlash":  # 反噬
        if converted:
            pack.admit(state, [victim])
        else:
            deaths.fall(state, Blow(wolf.number, "backlash"))


def _why_not_first_night(state: BloodMoonState, wolf: Player) -> Line | None:
    rule = state.options["first_night_hunt"]
    allowed = rule == "on" or (rule == "auto" and len(state.seats) >= 14)
    return None if allowed or state.moon else line("why.first_night")


def _hunting(skill: str, doubled_by: str, *more_tags: str) -> MoonSkill:
    """One of the two skills that share the wolves' nightly order. An event doubles it, unless it is a torch's."""

    def doubled(state: BloodMoonState, wolf: Player) -> bool:
        return state.blood == doubled_by and wolf.skills.get(skill) == UNLIMITED

    def purpose(state: BloodMoonState, wolf: Player) -> Line | None:
        if order := pack.mates_order(state, wolf, "hunt", ("kill", "infect")):
            return line("purpose.overrule", skill=skill, seat=order.seat, order=order)
        return line("purpose.doubled", skill=skill, event=doubled_by) if doubled(state, wolf) else None

    return MoonSkill(
        id=skill,
        stages=up_to("deep"),
        resolves="deep",
        form=ONE_OR_TWO,
        narrow=lambda state, wolf: ONE_OR_TWO if doubled(state, wolf) else ONE,
        purpose=purpose,
        slot="hunt",
        tags=tags(TARGETED, NIGHTLY, OTHERS, PER_TARGET, SHARED, *more_tags),
        why_not=_why_not_first_night,
        effect=_hunt,
    )


def _claw(state: BloodMoonState, wolf: Player, order: Order) -> None:
    wolves = [seat.number for seat in state.living() if seat.faction == WOLF]
    state.tell_each(wolves, "result.claw_mark", text=order.text)


def _scry(state: BloodMoonState, wolf: Player, order: Order) -> None:
    seen = state.seat(order.targets[0])
    state.tell(wolf.number, "result.sorcery", target=seen.number, role=seen.role)
    state.trace("trace.scried", seat=seen.number, role=seen.role)


SKILLS = (
    _hunting("kill", "savagery"),  # 杀人, 凶残
    _hunting("infect", "frenzy", ONCE_EACH),  # 感染, 狂暴
    MoonSkill(
        id="claw_mark",  # 爪痕
        stages=up_to("early"),
        resolves="early",
        form=Form(text=19),
        tags=tags(NIGHTLY, SHARED, FLEETING),
        effect=_claw,
    ),
    MoonSkill(
        id="fog",  # 大雾
        stages=up_to("early"),
        resolves="early",
        form=ONE,
        tags=tags(NIGHTLY, SHARED, FLEETING),
        effect=lambda state, wolf, order: state.night.fogged.extend(order.targets),
    ),
    MoonSkill(
        id="sorcery",  # 巫术
        stages=up_to("deep"),
        resolves="deep",
        form=ONE,
        tags=tags(NIGHTLY, READS, FLEETING),
        effect=_scry,
    ),
)
