"""The chat commands that are no skill. Their names and help are the catalogue's "command.<id>" entries.

Each is declared beside its handler, with `@command`, in any module of `adapters.commands`.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from importlib import import_module
from pkgutil import iter_modules
from typing import Final

from moonwarden.adapters.text import catalogue

_HANDLER_PACKAGE: Final = "moonwarden.adapters.commands"


class Who(Enum):
    ANYONE = auto()
    PLAYER = auto()
    HOST = auto()  # A director, even one who also plays.
    DIRECTOR = auto()  # A director who does not play, and so may see secrets.


@dataclass(frozen=True, slots=True)
class Command:
    id: str
    who: Who
    group: bool = False  # Works in the group.
    dm: bool = True
    seat: bool = False  # Its first argument is a seat.
    text: bool = False  # Takes the rest of the message, as typed.
    verbatim: bool = False  # That rest is someone's own words, passed on whatever they say.
    joined: bool = False  # That rest is a setting or a name, and needs no blank before it.
    looks_up: bool = False  # Only shows something, so its reply is a look-up.
    needs_match: bool = True  # If not, someone who is in several matches is not asked which.
    admins: bool = False  # A group's admins may use it there, whoever directs.
    onlookers: bool = False  # So may spectators who have leave to see everything.
    on_page: bool = True  # False if it reaches beyond the one match that a web page is good for.


class _CommandTable(Mapping[str, Command]):
    """In the catalogue's order. The handlers import the parser, so they are loaded at the first look, not at import."""

    def __init__(self) -> None:
        self._declared: dict[str, Command] = {}

    def declare(self, command: Command) -> None:
        if command.id in self._declared:
            raise ValueError(f"The command {command.id} is declared twice")
        for key in (f"command.{command.id}{aspect}" for aspect in ("", ".brief", ".usage")):
            if key not in catalogue().entries:
                raise ValueError(f"The catalogue has no entry {key}")
        self._declared[command.id] = command

    @cached_property
    def _commands(self) -> dict[str, Command]:
        for module in iter_modules(import_module(_HANDLER_PACKAGE).__path__):
            import_module(f"{_HANDLER_PACKAGE}.{module.name}")
        order = catalogue().terms("command")
        return dict(sorted(self._declared.items(), key=lambda item: order.index(f"command.{item[0]}")))

    def __getitem__(self, id_: str) -> Command:
        return self._commands[id_]

    def __iter__(self) -> Iterator[str]:
        return iter(self._commands)

    def __len__(self) -> int:
        return len(self._commands)


COMMANDS: Final = _CommandTable()
