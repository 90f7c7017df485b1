"""Where the dead go, what they are shown there, and 魂守."""

from engine.core.actions import Order
from engine.core.notices import Line, line
from engine.core.skills import POSTHUMOUS
from engine.core.table import UNLIMITED, numbers
from engine.games.warriors import prompts
from engine.games.warriors.rebirth import leaves_for_good
from engine.games.warriors.skills import SKILLS
from engine.games.warriors.state import DARK, MEDICINE_CATS, MORNING, NIGHT, Cat, Fate, Forest


def destination(cat: Cat) -> Fate:
    return "left" if leaves_for_good(cat) else "forest" if cat.faction == DARK else "starclan"


def receive_the_unclaimed(table: Forest) -> None:
    for cat in table.fated("waiting"):
        receive(table, cat)


def receive(table: Forest, cat: Cat) -> None:
    cat.fate = destination(cat)
    gained = []
    if cat.fate == "starclan":
        table.starclan_founded = True
        gained = ["prophecy", "vigil"] if cat.clan else ["prophecy"]
    elif cat.fate == "forest" and "peace" in table.deck.values():
        gained = ["remnant"]
    cat.skills |= dict.fromkeys(gained, UNLIMITED)
    table.tell(cat.number, f"you.fate_{cat.fate}")
    table.trace("trace.fate", seat=cat.number, fate=cat.fate)
    if cat.fate == "starclan" and cat.clan:
        table.tell(cat.number, "you.two_chats", channel=f"starclan_{cat.clan}")
    prompts.explain(table, cat, *gained)
    if cat.fate == "starclan" and "recall" in table.polls and table.polls["recall"] >= table.deadline:
        prompts.ask(table, cat, "recall", table.polls["recall"])


def release(table: Forest, cat: Cat, fate: Fate) -> None:
    """Take a dead cat from its place, with the skills, ballots and knowledge that belong there."""
    cat.skills = {name: left for name, left in cat.skills.items() if POSTHUMOUS not in SKILLS[name].tags}
    cat.fate, cat.shown, cat.choices = fate, None, {}
    table.drop_orders(cat)


def brief_the_dead(table: Forest) -> None:
    """As a stage opens, a clan's dead learn its medicine cats, and by day 余孽 shows the living Dark Forest."""
    for cat in table.seats:
        if "vigil" in cat.skills:
            _show(table, cat, table.members(cat.clan, *MEDICINE_CATS), again=False)
        elif "remnant" in cat.skills and table.stage != NIGHT:
            _show(table, cat, table.side(DARK), again=table.stage == MORNING)


def _show(table: Forest, cat: Cat, others: list[Cat], again: bool) -> None:
    shown = {other.number: other.clan for other in others if other.clan}
    if cat.gone and (again or shown != cat.shown):
        cat.shown = shown
        table.tell_lines(cat.number, shown_lines(cat))


def shown_lines(cat: Cat) -> list[Line]:
    if cat.shown is None:
        return []
    if "vigil" in cat.skills:
        return [line("you.medicine_cats", seats=list(cat.shown))]
    roster = [line("you.dark_cat", seat=number, clan=clan) for number, clan in cat.shown.items()]
    return [line("you.dark_roster", count=len(roster)), *roster]


def send_dream(table: Forest, cat: Cat, order: Order) -> None:
    """魂守. The sender cannot tell whether anybody was alive to dream it."""
    table.dreams.append(cat.clan)
    table.tell_each(numbers(table.members(cat.clan, *MEDICINE_CATS)), "you.dream", text=order.text)
    kin = [other for other in table.fated("starclan") if other.clan == cat.clan and other is not cat]
    table.tell_each(numbers(kin), "you.dream_sent", seat=cat.number, text=order.text)
