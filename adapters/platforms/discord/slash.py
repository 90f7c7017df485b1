"""Slash commands: one for each chat command, `/vote`, and `/act` for every skill. Each is read as if it were typed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Final

from moonwarden.adapters.parser.commands import COMMANDS, Command, Who
from moonwarden.adapters.text import catalogue

_ARGUMENTS: Final = {
    "create": ("game", "options"),
    "settings": ("options",),
    "join": (),
    "codirector": ("member",),
    "handover": ("member",),
    "rules": ("topic",),
    "language": ("choice",),
    "reminders": ("choice",),
    "hold": ("choice",),
}


@dataclass(frozen=True, slots=True)
class Slash:
    key: str  # Its catalogue entry.
    options: Sequence[str]
    command: Command | None = None

    @property
    def name(self) -> str:
        return catalogue().text(self.key, "en").replace(" ", "-").lower()

    @property
    def aloud(self) -> bool:
        """Whether it acts on the channel in which it is used. All else is answered in private."""
        command = self.command
        return bool(command and command.group and (not command.dm or command.who is Who.HOST or command.id == "link"))

    def typed(self, values: dict[str, str], language: str) -> str:
        words = [] if self is ACT else [catalogue().text(self.key, language)]
        words += [values[option] for option in self.options if option in values]
        if not self.command and "text" in values and len(words) > 1:
            words[-2] += ":"  # Or a text that opens with a number would name a seat.
        return " ".join(words)


# Discord allows 100 commands, so no skill but the ballot, which every game has, gets one of its own.
ACT: Final = Slash("discord.act", ("order", "text"))
VOTE: Final = Slash("discord.vote", ("targets", "text"))


def _of_command(command: Command) -> Slash:
    usual = ["seat"] * command.seat + ["text"] * command.text
    return Slash(f"command.{command.id}", _ARGUMENTS.get(command.id, usual), command)


@cache
def slashes() -> dict[str, Slash]:
    return {slash.name: slash for slash in (ACT, VOTE, *map(_of_command, COMMANDS.values()))}
