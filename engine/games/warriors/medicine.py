"""医者, 星语者 and 草药采摘."""

from engine.core.actions import Order
from engine.core.notices import Line, line
from engine.games.warriors import health, prompts, sight
from engine.games.warriors.state import CLANS, MEDICINE_CATS, ROGUE, WARRIORS, Cat, Forest


def heal(table: Forest, cat: Cat, order: Order) -> None:
    patient = table.seat(order.targets[0])
    if patient.status != "injured":
        table.tell(cat.number, "you.heal_in_vain", target=patient.number)
        sight.report(table, cat, order.skill, order.targets, sight.NO_EFFECT)
        return
    health.mend(table, patient)
    if patient.faction in CLANS and patient.number not in table.healed:
        table.healed.append(patient.number)
    table.tell_lines(cat.number, [_diagnosis(patient)])
    result = line("outcome.health", target=patient.number, status=patient.status)
    sight.report(table, cat, order.skill, order.targets, result)


def _diagnosis(patient: Cat) -> Line:
    if patient.role == ROGUE:
        return line("you.heal_rogue", target=patient.number)
    former = [clan for clan in CLANS if clan in patient.clans and clan != patient.faction]  # In no telling order.
    return line(
        "you.heal_changed" if former else "you.heal", target=patient.number, faction=patient.faction, clans=former
    )


def star_speak(table: Forest, cat: Cat, order: Order) -> None:
    target = table.seat(order.targets[0])
    reading = line("outcome.read", target=target.number, role=target.role, faction=target.faction)
    table.tell_lines(cat.number, [reading])
    sight.report(table, cat, order.skill, order.targets, reading)


def gather_herbs(table: Forest, cat: Cat, order: Order) -> None:
    table.herbs.append(cat.clan)
    for healer in table.present():
        if healer.clan == cat.clan and healer.role in MEDICINE_CATS:
            table.tell_lines(healer.number, [line("you.herbs"), *prompts.offers(table, healer, "heal")])
    if escort := table.draw(table.members(cat.clan, *WARRIORS), "herbs", cat.number):
        escort.blocked = "skill.gather_herbs"
        table.tell(escort.number, "you.escort")
        table.trace("trace.blocked", seat=escort.number, cause=escort.blocked)
    sight.report(table, cat, order.skill)
