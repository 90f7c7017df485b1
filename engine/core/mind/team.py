"""The computer players of one game."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from moonwarden.engine.core.computer import ACT, DISCUSS, Computer, Step, Values
from moonwarden.engine.core.mind.statements import Phrasebook, Statement
from moonwarden.engine.core.notices import PUBLIC
from moonwarden.engine.core.views import PublicView

if TYPE_CHECKING:  # It brings in NumPy, which players by chance do not need.
    from moonwarden.engine.core.mind.record import Record


@dataclass(frozen=True, slots=True)
class Mind:
    """A game's way of thinking."""

    record: Callable[[PublicView, Phrasebook, Collection[int]], "Record"]
    player: Callable[[int, str, Any], Computer]


class Team:
    """Its members share the public record, and nothing else: a private line reaches only its own seat."""

    def __init__(self, players: dict[int, Computer], record: "Record | None" = None) -> None:
        self.players, self.record = players, record

    def hear(self, audience: int, key: str, values: Values) -> None:
        if audience in self.players:
            self.players[audience].hear(key, values)
        elif audience == PUBLIC and self.record:
            self.record.hear(key, values)

    def listen(self, speaker: int, statements: Iterable[Statement]) -> None:
        """Public talk that has been read already."""
        if self.record:
            self.record.listen(speaker, statements)

    def agenda(self, view: PublicView) -> tuple[Step, ...]:
        """The steps of the open stage or turn. In a speaking turn they are the speaker's alone."""
        if not self.record:
            return (ACT,)
        return (DISCUSS, ACT) if view.speaker else self.record.agenda(view)
