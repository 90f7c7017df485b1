"""Drawing the victory condition, and settling who has won."""

from typing import Final

from moonwarden.engine.core.notices import PUBLIC, Line, line
from moonwarden.engine.core.state import DRAW, OVER
from moonwarden.engine.games.warriors import sol, stalemate, tasks
from moonwarden.engine.games.warriors.state import CLANS, DARK, MEDICINE_CATS, ROGUE, SOL, WarriorsState

ANNOUNCED_ON: Final = 3
BY_LOT: Final = "random"
# Each condition, and the day that a rogue must live to see: 群星之战, 狮虎之战, 四族混战.
ROGUES_WIN_ON: Final = {"stars": 9, "lion_tiger": 8, "clan_war": 8}
VICTORIES: Final = tuple(ROGUES_WIN_ON)
PRECEDENCE: Final = ("thunder", "wind", "river", "shadow")


def announce_condition(state: WarriorsState) -> None:
    if state.day == ANNOUNCED_ON:
        chosen = str(state.options.get("victory", BY_LOT))
        drawn = state.lot("victory").pick(VICTORIES) if chosen == BY_LOT else chosen
        (state.victory,) = state.forced.get("victory", (drawn,))
        state.announce("news.victory", victory=state.victory)
        state.trace("trace.victory", victory=state.victory)
        state.announce("news.victory_sol" if state.rival == SOL else "news.victory_dark", victory=state.victory)


def crown_rogues(state: WarriorsState) -> None:
    """Only the rogue is told, since it stays in play."""
    if state.day == ROGUES_WIN_ON.get(state.victory):
        for cat in state.side(ROGUE):
            state.winners.append(f"{ROGUE}:{cat.number}")
            state.tell(cat.number, "you.rogue_won")
            state.trace("trace.rogue_won", seat=cat.number)


def settle_winners(state: WarriorsState) -> None:
    winners = _first_to_win(state) if state.victory else []
    reasons = []
    if not winners and _wiped_out(state):
        winners, reasons = list(CLANS), [line("ending.wiped_out", faction=state.rival)]
    elif not winners:
        reasons = _why_drawn(state)
    if winners or reasons:
        state.tell_lines(PUBLIC, reasons)
        state.winners += winners or [DRAW]
        state.stage = OVER


def _wiped_out(state: WarriorsState) -> bool:
    """In the source, 狮虎之战 cannot be won once the clans' rival is gone too early."""
    return state.victory == "lion_tiger" and bool(state.options["wipe_out_wins"]) and not state.side(state.rival)


def _why_drawn(state: WarriorsState) -> list[Line]:
    rogues_may_win = state.day < ROGUES_WIN_ON.get(state.victory, 0) and state.side(ROGUE)
    if state.victory and not rogues_may_win and (reasons := stalemate.reasons(state)):
        return [line("ending.stalemate"), *reasons]
    return [line("ending.day_limit", day=state.day)] if state.day >= int(state.options["day_limit"]) else []


def _first_to_win(state: WarriorsState) -> list[str]:
    if state.victory in tasks.CLAN_TASKS:
        if all(task.id in state.done for task in tasks.CLAN_TASKS[state.victory]):
            return list(CLANS)
        dark_won = all(task.id in state.done for task in tasks.DARK_TASKS[state.victory])
    else:
        if clan := next((clan for clan in PRECEDENCE if _wins_clan_war(state, clan)), None):
            return [clan]
        slain = tasks.fallen(state, "leader", by=DARK)
        dark_won = not state.holders(*MEDICINE_CATS) and any(death.faction != DARK for death in slain)
    return [DARK] if dark_won else [SOL] if sol.has_won(state) else []


def _wins_clan_war(state: WarriorsState, clan: str) -> bool:
    kills = [death for death in state.deaths if death.killer_faction == clan]
    enemies = [death.role for death in kills if death.faction != clan and death.role not in MEDICINE_CATS]
    return (
        "leader" in enemies
        and len(enemies) > sum(death.role in MEDICINE_CATS for death in kills)
        and len(state.side(clan)) >= state.sizes[clan] // 2
        and len(state.winners) <= 1  # So far, only rogues.
    )
