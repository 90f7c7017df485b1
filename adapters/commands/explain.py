"""结算: why each thing happened."""

from moonwarden.adapters.commands import playing
from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.commands.registry import Who, command
from moonwarden.engine.core.notices import LEDGER


@command("explain", Who.DIRECTOR, text=True, looks_up=True, onlookers=True)
async def explain(context: CommandContext) -> None:
    await playing.show_page(context, LEDGER, "explain", context.text)
