"""The game, day by day, worded for the page or for plain text."""

from collections import defaultdict
from typing import Any, Final

from moonwarden.adapters.replay.cast import TURNS
from moonwarden.adapters.replay.narrator import Narrator
from moonwarden.adapters.replay.orders import OrderBook
from moonwarden.adapters.replay.parts import Day, Half, Item, Message, Poll, Remark, Scene
from moonwarden.adapters.replay.record import Step
from moonwarden.adapters.replay.segments import Segment, segments
from moonwarden.adapters.text.kinds import LineKind
from moonwarden.adapters.text.ledger import readable
from moonwarden.engine.core.actions import Order, Say, Withdraw
from moonwarden.engine.core.notices import PUBLIC, Line

# Lines that only prompt, or that the replay shows in a place of their own. A seat's own view keeps them all.
_ROUTINE: Final = frozenset(
    LineKind(name)
    for names in (
        "prompt offer receipt returned role_card chat quote routine",
        "deal stage call reveal alias act advance undo upgrade",
        "dealt home thought count",
    )
    for name in names.split()
)
_NESTED: Final = (LineKind.DETAIL, LineKind.OUTCOME, LineKind.KILLER)


class Timeline:
    def __init__(self, narrator: Narrator) -> None:
        self.days: list[Day] = []
        self.halves: list[Half] = []
        self.interventions: list[Item] = []
        self.channels: dict[str, list[Scene]] = defaultdict(list)
        self._narrator, self._record, self._scenes = narrator, narrator.record, 0
        book = OrderBook(narrator)
        for segment in segments(narrator.record):
            scene = self._scene_of(segment)
            # Seats are worded with the sides that they had when they acted, so the cast follows afterwards.
            if segment.step is narrator.record.steps[0]:
                narrator.cast.follow(segment)
            scene.slips += book.follow(segment)
            self._note(scene, segment)
            self._narrate(scene, segment)
            self._deliver(scene, segment)
            if segment.step is not narrator.record.steps[0]:
                narrator.cast.follow(segment)
            if segment.opens or segment.ledger or segment.step.note:
                sides = ["" if life.out else life.faction for life in narrator.cast.lives]
                self.days[-1].sides = self.halves[-1].sides = sides
                self.halves[-1].names = list(narrator.cast.names)

    def _scene_of(self, segment: Segment) -> Scene:
        if segment.opens:
            if not self.days or self.days[-1].number != segment.when[0]:
                self.days.append(Day(segment.when[0]))
            self._scenes += 1
            period = segment.when[0], segment.when[1] in self._narrator.cast.nights
            if not self.halves or self.halves[-1].period != period:
                self.halves.append(Half(period, self._scenes))
            self.days[-1].scenes.append(Scene(self._scenes, segment.when, segment.step.at))
        return self.days[-1].scenes[-1]

    def _deliver(self, scene: Scene, segment: Segment) -> None:
        outgoing_messages = [([PUBLIC], segment.public), *((told.to, told.lines) for told in segment.private)]
        scene.messages += [
            Message(segment.step.at, to, self._narrator.plain.render_lines(lines))
            for to, lines in outgoing_messages
            if lines
        ]

    def _note(self, scene: Scene, segment: Segment) -> None:
        step = segment.step
        if self._record.kind(step.note) is LineKind.ADVANCE:
            scene.advanced |= not step.undone
        elif not segment.opens and (step.note or step.undone):
            item = Item("undone" if step.undone else "note", self._describe(step))
            scene.items.append(item)
            self.interventions.append(item)

    def _describe(self, step: Step) -> str:
        say = self._narrator.say
        match step.action:
            case _ if step.note:
                return self._narrator.tell(step.note).removeprefix("· ")
            case Order(seat=seat):
                return say("trace.used", seat=seat, order=step.action)
            case Withdraw(seat=seat):
                return say("replay.withdrew", seat=seat)
            case _:
                return say("replay.closed")

    def _narrate(self, scene: Scene, segment: Segment) -> None:
        if isinstance(segment.action, Say):
            self._overhear(scene, segment)
        elif self._record.kind(segment.step.note) is not LineKind.UNDO:  # Its messages quote what is void.
            deeds = self._explain(scene, segment)
            # An order that only waits is echoed to the group or to allies. Its slip says the same.
            echoed = isinstance(segment.action, Order | Withdraw) and not segment.ledger
            skipped = _ROUTINE | {LineKind.BALLOT} if echoed else _ROUTINE
            public = [each for each in segment.public if self._record.kind(each) not in skipped - {LineKind.QUOTE}]
            self._announce(scene, public)
            for said in self._record.of_kind(segment.ledger, LineKind.THOUGHT):
                scene.thoughts.append((said.values["seat"], self._narrator.tell(said)))
            if not echoed:
                self._whisper(scene, segment, deeds)

    def _announce(self, scene: Scene, lines: list[Line]) -> None:
        """Announcements in a row share one item, and so do speeches."""
        for said in lines:
            kind = "speech" if self._record.kind(said) is LineKind.SPEECH else "public"
            if scene.items and isinstance(last := scene.items[-1], Item) and last.kind == kind:
                last.details.append(self._narrator.tell(said))
            else:
                scene.items.append(Item(kind, self._narrator.tell(said)))

    def _overhear(self, scene: Scene, segment: Segment) -> None:
        for said in (each for told in segment.private[:1] for each in self._record.of_kind(told.lines, LineKind.CHAT)):
            channel, seat = said.values["channel"], said.values["seat"]
            if channel not in scene.talk:
                self.channels[channel].append(scene)
            remark = Remark(segment.step.at, seat, self._narrator.say("replay.seat", seat=seat), said.values["text"])
            scene.talk.setdefault(channel, []).append(remark)

    def _explain(self, scene: Scene, segment: Segment) -> dict[int, list[tuple[dict[str, Any], Item]]]:
        """Adds the ledger's lines. Returns each seat's orders among them."""
        deeds = defaultdict(list)
        polled = {each.values["skill"] for each in self._record.of_kind(segment.ledger, LineKind.POLL)}
        latest: Item | None = None
        before = LineKind.PLAIN
        for kind, said in readable(self._narrator.plain.catalogue, segment.ledger):
            order = said.values["order"] if kind is LineKind.DEED else None
            # A returned order's slip gives the reason, and a poll's picture gives its ballots.
            shown_elsewhere = before is LineKind.RETURNED or said in segment.public
            heading, before = before is LineKind.OUTCOME, kind
            if kind in _ROUTINE or shown_elsewhere or (order and order["skill"] in polled):
                continue
            if kind is LineKind.POLL:
                scene.items.append(self._poll(said, segment))
                latest = None
            elif latest and latest.details and heading:
                latest.details[-1] += " " + self._narrator.tell(said)
            elif latest and kind in _NESTED:
                latest.details.append(self._narrator.tell(said))
            else:
                scene.items.append(
                    latest := Item(
                        kind if kind in (*TURNS, LineKind.DEED, LineKind.OMEN) else "fact", self._narrator.tell(said)
                    )
                )
                if order:
                    deeds[order["seat"]].append((order, latest))
                elif kind is LineKind.OMEN:
                    self.halves[-1].omens.append(latest.text)
        return deeds

    def _poll(self, said: Line, segment: Segment) -> Poll:
        lives = self._narrator.cast.lives
        chosen: dict[int | str, list[int]] = defaultdict(list)
        for voter, choices in said.values["votes"]:
            for choice in choices or [""]:
                chosen[choice].append(voter)
        votes: dict[int | str, float] = {choice: len(voters) for choice, voters in chosen.items()}
        for row in self._record.of_kind([*segment.ledger, *segment.public], LineKind.COUNT):  # A vote may be weighted.
            if set(row.values["voters"]) == set(chosen.get(row.values["target"], ())):
                votes[row.values["target"]] = row.values["votes"]
        rows = [
            (self._choice(choice), votes[choice], chosen[choice])
            for choice in sorted(chosen, key=lambda choice: (not choice, -votes[choice]))
        ]
        sides = {voter: lives[voter - 1].faction for voter, _ in said.values["votes"]}
        return Poll(self._narrator.tell(said), rows, sides)

    def _choice(self, choice: int | str) -> str:
        if isinstance(choice, int):
            return self._narrator.say("replay.seat", seat=choice)
        return self._narrator.say("replay.term", term=choice or "replay.blank")

    def _whisper(self, scene: Scene, segment: Segment, deeds: dict[int, list[tuple[dict[str, Any], Item]]]) -> None:
        """A private result goes under the order that it answers. The rest are listed, each once."""
        hearers: dict[str, tuple[Line, list[int]]] = {}
        for told in segment.private:
            for said in told.lines:
                if self._record.kind(said) not in _ROUTINE and said not in segment.ledger:
                    hearers.setdefault(repr(said), (said, []))[1].extend(told.to)
        for said, seats in hearers.values():
            own = deeds.get(seats[0], ()) if len(seats) == 1 else ()
            answered = [item for order, item in own if isinstance(segment.action, Order) or _answers(said, order)]
            hearer = self._narrator.say("replay.whisper", seats=sorted(set(seats)))
            (answered[-1].details if answered else scene.whispers).append(hearer + " " + self._narrator.tell(said))


def _answers(said: Line, order: dict[str, Any]) -> bool:
    return said.values.get("target") in order.get("targets", ()) or said.values.get("skill") == order["skill"]
