"""Blood Moon's part of 状态, 座位 and 上帝视角."""

from engine.core.notices import Line, line
from engine.core.table import OVER, numbers
from engine.games.bloodmoon import moons, pack, pipeline, ring
from engine.games.bloodmoon.state import Player, Village


def status(table: Village, seat: Player) -> list[Line]:
    out = seat.gone or seat.aiming or (table.stage == OVER and not seat.alive)
    health = "out" if out else "healthy"
    lines = [line("status.identity", seat=seat.number, role=seat.role, faction=seat.faction, status=health)]
    if out:
        return lines
    lines += [line("status.skills", skills=dict(seat.skills)), *moons.public_lines(table)]
    if seat.number == table.sheriff:
        lines.append(line("sheriff.you"))
    if seat.ill:
        lines.append(line("infected.ill"))
    if pipeline.rained_on(table, seat):
        lines.append(line("why.acid_rain"))
    if seat.in_pack:
        lines.append(line("pack.status", seats=pack.roll(table)))
        if table.blood:
            lines.append(line("moon.blood_event", event=table.blood))
    lines += [
        line("status.chosen", skill=s, seats=sorted(set(n))) for s, n in seat.known_chosen.items() if s in seat.skills
    ]
    return lines


def seating(table: Village) -> list[Line]:
    lines = [line("seats.ring")]
    lines += [line("seats.sheriff" if n == table.sheriff else "seats.player", seat=n) for n in ring.in_ring(table)]
    if gone := [seat.number for seat in table.seats if seat.gone]:
        lines.append(line("seats.out", seats=gone))
    lines += moons.public_lines(table)
    if table.tonight("flood"):
        lines.append(line("moon.banks", upstream=ring.bank(table, True), downstream=ring.bank(table, False)))
    return lines


def secrets(table: Village) -> list[Line]:
    night, seats = table.night, table.seats
    facts = {
        "ring": ring.in_ring(table),
        "sheriff": [table.sheriff],
        "unannounced": [seat.number for seat in seats if not seat.alive and not seat.gone],
        "vaccinated": numbers(seat for seat in seats if seat.vaccinated),
        "scarred": numbers(seat for seat in seats if seat.scarred),
        "ill": numbers(seat for seat in seats if seat.ill),
        "shot_owed": numbers(seat for seat in seats if seat.shot_owed),
        "voteless": [*numbers(seat for seat in seats if seat.voteless), *table.barred],
        "fed": night.fed,
        "traps": table.traps,
        "fallen": night.fallen,
        "slain": table.slain,
        "upstream": night.upstream,
        "wards": [ward for _, ward in night.wards],
        "blocked": night.blocked,
        "blessed": night.blessed,
        "fogged": night.fogged,
        "swapped": list(night.swapped),
        "bread": [night.bread],
        "attacked": [victim for victim, _ in night.blows],
        "saved": night.saved,
        "signers": night.signers,
    }
    lines = [line("truth.fact", fact=fact, seats=list(named)) for fact, named in facts.items() if any(named)]
    lines += [line("status.chosen", skill=skill, seats=list(named)) for skill, named in table.chosen.items()]
    if table.moon:
        lines.append(line("trace.moon", moon=table.moon, events=[e for e in (table.event, table.blood) if e]))
    return lines
