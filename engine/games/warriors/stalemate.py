"""Whether any side can still win. Each test assumes the best for its side, so a game that can be won is never drawn."""

from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.games.warriors import tasks
from moonwarden.engine.games.warriors.cards import BADGER
from moonwarden.engine.games.warriors.dark_forest import corruptible
from moonwarden.engine.games.warriors.rewards import RETURNING
from moonwarden.engine.games.warriors.state import CLANS, DARK, FAMINE, MEDICINE_CATS, ROGUE, SOL, Cat, WarriorsState

_BLOWS_TO_COME = ("fight", "prowess", "wisdom", "warrior_training", "grow", "birth")


def reasons(state: WarriorsState) -> list[Line]:
    """Why each side can no longer win; empty if one still can. Rogues are the caller's to consider."""
    if _frozen(state):
        return [line("hopeless.frozen")]
    if state.victory == "clan_war":
        why = {clan: _clan_at_war(state, clan) for clan in CLANS}
        lines = [line(f"hopeless.{reason}", factions=[clan]) for clan, reason in why.items()]
    else:
        why = {"clans": _clans_under_stars(state) if state.victory == "stars" else _clans_under_lion_tiger(state)}
        lines = [line(f"hopeless.{why['clans']}", factions=list(CLANS))]
    rival = _sol(state) if state.rival == SOL else _dark_forest(state)
    return [*lines, line(f"hopeless.{rival}", factions=[state.rival])] if rival and all(why.values()) else []


def _frozen(state: WarriorsState) -> bool:
    """Whether nothing that any victory condition reads can change again."""
    living = state.living()
    may_turn = state.side(DARK) and any(map(corruptible, living))
    may_mend = _may_heal(state) and any(cat.hurt for cat in living)
    pending = state.polls or any(cat.timers.keys() - {cat.lost} or cat.choices or cat.has("beguile") for cat in living)
    return state.day > tasks.ROGUE_FREE_DAYS and not (_may_die(state) or may_turn or may_mend or pending)


def _may_die(state: WarriorsState) -> bool:
    mishaps = FAMINE in state.variants or BADGER in (state.omen, *state.deck.values()) or state.holders(ROGUE)
    return bool(mishaps) or _armed(state)


def _may_heal(state: WarriorsState) -> bool:
    """A medicine cat whose own injury has taken 医者 needs another."""
    pupils = state.holders("medicine_apprentice", "kit") or _kits_to_come(state)
    return bool(pupils) or any(cat.has("heal") for cat in state.living())


def _kits_to_come(state: WarriorsState, clan: str = "") -> int:
    """How many of the dead may yet return, to one clan or to any."""
    unborn = [cat for cat in state.fated("unborn") if clan in ("", cat.nest)]
    queens = [cat for cat in state.living() if cat.skills.get("birth") and clan in ("", cat.clan)]
    recall = state.victory == "stars" and ("recall" in state.polls or _may_wipe_out_in_time(state))
    return len(unborn) + len(queens) + RETURNING * recall


def _may_wipe_out_in_time(state: WarriorsState) -> bool:
    return "rival_wiped_out" not in state.done and not state.starclan_swelled


def _armed(state: WarriorsState) -> bool:
    """Whether any cat can still come to deal a blow. A lost 善战 needs no healer: 黑化 or 继位 replaces it."""
    held = [(cat, name) for cat in state.living() for name in _BLOWS_TO_COME if cat.skills.get(name)]
    ready = any(name != cat.lost or name == "prowess" for cat, name in held)
    return ready or bool(_kits_to_come(state) or (held and _may_heal(state)))


def _may_kill(state: WarriorsState, faction: str) -> bool:
    return bool(state.side(faction) or (faction in CLANS and _kits_to_come(state, faction))) and _armed(state)


def _leaders_to_come(state: WarriorsState) -> list[Cat]:
    """The living leaders, and the deputies who may yet succeed."""
    today = {death.clan for death in state.deaths if death.role == "leader" and death.day == state.day}
    led = today | {cat.clan for cat in state.holders("leader")}
    return [cat for cat in state.living() if cat.role == "leader" or ("succession" in cat.skills and cat.clan in led)]


def _medicine_cats_to_come(state: WarriorsState) -> bool:
    return bool(state.holders(*MEDICINE_CATS, "medicine_apprentice", "kit") or _kits_to_come(state))


def _clans_under_stars(state: WarriorsState) -> str:
    if "rival_wiped_out" not in state.done and state.starclan_swelled:
        return "swelled"
    peopled = sum(bool(state.members(clan) or _kits_to_come(state, clan)) for clan in CLANS)
    return "one_clan" if "apprentices_trained" not in state.done and peopled < 2 else ""


def _clans_under_lion_tiger(state: WarriorsState) -> str:
    if state.options["wipe_out_wins"] and (_may_die(state) or not state.side(state.rival)):
        return ""
    if "four_rivals_out" not in state.done:
        if tasks.rivals_out(state) < tasks.RIVALS_OUT and not (state.side(state.rival) and _may_die(state)):
            return "no_deaths" if state.side(state.rival) else "too_few_rivals"
        if not _leaders_to_come(state):
            return "no_leader"
        if len(_leaders_to_come(state)) < 2 and not state.side(state.rival) and not _medicine_cats_to_come(state):
            return "no_medicine_cat"
    return "no_medicine_cat" if "three_healed" not in state.done and not _may_heal(state) else ""


def _clan_at_war(state: WarriorsState, clan: str) -> str:
    if len(state.winners) > 1:
        return "rogues_won"
    if len(state.side(clan)) + _kits_to_come(state, clan) < state.sizes[clan] // 2:
        return "below_half"
    kills = [death for death in state.deaths if death.killer_faction == clan]
    enemies = [death.role for death in kills if death.faction != clan and death.role not in MEDICINE_CATS]
    may_turn = bool(state.side(state.rival))  # The clan's own leader or deputy may yet become an enemy.
    prey = [cat for cat in _leaders_to_come(state) if cat.faction != clan or may_turn]
    if "leader" not in enemies and not (prey and _may_kill(state, clan)):
        return "no_leader_to_kill"
    others = [cat for cat in state.living() if cat.faction != clan or may_turn]
    more = len(others) + _kits_to_come(state) if _may_kill(state, clan) else 0
    return "" if len(enemies) + more > sum(death.role in MEDICINE_CATS for death in kills) else "medicine_cats_killed"


def _sol(state: WarriorsState) -> str:
    return "sol_out" if not state.holders(SOL) else "" if _may_die(state) else "no_deaths"


def _dark_forest(state: WarriorsState) -> str:
    gone = "" if state.side(DARK) else "wiped_out"
    if state.victory == "lion_tiger":
        beheading = "clans_beheaded" in state.done or _may_die(state)
        return ("" if "dark_majority" in state.done else gone) or ("" if beheading else "no_deaths")
    if state.victory == "clan_war":
        if any(death.faction != DARK for death in tasks.fallen(state, "leader", by=DARK)):
            return ""
        prey = any(cat.faction != DARK for cat in _leaders_to_come(state))
        return "" if prey and _may_kill(state, DARK) else gone or "no_leader_to_kill"
    may_kill = _may_kill(state, DARK) or (not gone and "dark_half" not in state.done)  # That task's reward is a 善战.
    if "medicine_cat_slain" not in state.done and not (may_kill and _medicine_cats_to_come(state)):
        return gone or "no_medicine_cat_to_kill"
    return "" if "dark_half" in state.done or _dark_may_reach_half(state) else "never_half"


def _dark_may_reach_half(state: WarriorsState) -> bool:
    """StarClan and the leaders stay on the other side for good. Any other cat may be corrupted, or leave as a rogue."""
    cats = tasks.in_the_game(state)
    others = [cat for cat in cats if cat.faction != DARK]
    lasting = sum(cat.fate == "starclan" or (cat.alive and cat.role == "leader") for cat in others)
    lasting -= _kits_to_come(state) - len(state.fated("unborn"))
    return (len(cats) - lasting if state.side(DARK) else len(cats) - len(others)) >= lasting
