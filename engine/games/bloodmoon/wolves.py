"""The wolves' skills: the hunt, and the gifts of the blood moon."""

from collections.abc import Callable

from engine.core.actions import Order
from engine.core.notices import Line, line
from engine.core.skills import ONE, OTHERS, SHARED, Form, tags
from engine.core.table import UNLIMITED
from engine.games.bloodmoon import deaths, pack
from engine.games.bloodmoon.state import (
    FLEETING,
    NIGHTLY,
    ONCE_EACH,
    PER_TARGET,
    READS,
    TARGETED,
    WOLF,
    MoonSkill,
    Player,
    Village,
    up_to,
)

ONE_OR_TWO = Form(1, 2)


def maul(table: Village, victim: Player, skill: str) -> bool:
    """The effect of 杀人 or 感染, which the mushroom (致幻蘑菇) trades. Returns whether it made a convert."""
    if (skill == "infect") != (table.event == "mushroom"):
        return _infect(table, victim)
    table.night.blows.append((victim.number, "kill"))
    return False


def _resistance(table: Village, victim: Player) -> str:
    """What stops an infection, in the order of the checks."""
    if not victim.alive:
        return "dead"
    if victim.faction == WOLF:
        return "wolf"
    if "antibodies" in victim.skills:
        return "antibodies"
    if victim.vaccinated != (table.event == "mutation"):  # 突变 turns acquired antibodies inside out.
        return "antibodies" if victim.vaccinated else "mutation"
    if victim.number in table.night.blessed:
        return "blessing"
    return "loyalty" if "loyalty" in victim.skills else ""


def _infect(table: Village, victim: Player) -> bool:
    if resistance := _resistance(table, victim):
        table.trace("trace.resisted", seat=victim.number, resistance=resistance)
        if resistance == "mutation":
            victim.vaccinated = True
        elif resistance == "loyalty":
            deaths.remove(table, victim, "loyalty")
            table.night.loyal.append(victim.number)
        return False
    victim.faction, victim.ill = WOLF, "illness" in victim.skills
    table.trace("trace.faction", seat=victim.number, faction=WOLF)
    table.tell(victim.number, "infected.you")
    if victim.ill:
        table.tell(victim.number, "infected.ill")
    if victim.skills.pop("close_call", 0):
        table.tell(victim.number, "infected.idiot")
    return True


def _hunt(table: Village, wolf: Player, order: Order) -> None:
    victim = table.seat(order.targets[0])
    converted = maul(table, victim, order.skill)
    if order.skill == "infect" and table.event == "backlash":  # 反噬
        if converted:
            pack.admit(table, [victim])
        else:
            deaths.strike_down(table, wolf, "backlash")


def _bar_first_night(table: Village, wolf: Player) -> Line | None:
    rule = table.options["first_night_hunt"]
    allowed = rule == "on" or (rule == "auto" and len(table.seats) >= 14)
    return None if allowed or table.moon else line("why.first_night")


def _doubled_by(event: str, skill: str) -> Callable[[Village, Player], Form]:
    """A torch's single use is not doubled."""
    return lambda table, wolf: ONE_OR_TWO if table.blood == event and wolf.skills.get(skill) == UNLIMITED else ONE


def _claw(table: Village, wolf: Player, order: Order) -> None:
    wolves = [seat.number for seat in table.living() if seat.faction == WOLF]
    table.tell_each(wolves, "result.claw_mark", text=order.text)


def _scry(table: Village, wolf: Player, order: Order) -> None:
    table.tell(wolf.number, "result.sorcery", target=order.targets[0], role=table.seat(order.targets[0]).role)


SKILLS = (
    MoonSkill(
        id="kill",  # 杀人
        stages=up_to("deep"),
        resolves="deep",
        form=ONE_OR_TWO,
        narrow=_doubled_by("savagery", "kill"),  # 凶残
        slot="hunt",
        tags=tags(TARGETED, NIGHTLY, OTHERS, PER_TARGET, SHARED),
        bar=_bar_first_night,
        effect=_hunt,
    ),
    MoonSkill(
        id="infect",  # 感染
        stages=up_to("deep"),
        resolves="deep",
        form=ONE_OR_TWO,
        narrow=_doubled_by("frenzy", "infect"),  # 狂暴
        slot="hunt",
        tags=tags(TARGETED, NIGHTLY, OTHERS, PER_TARGET, SHARED, ONCE_EACH),
        bar=_bar_first_night,
        effect=_hunt,
    ),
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
        effect=lambda table, wolf, order: table.night.fogged.extend(order.targets),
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
