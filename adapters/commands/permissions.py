"""Who may use a command, and where."""

from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.parser.commands import Command, Who
from moonwarden.engine.core.notices import refusal


def permit(context: CommandContext, command: Command) -> None:
    if not (command.group if context.inbound.room else command.dm):
        key = "why.group_only" if command.group else "why.not_in_group" if command.who is Who.PLAYER else "why.dm_only"
        raise refusal(key, command=command.id)
    # A room's admin can always give a game whose director has vanished to someone else.
    if not (context.admin and context.inbound.room and command.id in ("codirector", "handover")):
        require(context, command.who)


def require(context: CommandContext, who: Who) -> None:
    if who is Who.ANYONE:
        return
    match, member = context.match, context.member
    if who is Who.PLAYER:
        if not context.own_seat:
            raise refusal("why.not_begun" if match.phase == "lobby" else "why.no_seat")
    elif not member or not member.directs:
        raise refusal("why.directors_only")
    elif who is Who.DIRECTOR and not member.impartial:
        raise refusal("why.host_only_paces")
