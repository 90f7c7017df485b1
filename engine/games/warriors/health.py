"""Injury (受伤), and the skill that it takes."""

from moonwarden.engine.games.warriors import prompts
from moonwarden.engine.games.warriors.skills import losable
from moonwarden.engine.games.warriors.state import Cat, WarriorsState


def injure(state: WarriorsState, cat: Cat, cause: str) -> None:
    """A cat that is already injured keeps its pick."""
    cat.status = "injured"
    if cat.hurt:
        return
    cat.hurt = True
    state.tell(cat.number, "you.injured")
    state.trace("trace.wounded", seat=cat.number, cause=cause)
    if len(candidates := losable(cat, "disable")) > 1:
        prompts.ask(state, cat, "disable")
    elif candidates:
        disable(state, cat, candidates[0])


def mend(state: WarriorsState, cat: Cat) -> None:
    state.tell(cat.number, "you.healed_with_skill" if cat.lost else "you.healed", skill=cat.lost)
    state.trace("trace.healed", seat=cat.number)
    cat.status, cat.hurt, cat.lost = "healthy", False, ""
    cat.choices.pop("disable", None)


def disable(state: WarriorsState, cat: Cat, skill: str) -> None:
    """禁用"""
    cat.lost = skill
    cat.choices.pop("disable", None)
    if skill == "grow":  # Its timer asks again once the kit is healed.
        cat.choices.pop("grow", None)
    state.tell(cat.number, "you.disabled", skill=skill)
    state.trace("trace.disabled", seat=cat.number, skill=skill)


def review(state: WarriorsState, cat: Cat) -> None:
    """The cat's skills have changed: keep its loss and its open choices in step."""
    if cat.lost not in cat.skills:
        cat.lost = ""
    if "star_sight" not in cat.skills:
        cat.watching = []
    for kind, skill in (("grow", "grow"), ("forget", "forget"), ("followers", "beguile")):
        if skill not in cat.skills or (kind == "forget" and not losable(cat, kind)):
            cat.choices.pop(kind, None)
    if "disable" in cat.choices and len(candidates := losable(cat, "disable")) < 2:
        del cat.choices["disable"]
        if candidates:
            disable(state, cat, candidates[0])
