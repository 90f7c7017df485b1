import asyncio
from typing import Annotated

import typer


def command(
    files: Annotated[list[str], typer.Argument(help="Rehearsal scripts.", show_default=False)],
    as_json: Annotated[bool, typer.Option("--json", help="One JSON line for each step.")] = False,
) -> None:
    """Play written games, with no network."""
    from moonwarden.bot.rehearsal.transcript import print_rehearsals

    asyncio.run(print_rehearsals(files, as_json))
