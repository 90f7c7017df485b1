"""The event cards (事件卡): StarClan's 预言, the Dark Forest's 余孽, and what each card does."""

from typing import Final

from engine.core.actions import Order
from engine.core.ballots import leaders
from engine.core.notices import Line, line
from engine.core.table import numbers
from engine.games.warriors import counts, deaths
from engine.games.warriors.skills import DISASTERS
from engine.games.warriors.state import CLANS, ROGUE, Cat, Forest

PEACE: Final = "peace"  # 平安
BADGER: Final = "badger"  # 獾入侵
DECK: Final = (*DISASTERS, *DISASTERS, BADGER, *[PEACE] * 10)
CARDS: Final = tuple(dict.fromkeys(DECK))


def shuffle(table: Forest) -> None:
    places = table.lot("deck").shuffled(range(len(DECK)))
    table.deck = {number: DECK[place] for number, place in enumerate(places, 1)}


def prophecy_lines(table: Forest) -> list[Line]:
    """For StarClan alone: the votes so far and the numbers left, or the card that it has chosen."""
    if table.omen:
        return [line("you.omen", card=table.omen)]
    voters: dict[int, list[int]] = {}
    for order in table.orders:
        if order.skill == "prophecy":
            voters.setdefault(int(order.word), []).append(order.seat)
    tally = [line("you.tally", number=n, count=len(seats), seats=sorted(seats)) for n, seats in sorted(voters.items())]
    return [*tally, line("you.numbers_left", numbers=list(table.deck))]


def show_prophecy(table: Forest) -> None:
    if table.deck and (starclan := table.fated("starclan")):
        lines = [line("you.prophecy"), *prophecy_lines(table)]
        for cat in starclan:
            table.tell_lines(cat.number, lines)


def ballot_changed(table: Forest, order: Order) -> None:
    if order.skill == "prophecy":
        show_prophecy(table)


def prophesy(table: Forest) -> None:
    """Once StarClan has had a member there is a card every day, so that its emptying stays secret."""
    votes = counts.words(table, "prophecy")
    if table.starclan_founded and table.deck:
        number = table.lot("prophecy").pick([int(word) for word in leaders(votes)] or table.deck)
        (table.omen,) = table.forced.get("card", (table.deck[number],))
        del table.deck[number]
        table.tell_each(numbers(table.fated("starclan")), "you.prophesied", number=number, card=table.omen)
        table.trace("trace.omen", number=number, card=table.omen)


def taint_the_deck(table: Forest) -> None:
    """余孽"""
    votes = counts.words(table, "remnant")
    peaceful = [number for number, card in table.deck.items() if card == PEACE]
    if votes and peaceful:
        number = table.lot("tainted").pick(peaceful)
        table.deck[number] = table.lot("remnant").pick(leaders(votes)).removeprefix("card.")
        table.trace("trace.tainted", number=number, card=table.deck[number])
        peaceful.remove(number)
    if not peaceful:
        for cat in table.seats:
            if cat.skills.pop("remnant", None):
                cat.shown = None
                table.tell(cat.number, "you.remnant_spent")


def play_card(table: Forest) -> None:
    card = table.card = table.omen
    table.omen = ""
    if not card:
        return
    table.announce("news.card", card=card)
    table.trace("trace.card", card=card)
    if card == PEACE:
        return
    exposed = [cat for cat in table.living() if card != BADGER or not cat.has("old_ways")]
    for clan in CLANS:
        struck = [cat for cat in exposed if _card_clan(cat) == clan != DISASTERS.get(card)]
        if victim := table.draw(struck, "card", clan):
            block(table, victim, f"card.{card}")
    if card == BADGER and (victim := table.draw((cat for cat in exposed if not cat.has("unbeaten")), BADGER)):
        table.trace("trace.badger", seat=victim.number)
        deaths.harm(table, victim, 1, BADGER)


def _card_clan(cat: Cat) -> str:
    """残技: an exile counts with its last clan."""
    return cat.clans[-1] if cat.role == ROGUE and cat.clans and cat.has("old_ways") else cat.clan


def block(table: Forest, cat: Cat, cause: str) -> None:
    cat.blocked = cause
    table.tell(cat.number, "you.blocked", cause=cause)
    table.trace("trace.blocked", seat=cat.number, cause=cause)
