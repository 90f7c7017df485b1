"""Seating the cats, by lot or from a rehearsal's cast, and what each is told at the start."""

from collections.abc import Sequence
from typing import Final

from moonwarden.engine.core.notices import Line, line, refusal
from moonwarden.engine.games.warriors import cards, dark_forest, identity, sol
from moonwarden.engine.games.warriors.skills import ROLES, skills_of
from moonwarden.engine.games.warriors.state import CLANS, DARK, MORNING, ROGUE, SOL, THREE_POWERS, Cat, WarriorsState

FULL_TABLE: Final = 24
_ALWAYS: Final = ("leader", "medicine_cat", "warrior")
_ONE_AT_MOST: Final = ("deputy", "medicine_apprentice")
_ANY_NUMBER: Final = ("warrior", "apprentice", "elder", "queen", "kit")
_THE_THREE: Final = ("jayfeather", "lionblaze", "dovewing")


def open_clans(state: WarriorsState) -> tuple[str, ...]:
    """Those that take in a cat by lot."""
    return tuple(clan for clan in CLANS if clan != "thunder" or THREE_POWERS not in state.variants)


def _cat(role: str, clan: str = "", loner: bool = False) -> Cat:
    faction = role if role in (ROGUE, SOL) else clan
    clans = [clan] if clan else []
    return Cat(number=0, role=role, faction=faction, skills=skills_of(role), clan=clan, clans=clans, loner=loner)


def _darken(cat: Cat) -> None:
    cat.faction = DARK
    identity.darken(cat)


def _seat(state: WarriorsState, cats: list[Cat]) -> None:
    for cat in cats:
        state.seats.append(cat)
        cat.number = len(state.seats)


def _role_list(state: WarriorsState, size: int) -> list[str]:
    roles = list(_ALWAYS)
    while len(roles) < size:
        roles.append(state.lot("role", len(roles)).pick([*_ANY_NUMBER, *(r for r in _ONE_AT_MOST if r not in roles)]))
    return roles


def why_not_role_list(roles: Sequence[str], sizes: range) -> Line | None:
    """A director's list for each clan."""
    least, most = sizes[0] // len(CLANS), sizes[-1] // len(CLANS)
    if not least <= len(roles) <= most:
        return line("why.list_size", count=len(roles), least=least, most=most)
    allowed = list(dict.fromkeys((*_ALWAYS, *_ONE_AT_MOST, *_ANY_NUMBER)))
    if stranger := next((role for role in roles if role not in allowed), None):
        return line("why.list_role", role=stranger, roles=allowed)
    if roles.count("leader") != 1 or "medicine_cat" not in roles or {*roles} <= {"leader", "medicine_cat"}:
        return line("why.list_core")
    return None


def _loner(state: WarriorsState, place: int) -> Cat:
    """森林漫步"""
    clan = state.lot("loner's clan", place).pick(open_clans(state))
    return _cat(state.lot("loner's role", place).pick(_ANY_NUMBER), clan, loner=True)


def deal(state: WarriorsState, count: int) -> None:
    size, spare = divmod(count, len(CLANS))
    roles = state.board or _role_list(state, size)
    cats = [_cat(role, clan) for clan in open_clans(state) for role in roles]
    if THREE_POWERS in state.variants:
        cats += [_cat(role, "thunder") for role in ("leader", *_THE_THREE)]
    cats += [_loner(state, place) for place in range(len(cats), count - spare)]
    for place in range(len(cats), count):
        cats.append(_cat(ROGUE) if state.lot("spare", place).pick((ROGUE, "loner")) == ROGUE else _loner(state, place))
    if SOL in state.variants:
        place = state.lot(SOL).pick(place for place, cat in enumerate(cats) if cat.role != "leader")
        cats[place] = _cat(SOL, cats[place].clan)
    else:
        _darken(cats[state.lot(DARK).pick(place for place, cat in enumerate(cats) if dark_forest.corruptible(cat))])
    _seat(state, [cats[place] for place in state.lot("seats").shuffled(range(count))])


def cast(state: WarriorsState, words: Sequence[str]) -> None:
    _seat(state, [_read(word) for word in words])


def _read(word: str) -> Cat:
    if word == ROGUE:
        return _cat(ROGUE)
    clan, _, rest = word.partition("/")
    role, *marks = rest.split("+")
    roles = [name for name in ROLES if name != ROGUE]
    if clan not in CLANS or role not in roles or not {"dark", "loner"}.issuperset(marks):
        known = f"rogue, CLAN/ROLE[+dark][+loner]; CLAN: {', '.join(CLANS)}; ROLE: {', '.join(roles)}"
        raise refusal("why.unknown_word", word=word, known=known)
    cat = _cat(role, clan, loner="loner" in marks)
    if "dark" in marks:
        _darken(cat)
    return cat


def begin(state: WarriorsState) -> None:
    state.stage, state.turning = MORNING, "opening"
    state.sizes = {clan: len(state.members(clan)) for clan in CLANS}
    cards.shuffle(state)
    if len(state.seats) < FULL_TABLE:
        state.announce("news.small_table", least=FULL_TABLE)
    if state.board:
        state.announce("news.role_list", roles=list(state.board))
    if state.variants:
        state.announce("news.variants", variants=list(state.variants))
    for cat in state.seats:
        if cat.clan:
            state.tell(cat.number, "status.clan", clan=cat.clan)
            state.trace("trace.clan", seat=cat.number, clan=cat.clan)
        if cat.loner:
            state.tell(cat.number, "status.loner")
        if cat.faction == DARK:
            state.tell(cat.number, "you.dark")
        state.tell(cat.number, "status.goal", faction=cat.faction)
        if cat.has("lead"):  # 领袖
            held = {other.role for other in state.members(cat.clan)}
            state.tell(cat.number, "you.clan_roles", roles=[role for role in ROLES if role in held])
        identity.start_role(state, cat)
    sol.present_sol(state)
    state.turning = ""
