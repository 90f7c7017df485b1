"""The commands that change who directs, or who holds a seat."""

from moonwarden.adapters.commands.context import CommandContext, tidy_name
from moonwarden.adapters.commands.registry import Who, command
from moonwarden.adapters.parser import fold, read_number
from moonwarden.engine.core.notices import line, refusal
from moonwarden.engine.service import staffing


@command("codirector", Who.HOST, group=True, text=True)
def codirector(context: CommandContext) -> None:
    """副导演."""
    _appoint(context, instead=False)


@command("handover", Who.HOST, group=True, text=True)
def handover(context: CommandContext) -> None:
    """移交."""
    _appoint(context, instead=True)


def _appoint(context: CommandContext, instead: bool) -> None:
    if len(context.inbound.mentions) != 1:
        raise refusal("why.mention_one", command="handover" if instead else "codirector")
    [(mention, account)] = context.inbound.mentions.items()
    known = context.match.member(account)
    staffing.appoint(
        context.work, context.match, account, known.name if known else tidy_name(mention.lstrip("@")), instead
    )


@command("substitute", Who.DIRECTOR, seat=True, text=True)
async def substitute(context: CommandContext) -> None:
    """替补 3 takes the first who waits; a name or a place on the list takes another."""
    await context.work.archive()  # Every message to the old account must be in the outbox, to be stopped.
    match = context.dealt
    if not (waiting := staffing.substitutes(match)):
        raise refusal("why.nobody_waits")
    named = [member for member in waiting if fold(member.name) == fold(context.text).lstrip("@")]
    place = read_number(context.text) if context.text else 1
    chosen = named or (waiting[place - 1 : place] if place else [])
    if len(chosen) != 1:
        raise refusal("why.which_substitute", names=[member.name for member in waiting])
    staffing.substitute(context.work, match, context.seat, chosen[0])
    context.reply(line("done"), match.interventions[-1])
