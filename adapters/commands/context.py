"""One message while it is being handled."""

import unicodedata
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Final

from moonwarden.adapters.commands.inbound import Inbound
from moonwarden.adapters.parser import Scene
from moonwarden.engine.core.notices import Line, line, refusal
from moonwarden.engine.service.records import Match, Member
from moonwarden.engine.service.work import UnitOfWork

if TYPE_CHECKING:
    from moonwarden.adapters.commands.dispatcher import Dispatcher

LONGEST_NAME: Final = 20


def tidy_name(name: str) -> str:
    """One short line, so that a name cannot pass for the bot's own words."""
    visible = "".join(char for char in " ".join(name.split()) if unicodedata.category(char) not in ("Cc", "Cf", "Cs"))
    return visible[:LONGEST_NAME].strip() or "?"


@dataclass(slots=True)
class CommandContext:
    dispatcher: "Dispatcher"
    work: UnitOfWork
    inbound: Inbound
    admin: bool  # An admin of the room, or an operator.
    found: Match | None = None
    member: Member | None = None
    seat: int = 0  # The command's arguments.
    text: str = ""
    looks_up: bool = False
    wording: str = ""  # The game whose catalogue words the reply, if not the match's.

    def enter(self, match: Match | None) -> None:
        self.found, self.member = match, match.member(self.inbound.account) if match else None

    @property
    def match(self) -> Match:
        if self.found is None:
            raise refusal("why.no_match_here" if self.inbound.room else "why.no_match")
        return self.found

    @property
    def dealt(self) -> Match:
        if self.match.state is None:
            raise refusal("why.not_begun" if self.match.phase == "lobby" else "why.game_over")
        return self.match

    @property
    def game(self) -> str:
        return self.found.game if self.found else ""

    @property
    def own_seat(self) -> int:
        return self.member.seat if self.member else 0

    def did(self, what: str, **values: Any) -> Line:
        """The journal's note of an intervention."""
        return line(f"did.{what}", when=self.dealt.public_view.when, **values)

    def scene(self, seat: int) -> Scene:
        if not (match := self.found):
            return Scene()
        # Under aliases, nothing may link an account to a seat.
        mentioned = {} if match.setup.aliases else self.inbound.mentions
        mentions = {text: m.seat for text, account in mentioned.items() if (m := match.member(account)) and m.seat}
        return Scene(match.rules, match.state, seat, match.names, mentions, in_group=bool(self.inbound.room))

    def reply(self, *lines: Line) -> None:
        """Answer where the message was sent."""
        address = self.inbound.room or self.inbound.account
        message = self.work.reply(address, self.found, *lines, kind="lookup" if self.looks_up else "receipt")
        message.game = self.wording or message.game

    def confirm(self) -> None:
        """The group has been told. Someone who asked in private gets a word too."""
        if not self.inbound.room:
            self.reply(line("done"))
