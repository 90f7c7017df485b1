"""The `moonwarden` command."""

import asyncio
import gc
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pkgutil import iter_modules

import typer

from bot import commands
from engine.errors import OperatorError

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
        gc.disable()  # Until the bot is up: what it loads is no garbage, and scanning it slows the start.
        from bot.run import run
        from bot.settings import load_settings

        asyncio.run(run(load_settings()))


for module in iter_modules(commands.__path__):
    app.command(module.name)(import_module(f"{commands.__name__}.{module.name}").command)
