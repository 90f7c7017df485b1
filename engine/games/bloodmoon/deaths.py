"""Going out: protections, the announcement, what the dead still hold, and victory."""

from engine.core.actions import Order
from engine.core.table import DRAW, OVER, UNLIMITED
from engine.games.bloodmoon.state import NIGHT, WOLF, Player, Village


def remove(table: Village, seat: Player, cause: str) -> None:
    """Out, past every protection. Nobody knows until `make_known`."""
    if not seat.alive:
        return
    seat.status = "out"
    seat.shot_owed = bool(seat.skills.get("last_shot"))
    seat.fell_as_wolf |= seat.faction == WOLF
    if cause == "kill":
        table.slain.append(seat.number)
    table.trace("trace.out", seat=seat.number, cause=cause)


def _endures(table: Village, seat: Player) -> bool:
    """坚韧."""
    if "toughness" not in seat.skills or seat.scarred:
        return False
    seat.scarred = True
    table.trace("trace.endured", seat=seat.number)
    return True


def strike_down(table: Village, seat: Player, cause: str) -> bool:
    """A death that only 坚韧 can stop. Returns whether it happened."""
    if not seat.alive or _endures(table, seat):
        return False
    remove(table, seat, cause)
    return True


def settle_blows(table: Village) -> None:
    """Each of the night's deaths meets the antidote, then 坚韧, then the servant."""
    night = table.night
    blows, night.blows = night.blows, []
    for number, cause in blows:
        victim = table.seat(number)
        if not victim.alive or _saved(table, number) or _endures(table, victim):
            continue
        servant = next((servant for servant, ward in night.wards if ward == number), None)
        if servant is None:
            remove(table, victim, cause)
            continue
        night.wards = [pair for pair in night.wards if pair[0] != servant]
        table.trace("trace.warded", seat=servant, target=number)
        if not _saved(table, servant):
            strike_down(table, table.seat(servant), cause)


def _saved(table: Village, number: int) -> bool:
    if number in table.night.saved:
        table.trace("trace.saved", seat=number)
    return number in table.night.saved


def make_known(table: Village, seat: Player) -> None:
    """Goes with the public announcement of a death."""
    seat.gone, seat.ill = True, False  # 状态 shows the illness, so it cannot end any earlier.
    if table.stage in NIGHT:
        table.tell(seat.number, "out.by_night")
    else:
        seat.skills["last_words"] = UNLIMITED
        table.tell(seat.number, "out.by_wrath" if seat.number == table.night.wrath_victim else "out.by_day")
    if seat.number == table.sheriff:
        seat.skills["badge"] = 1


def kill_openly(table: Village, seat: Player, cause: str) -> bool:
    if fell := strike_down(table, seat, cause):
        make_known(table, seat)
    return fell


def publish_last_words(table: Village, seat: Player, order: Order) -> None:
    """遗言."""
    del seat.skills["last_words"]
    table.announce("out.last_words", seat=seat.number, text=order.text)


def end(table: Village, winner: str) -> None:
    for order in sorted((o for o in table.orders if o.skill == "last_words"), key=lambda o: o.seat):
        publish_last_words(table, table.seat(order.seat), order)
    table.winners, table.stage = [winner], OVER


def check_victory(table: Village) -> None:
    """Waits for an owed shot, and for the deaths that are on their way in a night that has begun."""
    sides = {seat.faction for seat in table.living()}
    if len(sides) > 1 or any(seat.shot_owed for seat in table.seats):
        return
    doomed = [*(number for number, _ in table.night.blows), *table.night.signers] if table.stage in NIGHT else []
    if not any(table.seat(number).alive for number in doomed):
        end(table, sides.pop() if sides else DRAW)
