"""What the routes and the pages share, and their one way to the dispatcher."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar
from uuid import uuid4

from moonwarden.adapters.background import Background
from moonwarden.adapters.commands.dispatcher import Dispatcher
from moonwarden.adapters.commands.inbound import Inbound
from moonwarden.adapters.parser import Reading, Request
from moonwarden.adapters.platforms.web.group_talk import GroupTalk
from moonwarden.adapters.platforms.web.limits import Limits
from moonwarden.adapters.text import LANGUAGES, LineKind, Renderer, catalogue
from moonwarden.engine.core.notices import Line, Refusal, line, refusal
from moonwarden.engine.service import access
from moonwarden.engine.service.records import Match
from moonwarden.engine.service.runner import JobError
from moonwarden.engine.service.store import StoreError
from moonwarden.engine.service.work import UnitOfWork

Result = TypeVar("Result")


@dataclass(slots=True)
class Reply:
    """The answer to one request, which goes to its page alone."""

    ok: bool = True
    lines: Sequence[Line] = ()
    game: str = ""  # Whose catalogue words it, if not the match's.
    data: object = None


class Refused(Exception):
    def __init__(self, reply: Reply) -> None:
        self.reply = reply


def from_page(account: str, reading: Reading | None, match: int = 0, text: str = "") -> Inbound:
    key = f"{access.PLATFORM}:{uuid4().hex}"
    return Inbound(key, account, "", text, match=match, reading=reading, replies=[])


def command(account: str, name: str, match: int, text: str = "") -> Inbound:
    return from_page(account, Request(name, text=text), match, text)


class Site:
    def __init__(self, dispatcher: Dispatcher) -> None:
        self.dispatcher = dispatcher
        self.service, self.cache, self.url = dispatcher.service, dispatcher.service.cache, dispatcher.web_url
        self.limits = Limits(self.service.clock)
        self.background = Background()
        self.group_talk = GroupTalk(self.cache)

    def path_of(self, match: int) -> str:
        return access.game_url(self.cache, "", match)

    def renderer(self, match: Match | None, language: str, game: str = "") -> Renderer:
        now = self.service.clock()
        if not match:
            return Renderer(catalogue(game), language, now=now)
        return Renderer(catalogue(game or match.game), language, match.names, match.setup.timetable.timezone, now)

    def worded(self, reply: Reply, match: Match | None = None) -> dict[str, str] | None:
        """In every language, so that it follows a switch on the page."""
        if not reply.lines:
            return None
        return {each: self.renderer(match, each, reply.game).render_lines(reply.lines) for each in LANGUAGES}

    async def dispatch(self, inbound: Inbound) -> Reply:
        """Returns once it is saved. Raises Refused if it was not accepted."""
        answer = self.dispatcher.dispatch(inbound)
        if not answer.done:
            raise refusal("web.why.too_often", minutes=5)
        try:
            await answer.done
        except (StoreError, JobError) as error:
            raise refusal("refused.unsaved" if isinstance(error, StoreError) else "refused.fault") from None
        replies = inbound.replies or []
        game = replies[-1].game if replies else ""
        kind = catalogue(game).kind
        lines = [each for message in replies for each in message.lines if kind(each.key) is not LineKind.ROUTINE]
        if not answer.accepted:
            raise Refused(Reply(False, lines or [line("web.why.heard_before")], game))
        return Reply(True, lines, game)

    async def save(self, job: Callable[[UnitOfWork], Result]) -> Result:
        """Run a job of the site's own, and return its result once it is saved."""
        results: list[Result] = []
        try:
            await self.service.run(lambda work: results.append(job(work)))
        except (StoreError, JobError):
            raise refusal("refused.unsaved") from None
        return results[0]


def reply_to(error: Refusal | Refused) -> Reply:
    return error.reply if isinstance(error, Refused) else Reply(False, error.lines)
