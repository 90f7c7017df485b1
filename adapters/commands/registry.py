"""`@command` makes a function a chat command: the parser, the help and the slash commands all learn of it."""

from collections.abc import Awaitable, Callable
from typing import Final, TypeVar

from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.parser.commands import COMMANDS, Command, Who

__all__ = ["HANDLERS", "Who", "command"]

Handler = Callable[[CommandContext], Awaitable[None] | None]
AnyHandler = TypeVar("AnyHandler", bound=Handler)

HANDLERS: Final[dict[str, Handler]] = {}


def command(id_: str, who: Who, **traits: bool) -> Callable[[AnyHandler], AnyHandler]:
    """The traits are the fields of `Command`. The catalogue needs "command.<id>", with a `brief` and a `usage`."""

    def declare(handler: AnyHandler) -> AnyHandler:
        COMMANDS.declare(Command(id_, who, **traits))
        HANDLERS[id_] = handler
        return handler

    return declare
