"""Drawing the moon (月相), and what each event does at the moment it is made known."""

from collections.abc import Iterable, Sequence
from typing import Final

from moonwarden.engine.core.notices import LEDGER, Line, line, refusal
from moonwarden.engine.core.state import UNLIMITED, numbers
from moonwarden.engine.games.bloodmoon import pack, ring
from moonwarden.engine.games.bloodmoon.state import VILLAGE, WOLF, BloodMoonState, Player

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
SWITCHES: Final = (*(event for event in MOON_OF if event != "eclipse"), *BLOOD_EVENTS)


def force(state: BloodMoonState, words: Sequence[str]) -> None:
    for word, known in zip([*words, "", ""][: max(2, len(words))], (["moon"], MOON_OF, BLOOD_EVENTS, []), strict=False):
        if word not in known:
            raise refusal("why.unknown_word", word=word, known=list(known))
    state.forced["moon"] = tuple(words[1:])


def _switched_on(state: BloodMoonState, events: Iterable[str]) -> list[str]:
    return [event for event in events if state.options.get(f"event.{event}", True)]


def draw(state: BloodMoonState) -> None:
    if forced := state.forced.get("moon"):
        state.moon, state.event, state.blood = MOON_OF[forced[0]], forced[0], "".join(forced[1:])
        return
    first = state.day == 1
    barred = {state.moon, "full"} if first else {state.moon}
    weights = {moon: n for moon, n in WEIGHTS.items() if moon not in barred and _switched_on(state, EVENTS[moon])}
    state.moon = state.lot("moon").weighted(weights) if weights else "eclipse"
    state.event = state.lot("event").pick(_switched_on(state, EVENTS[state.moon]))
    wolves_lost = sum(seat.fell_as_wolf for seat in state.seats)
    blood_events = _switched_on(state, BLOOD_EVENTS)
    odds = 0 if first or state.blood or not blood_events else BLOOD_PERCENT + BLOOD_PERCENT_PER_WOLF_LOST * wolves_lost
    state.blood = state.lot("blood event").pick(blood_events) if state.lot("blood").percent() < odds else ""


def public_lines(state: BloodMoonState) -> list[Line]:
    """The day's moon, as far as it has been announced."""
    if not state.moon:
        return []
    lines = [line("moon.with_blood" if state.blood else "moon.rises", moon=state.moon)]
    if state.moon == "full" or (state.moon == "half" and state.tonight(state.event)):
        lines.append(line("moon.event", event=state.event))
    if state.event == "distrust":
        lines.append(line("moon.also_exiles" if state.options["distrust_also_exiles"] else "moon.no_exile"))
    return lines


def true_line(state: BloodMoonState) -> Line:
    """The day's moon with its events, the secret ones too."""
    events = [event for event in (state.event, state.blood) if event in SWITCHES]
    return line("trace.moon", moon=state.moon, events=events)


def _lend(seats: Iterable[Player], skill: str, uses: int = UNLIMITED) -> None:
    for seat in seats:
        seat.skills.setdefault(skill, uses)


def at_daybreak(state: BloodMoonState) -> None:
    """The full moon's event is announced, and the pack learns the blood moon's."""
    state.tell_lines(LEDGER, [true_line(state)])
    for each in public_lines(state):
        state.announce(each.key, **each.values)
    match state.event:
        case "howl":
            _howl(state)
        case "cure":
            _lend(doctors := state.cast_as("doctor"), "cure", 1)
            state.tell_each(numbers(doctors), "moon.gift", skill="cure")
        case "miracle":
            _miracle(state)
        case "wrath":
            _lend(state.cast_as("hunter"), "wrath")
    if state.blood:
        state.tell_each(numbers(pack.members(state)), "moon.blood_event", event=state.blood)
    match state.blood:
        case "torch":
            _torch(state)
        case "claw_mark" | "fog" | "sorcery":
            _lend(pack.members(state), state.blood)


def at_dusk(state: BloodMoonState) -> None:
    """The half moon's event is announced, and the village learns of the acid rain."""
    if state.moon == "half":
        state.announce("moon.event", event=state.event)
    match state.event:
        case "trap":
            _lend(state.cast_as("hunter"), "trap", 1)
        case "letter":
            _lend((seat for seat in state.living() if seat.number in state.night.voted_for), "letter")
        case "revenant":
            _lend(map(state.seat, state.night.exiled), "revenant")
        case "flood":
            ring.flood(state)
        case "pact":
            _lend(state.living(), "pact", 1)
    wake_the_dead(state)
    if state.blood == "acid_rain":
        state.tell_each([seat.number for seat in state.living() if seat.faction == VILLAGE], "why.acid_rain")


def wake_the_dead(state: BloodMoonState) -> None:
    if state.event in ("blessing", "curse"):
        _lend((seat for seat in state.seats if seat.announced_out), state.event)


def _howl(state: BloodMoonState) -> None:
    """狼嗥."""
    converts = [seat.number for seat in state.living() if seat.converted]
    if converts:
        state.announce("moon.howl", seat=state.lot("howl").pick(converts))
    else:
        state.announce("moon.no_howl")


def _miracle(state: BloodMoonState) -> None:
    """奇迹."""
    if not state.slain:
        state.announce("moon.no_miracle")
        return
    seat = state.seat(state.slain[-1])
    seat.status, seat.announced_out, seat.skills, seat.vaccinated = "healthy", False, {}, False
    come_back(state, seat, "event.miracle")
    state.announce("moon.miracle", seat=seat.number)
    state.tell(seat.number, "moon.you_return")


def come_back(state: BloodMoonState, seat: Player, why: str) -> None:
    seat.shot_owed = seat.aiming = seat.wronged = False
    for skill in ("badge", "last_words", "revenant", "blessing", "curse"):
        seat.skills.pop(skill, None)
    state.slain = [number for number in state.slain if number != seat.number]
    state.trace("trace.reborn", seat=seat.number, why=why)


def _torch(state: BloodMoonState) -> None:
    """薪火: one use of each dead original wolf's skill."""
    for role, skill in (("wolf_father", "infect"), ("werewolf", "kill")):
        wolves = [seat.number for seat in state.living() if seat.faction == WOLF]
        dead = sum(seat.role == role and not seat.alive for seat in state.seats)
        for place in range(dead if wolves else 0):
            heir = state.seat(state.lot("torch", skill).shuffled(wolves)[place % len(wolves)])
            if (left := heir.skills.get(skill, 0)) != UNLIMITED:
                heir.skills[skill] = left + 1
            state.tell(heir.number, "moon.torch", skill=skill)
            state.trace("trace.torch", seat=heir.number, skill=skill)
