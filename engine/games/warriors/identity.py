"""Changes of role, clan and faction, and the skills that come and go with them."""

from typing import Final

from engine.core.notices import line
from engine.core.table import UNLIMITED
from engine.games.warriors import health, prompts, sight
from engine.games.warriors.skills import ROLES, skills_of
from engine.games.warriors.state import DARK, ROGUE, Cat, Forest

# The timer that starts with a role, and its full game days.
ROLE_TIMERS: Final = {
    "apprentice": ("warrior_training", 1),
    "medicine_apprentice": ("medicine_training", 2),
    "kit": ("grow", 1),
    ROGUE: ("forget", 2),
}


def start_role(table: Forest, cat: Cat) -> None:
    cat.timers = {}
    if cat.role in ROLE_TIMERS:
        timer, days = ROLE_TIMERS[cat.role]
        cat.timers[timer] = table.after(days)
    if cat.role == ROGUE:
        table.rogues.setdefault(cat.number, table.day)
    cat.spend("lead")  # 领袖 works only as the game begins.


def darken(cat: Cat) -> None:
    """What 黑化 does to its holder: it loses 战斗, and trades 善战 for 战斗."""
    if cat.owns("fight"):
        del cat.skills["fight"]
    if cat.owns("prowess"):
        del cat.skills["prowess"]
        cat.skills["fight"] = UNLIMITED
    cat.skills["corrupt"] = UNLIMITED
    lend_fights(cat)


def lend_fights(cat: Cat) -> None:
    """A cat with no 战斗 of its own holds one use for each gift of 智慧."""
    if not cat.owns("fight"):
        cat.skills.pop("fight", None)
        if cat.gifts:
            cat.skills["fight"] = cat.gifts


def assume(table: Forest, cat: Cat, role: str, without: str = "") -> None:
    """The old role's skills go, and those gained on the side stay."""
    former = ROLES[cat.role]
    kept = {name: left for name, left in cat.skills.items() if name not in former or (name == "prowess" and left > 0)}
    cat.role, cat.skills = role, kept | skills_of(role)
    cat.skills.pop(without, None)
    if cat.faction == DARK:
        darken(cat)
    lend_fights(cat)
    start_role(table, cat)
    table.trace("trace.role", seat=cat.number, role=role)
    table.tell(cat.number, "you.new_role", role=role)
    prompts.explain(table, cat, *(name for name in ROLES[role] if cat.skills.get(name)))
    health.review(table, cat)


def promote(table: Forest, cat: Cat, skill: str, role: str, without: str = "") -> None:
    """One of the cat's own skills changes its role."""
    sight.report(table, cat, skill, outcome=line("outcome.role", target=cat.number, role=role))
    assume(table, cat, role, without)


def join_clan(cat: Cat, clan: str) -> None:
    cat.clan = clan
    cat.clans = [*(former for former in cat.clans if former != clan), clan]


def turn(table: Forest, cat: Cat, faction: str) -> None:
    cat.faction = faction
    table.trace("trace.faction", seat=cat.number, faction=faction)
    if faction != DARK:
        cat.skills.pop("corrupt", None)
        table.drop_orders(cat, "corrupt", "agree", "decline")
        for kind in ("consent", "expose", "bond"):
            cat.choices.pop(kind, None)
    elif "corrupt" not in cat.skills:
        darken(cat)
    health.review(table, cat)


def strip(table: Forest, cat: Cat) -> None:
    """Every skill goes, and whatever was waiting on one."""
    cat.skills, cat.timers, cat.gifts = {}, {}, 0
    table.drop_orders(cat, "birth", "survive", "dodge")
    health.review(table, cat)


def make_rogue(table: Forest, cat: Cat) -> None:
    strip(table, cat)
    cat.clan = ""
    turn(table, cat, ROGUE)
    assume(table, cat, ROGUE)


def reveal(table: Forest, cat: Cat, key: str = "news.revealed", **more: str) -> None:
    """公示身份 shows the role, and not the faction."""
    table.revealed[cat.number] = cat.role
    table.announce(key, seat=cat.number, role=cat.role, **more)
