"""Blood Moon's part of 状态, 座位 and 上帝视角."""

from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.core.ruleset import Omen
from moonwarden.engine.core.state import OVER, Status, numbers
from moonwarden.engine.games.bloodmoon import moons, pack, pipeline, ring
from moonwarden.engine.games.bloodmoon.state import BloodMoonState, Player


def known_status(state: BloodMoonState, seat: Player) -> Status:
    return "out" if seat.announced_out or seat.aiming or (state.stage == OVER and not seat.alive) else "healthy"


def facts(state: BloodMoonState, seat: Player) -> list[Line]:
    goal = line("status.goal", faction=seat.faction)
    if known_status(state, seat) == "out":
        return [goal]
    lines = [goal, line("status.skills", skills=dict(seat.skills)), *moons.public_lines(state)]
    if seat.number == state.sheriff:
        lines.append(line("sheriff.you"))
    if seat.ill:
        lines.append(line("infected.ill"))
    if pipeline.rained_on(state, seat):
        lines.append(line("why.acid_rain"))
    if seat.in_pack:
        lines.append(line("pack.status", seats=pack.roster(state)))
        if state.blood:
            lines.append(line("moon.blood_event", event=state.blood))
    lines += [
        line("status.chosen", skill=s, seats=sorted(set(n))) for s, n in seat.known_chosen.items() if s in seat.skills
    ]
    return lines


def seating(state: BloodMoonState) -> list[Line]:
    lines = [line("seats.ring")]
    lines += [line("seats.sheriff" if n == state.sheriff else "seats.player", seat=n) for n in ring.in_ring(state)]
    if announced_out := [seat.number for seat in state.seats if seat.announced_out]:
        lines.append(line("seats.out", seats=announced_out))
    return lines + [omen.line for omen in omens(state)]


def omens(state: BloodMoonState) -> list[Omen]:
    shown = [Omen(each, f"phase.{state.moon}") for each in moons.public_lines(state)]
    if state.tonight("flood"):
        banks = line("moon.banks", upstream=ring.bank(state, True), downstream=ring.bank(state, False))
        shown.append(Omen(banks, "event.flood"))
    return shown


def secrets(state: BloodMoonState) -> list[Line]:
    night, seats = state.night, state.seats
    marks = {
        "ring": ring.in_ring(state),
        "sheriff": [state.sheriff],
        "unannounced": [seat.number for seat in seats if not seat.alive and not seat.announced_out],
        "vaccinated": numbers(seat for seat in seats if seat.vaccinated),
        "scarred": numbers(seat for seat in seats if seat.scarred),
        "ill": numbers(seat for seat in seats if seat.ill),
        "shot_owed": numbers(seat for seat in seats if seat.shot_owed),
        "voteless": [*numbers(seat for seat in seats if seat.voteless), *state.barred],
        "fed": night.fed,
        "traps": state.traps,
        "fallen": night.fallen,
        "slain": state.slain,
        "upstream": night.upstream,
        "wards": [*(ward for _, ward in night.wards), *(order.targets[0] for order in night.held)],
        "blocked": night.blocked,
        "blessed": night.blessed,
        "fogged": night.fogged,
        "swapped": list(night.swapped),
        "bread": night.breads,
        "attacked": [blow.victim for blow in night.blows],
        "saved": night.saved,
        "signers": night.signers,
    }
    lines = [line("truth.fact", fact=fact, seats=list(named)) for fact, named in marks.items() if any(named)]
    lines += [line("status.chosen", skill=skill, seats=list(named)) for skill, named in state.chosen.items()]
    if state.moon:
        lines.append(moons.true_line(state))
    return lines
