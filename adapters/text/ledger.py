"""The ledger as people read it, in 结算 and in the replay."""

from collections.abc import Iterator, Sequence
from typing import Any

from moonwarden.adapters.text.entries import Catalogue
from moonwarden.adapters.text.kinds import LineKind
from moonwarden.engine.core.notices import Line


def readable(words: Catalogue, ledger: Sequence[Line]) -> Iterator[tuple[LineKind, Line]]:
    """Each line with its kind, less those that only repeat others. A skill's result is a detail, whatever its key."""
    order: dict[str, Any] = {}
    lines = iter(ledger)
    for said in lines:
        kind = words.kind(said.key)
        if kind is LineKind.DEED:
            order = said.values["order"]
        if kind is not LineKind.OUTCOME or not (result := next(lines, None)):
            yield kind, said
            continue
        own = all(said.values[name] == order.get(name) for name in ("seat", "skill"))
        if not own:
            yield kind, said
        if not own or words.kind(result.key) is not LineKind.RESTATED:
            yield LineKind.DETAIL, result
