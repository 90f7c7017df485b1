"""Changes of role, clan and faction, and the skills that come and go with them."""

from typing import Final

from moonwarden.engine.core.notices import line
from moonwarden.engine.core.state import UNLIMITED
from moonwarden.engine.games.warriors import health, prompts, sight
from moonwarden.engine.games.warriors.skills import ROLES, skills_of
from moonwarden.engine.games.warriors.state import DARK, ROGUE, Cat, WarriorsState

# The timer that starts with a role, and its full game days.
ROLE_TIMERS: Final = {
    "apprentice": ("warrior_training", 1),
    "medicine_apprentice": ("medicine_training", 2),
    "kit": ("grow", 1),
    ROGUE: ("forget", 2),
}


def start_role(state: WarriorsState, cat: Cat) -> None:
    cat.timers = {}
    if cat.role in ROLE_TIMERS:
        timer, days = ROLE_TIMERS[cat.role]
        cat.timers[timer] = state.after(days)
    if cat.role == ROGUE:
        state.rogues.setdefault(cat.number, state.day)
    cat.spend("lead")  # 领袖 works only as the game begins.


def darken(cat: Cat) -> None:
    """The trade that a cat makes once, as it gains 黑化: it loses 战斗, and gives up 善战 for 战斗."""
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


def assume(state: WarriorsState, cat: Cat, role: str, why: str, without: str = "") -> None:
    """The old role's skills go, and those gained on the side stay."""
    former = ROLES[cat.role]
    kept = {name: left for name, left in cat.skills.items() if name not in former or (name == "prowess" and left > 0)}
    cat.role, cat.skills = role, kept | skills_of(role)
    cat.skills.pop(without, None)
    lend_fights(cat)
    start_role(state, cat)
    state.trace("trace.became", seat=cat.number, role=role, why=why)
    state.tell(cat.number, "you.new_role", role=role)
    prompts.explain(state, cat, *(name for name in ROLES[role] if cat.skills.get(name)))
    health.review(state, cat)


def promote(state: WarriorsState, cat: Cat, skill: str, role: str, without: str = "") -> None:
    """One of the cat's own skills changes its role."""
    sight.show(state, cat, skill, (), line("outcome.role", target=cat.number, role=role))
    assume(state, cat, role, f"skill.{skill}", without)


def join_clan(cat: Cat, clan: str) -> None:
    cat.clan = clan
    cat.clans = [*(former for former in cat.clans if former != clan), clan]


def turn(state: WarriorsState, cat: Cat, faction: str, why: str) -> None:
    """`why` is the catalogue's term for the cause."""
    cat.faction = faction
    state.tell(cat.number, "status.goal", faction=faction)
    state.trace("trace.turned", seat=cat.number, faction=faction, why=why)
    if faction != DARK:
        cat.skills.pop("corrupt", None)
        state.drop_orders(cat, "corrupt", "agree", "decline")
        for kind in ("consent", "expose", "bond"):
            cat.choices.pop(kind, None)
    elif "corrupt" not in cat.skills:
        darken(cat)
    health.review(state, cat)


def strip(state: WarriorsState, cat: Cat) -> None:
    """Every skill goes, and whatever was waiting on one."""
    cat.skills, cat.timers, cat.gifts = {}, {}, 0
    state.drop_orders(cat, "birth", "survive", "dodge")
    health.review(state, cat)


def make_rogue(state: WarriorsState, cat: Cat) -> None:
    strip(state, cat)
    cat.clan = ""
    turn(state, cat, ROGUE, "skill.exile")
    assume(state, cat, ROGUE, "skill.exile")


def reveal(state: WarriorsState, cat: Cat, key: str = "news.revealed", **more: str) -> None:
    """公示身份 shows the role, and not the faction."""
    state.revealed[cat.number] = cat.role
    state.announce(key, seat=cat.number, role=cat.role, **more)
