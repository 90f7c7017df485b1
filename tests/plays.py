"""A table to play short scenes on, with the rules and the catalogue but no service."""

import msgspec
import pytest

from moonwarden.adapters.text import LANGUAGES, Renderer, catalogue
from moonwarden.engine.core import reducer, screens
from moonwarden.engine.core.actions import Close, Force, Order
from moonwarden.engine.core.notices import PUBLIC, Refusal
from moonwarden.engine.core.state import OVER
from moonwarden.engine.core.views import SeatView
from moonwarden.engine.games import rules_of


class Play:
    """Every notice is worded in both languages, and the table is stored and read back after every action."""

    def __init__(self, game, cast, *, force=(), seed="1", variants=(), **options):
        self.rules = rules_of(game)
        self.state = reducer.new_state(self.rules, seed, options, variants)
        self.notices = []
        for words in force:
            self.force(words)
        if isinstance(cast, int):
            self.rules.deal(self.state, cast)
        else:
            self.rules.cast(self.state, cast.split())
        names = [f"P{seat.number:02}" for seat in self.state.seats]
        self.renderers = [Renderer(catalogue(game), language, names) for language in LANGUAGES]
        self._note(reducer.start(self.rules, self.state))

    def read(self, lines):
        """The Chinese text of lines or notices."""
        chinese, _ = (
            "\n".join(renderer.render(each.key, **{**each.values, "due": 0}) for each in lines)
            for renderer in self.renderers
        )
        return chinese

    def _note(self, notices):
        self.read(notices)
        self.latest = notices
        self.notices += notices
        self.state = msgspec.json.decode(msgspec.json.encode(self.state), type=self.rules.state_type)

    def do(self, action):
        self._note(reducer.apply(self.rules, self.state, action))

    def force(self, words):
        reducer.apply(self.rules, self.state, Force(tuple(words.split())))

    def order(self, seats, skill, *targets, **fields):
        for seat in [seats] if isinstance(seats, int) else seats:
            self.do(Order(seat, skill, targets, **fields))

    def rejects(self, action):
        """The key of the cause for which the action is refused."""
        before = msgspec.json.encode(self.state)
        with pytest.raises(Refusal) as caught:
            reducer.apply(self.rules, self.state, action)
        assert msgspec.json.encode(self.state) == before
        self.read(caught.value.lines)
        return caught.value.lines[0].key

    def refused(self, seat, skill, *targets, **fields):
        return self.rejects(Order(seat, skill, targets, **fields))

    def next(self):
        self.do(Close())

    def until(self, stage):
        """Close the open stage, and go on until `stage` opens or the game ends."""
        start = len(self.notices)
        self.next()
        while self.state.stage not in (stage, OVER):
            self.next()
        self.latest = self.notices[start:]

    def told(self, to, key=None):
        """What the latest step told a seat: the text, or with `key` the values of each such notice."""
        notices = [notice for notice in self.latest if notice.to == to]
        return self.read(notices) if key is None else [notice.values for notice in notices if notice.key == key]

    def announced(self, key=None):
        return self.told(PUBLIC, key)

    def heard(self, to):
        """Everything that a seat has been told so far."""
        return self.read([notice for notice in self.notices if notice.to == to])

    def status(self, seat):
        return self.read(screens.status(SeatView(self.rules, self.state, seat)))

    def seat(self, number):
        return self.state.seat(number)

    @property
    def out(self):
        return [seat.number for seat in self.state.seats if seat.status == "out"]

    @property
    def injured(self):
        return [seat.number for seat in self.state.seats if seat.status == "injured"]

    def faction(self, name):
        return [seat.number for seat in self.state.seats if seat.faction == name]

    def channel(self, name):
        return next((sorted(c.members) for c in self.rules.channels(self.state) if c.id == name), [])


def replay_journal(rules, entries):
    """The table that a journal's standing actions make of its deal, as it would be read from the store."""
    state = msgspec.json.decode(entries[0].snapshot, type=rules.state_type)
    for entry in entries:
        if entry.action and not entry.undone:
            reducer.apply(rules, state, entry.action)
    return msgspec.json.decode(msgspec.json.encode(state), type=rules.state_type)
