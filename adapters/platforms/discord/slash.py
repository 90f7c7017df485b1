"""Slash commands, made from the command table and each rule set's skills. One is read as if it had been typed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Final

from moonwarden.adapters.parser.commands import COMMANDS, Command, Who
from moonwarden.adapters.text import catalogue
from moonwarden.engine.core.skills import WRAPS, AnySkill
from moonwarden.engine.games import GAMES, rules_of

MOST_COMMANDS: Final = 100
ANY_ORDER: Final = "act"  # Takes whatever a DM takes: presets, wrapped orders, and skills past Discord's limit.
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
    game: str = ""
    command: Command | None = None

    @property
    def name(self) -> str:
        return catalogue(self.game).text(self.key, "en").replace(" ", "-").lower()

    @property
    def aloud(self) -> bool:
        """Whether it acts on the channel in which it is used. All else is answered in private."""
        command = self.command
        return bool(command and command.group and (not command.dm or command.who is Who.HOST or command.id == "link"))

    def typed(self, values: dict[str, str], language: str) -> str:
        words = [] if self.name == ANY_ORDER else [catalogue(self.game).text(self.key, language)]
        words += [values[option] for option in self.options if option in values]
        if self.game and "targets" in values and "text" in values:
            words[-2] += ":"  # Or a text that opens with a number would name a seat.
        return " ".join(words)


def _of_command(command: Command) -> Slash:
    usual = ["seat"] * command.seat + ["text"] * command.text
    return Slash(f"command.{command.id}", _ARGUMENTS.get(command.id, usual), command=command)


def _of_skill(game: str, skill: AnySkill) -> Slash:
    form = skill.form
    wanted = {"order": WRAPS in skill.tags, "targets": form.most, "choice": form.words, "text": form.text}
    return Slash(f"skill.{skill.id}", [option for option, has in wanted.items() if has], game)


def _all() -> Iterator[Slash]:
    yield Slash(f"discord.{ANY_ORDER}", ["order"])
    yield from map(_of_command, COMMANDS.values())
    for game in GAMES:
        yield from (_of_skill(game, skill) for skill in rules_of(game).skills.values() if skill.stages)


@cache
def slashes() -> dict[str, Slash]:
    found: dict[str, Slash] = {}
    for slash in _all():
        if len(found) < MOST_COMMANDS:
            found.setdefault(slash.name, slash)
    return found
