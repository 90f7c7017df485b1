"""The worded parts of a timeline, as the templates read them."""

from dataclasses import dataclass, field

from moonwarden.adapters.replay.cast import Period
from moonwarden.adapters.replay.orders import Slip


@dataclass(slots=True)
class Item:
    """One thing that happened. Its kind is deed, fact, omen, public, speech, note, undone, or a turn such as out."""

    kind: str
    text: str
    details: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Poll:
    text: str
    rows: list[tuple[str, float, list[int]]]  # Each choice with its votes and voters, the most chosen first.
    sides: dict[int, str]  # The voters' factions.
    kind: str = "poll"


@dataclass(slots=True)
class Message:
    """A message as its readers saw it."""

    at: int
    to: list[int]
    text: str


@dataclass(slots=True)
class Remark:
    at: int
    seat: int
    speaker: str
    text: str


@dataclass(slots=True)
class Scene:
    """A stage."""

    number: int
    when: tuple[int, str]
    at: int
    advanced: bool = False
    slips: list[Slip] = field(default_factory=list)
    items: list[Item | Poll] = field(default_factory=list)
    whispers: list[str] = field(default_factory=list)
    talk: dict[str, list[Remark]] = field(default_factory=dict)  # By channel.
    thoughts: list[tuple[int, str]] = field(default_factory=list)  # A computer's seat, and what it believed.
    messages: list[Message] = field(default_factory=list)

    @property
    def eventful(self) -> bool:
        return bool(self.slips or self.items or self.whispers or self.talk or self.thoughts)


@dataclass(slots=True)
class Day:
    number: int
    scenes: list[Scene] = field(default_factory=list)
    sides: list[str] = field(default_factory=list)  # Each seat's faction as the day ends; empty if it is out.

    @property
    def size(self) -> int:
        return sum(len(scene.items) for scene in self.scenes)


@dataclass(slots=True)
class Half:
    """A daytime or a night, for the overview."""

    period: Period
    scene: int  # The number of its first.
    omens: list[str] = field(default_factory=list)
    sides: list[str] = field(default_factory=list)  # As it ends.
    names: list[str] = field(default_factory=list)  # Likewise.
