"""For a platform on which a member of a group cannot simply be sent a DM."""

from typing import Protocol

from moonwarden.engine.core.notices import Line
from moonwarden.engine.service.records import Match
from moonwarden.engine.service.work import UnitOfWork


class Reach(Protocol):
    def why_not_game(self) -> Line | None:
        """Why no game can be played with the set-up at hand, and the remedy."""

    def directions(self, match: Match) -> list[Line]:
        """Where to get a code, and how to sign up with it."""

    def reaches(self, match: Match, account: str) -> bool: ...

    def tie(self, work: UnitOfWork, match: Match, account: str, code: str, by_director: bool = False) -> None:
        """Send the account's secrets to wherever the code was shown. It refuses before changing anything."""
