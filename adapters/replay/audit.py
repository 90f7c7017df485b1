"""Plays a record again from its seed, and lists where the rules disagree with it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Final

import msgspec

from moonwarden.adapters.replay.record import Record, Step
from moonwarden.adapters.text import Catalogue, Renderer, catalogue
from moonwarden.adapters.text.kinds import LineKind
from moonwarden.engine.core import reducer
from moonwarden.engine.core.actions import Action, Amend, Force, Order, Say, Withdraw
from moonwarden.engine.core.notices import LEDGER, PUBLIC, Line, Notice, Refusal
from moonwarden.engine.core.state import OVER, AnyState
from moonwarden.engine.games import rules_of

_HEADINGS: Final = {LineKind.DEAL: "deal", LineKind.DEALT: "deal", LineKind.OUT: "deaths"}
# Prompts and hints rule on nothing, so they may change without a new rules version.
ADVICE: Final = (LineKind.PROMPT, LineKind.OFFER, LineKind.ROUTINE)
_FORTUNES: Final = (LineKind.DEALT, LineKind.OUT, LineKind.BACK, LineKind.ROLE, LineKind.FACTION)
Messages = dict[int, list[Line]]


class _Stuck(Exception):
    """The journal cannot be followed any further."""


def _ruled(words: Catalogue, lines: Iterable[Line | Notice]) -> list[Line]:
    """The rules' own lines, as they are once stored. Deadlines are left out, since the rules know no clock."""
    kept = [
        Line(each.key, {**each.values, "due": None} if "due" in each.values else each.values)
        for each in lines
        if each.key in words.ruled and words.kind(each.key) not in ADVICE
    ]
    return msgspec.json.decode(msgspec.json.encode(kept), type=list[Line])


def _posted(words: Catalogue, notices: Iterable[Notice]) -> Messages:
    messages = defaultdict(list)
    for notice in notices:
        messages[notice.to].append(notice)
    return {audience: _ruled(words, lines) for audience, lines in messages.items()}


class _Rerun:
    def __init__(self, record: Record) -> None:
        self._record, self._rules = record, rules_of(record.game)
        self._words, setup = catalogue(record.game), record.setup
        self._renderer = Renderer(self._words, "en", record.names)
        self._state: AnyState = reducer.new_state(self._rules, record.seed, setup.options, setup.variants, setup.cast)
        # For each action since undone: the state before it, and what it told.
        self._doomed: list[tuple[bytes, Messages]] = []
        self._void: set[tuple[int, str]] = set()  # What the latest undo took back, by audience.

    def differences(self) -> Iterator[str]:
        for number, step in enumerate(self._record.steps, 1):
            place = f"step {number}, day {self._state.day}"
            try:
                found = self._deal(step) if number == 1 else self._follow(step)
            except _Stuck as stuck:
                yield f"journal, {place}: {stuck}"
                return
            yield from (f"{heading}, {place}: {what}" for heading, what in found)
        if self._state.stage != OVER or self._doomed:
            yield "journal: the game is not over when it ends"
        if self._state.winners != self._record.winners:
            yield f"winners: the record has {self._record.winners}, and the rules give {self._state.winners}"

    def _deal(self, step: Step) -> list[tuple[str, str]]:
        rules, size, setup = self._rules, len(self._record.names), self._record.setup
        if size not in rules.seat_range(setup.variants, setup.cast) or step.action or step.undone:
            raise _Stuck(f"this is no deal for {size} players")
        rules.deal(self._state, size)
        told = _posted(self._words, reducer.start(rules, self._state))
        return [("deal", what) for _, what in self._compare(step, told)]

    def _follow(self, step: Step) -> list[tuple[str, str]]:
        if step.note and self._record.kind(step.note) is LineKind.UNDO:
            self._rewind(step.note.values["count"])
            return self._check_quotes(step)
        if not step.action:
            return self._compare(step, {})
        if isinstance(step.action, Say):  # It changes nothing, so it outlives an undo of its stage.
            return self._compare(step, self._apply(step.action))
        if step.undone:
            self._doomed.append((msgspec.json.encode(self._state), self._apply(step.action)))
            return self._compare(step, {})
        if self._doomed:
            raise _Stuck("an earlier step is marked as undone, but was not")
        return self._compare(step, self._apply(step.action))

    def _apply(self, action: Action) -> Messages:
        if isinstance(action, Force):
            raise _Stuck("a draw was fixed by hand")
        written = msgspec.json.encode(action).decode()
        try:
            return _posted(self._words, reducer.apply(self._rules, self._state, action))
        except Refusal as refused:
            raise _Stuck(f"the rules refuse {written}: {self._word(refused.lines[0])}") from None
        except (LookupError, ValueError):
            raise _Stuck(f"{written} is no action of this game") from None

    def _rewind(self, count: int) -> None:
        if not 0 < count <= len(self._doomed):
            raise _Stuck("this undo takes back a step that is not marked as undone")
        undone, self._doomed[-count:] = self._doomed[-count:], []
        self._state = msgspec.json.decode(undone[0][0], type=self._rules.state_type)
        self._void = {(to, repr(each)) for _, messages in undone for to, lines in messages.items() for each in lines}

    def _check_quotes(self, step: Step) -> list[tuple[str, str]]:
        """An undo's messages may only quote what each reader had been told."""
        quoted = ((to, each) for told in step.told for each in _ruled(self._words, told.lines) for to in told.to)
        return [
            ("notices", self._contrast(to, each, None)) for to, each in quoted if (to, repr(each)) not in self._void
        ]

    def _compare(self, step: Step, expected: Messages) -> list[tuple[str, str]]:
        stored: Messages = {}
        for told in step.told:
            if not stored.keys().isdisjoint(told.to):
                raise _Stuck("someone gets two messages from one step")
            stored |= dict.fromkeys(told.to, _ruled(self._words, told.lines))
        found = []
        for audience in sorted(stored.keys() | expected.keys()):
            pairs = zip([*stored.get(audience, ()), None], [*expected.get(audience, ()), None], strict=False)
            if pair := next((pair for pair in pairs if pair[0] != pair[1]), None):
                heading = next(
                    (_HEADINGS[kind] for kind in map(self._record.kind, pair) if kind in _HEADINGS), "notices"
                )
                found.append((heading, self._contrast(audience, *pair)))
        return found

    def _contrast(self, audience: int, stored: Line | None, expected: Line | None) -> str:
        reader = {LEDGER: "the ledger", PUBLIC: "the group"}.get(audience, f"seat {audience}")
        return f"for {reader} the record has {self._word(stored)}, and the rules give {self._word(expected)}"

    def _word(self, said: Line | None) -> str:
        """The text is quoted, so that a file cannot write control codes to the terminal."""
        if not said:
            return "nothing"
        with suppress(LookupError, TypeError, ValueError):
            return repr(self._renderer.render_lines([said]).strip())
        return repr(said)


class _RerunOfOlderRules(_Rerun):
    """No copy of older rules is kept, so today's play the journal, and only the seats' fortunes are compared."""

    def _apply(self, action: Action) -> Messages:
        try:
            return super()._apply(action)
        except _Stuck:
            if not isinstance(action, Order | Withdraw | Say):
                raise
            return {}  # Today's rules refuse it. That matters only if it changed somebody's fortunes then.

    def _check_quotes(self, step: Step) -> list[tuple[str, str]]:
        return []

    def _compare(self, step: Step, expected: Messages) -> list[tuple[str, str]]:
        if isinstance(step.action, Amend):  # Version 1 left corrections out of the ledger.
            return []
        ledgers = [self._record.of_kind(lines, *_FORTUNES) for lines in (step.lines(LEDGER), expected.get(LEDGER, []))]
        then, now = ({self._fortune(each): each for each in lines} for lines in ledgers)
        gone, new = (
            [each for key, each in one.items() if key not in other] for one, other in ((then, now), (now, then))
        )
        return (
            [("fortunes", self._contrast(LEDGER, next(iter(gone), None), next(iter(new), None)))] if gone or new else []
        )

    def _fortune(self, said: Line) -> tuple[object, ...]:
        return self._record.kind(said), *(said.values.get(name) for name in ("seat", "role", "faction"))


def first_divergence(record: Record) -> str:
    """Where today's rules first give a game of older rules another deal, death, role, side or winner, if anywhere."""
    return next(_RerunOfOlderRules(record).differences(), "")


def differences(record: Record) -> Iterator[str]:
    """Each begins with what differs: deal, notices, deaths, winners or journal."""
    return _Rerun(record).differences()
