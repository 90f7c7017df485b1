"""A game's printed order of resolution: for each stage, the steps that its close runs."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic

from moonwarden.engine.core.state import T


@dataclass(frozen=True, slots=True)
class Count(Generic[T]):
    """A step that takes these skills' orders itself, all together, as a vote's count does."""

    step: Callable[[T], None]
    skills: tuple[str, ...]

    def __call__(self, state: T) -> None:
        self.step(state)


def counts(step: Callable[[T], None], *skills: str) -> Count[T]:
    return Count(step, skills)


Step = str | Callable[[Any], None]  # A skill's name resolves its orders one by one. A function is the game's own.


def skills_in(steps: Iterable[Step]) -> set[str]:
    resolved: set[str] = set()
    for step in steps:
        resolved.update([step] if isinstance(step, str) else step.skills if isinstance(step, Count) else ())
    return resolved
