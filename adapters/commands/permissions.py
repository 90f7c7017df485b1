"""Who may use a command, and where."""

from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.parser.commands import Command, Who
from moonwarden.engine.core.notices import refusal


def permit(context: CommandContext, command: Command) -> None:
    inbound = context.inbound
    from_page = inbound.replies is not None and inbound.match
    if from_page and not command.on_page:
        raise refusal("why.not_on_page", command=command.id)
    if not from_page and not (command.group if inbound.room else command.dm):
        key = "why.group_only" if command.group else "why.not_in_group" if command.who is Who.PLAYER else "why.dm_only"
        raise refusal(key, command=command.id)
    as_admin = command.admins and context.admin and inbound.room
    as_onlooker = command.onlookers and context.member and context.member.spectates == "seeing"
    if not as_admin and not as_onlooker:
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
        raise refusal("why.host_only_paces" if member.seat or member.lent_seat else "why.host_without_consent")
