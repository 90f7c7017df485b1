"""A player of a game in which the group argues and votes someone out: its claims, lies, opinions and ballots."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final, TypeVar

from msgspec.structs import replace

from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.computer import ACT, Move, Step
from moonwarden.engine.core.menus import Offer
from moonwarden.engine.core.mind import reasons
from moonwarden.engine.core.mind.record import Record
from moonwarden.engine.core.mind.statements import Statement
from moonwarden.engine.core.mind.thinker import Thinker
from moonwarden.engine.core.notices import Line
from moonwarden.engine.core.skills import BALLOT
from moonwarden.engine.core.views import SeatView

R = TypeVar("R", bound=Record)

# What is added to a seat's suspicion in choosing whom to vote out.
BANDWAGON: Final = 0.3  # If every trusted voter wants it out. Split votes elect nobody.
PERSONS_LEAD: Final = 0.08  # For each trusted person who does.
PACK_LEAD: Final = 0.35  # For a packmate, and twice for one who is a person.
STICKS: Final = 0.08  # For its own earlier choice.

SURE: Final = 0.55
DOOMED: Final = 0.8  # A packmate whom the group suspects this much is given up,
SACRIFICES: Final = 0.7  # with these odds.
COUNTER_CLAIMS: Final = 0.85
CLAIMS_FIRST: Final = 0.35
VOLUNTEERS: Final = 0.35  # The odds of an opinion in free talk, where a ballot carries a reason anyway.
MOST_CHANGES: Final = 2  # Of a ballot, in a stage.


class Debater(Thinker[R]):
    seer_waits = False  # Whether a seer keeps quiet until he has found a foe.

    def __init__(self, seat: int, seed: str, record: R) -> None:
        super().__init__(seat, seed, record)
        self.pack: list[int] = []  # The foes whom it knows as its own side, itself included.
        self.checks: dict[int, bool] = {}  # Its own results.
        self.dear: set[int] = set()  # Those whom it never harms, whatever their side.
        self.rescued = 0
        self.bluffer = 0  # The packmate who has said that they will claim to be the seer.
        self.pack_call = (0, 0)  # The day on which a person in the pack asked for a vote, and against whom.
        self.nerve = [self.draw() for _ in range(3)]  # Drawn once, so that being asked again is no second chance.
        self._changes = 0
        self._ballot_seen = 0
        self._why: dict[int, Statement] = {}

    def check(self, target: int, foe: bool) -> None:
        self.checks[target] = foe
        self.learn(target, foe)

    def meet_pack(self, seats: Iterable[int]) -> None:
        self.pack = sorted({*self.pack, *seats, self.seat})
        for seat in self.pack:
            self.learn(seat, True)

    @property
    def face(self) -> list[float]:
        """The suspicions that it shows. A foe shows those of an innocent who has heard only the group."""
        if not self.foe:
            return self.suspicion
        worlds = self.record.beliefs()[0].copy()
        worlds.settle(self.seat, False)
        return worlds.chances()

    # Claims

    def speak(self, at_length: bool) -> Iterator[Statement]:
        record = self.record
        news = list(self.news())
        yield from news
        asker, question = record.questions.get(self.seat, (0, None))
        if question and question.kind == "ask" and question.reason == "view" and question.other in self.others:
            yield self._view_of(question.other)
        elif question and question.kind == "ask" and question.reason == "why":
            mine = record.calls.get(self.seat) or self.exile_choices()[0]
            yield reasons.against(record, self.face, self.seat, mine)
        elif question and question.reason == "role":
            if not news and (role := record.claims.get(self.seat)):
                yield Statement("claim", term=f"role.{role}")
            elif not news:
                yield Statement("defend", self.seat, reason="not_telling")
        elif (on_turn := self.view.public.speaker == self.seat) or question or (at_length and self._volunteers(news)):
            if (question and question.kind != "ask") or (on_turn and not news and self.threatened):
                yield Statement("defend", self.seat, other=asker)
            yield from self.opinions(news)

    def _volunteers(self, news: Sequence[Statement]) -> bool:
        record = self.record
        if record.has_said(self.seat, "nothing") or self.seat in record.calls:
            return False
        return record.spoke.get(self.seat) != record.day and (bool(news) or self.draw() < VOLUNTEERS)

    @property
    def threatened(self) -> bool:
        record = self.record
        chances = record.beliefs()[1]
        own = chances[self.seat]
        worse = sum(chances[seat] > own - 0.01 for seat in self.others)
        return (worse < 2 and own > 0.3) or sum(target == self.seat for target in record.calls.values()) >= 2

    def news(self) -> Iterator[Statement]:
        record, role = self.record, self.view.role
        claimed = record.claims.get(self.seat)
        if not claimed and (claimed := self._cover() if role in record.foe_roles else self._own_claim()):
            yield Statement("claim", term=f"role.{claimed}")
        if claimed in record.seers:
            yield from self._invented_results() if self.foe or claimed != role else self._results()
        elif claimed == role and self.rescued and self.seat not in record.saves:
            yield Statement("saved", self.rescued)

    def _pressed(self) -> bool:
        """A person's question is reason enough from the second day."""
        _, question = self.record.questions.get(self.seat, (0, None))
        asked = bool(question and question.reason == "role" and self.record.day > 1)
        return asked or self.threatened or self.seat not in self.record.present

    def _own_claim(self) -> str:
        record, role = self.record, self.view.role
        disputed = role not in record.plain_roles and len(record.claimants(role)) >= record.cast.get(role, 1)
        if role in record.seers and self.checks and (not self.seer_waits or any(self.checks.values())):
            return role
        return role if disputed or self._pressed() or self.comes_out() else ""

    def comes_out(self) -> bool:
        """Whether it claims its role unasked."""
        return bool(self.rescued)

    def _cover(self) -> str:
        """The role that a foe claims, if it claims one now."""
        record = self.record
        seer = next(iter(record.seers), "")
        rivals = record.claimants(seer)
        waiting = self.bluffer not in (0, self.seat) and self.bluffer in self.others
        if seer and record.day <= 2 and not set(rivals) & set(self.pack) and not (waiting and self._yet_to_speak()):
            first = 1 if self.bluffer == self.seat else 0 if self.seer_waits else CLAIMS_FIRST
            accused = any(record.results.get((rival, mate)) for rival in rivals for mate in self.pack)
            counter = COUNTER_CLAIMS if accused or not self.seer_waits else 0
            if self.nerve[0] < (max(counter, first) if rivals else first):
                return seer
        return self.safe_cover() if self._pressed() or self.comes_out() else ""

    def _yet_to_speak(self) -> bool:
        return self.record.day == 1 and self.bluffer not in self.record.spoke

    def safe_cover(self) -> str:
        """A plain role while there is room for one more, or else the role least likely to be disputed."""
        record, odds = self.record, self.role_odds()
        for role in sorted(record.plain_roles):
            if len(record.claimants(role)) < record.cast[role]:
                return role
        roles = [role for role in record.cast if role not in record.foe_roles.union(record.seers)]
        living = {role: sum(odds[role][seat] for seat in self.others) + len(record.claimants(role)) for role in roles}
        return min(roles, key=lambda role: living[role] + 0.05 * self.draw(), default="")

    def _results(self) -> Iterator[Statement]:
        for target, foe in self.checks.items():
            if self.record.results.get((self.seat, target)) != foe:
                yield self.result(target, foe)

    def result(self, target: int, foe: bool) -> Statement:
        return Statement("result", target, f"faction.{self.record.foes if foe else self.record.friends}")

    def _invented_results(self) -> Iterator[Statement]:
        """One for each night. It never contradicts itself or the rules, nor names more foes than were dealt."""
        record, chances = self.record, self.record.beliefs()[1]
        told = {target: foe for (source, target), foe in record.results.items() if source == self.seat}
        rivals = [seat for seat in record.claimants(*record.seers) if seat != self.seat]
        for _ in range(len(told), record.day):
            open_ = [s for s in self.others if s not in told and s not in rivals and s not in record.exposed]
            strangers = [seat for seat in open_ if seat not in self.pack]
            marks = [s for s in strangers if s not in record.saves.values() and s not in record.claims]
            draw, room = self.draw(), sum(told.values()) + len(rivals) < record.foes_dealt or record.recruits
            if marks and room and (draw < 0.45 or (self.seer_waits and not any(told.values()))):
                target, foe = self.ranked(chances.__getitem__, marks)[0], True
            elif open_:
                mates = [seat for seat in open_ if seat in self.pack]
                target, foe = self.one_of(mates if mates and draw > 0.75 else strangers or open_), False
            else:
                return
            told[target] = foe
            yield self.result(target, foe)

    # Opinions

    def opinions(self, news: Sequence[Statement] = ()) -> Iterator[Statement]:
        record, face = self.record, self.face
        found = [said.target for said in news if said.term == f"faction.{record.foes}" and said.target in self.others]
        cleared = {said.target for said in news} - set(found)
        claimed = next((said.name for said in news if said.kind == "claim"), "")
        rivals = [seat for seat in record.claimants(claimed) if seat in self.others and record.cast[claimed] == 1]
        if found:
            yield Statement("call", found[0])
            return
        if rivals:
            yield from (Statement("accuse", rivals[0], reason="my_role"), Statement("call", rivals[0]))
            return
        suspect = next((seat for seat in self.exile_choices() if seat not in cleared), 0)
        if not suspect:
            return
        friend = self.ranked(lambda seat: -face[seat] + 0.15 * (record.claims.get(seat) in record.seers))[0]
        backing = reasons.in_favour(record, face, self.seat, friend)
        fresh = record.stances.get((self.seat, friend)) is not False
        if backs := friend != suspect and fresh and backing.reason != "feels_right" and face[friend] < 0.5:
            yield backing
        charge = reasons.against(record, face, self.seat, suspect)
        last = len(self.view.public.turns) == 1
        if charge.reason == "hunch" and not last and self.draw() < 0.3 and not self.pack:
            yield from [] if backs or news else [Statement("nothing")]
            return
        yield charge
        if self.exiling and (face[suspect] > SURE or last or suspect in record.calls.values()):
            yield Statement("call", suspect)

    @property
    def exiling(self) -> bool:
        """Whether the talk now is about whom to vote out."""
        return True

    def _view_of(self, seat: int) -> Statement:
        face = self.face
        usual = sum(face[other] for other in self.others) / len(self.others)
        judge = reasons.against if face[seat] > usual and seat not in self.pack else reasons.in_favour
        return judge(self.record, face, self.seat, seat)

    def last_words(self, offer: Offer) -> Order | None:
        news = list(self.news())
        return self.write(offer, [*news, *(said for said in self.opinions(news) if said.kind != "nothing")])

    # Ballots

    def exile_choices(self, seats: Iterable[int] | None = None) -> list[int]:
        """Whom it would vote out, the first choice first."""
        record, face, foe = self.record, self.face, self.foe
        score = list(face)
        voters = sum(1 - face[seat] for seat in self.others) + 0.01
        for caller, target in record.calls.items():
            if caller == self.seat:
                score[target] += STICKS
            elif caller in record.present:
                score[target] += (1 - face[caller]) * (BANDWAGON / voters + PERSONS_LEAD * (caller in record.people))
        for seat in self.dear:
            score[seat] -= 5
        if not foe:
            return self.ranked(score.__getitem__, seats)
        onlooker, suspicion = record.beliefs()[1], self.suspicion
        for seat in self.others:
            if not (seat in self.pack and onlooker[seat] > DOOMED and self.nerve[1] < SACRIFICES):
                score[seat] -= 2 * suspicion[seat]
        for mate in self.pack:
            if mate != self.seat and (target := self._wanted_by(mate)) and target not in self.pack:
                score[target] += PACK_LEAD * (2 if mate in record.people else 1)
        if self.pack_call[0] == record.day:
            score[self.pack_call[1]] += 2 * PACK_LEAD
        return self.ranked(score.__getitem__, seats)

    def _wanted_by(self, seat: int) -> int:
        record = self.record
        return record.calls.get(seat) or next((t for t in self.others if record.has_said(seat, "accuse", t)), 0)

    def vote_out(self, offer: Offer) -> Order | None:
        if not (order := self.aim(offer, self.exile_choices(), 1)):
            return None
        target = order.targets[0]
        self._why[target] = why = reasons.against(self.record, self.face, self.seat, target)
        return self.aim(offer, [target], 1, [replace(why, kind="reason")])

    def trusted(self, seats: Iterable[int] | None = None) -> list[int]:
        """Whom it would give a badge or any other help, the first choice first."""
        record, suspicion, side = self.record, self.suspicion, 1 if self.foe else -1
        return self.ranked(lambda seat: side * suspicion[seat] + 0.3 * (record.claims.get(seat) in record.seers), seats)

    def elect(self, offer: Offer) -> Order | None:
        return self.aim(offer, [*self.trusted(), self.seat], 1)

    def move(self, step: Step, view: SeatView) -> list[Move]:
        """An open ballot is looked at again whenever it is asked to act and something has happened."""
        self.look(view)
        if step == ACT and self._changes <= MOST_CHANGES and self._ballot_seen != self.record.version:
            self._ballot_seen = self.record.version
            self.second_thoughts |= {
                view.rules.skills[o.skill].slot for o in view.public.ballots if o.seat == self.seat
            }
        moves = super().move(step, view)
        self._changes += sum(isinstance(m, Order) and BALLOT in view.rules.skills[m.skill].tags for m in moves)
        return moves

    def new_stage(self) -> None:
        super().new_stage()
        self._changes, self._why = 0, {}

    def thought(self, order: Order | None = None) -> Line | None:
        belief = super().thought()
        if not order or not belief:  # Its beliefs go with its ballots.
            return None
        if BALLOT not in self.view.rules.skills[order.skill].tags or not order.targets:
            return None
        why = self._why.get(order.targets[0])
        because = "trusts" if not why else why.reason
        if why and self.foe:
            because = "sacrifice" if why.target in self.pack else "scapegoat"
        return Line("mind.voted", {**belief.values, "order": order, "because": because})
