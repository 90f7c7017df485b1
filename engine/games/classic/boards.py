"""The casts (板子): by name, by head count, and whether a director's own can be played."""

from collections.abc import Mapping, Sequence
from typing import Final

from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.core.state import UNLIMITED, OptionValue
from moonwarden.engine.games.classic.blocks.violence import CAUSE_BY_HOUR
from moonwarden.engine.games.classic.records import Role
from moonwarden.engine.games.classic.state import VILLAGE, WOLF

SIZES: Final = range(6, 19)
FEWEST_FOR_EDGE: Final = 9
FEWEST_FOR_SHERIFF: Final = 10


def _cast(werewolves: int, others: str, villagers: int) -> tuple[str, ...]:
    return ("werewolf",) * werewolves + tuple(others.split()) + ("villager",) * villagers


NAMED: Final = {
    "standard": _cast(4, "seer witch hunter idiot", 4),  # 预女猎白
    "guarded": _cast(4, "seer witch hunter guard", 4),  # 预女猎守
    "king_and_guard": _cast(3, "wolf_king seer witch hunter guard", 4),  # 狼王守卫
    "white_king_and_knight": _cast(3, "white_wolf_king seer witch guard knight", 4),  # 白狼王骑士
    "beauty_and_knight": _cast(3, "wolf_beauty seer witch guard knight", 4),  # 狼美人骑士
    "king_and_dreamweaver": _cast(3, "wolf_king seer witch hunter dreamweaver", 4),  # 狼王摄梦人
    "gargoyle_and_gravedigger": _cast(3, "gargoyle seer witch hunter gravedigger", 4),  # 石像鬼守墓人
    "hidden_wolf_and_crow": _cast(3, "hidden_wolf seer witch hunter crow", 4),  # 隐狼乌鸦
    "bear": _cast(4, "witch hunter idiot bear", 4),  # 熊女猎白
    "cupid": _cast(3, "seer witch hunter idiot cupid", 4),  # 丘比特
}
# Those for 6, 9 and 12 are the usual ones. The others were picked with the simulator, for even chances.
BY_SIZE: Final = {
    len(cast): cast
    for cast in (
        _cast(2, "seer guard", 2),
        _cast(2, "seer hunter", 3),
        _cast(3, "seer witch hunter", 2),
        _cast(3, "seer witch hunter", 3),
        _cast(3, "seer witch hunter", 4),
        _cast(3, "seer witch hunter", 5),
        NAMED["standard"],
        _cast(3, "wolf_king seer witch hunter idiot", 5),
        _cast(4, "wolf_king seer witch hunter guard idiot", 4),
        _cast(4, "wolf_king seer witch hunter guard idiot", 5),
        _cast(4, "wolf_king seer witch hunter guard idiot", 6),
        _cast(5, "wolf_king seer witch hunter guard idiot", 6),
        _cast(5, "wolf_king seer witch hunter guard idiot", 7),
    )
}


def settled(options: Mapping[str, OptionValue], size: int) -> dict[str, OptionValue]:
    """The options, with those that depend on the head count decided."""
    by_size = {
        "sheriff": "on" if size >= FEWEST_FOR_SHERIFF else "off",
        "wolves_win": "edge" if size >= FEWEST_FOR_EDGE else "all",
    }
    return {**options, **{name: value for name, value in by_size.items() if options.get(name, "auto") == "auto"}}


def why_not_cast(cast: Sequence[Role], options: Mapping[str, OptionValue]) -> Line | None:
    if len(cast) not in SIZES:
        return line("why.cast_size", count=len(cast), least=SIZES[0], most=SIZES[-1])
    wolves = [role for role in cast if role.side == WOLF]
    groups = [[role for role in cast if role.side == VILLAGE and role.god == god] for god in (True, False)]
    edge = settled(options, len(cast))["wolves_win"] == "edge"
    if not wolves or len(cast) - len(wolves) < 2:  # A lone villager would not see the first day.
        return line("why.cast_won", faction=WOLF if wolves else VILLAGE)
    if edge and not all(groups):
        return line("why.cast_no_edge")
    if sum(ability.block == "link" for role in cast for ability in role.abilities) > 1:
        return line("why.cast_one_link")
    # 屠边 can always end by the plain villagers, who have no defence.
    if any(_is_immortal(role, cast) for role in (wolves if edge else cast)):
        return line("why.cast_endless")
    return None


def _is_immortal(role: Role, cast: Sequence[Role]) -> bool:
    """Whether no sure means of the other side's can put it out."""
    theirs = [ability for other in cast if other.side != role.side for ability in other.abilities]
    means = {"exile", *(CAUSE_BY_HOUR[a.when] for a in theirs if a.block == "kill")}
    means |= {"wolves" if a.block == "hunt" else a.block for a in theirs if a.block in ("hunt", "duel", "dream")}
    survived = {cause for a in role.abilities if a.block == "survive" and a.uses == UNLIMITED for cause in a.causes}
    return means <= survived
