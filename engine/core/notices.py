"""What the rules say: a message key with values, and who may hear it. The wording lives in the adapters."""

from typing import Any, Final

from msgspec import Struct

# An audience is a seat number, or one of these.
PUBLIC: Final = 0
DIRECTOR: Final = -1
LEDGER: Final = -2  # Sent to nobody: why things happened, kept for the director and the replay.


class Line(Struct, array_like=True, frozen=True, gc=False):
    key: str
    values: dict[str, Any]


class Notice(Struct, array_like=True, frozen=True, gc=False):
    to: int
    key: str
    values: dict[str, Any]


def line(key: str, /, **values: Any) -> Line:
    return Line(key, values)


class Refusal(Exception):
    """A request is turned down, before anything has changed. The lines go to its sender alone."""

    def __init__(self, *lines: Line) -> None:
        self.lines = lines


def refusal(key: str, /, **values: Any) -> Refusal:
    return Refusal(Line(key, values))
