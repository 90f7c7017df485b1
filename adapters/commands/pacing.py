"""A host's commands for the clock."""

from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.commands.registry import Who, command
from moonwarden.adapters.parser import read_duration
from moonwarden.engine.service import deadlines


@command("advance", Who.HOST, group=True)
def advance(context: CommandContext) -> None:
    """推进."""
    if any(defers(context.match, context.inbound) for defers in context.dispatcher.defer_advance):
        return
    deadlines.advance(context.work, context.match)
    context.confirm()


@command("pause", Who.HOST, group=True)
def pause(context: CommandContext) -> None:
    """暂停."""
    deadlines.pause(context.work, context.match)
    context.confirm()


@command("resume", Who.HOST, group=True)
def resume(context: CommandContext) -> None:
    """继续."""
    deadlines.resume(context.work, context.match)
    context.confirm()


@command("extend", Who.HOST, group=True, text=True)
def extend(context: CommandContext) -> None:
    deadlines.extend(context.work, context.match, read_duration(context.text) or 0)
    context.confirm()
