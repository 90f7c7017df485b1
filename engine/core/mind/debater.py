"""A player of a game in which the group argues and votes someone out: its opinions, answers and ballots."""

from collections.abc import Iterator, Sequence
from typing import Final, TypeVar

from msgspec.structs import replace

from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.computer import ACT, Move, Step
from moonwarden.engine.core.menus import Offer
from moonwarden.engine.core.mind import reasons
from moonwarden.engine.core.mind.claimant import Claimant
from moonwarden.engine.core.mind.crowd import expected_votes, pull
from moonwarden.engine.core.mind.record import Record
from moonwarden.engine.core.mind.statements import Statement
from moonwarden.engine.core.notices import Line
from moonwarden.engine.core.skills import BALLOT
from moonwarden.engine.core.views import SeatView

R = TypeVar("R", bound=Record)

# What is added to a seat's suspicion in choosing whom to vote out.
STICKS: Final = 0.08  # For its own earlier choice.
PACK_LEAD: Final = 0.1  # For a packmate's choice,
PERSONS_PACK_LEAD: Final = 1.0  # and for that of a packmate who is a person.
SHIELD: Final = 0.06  # Taken from a packmate's. More would give the pack away.

ALLY: Final = 0.45  # A foe treats as its own side whoever is this likely to be.
SURE: Final = 0.55
VOLUNTEERS: Final = 0.35  # The odds of an opinion in free talk, where a ballot carries a reason anyway.
STEERS: Final = 0.7  # The same, for a foe while the day is young.
MOST_CHANGES: Final = 2  # Of a ballot, in a stage.


class Debater(Claimant[R]):
    def __init__(self, seat: int, seed: str, record: R) -> None:
        super().__init__(seat, seed, record)
        self.dear: set[int] = set()  # Those whom it never harms, whatever their side.
        self.pack_call = (0, 0)  # The day on which a person in the pack asked for a vote, and against whom.
        self._changes = 0
        self._ballot_seen = 0
        self._why: dict[int, Statement] = {}

    @property
    def face(self) -> list[float]:
        """The suspicions that it shows. A foe shows those of an innocent who has heard only the group."""
        return self.record.beliefs()[0].chances_if_friend(self.seat) if self.foe else self.suspicion

    @property
    def exiling(self) -> bool:
        """Whether the talk now is about whom to vote out."""
        return True

    # Talk

    def speak(self, at_length: bool) -> Iterator[Statement]:
        news, on_turn = list(self.news()), self.view.public.speaker == self.seat
        yield from news
        _, question = self.record.questions.get(self.seat, (0, None))
        answers = list(self._answers(question, news)) if question else []
        yield from answers
        wanted = question and not answers and not news
        if on_turn or wanted or (at_length and self._volunteers(news)):
            if not news and not question and self.threatened and self.seat in self.record.present:
                yield Statement("defend", self.seat)
            judged = {said.target for said in answers}
            opinions = [
                said
                for said in self.opinions(news, asked=bool(question))
                if said.kind == "call" or said.target not in judged
            ]
            idle = on_turn or wanted or not any(gist[1] == "nothing" for gist in self.record.today)
            yield from opinions or [Statement("nothing")] * bool(idle and not news and not answers)

    def _answers(self, question: Statement, news: Sequence[Statement]) -> Iterator[Statement]:
        record = self.record
        if question.kind != "ask":  # A person has accused it.
            yield from [] if news else [Statement("defend", self.seat)]
        elif question.reason == "role" and not any(said.kind == "claim" for said in news):
            role = record.claims.get(self.seat)
            yield Statement("claim", term=f"role.{role}") if role else Statement("defend", self.seat, "", "not_telling")
        elif question.reason == "why" and (mine := self._wanted_by(self.seat)):
            yield reasons.against(record, self.face, self.seat, mine)
        elif question.reason == "view" and question.other in self.others:
            face, seat = self.face, question.other
            usual = sum(face[other] for other in self.others) / len(self.others)
            judge = reasons.against if face[seat] - SHIELD * (seat in self.pack) > usual + 0.01 else reasons.in_favour
            yield judge(record, face, self.seat, seat)

    def _volunteers(self, news: Sequence[Statement]) -> bool:
        return self.record.spoke.get(self.seat) != self.record.day and (bool(news) or self.draw() < self._eagerness())

    def _eagerness(self) -> float:
        """A foe gains most by speaking before the group has settled on anybody."""
        return STEERS if self.foe and len(self.record.calls) < 3 else VOLUNTEERS

    def opinions(self, news: Sequence[Statement] = (), asked: bool = False) -> Iterator[Statement]:
        record, face = self.record, self.face
        found = [said.target for said in news if said.name == record.foes and said.target in self.others]
        claimed = next((said.name for said in news if said.kind == "claim"), "")
        rivals = [seat for seat in record.claimants(claimed) if seat in self.others and record.cast[claimed] == 1]
        if found or rivals:
            yield from [] if found else [Statement("accuse", rivals[0], reason="my_role")]
            yield from [Statement("call", (found or rivals)[0])] * self.exiling
            return
        cleared = {said.target for said in news}
        if not (suspect := next((seat for seat in self.exile_choices() if seat not in cleared), 0)):
            return
        if backing := self._backing(face, besides={suspect, *cleared}):
            yield backing
        charge, last = reasons.against(record, face, self.seat, suspect), len(self.view.public.turns) == 1
        if charge.reason == "hunch" and not last and not asked and self.draw() > self._eagerness() + 0.25:
            return
        # Where several have given the same reason already, it is enough to join them.
        crowded = self.exiling and sum(target == suspect for target in record.calls.values()) >= 3
        if asked or not crowded or charge.reason in reasons.PERSONAL or self.draw() < 0.4:
            yield charge
        if self.exiling and (
            face[suspect] > SURE or last or suspect in record.calls.values() or self.draw() < self._eagerness()
        ):
            yield Statement("call", suspect)

    def _backing(self, face: Sequence[float], besides: set[int]) -> Statement | None:
        """For the seat that it has most cause to speak up for, unless that has been said enough."""
        record = self.record
        friends = [seat for seat in self.others if seat not in besides and face[seat] < 0.5]
        if not friends:
            return None
        friend = self.ranked(lambda seat: 0.3 * (record.claims.get(seat) in record.seers) - face[seat], friends)[0]
        backers = [by for (by, about), hostile in record.stances.items() if about == friend and not hostile]
        backing = reasons.in_favour(record, face, self.seat, friend)
        worth_saying = backing.reason == "credible" or (backing.reason != "feels_right" and len(backers) < 2)
        rests_on_suspect = backing.reason == "cleared" and backing.other in besides
        return backing if worth_saying and self.seat not in backers and not rests_on_suspect else None

    def last_words(self, offer: Offer) -> Order | None:
        news = list(self.news())
        return self.write(offer, [*news, *self.opinions(news)])

    # Ballots

    def exile_choices(self) -> list[int]:
        """Whom it would vote out, the first choice first."""
        record, face = self.record, self.face
        score = [chance + drawn for chance, drawn in zip(face, pull(record, face, self.seat), strict=True)]
        score[record.calls.get(self.seat, 0)] += STICKS
        for seat in self.dear:
            score[seat] -= 5
        if self.foe:
            self._scheme(score)
        return self.ranked(score.__getitem__)

    def _scheme(self, score: list[float]) -> None:
        """A foe votes as an innocent would, packmates included, unless the pack's votes can put an innocent out."""
        record, suspicion = self.record, self.suspicion
        least = max(ALLY, min((suspicion[seat] for seat in self.others), default=0))  # Somebody is still innocent.
        allies = [seat for seat in record.present if suspicion[seat] > least]
        votes = expected_votes(record, besides=self.pack or [self.seat])
        danger = max(votes[seat] - 2 * (1 - suspicion[seat]) for seat in (self.seat, *allies))
        bloc = sum(record.weights.get(seat, 1) for seat in {self.seat, *self.pack}.intersection(record.present))
        innocents = [seat for seat in self.others if seat not in allies]
        best = max((votes[seat] for seat in innocents), default=0)
        saving = best + bloc >= danger
        for seat in allies:
            score[seat] -= 2 * suspicion[seat] if saving else SHIELD
        for seat in innocents if saving else ():
            score[seat] += 0.5 * min(votes[seat] + bloc - danger, 2)
        for mate in self.pack:
            if mate != self.seat and (target := self._wanted_by(mate)):
                score[target] += PERSONS_PACK_LEAD if mate in record.people else PACK_LEAD * (1 + 2 * saving)
        if self.pack_call[0] == record.day:
            score[self.pack_call[1]] += 2 * PERSONS_PACK_LEAD

    def _wanted_by(self, seat: int) -> int:
        record = self.record
        return record.calls.get(seat) or next((t for t in record.present if record.has_said(seat, "accuse", t)), 0)

    def vote_out(self, offer: Offer) -> Order | None:
        if not (order := self.aim(offer, self.exile_choices(), 1)):
            return None
        target = order.targets[0]
        self._why[target] = why = reasons.against(self.record, self.face, self.seat, target)
        has_argued = self._wanted_by(self.seat) == target
        return order if has_argued else self.aim(offer, [target], 1, [replace(why, kind="reason")])

    def trusted(self) -> list[int]:
        """Whom it would give any help, the first choice first."""
        record, suspicion, side = self.record, self.suspicion, 1 if self.foe else -1
        return self.ranked(lambda seat: side * suspicion[seat] + 0.3 * (record.claims.get(seat) in record.seers))

    def seemingly_trusted(self) -> list[int]:
        """The same, for help that everybody sees."""
        record, face = self.record, self.face
        shown = [0.3 * (record.claims.get(seat) in record.seers) - chance for seat, chance in enumerate(face)]
        return self.ranked(lambda seat: shown[seat] + SHIELD * (seat in self.pack))

    def elect(self, offer: Offer) -> Order | None:
        return self.aim(offer, [*self.seemingly_trusted(), self.seat], 1)

    def move(self, step: Step, view: SeatView) -> list[Move]:
        """An open ballot is looked at again whenever it is asked to act and something has happened."""
        self.look(view)
        skills = view.rules.skills
        if step == ACT and self._changes <= MOST_CHANGES and self._ballot_seen != self.record.version:
            self._ballot_seen = self.record.version
            self.second_thoughts |= {skills[o.skill].slot for o in view.public.ballots if o.seat == self.seat}
        moves = super().move(step, view)
        self._changes += sum(isinstance(move, Order) and BALLOT in skills[move.skill].tags for move in moves)
        return moves

    def new_stage(self) -> None:
        super().new_stage()
        self._changes, self._why = 0, {}

    def thought(self, order: Order | None = None) -> Line | None:
        """Its beliefs go with its ballots."""
        belief = super().thought()
        if not order or not belief or not order.targets or BALLOT not in self.view.rules.skills[order.skill].tags:
            return None
        why = self._why.get(order.targets[0])
        because = why.reason if why else "trusts"
        if why and self.foe:
            because = "sacrifice" if self.suspicion[why.target] > ALLY else "scapegoat"
        return Line("mind.voted", {**belief.values, "order": order, "because": because})
