"""The event cards (事件卡): StarClan's 预言, the Dark Forest's 余孽, and what each card does."""

from typing import Final

from moonwarden.engine.core.ballots import leaders
from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.games.warriors import counts, deaths
from moonwarden.engine.games.warriors.skills import DISASTERS
from moonwarden.engine.games.warriors.state import CLANS, ROGUE, Cat, WarriorsState

PEACE: Final = "peace"  # 平安
BADGER: Final = "badger"  # 獾入侵
DECK: Final = (*DISASTERS, *DISASTERS, BADGER, *[PEACE] * 10)
CARDS: Final = tuple(dict.fromkeys(DECK))


def shuffle(state: WarriorsState) -> None:
    places = state.lot("deck").shuffled(range(len(DECK)))
    state.deck = {number: DECK[place] for number, place in enumerate(places, 1)}


def prophecy_lines(state: WarriorsState) -> list[Line]:
    """For StarClan alone: the votes so far and the numbers left, or the card that it has chosen."""
    if state.omen:
        return [line("you.omen", card=state.omen)]
    return [*_tally(state), line("you.numbers_left", numbers=list(state.deck))]


def _tally(state: WarriorsState) -> list[Line]:
    voters: dict[int, list[int]] = {}
    for order in state.orders:
        if order.skill == "prophecy":
            voters.setdefault(int(order.word), []).append(order.seat)
    return [line("you.tally", number=n, count=len(seats), seats=sorted(seats)) for n, seats in sorted(voters.items())]


def show_prophecy(state: WarriorsState) -> None:
    if state.deck and (starclan := state.fated("starclan")):
        lines = [line("you.prophecy"), *prophecy_lines(state)]
        for cat in starclan:
            state.tell_lines(cat.number, lines)


def prophesy(state: WarriorsState) -> None:
    """Once StarClan has had a member there is a card every day, so that its emptying stays secret."""
    tally, votes = _tally(state), counts.words(state, "prophecy")
    if state.starclan_founded and state.deck:
        number = state.lot("prophecy").pick([int(word) for word in leaders(votes)] or state.deck)
        (state.omen,) = state.forced.get("card", (state.deck[number],))
        del state.deck[number]
        for cat in state.fated("starclan"):
            state.tell_lines(cat.number, [line("you.prophesied", number=number, card=state.omen), *tally])
        state.trace("trace.omen", number=number, card=state.omen)


def taint_the_deck(state: WarriorsState) -> None:
    """余孽"""
    votes = counts.words(state, "remnant")
    peaceful = [number for number, card in state.deck.items() if card == PEACE]
    if votes and peaceful:
        number = state.lot("tainted").pick(peaceful)
        state.deck[number] = state.lot("remnant").pick(leaders(votes)).removeprefix("card.")
        state.trace("trace.tainted", number=number, card=state.deck[number])
        peaceful.remove(number)
    if not peaceful:
        for cat in state.seats:
            if cat.skills.pop("remnant", None):
                cat.shown = None
                state.tell(cat.number, "you.remnant_spent")


def play_card(state: WarriorsState) -> None:
    card = state.card = state.omen
    state.omen = ""
    if not card:
        return
    state.announce("news.card", card=card)
    state.trace("trace.card", card=card)
    if card == PEACE:
        return
    exposed = [cat for cat in state.living() if card != BADGER or not cat.has("old_ways")]
    for clan in CLANS:
        struck = [cat for cat in exposed if _card_clan(cat) == clan != DISASTERS.get(card)]
        if victim := state.draw(struck, "card", clan):
            block(state, victim, f"card.{card}")
    if card == BADGER and (victim := state.draw((cat for cat in exposed if not cat.has("unbeaten")), BADGER)):
        state.trace("trace.badger", seat=victim.number)
        deaths.harm(state, victim, 1, BADGER)


def _card_clan(cat: Cat) -> str:
    """残技: an exile counts with its last clan."""
    return cat.clans[-1] if cat.role == ROGUE and cat.clans and cat.has("old_ways") else cat.clan


def block(state: WarriorsState, cat: Cat, cause: str) -> None:
    cat.blocked = cause
    state.tell(cat.number, "you.blocked", cause=cause)
    state.trace("trace.blocked", seat=cat.number, cause=cause)
