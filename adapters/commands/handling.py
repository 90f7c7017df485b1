"""One message inside its job: which match it is for, what it says, whether its sender may, and the handler."""

from typing import Final

from moonwarden.adapters.commands import hearing, interventions, permissions, routing, undoing
from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.commands.registry import HANDLERS
from moonwarden.adapters.parser import Orders, Reading, Request, Unclear
from moonwarden.adapters.parser.commands import COMMANDS, Who
from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.notices import Refusal, refusal

LONGEST_MESSAGE: Final = 2000


async def handle(context: CommandContext) -> bool:
    """Returns whether the message was accepted."""
    inbound = context.inbound
    try:
        if len(inbound.text) > LONGEST_MESSAGE:
            raise refusal("why.message_too_long", most=LONGEST_MESSAGE)
        routing.route(context)
        if inbound.stage_entry and inbound.stage_entry != context.match.stage_entry:
            raise refusal("why.stale_menu")
        reading = hearing.hear(context)
        return reading is not None and await _carry_out(context, reading)
    except Refusal as refused:
        context.refuse(*refused.lines)
        return False


async def _carry_out(context: CommandContext, reading: Reading) -> bool:
    if isinstance(reading, Request):
        await _run(context, reading)
        return True
    if isinstance(reading, Unclear) and not (context.own_seat or (context.member and context.member.directs)):
        permissions.require(context, Who.PLAYER)
    if isinstance(reading, Unclear):
        undoing.refuse_bare_number(context)
    if isinstance(reading, Orders):
        if context.inbound.media and any(isinstance(order, Order) and order.text for order in reading.orders):
            raise refusal("why.media")
        if context.inbound.proxy:
            permissions.require(context, Who.DIRECTOR)
            interventions.act_for(context, reading.orders)
            return True
    return await hearing.respond(context, reading)


async def _run(context: CommandContext, request: Request) -> None:
    watching = context.member and context.member.spectates
    command = COMMANDS["gallery" if watching and request.command == "chat" else request.command]
    permissions.permit(context, command)
    if context.inbound.media and command.verbatim and not (command.looks_up or context.inbound.attachment):
        raise refusal("why.media")
    context.seat, context.text, context.looks_up = request.seat, request.text, command.looks_up
    if (pending := HANDLERS[command.id](context)) is not None:
        await pending
