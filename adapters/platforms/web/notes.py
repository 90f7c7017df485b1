"""A member's private notes on the seats. They are the person's, so a substitute does not inherit them."""

from typing import Final

import msgspec

from moonwarden.engine.service.cache import Cache
from moonwarden.engine.service.work import UnitOfWork

_NOTES: Final = "web:notes:"


def of(cache: Cache, match: int, account: str) -> dict[int, str]:
    return msgspec.json.decode(cache.notes.get(f"{_NOTES}{match}:{account}", "{}"), type=dict[int, str])


def write(work: UnitOfWork, match: int, account: str, seat: int, text: str) -> None:
    kept = {number: note for number, note in (of(work.cache, match, account) | {seat: text.strip()}).items() if note}
    work.note(f"{_NOTES}{match}:{account}", msgspec.json.encode(kept).decode() if kept else None)


def sweep(work: UnitOfWork) -> None:
    """They last as long as the sessions do: until a few days after the game."""
    for key in work.cache.notes:
        if key.startswith(_NOTES) and int(key.removeprefix(_NOTES).partition(":")[0]) not in work.cache.matches:
            work.note(key, None)
