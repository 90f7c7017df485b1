"""Drawing the victory condition, and settling who has won."""

from typing import Final

from engine.core.table import DRAW, OVER
from engine.games.warriors import sol, tasks
from engine.games.warriors.state import CLANS, DARK, MEDICINE_CATS, ROGUE, SOL, Forest

ANNOUNCED_ON: Final = 3
# Each condition, and the day that a rogue must live to see: 群星之战, 狮虎之战, 四族混战.
ROGUES_WIN_ON: Final = {"stars": 9, "lion_tiger": 8, "clan_war": 8}
VICTORIES: Final = tuple(ROGUES_WIN_ON)
PRECEDENCE: Final = ("thunder", "wind", "river", "shadow")


def announce_condition(table: Forest) -> None:
    if table.day == ANNOUNCED_ON:
        (table.victory,) = table.forced.get("victory", (table.lot("victory").pick(VICTORIES),))
        table.announce("news.victory", victory=table.victory)
        table.announce("news.victory_sol" if table.rival == SOL else "news.victory_dark", victory=table.victory)


def crown_rogues(table: Forest) -> None:
    """Only the rogue is told, since it stays in play."""
    if table.day == ROGUES_WIN_ON.get(table.victory):
        for cat in table.side(ROGUE):
            table.winners.append(f"{ROGUE}:{cat.number}")
            table.tell(cat.number, "you.rogue_won")
            table.trace("trace.rogue_won", seat=cat.number)


def settle_winners(table: Forest) -> None:
    winners = _first_to_win(table) if table.victory else []
    if winners or table.day >= int(table.options["day_limit"]):
        table.winners += winners or [DRAW]
        table.stage = OVER


def _first_to_win(table: Forest) -> list[str]:
    if table.victory in tasks.CLAN_TASKS:
        if all(task.id in table.done for task in tasks.CLAN_TASKS[table.victory]):
            return list(CLANS)
        dark_won = all(task.id in table.done for task in tasks.DARK_TASKS[table.victory])
    else:
        if clan := next((clan for clan in PRECEDENCE if _wins_clan_war(table, clan)), None):
            return [clan]
        slain = tasks.fallen(table, "leader", by=DARK)
        dark_won = not table.holders(*MEDICINE_CATS) and any(death.faction != DARK for death in slain)
    return [DARK] if dark_won else [SOL] if sol.has_won(table) else []


def _wins_clan_war(table: Forest, clan: str) -> bool:
    kills = [death for death in table.deaths if death.killer_faction == clan]
    enemies = [death.role for death in kills if death.faction != clan and death.role not in MEDICINE_CATS]
    return (
        "leader" in enemies
        and len(enemies) > sum(death.role in MEDICINE_CATS for death in kills)
        and len(table.side(clan)) >= table.sizes[clan] // 2
        and len(table.winners) <= 1  # So far, only rogues.
    )
