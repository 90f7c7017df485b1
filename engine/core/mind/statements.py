"""What players say, as data. The wording lives in the adapters."""

from collections.abc import Sequence
from typing import Final, Literal, Protocol

from msgspec import Struct

Kind = Literal[
    "claim",  # I am `term`: a role, or a clan.
    "result",  # A check showed that `target` is `term`: a faction or a role.
    "saved",  # 银水: `target` was attacked, and I saved them.
    "used",  # I used the skill `term` on `target`.
    "accuse",
    "defend",
    "call",  # Vote for `target`.
    "plan",  # I will use the skill `term` on `target`. With a role for `term`: I will claim it.
    "wounded",
    "ally",  # `target` is one of us.
    "ask",  # `target` is asked for `reason`: "role", "view" or "why". A view may be of `other`.
    "reason",  # The reason alone, as a ballot carries it.
    "agree",
    "nothing",  # I have nothing to add.
]

# In place of a report's source: it opens a message, as news does; or it is mentioned further on.
UNSOURCED: Final = -1
IN_PASSING: Final = -2


class Statement(Struct, frozen=True, gc=False, omit_defaults=True):
    kind: Kind
    target: int = 0
    term: str = ""  # A catalogue key, such as "role.seer".
    reason: str = ""
    # The seat that the reason names. On a result or a rescue it is the source: 0 for the speaker.
    other: int = 0

    @property
    def name(self) -> str:
        """The identifier in `term`."""
        return self.term.partition(".")[2]


class Speech(Struct, frozen=True):
    """Statements that a computer has chosen to make in public."""

    seat: int
    statements: tuple[Statement, ...]


class Phrasebook(Protocol):
    def word(self, statements: Sequence[Statement], longest: int) -> str: ...

    def read(self, text: str, speaker: int) -> Sequence[Statement]:
        """`speaker` is 0 for an unsigned text."""
        ...


class Shorthand:
    """The phrasebook of a game that nobody reads: a text is the number under which its statements are kept."""

    def __init__(self) -> None:
        self._kept: dict[str, Sequence[Statement]] = {}

    def word(self, statements: Sequence[Statement], longest: int) -> str:
        self._kept[text := f"note{len(self._kept)}"] = statements
        return text

    def read(self, text: str, speaker: int) -> Sequence[Statement]:
        return self._kept.get(text, ())
