"""Seating the cats, by lot or from a rehearsal's cast, and what each is told at the start."""

from collections.abc import Sequence
from typing import Final

from engine.core.notices import refusal
from engine.games.warriors import cards, dark_forest, identity, sol
from engine.games.warriors.skills import ROLES, skills_of
from engine.games.warriors.state import CLANS, DARK, MORNING, ROGUE, SOL, THREE_POWERS, Cat, Forest

FULL_TABLE: Final = 24
_ALWAYS: Final = ("leader", "medicine_cat", "warrior")
_ONE_AT_MOST: Final = ("deputy", "medicine_apprentice")
_ANY_NUMBER: Final = ("warrior", "apprentice", "elder", "queen", "kit")
_THE_THREE: Final = ("jayfeather", "lionblaze", "dovewing")


def open_clans(table: Forest) -> tuple[str, ...]:
    """Those that take in a cat by lot."""
    return tuple(clan for clan in CLANS if clan != "thunder" or THREE_POWERS not in table.variants)


def _cat(role: str, clan: str = "", loner: bool = False) -> Cat:
    faction = role if role in (ROGUE, SOL) else clan
    clans = [clan] if clan else []
    return Cat(number=0, role=role, faction=faction, skills=skills_of(role), clan=clan, clans=clans, loner=loner)


def _darken(cat: Cat) -> None:
    cat.faction = DARK
    identity.darken(cat)


def _seat(table: Forest, cats: list[Cat]) -> None:
    for cat in cats:
        table.seats.append(cat)
        cat.number = len(table.seats)


def _role_list(table: Forest, size: int) -> list[str]:
    roles = list(_ALWAYS)
    while len(roles) < size:
        roles.append(table.lot("role", len(roles)).pick([*_ANY_NUMBER, *(r for r in _ONE_AT_MOST if r not in roles)]))
    return roles


def _loner(table: Forest, place: int) -> Cat:
    """森林漫步"""
    clan = table.lot("loner's clan", place).pick(open_clans(table))
    return _cat(table.lot("loner's role", place).pick(_ANY_NUMBER), clan, loner=True)


def deal(table: Forest, count: int) -> None:
    size, spare = divmod(count, len(CLANS))
    roles = _role_list(table, size)
    cats = [_cat(role, clan) for clan in open_clans(table) for role in roles]
    if THREE_POWERS in table.variants:
        cats += [_cat(role, "thunder") for role in ("leader", *_THE_THREE)]
    cats += [_loner(table, place) for place in range(len(cats), count - spare)]
    for place in range(len(cats), count):
        cats.append(_cat(ROGUE) if table.lot("spare", place).pick((ROGUE, "loner")) == ROGUE else _loner(table, place))
    if SOL in table.variants:
        place = table.lot(SOL).pick(place for place, cat in enumerate(cats) if cat.role != "leader")
        cats[place] = _cat(SOL, cats[place].clan)
    else:
        _darken(cats[table.lot(DARK).pick(place for place, cat in enumerate(cats) if dark_forest.corruptible(cat))])
    _seat(table, [cats[place] for place in table.lot("seats").shuffled(range(count))])


def cast(table: Forest, words: Sequence[str]) -> None:
    _seat(table, [_read(word) for word in words])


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


def begin(table: Forest) -> None:
    table.stage, table.turning = MORNING, "opening"
    table.sizes = {clan: len(table.members(clan)) for clan in CLANS}
    cards.shuffle(table)
    if len(table.seats) < FULL_TABLE:
        table.announce("news.small_table", least=FULL_TABLE)
    if table.variants:
        table.announce("news.variants", variants=list(table.variants))
    for cat in table.seats:
        if cat.clan:
            table.tell(cat.number, "status.clan", clan=cat.clan)
            table.trace("trace.clan", seat=cat.number, clan=cat.clan)
        if cat.loner:
            table.tell(cat.number, "status.loner")
        if cat.faction == DARK:
            table.tell(cat.number, "you.dark")
        if cat.has("lead"):  # 领袖
            held = {other.role for other in table.members(cat.clan)}
            table.tell(cat.number, "you.clan_roles", roles=[role for role in ROLES if role in held])
        identity.start_role(table, cat)
    sol.present_sol(table)
    table.turning = ""
