"""A skill declares its stages, targets, uses and tags once; parser, menus, help and resolution all read it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Final, Generic

from moonwarden.engine.core.actions import Order, Use
from moonwarden.engine.core.notices import Line
from moonwarden.engine.core.state import UNLIMITED, S, T

# When an order resolves, besides at the close of a named stage.
AT_ONCE: Final = ""
AT_CLOSE: Final = "close"  # Of the stage in which it was sent.

# The tags that the core reads. A rule set adds its own.
COMMON: Final = "common"  # Every seat has it, without holding it.
OTHERS: Final = "others"  # Cannot name its user.
POSTHUMOUS: Final = "posthumous"  # Usable by those announced out, and only by them.
NAMES_DEAD: Final = "names_dead"  # Names those announced out, and only them.
ANY_LIFE: Final = "any_life"  # Usable alive or out.
IN_GROUP: Final = "in_group"  # Holds no secret, so it may be typed in the group.
BALLOT: Final = "ballot"  # A vote. A red card strikes its target from it.
SHARED: Final = "shared"  # Several seats have one order between them, so it may replace another seat's.
WRAPS: Final = "wraps"  # Its argument is an order for another skill: see `Order.via`.
ANSWER: Final = "answer"  # Settles an open choice. It acts at once, but a player who has not sent it is reminded.
ALOUD: Final = "aloud"  # Acts at once and is announced, so it needs no receipt.
ENDS_TURN: Final = "ends_turn"  # Closes its user's speaking turn, as the deadline would.
UNPROMPTED: Final = "unprompted"  # Shown in menus, but never the cause of a prompt.


@dataclass(frozen=True, slots=True)
class Form:
    """What an order consists of."""

    least: int = 0
    most: int = 0  # Targets, all different.
    words: tuple[str, ...] = ()  # Exactly one is chosen: catalogue keys such as "faction.wind", or numerals.
    text: int = 0  # The longest free text, in characters.
    text_optional: bool = False


NOTHING: Final = Form()
ONE: Final = Form(1, 1)


@dataclass(frozen=True, kw_only=True, eq=False)
class Skill(Generic[T, S]):
    """Players see the results of every hook but `effect`, so those may read only what their player has been told."""

    id: str
    stages: tuple[str, ...] = ()  # When orders are taken. With none, the skill is passive.
    resolves: str | Callable[[T, S], str] = AT_ONCE
    asks: tuple[str, ...] | None = None  # Stages that open with a prompt; by default, those in which it resolves.
    form: Form = NOTHING  # The widest form.
    standing: Form | None = None  # The form of its standing order (预设).
    uses: int = UNLIMITED
    tags: frozenset[str] = frozenset()
    slot: str = ""  # A seat's later order replaces its earlier one in the same slot; by default, the skill's own.
    narrow: Callable[[T, S], Form] | None = None  # The form as it stands now.
    purpose: Callable[[T, S], Line | None] | None = None  # What it does now, where its `brief` would not say.
    officer: Callable[[T], int] | None = None  # For an office's COMMON skill: its holder, whom alone `why_not` passes.
    why_not: Callable[[T, S], Line | None] | None = None  # Why the seat cannot use it now.
    why_not_target: Callable[[T, S, S], Line | None] | None = None  # Why it cannot name that target.
    why_not_order: Callable[[T, S, Order], Line | None] | None = None  # For WRAPS, it gets the wrapped order.
    complete: Callable[[T, S, Order], Order] | None = None  # Fills in what the player left unsaid.
    effect: Callable[[T, S, Use], None] | None = None
    asked_in: frozenset[str] = field(init=False)  # The stages that open with a prompt for it.

    def __post_init__(self) -> None:
        object.__setattr__(self, "slot", self.slot or self.id)
        object.__setattr__(self, "asked_in", frozenset(filter(self._is_asked_in, self.stages)))

    def _is_asked_in(self, stage: str) -> bool:
        if UNPROMPTED in self.tags:
            return False
        if self.asks is not None:
            return stage in self.asks
        return callable(self.resolves) or self.resolves in (AT_ONCE, AT_CLOSE, stage)

    def due(self, state: T, seat: S) -> str:
        """The stage whose close resolves an order sent now, or AT_ONCE."""
        resolves = self.resolves if isinstance(self.resolves, str) else self.resolves(state, seat)
        return state.stage if resolves == AT_CLOSE else resolves


AnySkill = Skill[Any, Any]


def tags(*names: str) -> frozenset[str]:
    return frozenset(names)
