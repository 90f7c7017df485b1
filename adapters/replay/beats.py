"""Places each step in its stage. A step that closes one stage and opens the next is cut in two."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Final

from moonwarden.adapters.replay.record import Record, Step, Told
from moonwarden.engine.core.actions import Action
from moonwarden.engine.core.notices import LEDGER, PUBLIC, Line

OMENS: Final = ("trace.moon", "trace.card")  # They open a day, and colour all of it.
When = tuple[int, str]


@dataclass(slots=True)
class Beat:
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


def _first(lines: list[Line], wanted: Callable[[Line], bool]) -> int:
    return next((at for at, each in enumerate(lines) if wanted(each)), len(lines))


def _opening_at(told: Told, omens: set[str]) -> int:
    """Where a letter turns from the stage that has closed to the one that opens."""
    if LEDGER in told.to:
        return _first(told.lines, lambda each: each.key in OMENS)
    if PUBLIC in told.to:
        return _first(told.lines, lambda each: each.key == "game.stage" or not omens.isdisjoint(each.values))
    return _first(told.lines, lambda each: each.key == "prompt")


def beats(record: Record) -> Iterator[Beat]:
    """What was undone has no letters, so it stays in the stage that the game returned to."""
    when: When | None = None
    for step in record.steps:
        opened = None if step.note and not step.action else _stage_opened(step)  # An undo only quotes an opening.
        closing = Beat(when, step) if when else None
        opening = Beat(opened, step, opens=True) if opened else None
        omens = {each.key.removeprefix("trace.") for each in step.lines(LEDGER) if each.key in OMENS}
        for told in step.told:
            cut = 0 if not closing else _opening_at(told, omens) if opening else len(told.lines)
            if closing:
                closing.add(told.to, told.lines[:cut])
            if opening:
                opening.add(told.to, told.lines[cut:])
        yield from filter(None, (closing, opening))
        when = opened or when


def _stage_opened(step: Step) -> When | None:
    for each in step.lines(PUBLIC):
        if each.key == "game.stage":
            day, stage = each.values["when"]
            return day, stage
    return None
