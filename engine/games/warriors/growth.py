"""What time brings: the timers of full game days, and a deputy's succession."""

from collections.abc import Callable
from typing import Final

from moonwarden.engine.games.warriors import identity, prompts, rebirth, rogues
from moonwarden.engine.games.warriors.state import CLANS, Cat, WarriorsState


def _graduate(skill: str, role: str) -> Callable[[WarriorsState, Cat], None]:
    def graduate(state: WarriorsState, cat: Cat) -> None:
        if skill in cat.skills:
            identity.promote(state, cat, skill, role)

    return graduate


def _come_of_age(state: WarriorsState, cat: Cat) -> None:
    """The timer stays until the kit has grown, so that one whose 成长 is disabled is asked once healed."""
    cat.timers["grow"] = state.half
    if cat.has("grow") and "grow" not in cat.choices:
        prompts.ask(state, cat, "grow")


def grant_star_gift(state: WarriorsState, cat: Cat) -> None:
    cat.timers.pop("star_gift", None)
    cat.skills["star_gift"] = 1
    state.tell(cat.number, "you.gain", skill="star_gift")
    state.trace("trace.gained", seat=cat.number, skill="star_gift")


TIMERS: Final[dict[str, Callable[[WarriorsState, Cat], None]]] = {
    "warrior_training": _graduate("warrior_training", "warrior"),  # 武士训练
    "medicine_training": _graduate("medicine_training", "medicine_cat"),  # 巫医训练
    "birth": _graduate("birth", "warrior"),  # 生育
    "grow": _come_of_age,  # 成长
    "star_gift": grant_star_gift,  # 继位
    "forget": rogues.start_forgetting,  # 遗忘
    "unbeaten": lambda state, cat: None,  # 不败 shields Lionblaze while this runs.
    "rebirth": lambda state, cat: rebirth.return_as_kit(state, cat, cat.nest, "skill.birth"),
}


def run_timers(state: WarriorsState) -> None:
    half = state.half
    for cat in state.seats:
        if cat.timers and cat.fate in ("living", "unborn"):
            for timer in [timer for timer, due in cat.timers.items() if due <= half]:
                if cat.timers.pop(timer, None):
                    TIMERS[timer](state, cat)


def succeed(state: WarriorsState) -> None:
    """继位, in each clan that has lost its leader this game day."""
    bereft = {death.clan for death in state.deaths if death.role == "leader" and death.day == state.day}
    for clan in CLANS:
        if clan in bereft and not state.members(clan, "leader"):
            heirs = (cat for cat in state.members(clan) if cat.has("succession"))
            if heir := state.draw(heirs, "succession", clan):
                identity.promote(state, heir, "succession", "leader", without="star_gift")
                heir.timers["star_gift"] = state.after(1)
                state.tell(heir.number, "you.succeed")
                state.announce("news.succession", clan=clan)
