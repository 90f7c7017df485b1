"""What time brings: the timers of full game days, and a deputy's succession."""

from collections.abc import Callable
from typing import Final

from engine.games.warriors import identity, prompts, rebirth, rogues
from engine.games.warriors.state import CLANS, Cat, Forest


def _graduate(skill: str, role: str) -> Callable[[Forest, Cat], None]:
    def graduate(table: Forest, cat: Cat) -> None:
        if skill in cat.skills:
            identity.promote(table, cat, skill, role)

    return graduate


def _come_of_age(table: Forest, cat: Cat) -> None:
    """The timer stays until the kit has grown, so that one whose 成长 is disabled is asked once healed."""
    cat.timers["grow"] = table.half
    if cat.has("grow") and "grow" not in cat.choices:
        prompts.ask(table, cat, "grow")


def grant_star_gift(table: Forest, cat: Cat) -> None:
    cat.timers.pop("star_gift", None)
    cat.skills["star_gift"] = 1
    table.tell(cat.number, "you.gain", skill="star_gift")
    table.trace("trace.gained", seat=cat.number, skill="star_gift")


TIMERS: Final[dict[str, Callable[[Forest, Cat], None]]] = {
    "warrior_training": _graduate("warrior_training", "warrior"),  # 武士训练
    "medicine_training": _graduate("medicine_training", "medicine_cat"),  # 巫医训练
    "birth": _graduate("birth", "warrior"),  # 生育
    "grow": _come_of_age,  # 成长
    "star_gift": grant_star_gift,  # 继位
    "forget": rogues.start_forgetting,  # 遗忘
    "unbeaten": lambda table, cat: None,  # 不败 shields Lionblaze while this runs.
    "rebirth": lambda table, cat: rebirth.return_as_kit(table, cat, cat.nest),
}


def run_timers(table: Forest) -> None:
    half = table.half
    for cat in table.seats:
        if cat.timers and cat.fate in ("living", "unborn"):
            for timer in [timer for timer, due in cat.timers.items() if due <= half]:
                if cat.timers.pop(timer, None):
                    TIMERS[timer](table, cat)


def succeed(table: Forest) -> None:
    """继位, in each clan that has lost its leader this game day."""
    bereft = {death.clan for death in table.deaths if death.role == "leader" and death.day == table.day}
    for clan in CLANS:
        if clan in bereft and not table.members(clan, "leader"):
            heirs = (cat for cat in table.members(clan) if cat.has("succession"))
            if heir := table.draw(heirs, "succession", clan):
                identity.promote(table, heir, "succession", "leader", without="star_gift")
                heir.timers["star_gift"] = table.after(1)
                table.tell(heir.number, "you.succeed")
                table.announce("news.succession", clan=clan)
