"""The game, day by day, worded for the page or for plain text."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, Final

from moonwarden.adapters.replay.cast import TURNS
from moonwarden.adapters.replay.narrator import Narrator
from moonwarden.adapters.replay.orders import OrderBook, Slip
from moonwarden.adapters.replay.record import Record, Step
from moonwarden.adapters.replay.segments import Segment, segments
from moonwarden.adapters.text.kinds import LineKind
from moonwarden.engine.core.actions import Order, Say, Withdraw
from moonwarden.engine.core.notices import PUBLIC, Line

# Lines that only prompt, or that the replay shows in a place of their own. A seat's own view keeps them all.
_ROUTINE: Final = frozenset(
    LineKind(name)
    for names in (
        "prompt offer receipt returned role_card chat quote routine",
        "deal stage call reveal alias act advance undo upgrade",
        "dealt home thought",
    )
    for name in names.split()
)
_NESTED: Final = (LineKind.DETAIL, LineKind.OUTCOME, LineKind.KILLER)


@dataclass(slots=True)
class Item:
    """One thing that happened. Its kind is deed, fact, omen, public, note, undone, or a turn such as out."""

    kind: str
    text: str
    details: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Poll:
    text: str
    rows: list[tuple[str, list[int]]]  # Each choice with its voters, the most chosen first.
    sides: dict[int, str]  # The voters' factions.
    kind: str = "poll"


@dataclass(slots=True)
class Message:
    """A message as its readers saw it."""

    at: int
    to: list[int]
    text: str


@dataclass(slots=True)
class Remark:
    at: int
    seat: int
    speaker: str
    text: str


@dataclass(slots=True)
class Scene:
    """A stage."""

    number: int
    when: tuple[int, str]
    at: int
    advanced: bool = False
    slips: list[Slip] = field(default_factory=list)
    items: list[Item | Poll] = field(default_factory=list)
    whispers: list[str] = field(default_factory=list)
    talk: dict[str, list[Remark]] = field(default_factory=dict)  # By channel.
    messages: list[Message] = field(default_factory=list)

    @property
    def eventful(self) -> bool:
        return bool(self.slips or self.items or self.whispers or self.talk)


@dataclass(slots=True)
class Day:
    number: int
    omens: list[str] = field(default_factory=list)
    scenes: list[Scene] = field(default_factory=list)
    sides: list[str] = field(default_factory=list)  # Each seat's faction as the day ends; empty if it is out.
    names: list[str] = field(default_factory=list)  # Likewise.


class Timeline:
    def __init__(self, narrator: Narrator) -> None:
        self.days: list[Day] = []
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
                self.days[-1].sides = ["" if life.out else life.faction for life in narrator.cast.lives]
                self.days[-1].names = list(narrator.cast.names)

    def _scene_of(self, segment: Segment) -> Scene:
        if segment.opens:
            if not self.days or self.days[-1].number != segment.when[0]:
                self.days.append(Day(segment.when[0]))
            self._scenes += 1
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
            scene.advanced = True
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
            if public := _unpictured(self._record, public):
                first, *rest = map(self._narrator.tell, public)
                scene.items.append(Item("public", first, rest))
            if not echoed:
                self._whisper(scene, segment, deeds)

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
        above: dict[str, Any] = {}  # The order that `latest` tells, if it tells one.
        kind = LineKind.PLAIN
        for said in segment.ledger:
            kind = LineKind.DETAIL if kind is LineKind.OUTCOME else self._record.kind(said)
            order = said.values["order"] if kind is LineKind.DEED else None
            repeats = kind is LineKind.OUTCOME and all(
                said.values[name] == above.get(name) for name in ("seat", "skill")
            )
            if kind in _ROUTINE or kind is LineKind.COUNT or repeats or (order and order["skill"] in polled):
                continue
            if kind is LineKind.POLL:
                scene.items.append(self._poll(said))
                latest = None
            elif latest and kind in _NESTED:
                latest.details.append(self._narrator.tell(said))
            else:
                scene.items.append(
                    latest := Item(
                        kind if kind in (*TURNS, LineKind.DEED, LineKind.OMEN) else "fact", self._narrator.tell(said)
                    )
                )
                above = order or {}
                if order:
                    deeds[order["seat"]].append((order, latest))
                elif kind is LineKind.OMEN:
                    self.days[-1].omens.append(latest.text)
        return deeds

    def _poll(self, said: Line) -> Poll:
        say, lives = self._narrator.say, self._narrator.cast.lives
        chosen: dict[int | str, list[int]] = defaultdict(list)
        for voter, choices in said.values["votes"]:
            for choice in choices or [""]:
                chosen[choice].append(voter)
        rows = [
            (say("replay.seat", seat=c) if isinstance(c, int) else say("replay.term", term=c or "replay.blank"), voters)
            for c, voters in sorted(chosen.items(), key=lambda row: (not row[0], -len(row[1])))
        ]
        sides = {voter: lives[voter - 1].faction for voter, _ in said.values["votes"]}
        return Poll(self._narrator.tell(said), rows, sides)

    def _whisper(self, scene: Scene, segment: Segment, deeds: dict[int, list[tuple[dict[str, Any], Item]]]) -> None:
        """A private result goes under the order that it answers. The rest are listed, each once."""
        hearers: dict[str, tuple[Line, list[int]]] = {}
        for told in segment.private:
            for said in told.lines:
                if self._record.kind(said) not in _ROUTINE:
                    hearers.setdefault(repr(said), (said, []))[1].extend(told.to)
        for said, seats in hearers.values():
            own = deeds.get(seats[0], ()) if len(seats) == 1 else ()
            answered = [item for order, item in own if isinstance(segment.action, Order) or _answers(said, order)]
            hearer = self._narrator.say("replay.whisper", seats=sorted(set(seats)))
            (answered[-1].details if answered else scene.whispers).append(hearer + " " + self._narrator.tell(said))


def _unpictured(record: Record, lines: list[Line]) -> list[Line]:
    """An announced count adds nothing to the poll's picture, unless a vote in it is weighted."""
    counts = record.of_kind(lines, LineKind.COUNT)
    weighted = any(each.values.get("votes") != len(each.values["voters"]) for each in counts)
    return lines if weighted else [each for each in lines if each not in counts]


def _answers(said: Line, order: dict[str, Any]) -> bool:
    return said.values.get("target") in order.get("targets", ()) or said.values.get("skill") == order["skill"]
