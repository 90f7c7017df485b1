"""What a rule set offers a director who makes roles of her own. The board loader reads nothing else of it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from moonwarden.engine.core.notices import Line

Record = dict[str, Any]  # Plain data, which an edition stores and `Ruleset.edition` takes.


@dataclass(frozen=True, slots=True)
class Setting:
    """A key of a home-made role or skill, named "part.<id>" in the catalogue."""

    type: type[bool | int | float | str | list[str]]
    choices: tuple[str, ...] = ()  # Catalogue keys, read as their identifiers. A number may have some too.
    least: float = 0
    most: float = 0
    required: bool = False


class Kit(ABC):
    """Each method raises a Refusal for settings that do not go together."""

    role_settings: Mapping[str, Setting]
    blocks: Mapping[str, Mapping[str, Setting]]  # Each is named "block.<id>", and has these settings.
    reusable: Mapping[str, Record]  # The built-in skills that a home-made role may hold.

    @abstractmethod
    def skill(self, id_: str, block: str, settings: Mapping[str, Any]) -> Record: ...

    @abstractmethod
    def role(self, id_: str, settings: Mapping[str, Any], skills: Sequence[Record]) -> Record: ...

    @abstractmethod
    def explain_skill(self, skill: Record) -> list[Line]:
        """What it really does, in clauses."""

    @abstractmethod
    def explain_role(self, role: Record) -> list[Line]: ...
