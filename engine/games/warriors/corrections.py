"""The director's red card and corrections, carried through to the state that only Warriors has."""

from engine.core.actions import Amend
from engine.core.table import UNLIMITED
from engine.games.warriors import afterlife, deaths, health, identity, tasks
from engine.games.warriors.skills import ROLES
from engine.games.warriors.state import CLANS, DARK, ROGUE, Cat, Forest


def expel(table: Forest, cat: Cat) -> None:
    """No gift saves the cat and no queen can claim it: it leaves the game."""
    _take_out(table, cat, "red_card")
    deaths.withdraw_from_play(table, cat)
    cat.fate = "left"
    table.tell(cat.number, "you.fate_left")
    tasks.settle(table)


def _take_out(table: Forest, cat: Cat, cause: str) -> None:
    if cat.fate == "living":
        deaths.record(table, cat, cause)
        deaths.promote_medicine_apprentices(table, cat)


def amended(table: Forest, cat: Cat, amendment: Amend) -> None:
    match amendment.field:
        case "status":
            _status_changed(table, cat)
        case "role":
            _role_changed(table, cat)
        case "faction":
            _faction_changed(table, cat)
        case "revoke":
            cat.timers.pop(amendment.value, None)
            cat.gifts = 0 if amendment.value == "fight" else cat.gifts
    if cat.fate in ("starclan", "forest") and (amendment.field == "role" or cat.fate != afterlife.destination(cat)):
        afterlife.release(table, cat, "waiting")
        afterlife.receive(table, cat)
    health.review(table, cat)
    tasks.settle(table)


def _status_changed(table: Forest, cat: Cat) -> None:
    if not cat.alive:
        if cat.fate in ("living", "fallen"):
            _take_out(table, cat, "amended")
            deaths.make_known(table, cat)
        return
    if cat.fate != "living":
        _undo_death(table, cat)
    if cat.status == "injured":
        health.injure(table, cat)
    elif cat.hurt:
        health.mend(table, cat)


def _undo_death(table: Forest, cat: Cat) -> None:
    """The death no longer counts for hostility, succession or any task not yet done."""
    table.deaths.remove(next(death for death in reversed(table.deaths) if death.seat == cat.number))
    table.trace("trace.back", seat=cat.number)
    if cat.fate == "unborn":
        identity.start_role(table, cat)
    if cat.fate != "fallen":
        afterlife.release(table, cat, "living")
        cat.hurt = bool(cat.lost)  # A pick that it never made is asked for again.
    cat.fate = "living"


def _role_changed(table: Forest, cat: Cat) -> None:
    table.trace("trace.role", seat=cat.number, role=cat.role)
    if cat.role == ROGUE:
        cat.clan = ""
        identity.turn(table, cat, ROGUE)
    elif table.rogues.pop(cat.number, None) and cat.clans:
        cat.clan = cat.clans[-1]
        identity.turn(table, cat, cat.clan)
    if cat.faction == DARK:
        identity.darken(cat)
    identity.lend_fights(cat)
    if cat.fate != "unborn":
        identity.start_role(table, cat)


def _faction_changed(table: Forest, cat: Cat) -> None:
    if cat.faction != DARK and "corrupt" in cat.skills:  # Undo what 黑化 traded.
        cat.skills.pop("fight", None)
        cat.skills |= {name: UNLIMITED for name in ROLES[cat.role] if name in ("fight", "prowess")}
        identity.lend_fights(cat)
    if cat.faction in CLANS and cat.role != ROGUE and cat.faction != cat.clan:
        cat.clans = cat.clans[:-1]  # It never belonged to the clan that is being corrected.
        identity.join_clan(cat, cat.faction)
    identity.turn(table, cat, cat.faction)
