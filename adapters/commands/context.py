"""One message while it is being handled."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from moonwarden.adapters.commands.inbound import Inbound
from moonwarden.adapters.commands.names import shown_name
from moonwarden.adapters.parser import Scene
from moonwarden.engine.core.notices import Line, line, refusal
from moonwarden.engine.service.records import Match, Member, MessageKind
from moonwarden.engine.service.work import UnitOfWork

if TYPE_CHECKING:
    from moonwarden.adapters.commands.dispatcher import Dispatcher


@dataclass(slots=True)
class CommandContext:
    dispatcher: "Dispatcher"
    work: UnitOfWork
    inbound: Inbound
    operator: bool
    found: Match | None = None
    member: Member | None = None
    seat: int = 0  # The command's arguments.
    text: str = ""
    looks_up: bool = False
    wording: str = ""  # The game whose catalogue words the reply, if not the match's.

    def enter(self, match: Match | None) -> None:
        self.found, self.member = match, match.member(self.inbound.account) if match else None

    @property
    def admin(self) -> bool:
        """An admin of the room, or an operator."""
        return self.inbound.admin or self.operator

    @property
    def web_url(self) -> str:
        return self.dispatcher.web_url

    @property
    def name(self) -> str:
        """The sender's, fit to show."""
        return shown_name(self.inbound.name, self.inbound.account)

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
        return Scene.of(match, seat, mentions, in_group=bool(self.inbound.room))

    def reply(self, *lines: Line) -> None:
        """Answer where the message was sent."""
        inbound = self.inbound
        kind: MessageKind = "lookup" if self.looks_up else "receipt"
        message = self.work.reply(inbound.room or inbound.account, self.found, *lines, kind=kind)
        message.game = self.wording or message.game
        if inbound.replies is not None:
            self.work.changes.messages.pop()
            message.id = 0
            inbound.replies.append(message)

    def refuse(self, *causes: Line) -> None:
        heading = "refused.aloud" if self.inbound.room else "refused.private"
        self.reply(line("refused.lookup" if self.looks_up else heading), *causes)

    def confirm(self) -> None:
        """The group has been told. Someone who asked in private gets a word too."""
        if not self.inbound.room:
            self.reply(line("done"))
