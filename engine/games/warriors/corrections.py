"""The director's red card and corrections, carried through to the state that only Warriors has."""

from moonwarden.engine.core.actions import Amend
from moonwarden.engine.core.state import UNLIMITED
from moonwarden.engine.games.warriors import afterlife, deaths, health, identity, tasks
from moonwarden.engine.games.warriors.skills import ROLES
from moonwarden.engine.games.warriors.state import CLANS, DARK, ROGUE, Cat, WarriorsState

_AMENDED = "cause.amended"


def expel(state: WarriorsState, cat: Cat) -> None:
    """No gift saves the cat and no queen can claim it: it leaves the game."""
    _take_out(state, cat, "red_card")
    deaths.withdraw_from_play(state, cat)
    cat.fate = "left"
    state.tell(cat.number, "you.fate_left")
    tasks.settle(state)


def _take_out(state: WarriorsState, cat: Cat, cause: str) -> None:
    if cat.fate == "living":
        deaths.record(state, cat, cause)
        deaths.promote_medicine_apprentices(state, cat)


def amended(state: WarriorsState, cat: Cat, amendment: Amend) -> None:
    match amendment.field:
        case "status":
            _status_changed(state, cat)
        case "role":
            _role_changed(state, cat)
        case "faction":
            _faction_changed(state, cat)
        case "revoke":
            cat.timers.pop(amendment.value, None)
            cat.gifts = 0 if amendment.value == "fight" else cat.gifts
    if cat.fate in ("starclan", "forest") and (amendment.field == "role" or cat.fate != afterlife.destination(cat)):
        afterlife.release(state, cat, "waiting")
        afterlife.receive(state, cat)
    health.review(state, cat)
    tasks.settle(state)


def _status_changed(state: WarriorsState, cat: Cat) -> None:
    if not cat.alive:
        if cat.fate in ("living", "fallen"):
            _take_out(state, cat, "amended")
            deaths.make_known(state, cat)
        return
    if cat.fate != "living":
        _undo_death(state, cat)
    if cat.status == "injured":
        health.injure(state, cat, "amended")
    elif cat.hurt:
        health.mend(state, cat)


def _undo_death(state: WarriorsState, cat: Cat) -> None:
    """The death no longer counts for hostility, succession or any task not yet done."""
    state.deaths.remove(next(death for death in reversed(state.deaths) if death.seat == cat.number))
    state.trace("trace.reborn", seat=cat.number, why=_AMENDED)
    if cat.fate == "unborn":
        identity.start_role(state, cat)
    afterlife.release(state, cat, "living")
    cat.hurt = bool(cat.lost)  # A pick that it never made is asked for again.


def _role_changed(state: WarriorsState, cat: Cat) -> None:
    state.trace("trace.became", seat=cat.number, role=cat.role, why=_AMENDED)
    if cat.role == ROGUE:
        cat.clan = ""
        identity.turn(state, cat, ROGUE, _AMENDED)
    elif state.rogues.pop(cat.number, None) and cat.clans:
        cat.clan = cat.clans[-1]
        identity.turn(state, cat, cat.clan, _AMENDED)
    if cat.faction == DARK:
        identity.darken(cat)
    identity.lend_fights(cat)
    if cat.fate != "unborn":
        identity.start_role(state, cat)


def _faction_changed(state: WarriorsState, cat: Cat) -> None:
    if cat.faction != DARK and "corrupt" in cat.skills:  # Undo what 黑化 traded.
        cat.skills.pop("fight", None)
        cat.skills |= {name: UNLIMITED for name in ROLES[cat.role] if name in ("fight", "prowess")}
        identity.lend_fights(cat)
    if cat.faction in CLANS and cat.role != ROGUE and cat.faction != cat.clan:
        cat.clans = cat.clans[:-1]  # It never belonged to the clan that is being corrected.
        identity.join_clan(cat, cat.faction)
    identity.turn(state, cat, cat.faction, _AMENDED)
