import asyncio
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from moonwarden.engine.errors import OperatorError

if TYPE_CHECKING:
    from moonwarden.adapters.replay.record import Record

MOST_LISTED = 20


def command(
    match: Annotated[
        str, typer.Argument(help="A game's number. By default, the last to end.", show_default=False)
    ] = "",
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="By default, a file in this folder.")] = None,
    text: Annotated[bool, typer.Option("--text", help="Plain text for a forum post, printed unless --out.")] = False,
    language: Annotated[str, typer.Option(help="zh or en. By default, the game's.", show_default=False)] = "",
) -> None:
    """Write the replay of an ended game as one HTML file. It is safe while the bot runs."""
    from moonwarden.adapters.parser import find_term
    from moonwarden.adapters.replay.page import draw, write_out
    from moonwarden.adapters.text import LANGUAGES
    from moonwarden.bot.settings import load_settings

    term = find_term(language, [f"language.{each}" for each in LANGUAGES]) if language else ""
    if language and not term:
        raise OperatorError(f"There is no language {language!r}. Use one of: {', '.join(LANGUAGES)}.")
    record = asyncio.run(_find(load_settings().data_dir, match))
    content = (write_out if text else draw)(record, term.partition(".")[2] if term else record.setup.language)
    if text and not out:
        print(content, end="")
    else:
        save(out or Path(f"{record.file_stem}.html"), content)


def save(path: Path, content: str) -> None:
    try:
        path.write_bytes(content.encode())
    except OSError as error:
        raise OperatorError(f"Cannot write {path}: {error.strerror}. Name a file in a folder that exists.") from error
    print(path)


async def _find(folder: Path, wanted: str) -> "Record":
    from datetime import UTC, datetime

    from moonwarden.adapters.parser import read_number
    from moonwarden.adapters.replay.record import load
    from moonwarden.engine.service import datafile
    from moonwarden.engine.service.archive import Archive

    if datafile.revision_of(datafile.existing(folder)) != datafile.revisions()[-1]:
        raise OperatorError(f"The database in {folder} is from another Moonwarden. Start this one on it first.")
    async with Archive.open(folder) as archive:
        ended = sorted((m for m in await archive.ended_matches() if m.state), key=lambda m: m.ended_at or 0)
        if chosen := [m for m in ended if not wanted or m.id == read_number(wanted.lstrip("#"))]:
            return await load(archive, chosen[-1].id)
    if not ended:
        raise OperatorError(f"No game in {folder} has been played to its end, so there is no replay yet.")
    listed = "".join(
        f"\n  {m.id}  {m.game}, {len(m.names)} players, ended {datetime.fromtimestamp(m.ended_at or 0, UTC):%Y-%m-%d}"
        for m in ended[-MOST_LISTED:]
    )
    raise OperatorError(f"Game {wanted!r} has not ended, or does not exist. The latest to end:{listed}")
