"""Drawing the moon (月相), and what each event does at the moment it is made known."""

from collections.abc import Iterable, Sequence
from typing import Final

from engine.core.notices import Line, line, refusal
from engine.core.table import UNLIMITED, numbers
from engine.games.bloodmoon import pack, ring
from engine.games.bloodmoon.state import VILLAGE, WOLF, WOLF_ROLES, Player, Village

EVENTS: Final = {
    # 新月: 梦游者, 致幻蘑菇, 飓风, 突变, 祝福, 诅咒, 退潮
    "new": ("sleepwalker", "mushroom", "hurricane", "mutation", "blessing", "curse", "ebb"),
    # 弦月: 大火, 陷阱, 告密信, 反噬, 返魂, 暴雪, 洪水, 魔鬼契约
    "half": ("fire", "trap", "letter", "backlash", "revenant", "blizzard", "flood", "pact"),
    # 满月: 狼嗥, 特效药, 奇迹, 惊人的不信任, 群情激奋, 不满情绪, 涨潮, 猎人的愤怒
    "full": ("howl", "cure", "miracle", "distrust", "fervor", "discontent", "high_tide", "wrath"),
    # 月蚀
    "eclipse": ("eclipse",),
}
# 血月: 薪火, 爪痕, 大雾, 酸雨, 狂暴, 凶残, 巫术
BLOOD_EVENTS: Final = ("torch", "claw_mark", "fog", "acid_rain", "frenzy", "savagery", "sorcery")
WEIGHTS: Final = {"new": 3, "half": 3, "full": 3, "eclipse": 1}
BLOOD_PERCENT: Final = 25
BLOOD_PERCENT_PER_WOLF_LOST: Final = 5
MOON_OF: Final = {event: moon for moon, events in EVENTS.items() for event in events}


def force(table: Village, words: Sequence[str]) -> None:
    for word, known in zip([*words, "", ""][: max(2, len(words))], (["moon"], MOON_OF, BLOOD_EVENTS, []), strict=False):
        if word not in known:
            raise refusal("why.unknown_word", word=word, known=list(known))
    table.forced["moon"] = tuple(words[1:])


def draw(table: Village) -> None:
    if forced := table.forced.get("moon"):
        table.moon, table.event, table.blood = MOON_OF[forced[0]], forced[0], "".join(forced[1:])
        return
    first = table.day == 1
    weights = {moon: n for moon, n in WEIGHTS.items() if moon != table.moon and not (first and moon == "full")}
    table.moon = table.lot("moon").weighted(weights)
    table.event = table.lot("event").pick(EVENTS[table.moon])
    wolves_lost = sum(seat.fell_as_wolf for seat in table.seats)
    odds = 0 if first or table.blood else BLOOD_PERCENT + BLOOD_PERCENT_PER_WOLF_LOST * wolves_lost
    table.blood = table.lot("blood event").pick(BLOOD_EVENTS) if table.lot("blood").percent() < odds else ""


def public_lines(table: Village) -> list[Line]:
    """The day's moon, as far as it has been announced."""
    if not table.moon:
        return []
    lines = [line("moon.with_blood" if table.blood else "moon.rises", moon=table.moon)]
    if table.moon == "full" or (table.moon == "half" and table.tonight(table.event)):
        lines.append(line("moon.event", event=table.event))
    return lines


def _lend(seats: Iterable[Player], skill: str, uses: int = UNLIMITED) -> None:
    for seat in seats:
        seat.skills.setdefault(skill, uses)


def at_daybreak(table: Village) -> None:
    """The full moon's event is announced, and the pack learns the blood moon's."""
    table.trace("trace.moon", moon=table.moon, events=[event for event in (table.event, table.blood) if event])
    for each in public_lines(table):
        table.announce(each.key, **each.values)
    match table.event:
        case "howl":
            _howl(table)
        case "cure":
            _lend(doctors := table.cast_as("doctor"), "cure", 1)
            table.tell_each(numbers(doctors), "moon.gift", skill="cure")
        case "miracle":
            _miracle(table)
        case "wrath":
            _lend(table.cast_as("hunter"), "wrath")
    if table.blood:
        table.tell_each(numbers(pack.members(table)), "moon.blood_event", event=table.blood)
    match table.blood:
        case "torch":
            _torch(table)
        case "claw_mark" | "fog" | "sorcery":
            _lend(pack.members(table), table.blood)


def at_dusk(table: Village) -> None:
    """The half moon's event is announced, and the village learns of the acid rain."""
    if table.moon == "half":
        table.announce("moon.event", event=table.event)
    match table.event:
        case "trap":
            _lend(table.cast_as("hunter"), "trap", 1)
        case "letter":
            _lend((seat for seat in table.living() if seat.number in table.night.voted_for), "letter")
        case "revenant":
            _lend(map(table.seat, table.night.exiled), "revenant")
        case "flood":
            ring.flood(table)
        case "pact":
            _lend(table.living(), "pact", 1)
    wake_the_dead(table)
    if table.blood == "acid_rain":
        table.tell_each([seat.number for seat in table.living() if seat.faction == VILLAGE], "why.acid_rain")


def wake_the_dead(table: Village) -> None:
    if table.event in ("blessing", "curse"):
        _lend((seat for seat in table.seats if seat.gone), table.event)


def _howl(table: Village) -> None:
    """狼嗥."""
    converts = [seat.number for seat in table.living() if seat.faction == WOLF and seat.role not in WOLF_ROLES]
    if converts:
        table.announce("moon.howl", seat=table.lot("howl").pick(converts))
    else:
        table.announce("moon.no_howl")


def _miracle(table: Village) -> None:
    """奇迹."""
    if not table.slain:
        table.announce("moon.no_miracle")
        return
    seat = table.seat(table.slain[-1])
    seat.status, seat.gone, seat.skills, seat.vaccinated = "healthy", False, {}, False
    come_back(table, seat)
    table.announce("moon.miracle", seat=seat.number)
    table.tell(seat.number, "moon.you_return")


def come_back(table: Village, seat: Player) -> None:
    seat.shot_owed = seat.aiming = seat.wronged = False
    for skill in ("badge", "last_words", "revenant", "blessing", "curse"):
        seat.skills.pop(skill, None)
    table.slain = [number for number in table.slain if number != seat.number]
    table.trace("trace.back", seat=seat.number)


def _torch(table: Village) -> None:
    """薪火: one use of each dead original wolf's skill."""
    for role, skill in (("wolf_father", "infect"), ("werewolf", "kill")):
        wolves = [seat.number for seat in table.living() if seat.faction == WOLF]
        if wolves and not table.cast_as(role):
            heir = table.seat(table.lot("torch", skill).pick(wolves))
            if (left := heir.skills.get(skill, 0)) != UNLIMITED:
                heir.skills[skill] = left + 1
            table.tell(heir.number, "moon.torch", skill=skill)
            table.trace("trace.torch", seat=heir.number, skill=skill)
