"""The wolves by day: staying out of sight, and voting together."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import exp
from typing import Final

from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.menus import Offer
from moonwarden.engine.core.mind import reasons
from moonwarden.engine.core.mind.crowd import expected_votes
from moonwarden.engine.core.mind.debater import ALLY, PERSONS_PACK_LEAD
from moonwarden.engine.core.mind.statements import Statement
from moonwarden.engine.games.bloodmoon.computers.allies import Ally

RELIABLE: Final = 0.7  # A seat this likely to be a wolf is counted among the wolves' votes.
OPEN_SEASON: Final = 0.4  # A seat that the group suspects this much can be attacked without drawing notice.
MISCOUNT: Final = 0.2  # By how many votes its forecast may be out.
IN_DANGER: Final = 1.5  # With this many votes coming, one of the pack needs a role to claim.
# What a ballot gains, where a villager voted out is worth 1:
WITH_THE_CROWD: Final = 0.1  # if it is on the winning side, since a lone ballot is noticed;
WITH_A_WOLF: Final = 0.03  # and for each wolf's that it joins.


class Wolf(Ally):
    # Talk

    def speak(self, at_length: bool) -> Iterator[Statement]:
        said = list(super().speak(at_length))
        yield from said
        if self.foe and self.record.stage == "day" and self.seat in self.record.present:
            judged = {each.target for each in said}
            for seat in self.owed_a_nod() or self._good_company():
                if seat not in judged:
                    yield reasons.in_favour(self.record, self.face, self.seat, seat)

    def _good_company(self) -> list[int]:
        """Once a day it sides with a villager whom the group has come to trust, before others have."""
        record, face = self.record, self.face
        if any((day, by) == (record.day, self.seat) for day, by, _ in record.backings):
            return []
        backers = Counter(seat for _, _, seat in record.backings)
        usual = sum(face[seat] for seat in self.others) / max(len(self.others), 1)
        trusted = [seat for seat in self.others if face[seat] < usual / 2 and self.suspicion[seat] < ALLY]
        return self.ranked(lambda seat: -face[seat] - 0.05 * backers[seat], trusted)[:1]

    def opinions(self, news: Sequence[Statement] = (), asked: bool = False) -> Iterator[Statement]:
        """Whoever accuses a seat that then proves its role is suspected next, so a wolf waits for a real suspect."""
        face = self.face
        if not self.foe or news or asked or any(face[seat] > OPEN_SEASON for seat in self.others):
            yield from super().opinions(news, asked)

    def _pressed(self) -> bool:
        """Every role has a holder to dispute it, so the pack bluffs only when the vote is about to go against it."""
        if not self.born_wolf or self.seat in self.record.questions:
            return super()._pressed()
        return bool(self.record.voted) and expected_votes(self.record, self._bloc(), fickle=True)[self.seat] > IN_DANGER

    def cover_values(self) -> Mapping[str, float]:
        """The true witch or hunter would answer with poison or a shot, and a vote would prove the true idiot."""
        return {"seer": 1.5, "doctor": 1.0, "witch": -1.0, "hunter": -1.0, "idiot": -1.0}

    def inspect(self, offer: Offer) -> Order | None:
        """A converted seer looks for the pack."""
        if not self.foe:
            return super().inspect(offer)
        suspicion = self.suspicion
        return self.aim(offer, self.ranked(lambda seat: suspicion[seat] * (1 - suspicion[seat])))

    # Votes

    def _bloc(self) -> list[int]:
        """Those who can be counted on to vote with it. A convert who never speaks cannot."""
        heard = self.record.spoke.keys() | self.pack
        return [self.seat, *(seat for seat in self.others if self.suspicion[seat] > RELIABLE and seat in heard)]

    def _mark(self) -> int:
        """Whom the wolves' ballots, cast together, do most good against. One of the pack counts for two converts."""
        record, bloc = self.record, self._bloc()
        worlds, suspicion = self._believe()
        dealt, votes = worlds.chances(at_deal=True), expected_votes(record, bloc, fickle=True)
        weight = sum(record.weights.get(seat, 1) for seat in bloc)
        joined = Counter(record.calls.get(seat) for seat in bloc[1:])
        worth = {seat: 1 - 2 * suspicion[seat] - 2 * dealt[seat] for seat in record.present}

        def gain(mark: int) -> float:
            odds = {seat: exp((votes[seat] + weight * (seat == mark)) / MISCOUNT) for seat in worth}
            outcome = sum(odds[seat] * worth[seat] for seat in worth) + WITH_THE_CROWD * odds[mark]
            return outcome / sum(odds.values()) + WITH_A_WOLF * joined[mark]

        return max((seat for seat in self.others if seat not in bloc), key=gain, default=0)

    def _scheme(self, score: list[float]) -> None:
        """No role is shown at death, so a vote against its own side would buy no trust. A person's lead comes first."""
        record = self.record
        score[self._mark()] += 1
        for mate in record.people.intersection(self.pack):
            if (target := self._wanted_by(mate)) and mate in self.others:
                score[target] += 2 * PERSONS_PACK_LEAD
        if self.pack_call[0] == record.day:
            score[self.pack_call[1]] += 4 * PERSONS_PACK_LEAD

    def _vote_in_distrust(self, offer: Offer) -> Order | None:
        """It spares only its own side, and otherwise names those who are safe already."""
        if not self.foe:
            return super()._vote_in_distrust(offer)
        named = Counter(seat for b in self.view.public.ballots if b.seat != self.seat for seat in b.targets)
        suspicion = self.suspicion
        unnamed = [seat for seat in self.trusted() if suspicion[seat] > ALLY and not named[seat]]
        spent = self.ranked(lambda seat: (named[seat] + 0.1) * (0.5 - suspicion[seat]))
        return self.aim(offer, [*unnamed, *spent])

    def elect(self, offer: Offer) -> Order | None:
        """The pack takes the badge when its own ballots would decide."""
        ballots = self.view.public.ballots
        mates = [seat for seat in self.pack if seat in self.record.present]
        if mates and len(ballots) > len(self.others) / 2:
            votes = Counter(seat for ballot in ballots if ballot.seat not in mates for seat in ballot.targets)
            hopeful = max(mates, key=votes.__getitem__)
            if votes[hopeful] + len(mates) > max((votes[seat] for seat in self.others if seat != hopeful), default=0):
                return self.aim(offer, [hopeful], 1)
        return super().elect(offer)

    def _pass_badge(self, offer: Offer) -> Order | None:
        """The extra half vote wins an endgame, so it stays with the wolves."""
        return self.aim(offer, [*(self._bloc()[1:] if self.foe else ()), *self.seemingly_trusted()], 1)

    tactics = {**Ally.tactics, "badge": _pass_badge}
