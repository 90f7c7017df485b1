"""One game between computer players."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Final

from moonwarden.engine.core import menus, reducer
from moonwarden.engine.core.actions import Close, Order, Say
from moonwarden.engine.core.computer import REACT, Step
from moonwarden.engine.core.draws import seal
from moonwarden.engine.core.mind.statements import Shorthand, Speech
from moonwarden.engine.core.notices import PUBLIC, Notice, Refusal
from moonwarden.engine.core.state import OVER, AnyState, OptionValue
from moonwarden.engine.core.views import PublicView, SeatView
from moonwarden.engine.games import rules_of
from moonwarden.engine.games.computers import team_for
from moonwarden.engine.games.editions import Edition

EVERYBODY: Final = "all"
MOST_OPENINGS: Final = 20_000  # Of stages and turns. Far above any day limit.
MOST_REACTIONS: Final = 5  # Rounds of answers to private lines, after one step.
_NOTHING_NEW: Final = ("receipt.queued", "pack.ordered")  # They give a seat nothing more to do.
_CLOSE: Final = Close()


@dataclass(frozen=True, slots=True)
class Plan:
    """What every game of a run has in common."""

    game: str
    players: int
    seed: str
    variants: tuple[str, ...] = ()
    options: Mapping[str, OptionValue] = field(default_factory=dict)
    cast: tuple[str, ...] = ()
    by_chance: tuple[str, ...] = ()  # Factions, or EVERYBODY: the seats dealt to them play silently, by chance.
    edition: Edition | None = None  # The home-made roles of `game`.
    board: str = ""  # The file that it all came from, if any.

    def seed_of(self, number: int) -> str:
        """Hexadecimal, so that a script can hold it whatever the run's seed is."""
        return seal(f"{self.seed!a}/{number}")[:16]


class Game:
    def __init__(self, plan: Plan, number: int) -> None:
        self.plan, self.seed = plan, plan.seed_of(number)
        self.rules = rules_of(plan.game)
        self.state: AnyState = reducer.new_state(self.rules, self.seed, plan.options, plan.variants, plan.cast)
        self.journal: list[
            Order | Say | Close
        ] = []  # All that was accepted, and last the action that failed, if one did.
        self.commands = 0
        self.dealt: set[str] = set()  # Factions.
        self._woken: set[int] = set()  # The seats that have been told something, and not asked since.

    def play(self) -> None:
        rules, state, plan = self.rules, self.state, self.plan
        rules.deal(state, plan.players)
        self.dealt = {seat.faction for seat in state.seats}
        by_chance = [s.number for s in state.seats if s.faction in plan.by_chance or EVERYBODY in plan.by_chance]
        self._views = {seat.number: SeatView(rules, state, seat.number) for seat in state.seats}
        self._public = PublicView(rules, state)
        own_seed = seal(f"computers/{self.seed}")  # One way, so that no computer holds the game's seed.
        self.team = team_for(self._public, self._views, own_seed, Shorthand(), by_chance)
        self._draw = Random(int(self.seed, 16)).random
        self._deliver(reducer.start(rules, state, prompts=False))
        for _ in range(MOST_OPENINGS):
            if state.stage == OVER:
                return
            if self._go_through_agenda():
                self.journal.append(_CLOSE)
                self._deliver(reducer.apply(rules, state, _CLOSE, prompts=False))
        raise RuntimeError(f"the game has not ended after {MOST_OPENINGS} stages and turns")

    def _go_through_agenda(self) -> bool:
        """Returns whether the stage or turn is still open."""
        state, team = self.state, self.team
        seats = [state.seat(speaker)] if (speaker := state.speaker) else state.seats
        # A player by chance only answers prompts, so there is no need to ask the others.
        asked = [seat.number for seat in seats] if team.record else menus.awaited(self.rules, state, seats)
        if not asked:
            return True
        self._moment = state.moment
        self._woken.clear()
        for step in team.agenda(self._public):
            if not self._ask(asked, step):
                return False
            for _ in range(MOST_REACTIONS):
                if not self._woken:
                    break
                if not self._ask(sorted(self._woken), REACT):
                    return False
        return True

    def _ask(self, seats: list[int], step: Step) -> bool:
        """In random order, since it matters who votes or strikes first."""
        draw, players, waiting = self._draw, self.team.players, seats.copy()
        while waiting:
            self._woken.discard(seat := waiting.pop(int(draw() * len(waiting))))
            for move in players[seat].move(step, self._views[seat]):
                if isinstance(move, Speech):
                    self._send_speech(move)
                elif self._send(move) and self.state.moment != self._moment:
                    return False
        return True

    def _send_speech(self, speech: Speech) -> None:
        self.team.listen(speech.seat, speech.statements)

    def _send(self, action: Order | Say) -> bool:
        self.journal.append(action)
        try:
            notices = reducer.apply(self.rules, self.state, action, prompts=False)
        except Refusal:
            self.journal.pop()
            return False
        self.commands += 1
        self._deliver(notices)
        for notice in notices:
            if notice.key not in _NOTHING_NEW and notice.to > PUBLIC:
                self._woken.add(notice.to)
        return True

    def _deliver(self, notices: list[Notice]) -> None:
        if self.team.record:  # Players by chance read only their views.
            for notice in notices:
                self.team.hear(notice.to, notice.key, notice.values)
