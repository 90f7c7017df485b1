"""Places each step in its stage. A step that closes one stage and opens the next is cut into two segments."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from moonwarden.adapters.replay.record import Record, Step, Told
from moonwarden.adapters.text.kinds import OPENERS, LineKind
from moonwarden.engine.core.actions import Action
from moonwarden.engine.core.notices import LEDGER, PUBLIC, Line

When = tuple[int, str]


@dataclass(slots=True)
class Segment:
    """The part of a step that falls in one stage."""

    when: When
    step: Step
    opens: bool = False  # It is the first of its stage.
    public: list[Line] = field(default_factory=list)
    ledger: list[Line] = field(default_factory=list)
    private: list[Told] = field(default_factory=list)

    @property
    def action(self) -> Action | None:
        return None if self.opens else self.step.action

    def add(self, to: list[int], lines: list[Line]) -> None:
        if LEDGER in to:
            self.ledger = lines
        if PUBLIC in to:
            self.public = lines
        if lines and (seats := [seat for seat in to if seat > PUBLIC]):
            self.private.append(Told(seats, lines))


def _opening_at(record: Record, told: Told) -> int:
    """Where a message turns from the stage that has closed to the one that opens."""
    openers = (LineKind.PROMPT,) if min(told.to) > PUBLIC else OPENERS
    return next((at for at, each in enumerate(told.lines) if record.kind(each) in openers), len(told.lines))


def segments(record: Record) -> Iterator[Segment]:
    """An undone step has no messages, so it stays in the stage that the game returned to."""
    when: When | None = None
    for step in record.steps:
        opened = _stage_opened(record, step)
        closing = Segment(when, step) if when else None
        opening = Segment(opened, step, opens=True) if opened else None
        for told in step.told:
            cut = 0 if not closing else _opening_at(record, told) if opening else len(told.lines)
            if closing:
                closing.add(told.to, told.lines[:cut])
            if opening:
                opening.add(told.to, told.lines[cut:])
        yield from filter(None, (closing, opening))
        when = opened or when


def _stage_opened(record: Record, step: Step) -> When | None:
    if step.note and not step.action:  # An undo quotes the opening that it takes back.
        return None
    for each in record.of_kind(step.lines(PUBLIC), LineKind.STAGE):
        day, stage = each.values["when"]
        return day, stage
    return None
