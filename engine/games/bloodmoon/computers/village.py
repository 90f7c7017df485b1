"""The village's votes and skills. A convert keeps its skills, and turns them on the village."""

from collections import Counter
from collections.abc import Iterator, Mapping

from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.menus import Offer
from moonwarden.engine.core.mind.statements import Statement
from moonwarden.engine.core.mind.tactics import Tactician
from moonwarden.engine.games.bloodmoon.computers.record import MoonRecord, need_of_vaccine
from moonwarden.engine.games.bloodmoon.state import WOLF


class Villager(Tactician[MoonRecord]):
    seer_waits = True  # A known seer is the first to be infected.

    def confided(self, speaker: int, said: Statement) -> None:
        if not speaker and said.kind in ("accuse", "result") and said.name in ("", WOLF):
            self.hints[said.target] = 3 if said.kind == "result" else 1.2
        super().confided(speaker, said)

    heeds = {
        **Tactician.heeds,
        "result.medium": lambda self, heard: self.hear_victims(list(heard["seats"])),
        "result.divine_wolf": lambda self, seen: self.check(seen["target"], True),
        "result.divine_village": lambda self, seen: self.check(seen["target"], False),
        "result.letter": Tactician.hear_unsigned,
    }

    def role_values(self) -> Mapping[str, float]:
        return {"seer": 1.2, "doctor": 1.0, "witch": 0.8}

    def comes_out(self) -> bool:
        return False

    @property
    def exiling(self) -> bool:
        return self.record.stage != "election"

    def saves_with(self, skill: str) -> bool:
        return skill == "antidote"

    def _vote(self, offer: Offer) -> Order | None:
        if offer.form.least > 1:
            return self._vote_in_distrust(offer)
        return self.vote_out(offer) if self.exiling else self.elect(offer)

    def _vote_in_distrust(self, offer: Offer) -> Order | None:
        """惊人的不信任 puts out the most named, and all who are not named: one vote to exile, one to spare."""
        named = {seat for b in self.view.public.ballots if b.seat != self.seat for seat in b.targets}
        spared = sorted(self.trusted(), key=named.__contains__)
        return self.aim(offer, [*self.exile_choices()[:1], *spared])

    def elect(self, offer: Offer) -> Order | None:
        """With nothing known yet, it joins the crowd, since a tie leaves no sheriff."""
        votes, face = Counter(seat for ballot in self.view.public.ballots for seat in ballot.targets), self.face
        return self.aim(offer, self.ranked(lambda seat: 0.012 * votes[seat] - face[seat]), 1)

    def _vaccinate(self, offer: Offer) -> Order | None:
        roles, suspicion = self.role_odds(), self.suspicion
        return None if self.foe else self.aim(offer, self.ranked(lambda seat: need_of_vaccine(roles, suspicion, seat)))

    def _cure(self, offer: Offer) -> Order | None:
        worlds, suspicion = self._believe()
        dealt = worlds.chances(at_deal=True)
        return None if self.foe else self.aim(offer, self.ranked(lambda seat: suspicion[seat] - dealt[seat]))

    def _bake(self, offer: Offer) -> Order | None:
        """Draws the wolves away from a known seer."""
        ring = [seat for seat in self.view.public.ring if seat in self.record.present]
        seer = 0 if self.foe else self.known_seer()
        return self.aim(offer, [ring[ring.index(seer) - len(ring) // 2]]) if seer else None

    def _feed(self, offer: Offer) -> Order | None:
        enmity = self.enmity()
        return self.aim(offer, [seat for seat in self.enemies() if enmity[seat] > 0.5] or self.enemies()[:1])

    def _write_letter(self, offer: Offer) -> Order | None:
        """A seer's way to pass on a result without being known."""
        face, suspects = self.face, self.exile_choices()
        readers = [seat for seat in self.ranked(face.__getitem__)[::-1] if seat not in suspects[:1]]
        found = [seat for seat, foe in self.checks.items() if foe and seat in self.others and not self.foe]
        tips = [self.result(found[0], True)] if found else [Statement("accuse", seat) for seat in suspects[:1]]
        return self.aim(offer, readers, 1, tips) if tips else None

    tactics = {
        **dict.fromkeys(("wrath", "curse", "revenant"), Tactician.harm),
        **dict.fromkeys(("trap", "ward", "blessing"), Tactician.protect),
        "rose": lambda self, offer: self.help(offer) if self.view.role == "florist" else None,
        "divine": lambda self, offer: self.inspect(offer),
        "last_shot": Tactician.harm_at_last,
        "poison": Tactician.harm_if_sure,
        "antidote": Tactician.save,
        "last_words": Tactician.last_words,
        "vote": _vote,
        "vaccinate": _vaccinate,
        "cure": _cure,
        "swap": Tactician.divert,
        "bread": _bake,
        "mutton": _feed,
        "letter": _write_letter,
    }

    def unprompted(self) -> Iterator[str]:
        if self.view.skills.get("last_words") and not any(order.skill == "last_words" for order in self.view.orders):
            yield "last_words"
