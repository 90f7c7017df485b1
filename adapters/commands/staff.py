"""The commands that change who directs, or who holds a seat."""

from moonwarden.adapters.commands.computers import seat_computer
from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.commands.names import shown_name
from moonwarden.adapters.commands.registry import Who, command
from moonwarden.adapters.parser import find_term, fold, read_number
from moonwarden.engine.core.notices import line, refusal
from moonwarden.engine.service import lobby, staffing
from moonwarden.engine.service.records import Match, Member


@command("codirector", Who.HOST, group=True, text=True, admins=True)
def codirector(context: CommandContext) -> None:
    """副导演."""
    _appoint(context, instead=False)


@command("handover", Who.HOST, group=True, text=True, admins=True)
def handover(context: CommandContext) -> None:
    """移交."""
    _appoint(context, instead=True)


def mentioned(context: CommandContext, command_id: str) -> tuple[str, str]:
    """The account and name of the one person whom a command mentions."""
    mentions = context.inbound.mentions
    if len(mentions) != 1 or not all(map(staffing.is_person, mentions.values())):
        raise refusal("why.mention_one", command=command_id)
    [(mention, account)] = mentions.items()
    known = context.match.member(account)
    if account == context.inbound.account:
        return account, context.name
    return account, known.name if known else shown_name(mention.lstrip("@"), account)


def _appoint(context: CommandContext, instead: bool) -> None:
    work, match, sender = context.work, context.match, context.member
    account, name = mentioned(context, "handover" if instead else "codirector")
    consents = sender and sender.directs and not sender.host_only
    if consents or context.operator or (context.inbound.admin and staffing.is_deserted(match, work.now)):
        staffing.appoint(work, match, account, name, instead)
    else:
        staffing.appoint_host(work, match, account, name)


@command("substitute", Who.DIRECTOR, seat=True, text=True)
async def substitute(context: CommandContext) -> None:
    """替补 3 takes the first who waits; a name or a place on the list takes another."""
    await context.work.archive()  # Every message to the old account must be in the outbox, to be stopped.
    match = context.dealt
    if find_term(context.text, ["word.computer"]):
        seat_computer(context, context.seat)
        context.reply(line("done"), match.interventions[-1])
        return
    if not (waiting := staffing.substitutes(match)):
        raise refusal("why.nobody_waits")
    if not context.text and _was_just_filled(match, context.seat):
        raise refusal("why.just_substituted", seat=context.seat, name=match.holder(context.seat).name)
    if not (chosen := pick(context, waiting)):
        raise refusal("why.which_substitute", names=[member.name for member in waiting])
    staffing.substitute(context.work, match, context.seat, chosen)
    context.reply(line("done"), match.interventions[-1])


def _was_just_filled(match: Match, seat: int) -> bool:
    """A substitution cannot be undone, so a double click must not show the seat to a second person."""
    if not match.interventions or match.holder(seat).computer:
        return False
    last = match.interventions[-1]
    return last.key == "did.substitute" and (last.values["seat"], *last.values["when"]) == (seat, *match.state.when)


@command("kick", Who.HOST, group=True, text=True)
def kick(context: CommandContext) -> None:
    """踢人. A seat is taken away by 替补 or 红牌."""
    match = context.match
    if match.phase == "ended":
        raise refusal("why.game_over")
    listed = [m for m in match.members if not m.seat and (m.spectates or m.signup_status not in ("none", "replaced"))]
    if not (context.text or context.inbound.mentions) or not (chosen := pick(context, listed)):
        raise refusal("why.which_to_remove", names=[member.name for member in listed])
    lobby.remove(context.work, match, chosen)
    context.confirm()


def pick(context: CommandContext, members: list[Member]) -> Member | None:
    """The one member whom the text gives by mention, name or place on the list. With no text, the first."""
    if context.inbound.mentions:
        chosen = [member for member in members if member.account in context.inbound.mentions.values()]
    else:
        named = [member for member in members if fold(member.name) == fold(context.text).lstrip("@")]
        place = read_number(context.text) if context.text else 1
        chosen = named or (members[place - 1 : place] if place else [])
    return chosen[0] if len(chosen) == 1 else None
