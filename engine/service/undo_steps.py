"""What 撤销 can take back. Undoing an action rewinds the game to just before it, so all later actions go with it."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from typing import Final

import msgspec

from moonwarden.engine.core import reducer
from moonwarden.engine.core.actions import Close, Order, Withdraw
from moonwarden.engine.core.notices import Line, Refusal, line
from moonwarden.engine.core.state import AnyState
from moonwarden.engine.service import upkeep
from moonwarden.engine.service.archive import Archive
from moonwarden.engine.service.records import Entry, Match

UPGRADE: Final = "did.upgrade"
ADVANCE: Final = "did.advance"
_REWINDS: Final = frozenset({"did.undo", "did.undo_to", "did.undo_stage"})
_RETRACTABLE: Final = frozenset({"did.warn", "did.announce", "did.write"})  # Words only: they change no state.
_MOST_OPENINGS: Final = 48  # Of stages and turns. Within these, undo reaches back to the start of yesterday.
_MOST_SEATS_NAMED: Final = 6


@dataclass(frozen=True, slots=True)
class Step:
    id: str  # Stays the same as the game goes on.
    what: Line
    entries: list[Entry]  # Oldest first: a card or an announcement alone, or an action and all later ones.
    consequences: list[Line]
    whole_stage: bool = False

    @property
    def lines(self) -> list[Line]:
        return [line("undo.step", what=self.what), *self.consequences]

    @property
    def reopens(self) -> bool:
        return any(entry.snapshot is not None for entry in self.entries)


async def recent(archive: Archive, match: Match) -> list[Step]:
    return await (await Journal.read(archive, match)).offered()


class Journal:
    """The recent entries that still stand, without talk and without the contents of their snapshots."""

    def __init__(self, archive: Archive, match: Match, entries: list[Entry], whens: dict[int, tuple[int, str]]) -> None:
        self._archive, self._match, self._whens = archive, match, whens
        self.entries = entries
        self._actions = [entry for entry in entries[1:] if entry.action]

    @classmethod
    async def read(cls, archive: Archive, match: Match) -> "Journal":
        whens = await archive.openings(match.id, _MOST_OPENINGS)
        since = min(number for number, (day, _) in whens.items() if day >= match.state.day - 1)
        entries = await archive.deeds(match.id, since)
        rewinds = [(e.note.values.get("to", 0), e.number) for e in entries if e.note and e.note.key in _REWINDS]
        # An upgrade's snapshot is out of date once the game has been rewound past it.
        kept = {n: when for n, when in whens.items() if n >= since and not any(0 < to < n < at for to, at in rewinds)}
        return cls(archive, match, [entry for entry in entries if entry.number >= min(kept)], kept)

    def base(self, number: int) -> int:
        """The last entry with a snapshot before this one."""
        return max(opening for opening in self._whens if opening < number)

    def opening(self, number: int) -> Entry:
        """The entry that opened the stage or turn in which this one falls."""
        before = (e for e in reversed(self.entries) if e.number < number and e.number in self._whens)
        return next((entry for entry in before if entry.action), self.entries[0])

    def kept(self, number: int) -> list[Entry]:
        """The actions between this entry and its base."""
        base = self.base(number)
        return [entry for entry in self._actions if base < entry.number < number]

    async def state_at(self, opening: int) -> AnyState:
        snapshot = await self._archive.snapshot(self._match.id, opening)
        state: AnyState = msgspec.json.decode(snapshot, type=self._match.rules.state_type)
        upkeep.fill_options(self._match.rules, state)
        return state

    async def offered(self) -> list[Step]:
        """The last few of each kind, so that a run of orders hides no act of the director. Newest first."""

        def last(count: int, fits: Callable[[Entry], object]) -> list[str]:
            return [str(entry.number) for entry in filter(fits, self.entries[1:])][-count:]

        ids = [
            *last(3, lambda e: e.note and (e.action or e.note.key in _RETRACTABLE)),
            *last(2, lambda e: isinstance(e.action, Order | Withdraw) and not e.note),
            *last(1, lambda e: isinstance(e.action, Close)),
            *last(2, lambda e: e.action and self._ends_stage(e)),
            *(f"s{entry.number}" for entry in (*self._stage_starts()[-2:], *self._nightfalls()[-1:])),
        ]
        steps: dict[int, Step] = {}
        for id_ in ids:
            if step := await self.step(id_):
                steps.setdefault(step.entries[0].number, step)
        return [steps[number] for number in sorted(steps, reverse=True)]

    async def this_stage(self) -> Step | None:
        """Back to the open stage's start, if anything has happened in it."""
        starts = self._stage_starts()
        if not starts or self._when(starts[-1]) != self._match.state.when:
            return None
        return await self.step(f"s{starts[-1].number}")

    async def step(self, id_: str) -> Step | None:
        whole_stage = id_.startswith("s")
        entry = next((e for e in self.entries[1:] if str(e.number) == id_.removeprefix("s")), None)
        if entry and entry.note and entry.note.key in _RETRACTABLE:
            return Step(id_, entry.note, [entry], [])
        if not entry or not entry.action:
            return None
        first = await self._earliest_safe(entry.number)
        entries = [each for each in self._actions if each.number >= first]
        if whole_stage:
            what = line("undo.what.stage", when=self._when(entry))
            return Step(id_, what, entries, self._consequences(entries), whole_stage=True)
        others = [each for each in entries if each is not entry]
        return Step(id_, self._describe(entry), entries, self._consequences(others))

    async def _earliest_safe(self, number: int) -> int:
        """An order that took effect at once under earlier rules might not play out the same, so it cannot be kept."""
        if not any(e.note and e.note.key == UPGRADE and e.number > number for e in self.entries):
            return number
        state = await self.state_at(self.base(number))
        for entry in self.kept(number):
            assert entry.action
            try:
                reducer.apply(self._match.rules, state, entry.action)
            except Refusal:
                return entry.number
            if isinstance(sent := entry.action, Order) and not any(
                (queued.seat, queued.skill) == (sent.seat, sent.skill) for queued in state.orders
            ):
                return entry.number
        return number

    def _when(self, entry: Entry) -> tuple[int, str]:
        return self._whens[self.base(entry.number)]

    def _stage_starts(self) -> list[Entry]:
        """The first action of each stage."""
        return [next(actions) for _, actions in groupby(self._actions, self._when)]

    def _nightfalls(self) -> list[Entry]:
        """The first action of each night, which may have several stages."""
        runs = groupby(self._actions, lambda entry: self._match.rules.stage(self._when(entry)[1]).night)
        return [next(actions) for night, actions in runs if night]

    def _ends_stage(self, entry: Entry) -> bool:
        return entry.number in self._whens and self._whens[entry.number] != self._when(entry)

    def _describe(self, entry: Entry) -> Line:
        when, action = self._when(entry), entry.action
        if entry.note:
            return entry.note
        if isinstance(action, Order):
            return line("undo.what.order", when=when, seat=action.seat, order=action)
        if isinstance(action, Withdraw):
            return line("undo.what.withdrawal", when=when, seat=action.seat)
        return line("undo.what.close" if self._ends_stage(entry) else "undo.what.turn", when=when)

    def _consequences(self, entries: list[Entry]) -> list[Line]:
        lines = []
        if acts := sum(entry.note is not None for entry in entries):
            lines.append(line("undo.with.acts", count=acts))
        if closes := sum(map(self._ends_stage, entries)):
            lines.append(line("undo.with.closes", count=closes))
        if turns := sum(isinstance(e.action, Close) and not self._ends_stage(e) for e in entries):
            lines.append(line("undo.with.turns", count=turns))
        senders = [e.action.seat for e in entries if isinstance(e.action, Order | Withdraw) and not e.note]
        if len(seats := sorted(set(senders))) > _MOST_SEATS_NAMED:
            lines.append(line("undo.with.many_orders", count=len(senders), players=len(seats)))
        elif seats:
            lines.append(line("undo.with.orders", count=len(senders), seats=seats))
        return lines
