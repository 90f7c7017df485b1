"""医者, 星语者 and 草药采摘."""

from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.games.warriors import health, prompts, sight
from moonwarden.engine.games.warriors.state import CLANS, MEDICINE_CATS, ROGUE, WARRIORS, Cat, WarriorsState


def heal(state: WarriorsState, cat: Cat, order: Order) -> None:
    patient = state.seat(order.targets[0])
    if patient.status != "injured":
        state.tell(cat.number, "you.heal_in_vain", target=patient.number)
        state.trace("trace.not_injured" if patient.alive else "trace.target_dead", target=patient.number)
        sight.report(state, cat, order.skill, order.targets, sight.NO_EFFECT)
        return
    health.mend(state, patient)
    if patient.faction in CLANS and patient.number not in state.healed:
        state.healed.append(patient.number)
    state.tell_lines(cat.number, [_diagnosis(patient)])
    result = line("outcome.health", target=patient.number, status=patient.status)
    sight.report(state, cat, order.skill, order.targets, result)


def _diagnosis(patient: Cat) -> Line:
    if patient.role == ROGUE:
        return line("you.heal_rogue", target=patient.number)
    former = [clan for clan in CLANS if clan in patient.clans and clan != patient.faction]  # In no telling order.
    return line(
        "you.heal_changed" if former else "you.heal", target=patient.number, faction=patient.faction, clans=former
    )


def star_speak(state: WarriorsState, cat: Cat, order: Order) -> None:
    target = state.seat(order.targets[0])
    reading = line("outcome.read", target=target.number, role=target.role, faction=target.faction)
    state.tell_lines(cat.number, [reading])
    sight.report(state, cat, order.skill, order.targets, reading)


def gather_herbs(state: WarriorsState, cat: Cat, order: Order) -> None:
    state.herbs.append(cat.clan)
    for healer in state.members(cat.clan, *MEDICINE_CATS):
        state.tell_lines(healer.number, [line("you.herbs"), *prompts.offers(state, healer, "heal")])
    if escort := state.draw(state.members(cat.clan, *WARRIORS), "herbs", cat.number):
        escort.blocked = "skill.gather_herbs"
        state.tell(escort.number, "you.escort")
        state.trace("trace.blocked", seat=escort.number, cause=escort.blocked)
    sight.report(state, cat, order.skill)
