from pathlib import Path
from typing import Annotated

import typer


def command(
    target: Annotated[Path | None, typer.Argument(help="A new file. By default, one in backups/.")] = None,
) -> None:
    """Copy the database. It is safe while the bot runs."""
    from moonwarden.bot.settings import load_settings
    from moonwarden.engine.service import datafile

    print(datafile.back_up(datafile.existing(load_settings().data_dir), target))
