"""Where the dead go, what they are shown there, and 魂守."""

from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.core.skills import POSTHUMOUS
from moonwarden.engine.core.state import UNLIMITED, numbers
from moonwarden.engine.games.warriors import prompts
from moonwarden.engine.games.warriors.rebirth import leaves_for_good
from moonwarden.engine.games.warriors.skills import SKILLS
from moonwarden.engine.games.warriors.state import DARK, DAY, MEDICINE_CATS, NIGHT, Cat, Fate, WarriorsState


def destination(cat: Cat) -> Fate:
    return "left" if leaves_for_good(cat) else "forest" if cat.faction == DARK else "starclan"


def receive_the_unclaimed(state: WarriorsState) -> None:
    for cat in state.fated("waiting"):
        receive(state, cat)


def receive(state: WarriorsState, cat: Cat) -> None:
    cat.fate = destination(cat)
    gained = []
    if cat.fate == "starclan":
        state.starclan_founded = True
        gained = ["prophecy", "vigil"] if cat.clan else ["prophecy"]
    elif cat.fate == "forest" and "peace" in state.deck.values():
        gained = ["remnant"]
    cat.skills |= dict.fromkeys(gained, UNLIMITED)
    state.tell(cat.number, f"you.fate_{cat.fate}")
    state.trace("trace.fate", seat=cat.number, fate=cat.fate)
    if cat.fate == "starclan" and cat.clan:
        state.tell(cat.number, "you.two_chats", channel=f"starclan_{cat.clan}")
    prompts.explain(state, cat, *gained)
    if cat.fate == "starclan" and "recall" in state.polls and state.polls["recall"] >= state.deadline:
        prompts.ask(state, cat, "recall", state.polls["recall"])


def release(state: WarriorsState, cat: Cat, fate: Fate) -> None:
    """Take a dead cat from its place, with the skills, ballots and knowledge that belong there."""
    cat.skills = {name: left for name, left in cat.skills.items() if POSTHUMOUS not in SKILLS[name].tags}
    cat.fate, cat.shown, cat.choices = fate, None, {}
    state.drop_orders(cat)


def brief_the_dead(state: WarriorsState) -> None:
    """As a stage opens, a clan's dead learn its medicine cats, and by day 余孽 shows the living Dark Forest."""
    for cat in state.seats:
        if "vigil" in cat.skills:
            _show(state, cat, state.members(cat.clan, *MEDICINE_CATS), again=False)
        elif "remnant" in cat.skills and state.stage != NIGHT:
            _show(state, cat, state.side(DARK), again=state.stage == DAY)


def _show(state: WarriorsState, cat: Cat, others: list[Cat], again: bool) -> None:
    shown = {other.number: other.clan for other in others if other.clan}
    if cat.announced_out and (again or shown != cat.shown):
        cat.shown = shown
        state.tell_lines(cat.number, shown_lines(cat))


def shown_lines(cat: Cat) -> list[Line]:
    if cat.shown is None:
        return []
    if "vigil" in cat.skills:
        return [line("you.medicine_cats", seats=list(cat.shown))]
    roster = [line("you.dark_cat", seat=number, clan=clan) for number, clan in cat.shown.items()]
    return [line("you.dark_roster", count=len(roster)), *roster]


def send_dream(state: WarriorsState, cat: Cat, order: Order) -> None:
    """魂守. The sender cannot tell whether anybody was alive to dream it."""
    state.dreams.append(cat.clan)
    dreamers = numbers(state.members(cat.clan, *MEDICINE_CATS))
    state.tell_each(dreamers, "you.dream", text=order.text)
    state.trace("trace.dreamt" if dreamers else "trace.no_dreamer", seats=dreamers)
