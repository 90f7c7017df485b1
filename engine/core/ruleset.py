"""The contract of a rule set: its declarations, and the hooks that the core calls."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from copy import copy
from dataclasses import KW_ONLY, dataclass
from typing import Any, Generic, Self

from moonwarden.engine.core.actions import Amend, Order, Use
from moonwarden.engine.core.kit import Kit
from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.core.resolution import Step
from moonwarden.engine.core.skills import Skill
from moonwarden.engine.core.state import OptionValue, S, Status, T


@dataclass(frozen=True, slots=True)
class Stage:
    id: str
    _: KW_ONLY
    closes: str = ""  # Local time of day at the daily pace, "21:20". With none, the stage lasts `least`.
    least: int  # Minutes that it lasts at the daily pace, however late it opens.
    quick: float  # Minutes at the quick pace.
    turn: float = 0  # Minutes of one speaker's turn at the quick pace, in a stage that can go by turns.
    night: bool = False
    always: bool = True  # False if some days skip it.
    public: bool = False  # Whom it prompts is no secret.
    ends_early: bool = False  # `Ruleset.all_done` closes it at the daily pace too.


@dataclass(frozen=True, slots=True)
class Option:
    """A house option. The type of the default is the type of its values."""

    default: OptionValue
    choices: tuple[str, ...] = ()
    least: float = 0
    most: float = 0


@dataclass(frozen=True, slots=True)
class Channel:
    """A secret chat, as it stands now. Its catalogue name is "channel.<id>"."""

    id: str
    members: list[int]
    muted: bool = False
    of_living: bool = False  # Its members keep their place until they are announced out.


@dataclass(frozen=True, slots=True)
class Omen:
    """A public fact that holds for the whole game for now: the moon, today's card, a war."""

    line: Line
    emblem: str = ""  # The term whose picture stands for it, such as "moon.full".


class Ruleset(ABC, Generic[T, S]):
    id: str
    version: int  # Raised whenever the same journal would play out differently.
    state_type: type[T]
    stages: tuple[Stage, ...]  # One cycle, in order.
    skills: Mapping[str, Skill[T, S]]  # In the order of menus.
    resolution_order: Mapping[str, Sequence[Step]]  # By the stage that closes.
    roles: Mapping[str, tuple[str, ...]]  # A role is a list of skills.
    factions: tuple[str, ...]
    statuses: tuple[str, ...] = ("healthy", "out")
    channel_ids: tuple[str, ...]
    options: Mapping[str, Option]
    variants: tuple[str, ...] = ()
    switches: tuple[str, ...] = ()  # Terms that can be turned off, such as "event.howl": then False in the options.
    badge_ids: tuple[str, ...] = ("sheriff",)
    boards: Mapping[str, tuple[str, ...]] = {}  # Casts that have a name, "board.<id>" in the catalogue.
    explained_bars: tuple[str, ...] = ()  # The refusals that a prompt gives unasked, in place of the skill.
    silent_nights: bool = False  # Nobody speaks in public during a night stage.
    kit: Kit | None = None  # The blocks of a board's home-made roles.
    # The entries that a board may reword, by their use: nightfall, daybreak, deaths, peaceful, exile.
    wording: Mapping[str, tuple[str, ...]] = {}
    evening: bool = False  # The quick pace is its default.
    daily_options: Mapping[str, OptionValue] = {}  # The defaults that differ at the daily pace.

    def stage(self, name: str) -> Stage:
        return next(stage for stage in self.stages if stage.id == name)

    def by_turns(self, stage: str, options: Mapping[str, OptionValue]) -> bool:
        """Whether a stage's length is each speaker's. `options` are only those that were set."""
        return bool(self.stage(stage).turn)

    # Setting up

    @abstractmethod
    def sizes(self, variants: Collection[str]) -> range:
        """How many may play."""

    def edition(self, id_: str, roles: Sequence[Mapping[str, Any]]) -> Self:
        """These rules under another id, with a board's home-made roles if the game has blocks to make them from."""
        rules = copy(self)
        rules.id = id_
        return rules

    def seat_range(self, variants: Collection[str], cast: Sequence[str] = ()) -> range:
        """How many may play, given the director's cast if there is one."""
        return range(len(cast), len(cast) + 1) if cast else self.sizes(variants)

    def why_not_cast(
        self, cast: Sequence[str], options: Mapping[str, OptionValue], variants: Collection[str]
    ) -> Line | None:
        """Why a director's cast of known roles cannot be played. `options` are only those that she has set."""
        return line("why.cast_fixed", game=self.id) if cast else None

    @abstractmethod
    def deal(self, state: T, count: int) -> None:
        """Fill `state.seats` by lot, from `state.board` if it is not empty."""

    @abstractmethod
    def cast(self, state: T, roles: Sequence[str]) -> None:
        """Fill `state.seats` from a rehearsal's `cast` words. Raises a Refusal for one that it does not know."""

    @abstractmethod
    def force(self, state: T, words: Sequence[str]) -> None:
        """Note a rehearsal's `force` line in `state.forced`, or raise a Refusal. There may be no seats yet."""

    @abstractmethod
    def begin(self, state: T) -> None:
        """The role cards have gone out: tell players the rest, and set the first stage."""

    # Playing

    @abstractmethod
    def close_stage(self, state: T) -> None:
        """Resolve the open stage, then set the next one or OVER. The core announces it and sends the prompts."""

    @abstractmethod
    def expel(self, state: T, seat: S) -> None:
        """A red card, after the core has announced it and dropped the seat's orders and the ballots for it."""

    def all_done(self, state: T) -> bool:
        """Whether the open stage may close before its deadline. It must depend on public acts alone."""
        return False

    def why_not(self, state: T, seat: S, skill: Skill[T, S]) -> Line | None:
        """Why the seat cannot use a skill that it holds: the blocks that it has been told of."""
        return None

    def why_not_target(self, state: T, seat: S, skill: Skill[T, S], target: S) -> Line | None:
        """Why the skill cannot reach a target: the range limits that the seat has been told of."""
        return None

    def covered(self, state: T, seat: S, skill: Skill[T, S]) -> bool:
        """Whether the seat has been told of another's order that stands in for its own."""
        return False

    def clash(self, earlier: Order, later: Order) -> bool:
        """Whether the later order replaces the earlier. Only a SHARED skill is tried against other seats' orders."""
        return (
            earlier.seat == later.seat
            and earlier.standing == later.standing
            and (earlier.via or self.skills[earlier.skill].slot) == (later.via or self.skills[later.skill].slot)
        )

    def placed(self, state: T, order: Order, replaced: Sequence[Order]) -> None:
        """An order has been queued and its sender has a receipt: tell whoever else may know."""
        return

    def withdrawn(self, state: T, order: Order) -> None:
        return

    def resolve(self, state: T, order: Order) -> None:
        """The one pipeline that every use of a skill passes through: secret blocks, redirects, then the effect."""
        seat, effect = state.seat(order.seat), self.skills[order.skill].effect
        seat.spend(order.skill)
        if effect:
            effect(state, seat, Use.of(order, order.targets, order.targets))

    def skills_of(self, role: str) -> dict[str, int]:
        return {skill: self.skills[skill].uses for skill in self.roles[role]}

    def amendable(self, field: str) -> Collection[str]:
        """The values that a director's correction may give a field."""
        fields: dict[str, Collection[str]] = {"status": self.statuses, "role": self.roles, "faction": self.factions}
        return fields.get(field, self.skills)

    def amended(self, state: T, seat: S, amendment: Amend) -> None:
        """The director has changed one of the core's fields: bring the game's own into line."""
        return

    # What the views are built from

    @abstractmethod
    def channels(self, state: T) -> list[Channel]: ...

    def known_status(self, state: T, seat: S) -> Status:
        """The seat's health, as far as it has been told."""
        return "out" if seat.announced_out else "healthy"

    def known_faction(self, state: T, seat: S) -> str:
        """The seat's side, as far as it has been told."""
        return seat.faction

    @abstractmethod
    def facts(self, state: T, seat: S) -> list[Line]:
        """What the seat has been told of itself, beyond its role, side, health, orders, channels and menu."""

    def ring(self, state: T) -> list[int]:
        return [seat.number for seat in state.seats]

    def badges(self, state: T, seat: S) -> tuple[str, ...]:
        """The public offices that a seat holds."""
        return ()

    def shown_role(self, state: T, seat: S) -> str:
        """The role that has been made public for a seat, if any."""
        return ""

    def omens(self, state: T) -> list[Omen]:
        return []

    def open_ballots(self, state: T) -> list[Order]:
        return []

    @abstractmethod
    def seating(self, state: T) -> list[Line]:
        """座位: public."""

    @abstractmethod
    def tally(self, state: T) -> list[Line]:
        """票型: public."""

    @abstractmethod
    def secrets(self, state: T) -> list[Line]:
        """What the director needs, beyond roles, skills and orders, to finish the game by hand."""

    def why_not_in_group(self, state: T) -> Line | None:
        """Why the IN_GROUP skills must go by DM for now."""
        return None

    @abstractmethod
    def why_not_speech(self, state: T, seat: S) -> Line | None:
        """Why the seat may not speak in public now."""


AnyRules = Ruleset[Any, Any]
