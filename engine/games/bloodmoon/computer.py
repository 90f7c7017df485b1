"""Blood Moon's computer player. It cannot talk, so all that it shares with the others is its open ballot."""

from collections.abc import Iterator
from typing import Final

import msgspec

from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.computer import Partisan, Values
from moonwarden.engine.core.menus import Offer
from moonwarden.engine.games.bloodmoon.state import VILLAGE, WOLF

FOLLOWS: Final = 0.6  # The odds that it copies an open ballot, when it knows no foe.
GAMBLES: Final = 0.25  # The odds, each time that it is asked, that it spends a skill's one use on a guess.


class MoonComputer(Partisan):
    def __init__(self, seat: int, seed: str) -> None:
        super().__init__(seat, seed)
        self.pack: list[int] = []
        self.hunters: list[int] = []  # The pack at the deal.
        self.attacked: list[int] = []  # What 通灵 has told it tonight.
        self.hunted_for = False  # A packmate has ordered tonight's hunt.

    # What it hears

    def _meet_pack(self, pack: Values) -> None:
        self.pack = list(pack["seats"])
        self.hunters = self.hunters or self.pack
        for number in self.pack:
            self.note(number, WOLF)

    def _hear_hunt(self, values: Values) -> None:
        order = msgspec.convert(values["order"], Order)
        self.hunted_for |= order.skill in ("kill", "infect")
        self._count_on(order)

    def _count_on(self, order: Order | None) -> None:
        """Nobody is told whether an infection took, so the pack hopes that it did."""
        for number in order.targets if order and order.skill == "infect" else ():
            self.note(number, WOLF)

    def _hear_victims(self, heard: Values) -> None:
        self.attacked = list(heard["seats"])

    def _wake(self, _: Values) -> None:
        self.attacked, self.hunted_for = [], False

    def _recover(self, _: Values) -> None:
        self.faction, self.pack = VILLAGE, []

    def _doubt(self, _: Values) -> None:
        """In a deadlock, somebody who was of the village may be so no longer."""
        self.sides = {number: faction for number, faction in self.sides.items() if faction != VILLAGE}

    heeds = {
        **Partisan.heeds,
        "infected.you": lambda self, _: self.join(WOLF),
        "infected.cured": _recover,
        "pack.roll": _meet_pack,
        "pack.ordered": _hear_hunt,
        "result.medium": _hear_victims,
        "result.divine_wolf": lambda self, seen: self.note(seen["target"], WOLF),
        "result.divine_village": lambda self, seen: self.note(seen["target"], VILLAGE),
        "moon.howl": lambda self, howl: self.note(howl["seat"], WOLF),
        "vote.idiot": lambda self, spared: self.note(spared["seat"], VILLAGE),
        "vote.tie": _doubt,
        "daybreak.deaths": _wake,
        "daybreak.peaceful": _wake,
    }

    # Whom it names

    def _worst_first(self) -> Iterator[list[int]]:
        """A friend may have changed sides since, so only the pack is spared for good."""
        yield self.foes()
        yield self.strangers()
        yield [number for number in self.friends() if number not in self.pack]

    def _best_first(self) -> Iterator[list[int]]:
        yield self.friends()
        yield self.strangers()
        yield self.foes()

    def _harm(self, offer: Offer) -> Order | None:
        return self.aim(offer, self._worst_first())

    def _help(self, offer: Offer) -> Order | None:
        return self.aim(offer, self._best_first())

    def _gamble(self, offer: Offer) -> Order | None:
        return self.aim(offer, [self.foes()]) or (self._harm(offer) if self.draw() < GAMBLES else None)

    def _vote(self, offer: Offer) -> Order | None:
        if offer.form.least > 1:  # 惊人的不信任: these are votes of trust.
            return self._help(offer)
        if self.view.public.stage == "election":
            return self.aim(offer, [self.friends(), self._followed(), [self.seat]])
        return self.aim(offer, self._suspects())

    def _suspects(self) -> Iterator[list[int]]:
        yield self.foes()
        yield [number for number in self._followed() if number not in self.sides and number != self.seat]
        yield from self._worst_first()

    def _followed(self) -> list[int]:
        """A name once for each ballot, so that a crowd draws a crowd."""
        ballots = self.view.public.ballots if self.draw() < FOLLOWS else []
        return [number for ballot in ballots for number in ballot.targets]

    def _hunt(self, offer: Offer) -> Order | None:
        """The werewolf and the wolf father have one order between them, so they take turns."""
        hunters = [number for number in self.hunters if number in self.view.public.present]
        if self.hunted_for or (self.seat in hunters and hunters[self.view.public.day % len(hunters)] != self.seat):
            return None
        self._count_on(order := self._harm(offer))
        return order

    def _inspect(self, offer: Offer) -> Order | None:
        """When it has seen everyone, it looks again for converts."""
        return self.aim(offer, [self.strangers(), [n for n, side in self.sides.items() if side != WOLF]])

    def _vaccinate(self, offer: Offer) -> Order | None:
        return self._help(offer) if self.faction == VILLAGE else None

    def _cure(self, offer: Offer) -> Order | None:
        return self._harm(offer) if self.faction == VILLAGE else None

    def _save(self, offer: Offer) -> Order | None:
        """A converted witch saves only her own side."""
        own = [number for number in self.attacked if number == self.seat or number in self.friends()]
        unknown = [number for number in self.attacked if number not in self.sides and self.faction == VILLAGE]
        return self.aim(offer, [own, unknown])

    def _bake(self, offer: Offer) -> Order | None:
        return self._gamble(offer) if self.faction == VILLAGE else None

    def _feed(self, offer: Offer) -> Order | None:
        return self.aim(offer, self._worst_first(), 1)

    moves = {
        **dict.fromkeys(("last_shot", "wrath", "trap", "fog", "curse", "revenant"), _harm),
        **dict.fromkeys(("rose", "ward", "badge", "blessing"), _help),
        **dict.fromkeys(("poison", "swap"), _gamble),
        **dict.fromkeys(("kill", "infect"), _hunt),
        **dict.fromkeys(("divine", "sorcery"), _inspect),
        **dict.fromkeys(("letter", "claw_mark"), Partisan.never),
        "vote": _vote,
        "vaccinate": _vaccinate,
        "cure": _cure,
        "antidote": _save,
        "bread": _bake,
        "mutton": _feed,
    }


COMPUTER: Final = MoonComputer
