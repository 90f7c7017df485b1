"""The `moonwarden` command."""

import asyncio
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import typer

from moonwarden.bot.cli import backup, doctor, init, rehearse, replay, rulebook, simulate, verify
from moonwarden.engine.errors import OperatorError

# A traceback's local variables would hold tokens and roles.
app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except OperatorError as error:
        print(f"moonwarden: {error}", file=sys.stderr)
        raise typer.Exit(2) from None


@app.callback(invoke_without_command=True)
def main(context: typer.Context) -> None:
    """Moonwarden (守月人) directs long hidden-role games. With no command, it runs the bot."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")
    context.with_resource(_plain_errors())
    if context.invoked_subcommand is None:
        from moonwarden.bot.run import run
        from moonwarden.bot.settings import load_settings

        asyncio.run(run(load_settings()))


for module in (backup, doctor, init, rehearse, replay, rulebook, simulate, verify):
    app.command(module.__name__.rpartition(".")[2])(module.command)
