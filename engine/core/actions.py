"""Everything that can change a game's state. The journal is a list of these."""

from typing import Literal

from msgspec import Struct


class _Action(Struct, frozen=True, gc=False, omit_defaults=True, tag=str.lower):
    pass


class Order(_Action, frozen=True):
    """A seat uses a skill. Votes, last words and answers to prompts are skills too."""

    seat: int
    skill: str
    targets: tuple[int, ...] = ()
    word: str = ""  # One of the form's words.
    text: str = ""
    standing: bool = False
    via: str = ""  # The wrapping skill that pays for this use.
    due: str = ""  # Set by the rules on a queued order: the stage whose close resolves it.


class Use(Order, frozen=True):
    """An order as its effect receives it: `targets` after redirects, which are secret, and `named` as sent."""

    named: tuple[int, ...] = ()

    @classmethod
    def of(cls, order: Order, named: tuple[int, ...], reached: tuple[int, ...]) -> "Use":
        return cls(
            order.seat, order.skill, reached, order.word, order.text, order.standing, order.via, order.due, named
        )


class Withdraw(_Action, frozen=True):
    seat: int
    skill: str = ""  # By default, the seat's latest order.
    order: Order | None = None  # Exactly this one of its queued orders.


class Say(_Action, frozen=True):
    seat: int
    text: str
    channel: str = ""  # By default, the seat's only open channel.


class Close(_Action, frozen=True):
    """The open stage closes."""


class Expel(_Action, frozen=True):
    """A red card (红牌)."""

    seat: int


class Amend(_Action, frozen=True):
    """The director's correction (修正)."""

    seat: int
    field: Literal["status", "role", "faction", "grant", "revoke"]
    value: str


class Abort(_Action, frozen=True):
    """The game is void (流局)."""


class Force(_Action, frozen=True):
    """A rehearsal fixes a draw."""

    words: tuple[str, ...]


Action = Order | Withdraw | Say | Close | Expel | Amend | Abort | Force
