"""The replay (复盘) of an ended match: a recap for the group, and one HTML file that can be verified.

Both calls raise a Refusal for a match that has not ended, or was never dealt.
"""

import asyncio

from moonwarden.adapters.replay.record import Record, load
from moonwarden.adapters.replay.summary import summarise
from moonwarden.engine.core.notices import Line
from moonwarden.engine.service.archive import Archive

__all__ = ["attachment", "recap"]


def _draw(record: Record) -> tuple[str, bytes]:
    from moonwarden.adapters.replay.page import draw  # Jinja would slow every start.

    return f"{record.file_stem}.html", draw(record, record.setup.language).encode()


async def attachment(archive: Archive, match_id: int) -> tuple[str, bytes]:
    """The file's name and contents."""
    return await asyncio.to_thread(_draw, await load(archive, match_id))


async def recap(archive: Archive, match_id: int) -> list[Line]:
    """Who went out or changed sides on which day, and why."""
    return await asyncio.to_thread(summarise, await load(archive, match_id))
