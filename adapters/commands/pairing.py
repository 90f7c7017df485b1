"""Tying a page or a private chat to a member by the code that it shows: 配对 for oneself, 换设备 for a seat."""

from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.commands.reach import Reach
from moonwarden.adapters.commands.registry import Who, command
from moonwarden.adapters.parser import fold, read_number
from moonwarden.engine.core.notices import PUBLIC, Refusal, line, refusal
from moonwarden.engine.service import access, play
from moonwarden.engine.service.records import Match, platform_of


def _reach(context: CommandContext) -> Reach | None:
    return context.dispatcher.reaches.get(platform_of(context.inbound.account))


def require_playable(context: CommandContext) -> None:
    if (reach := _reach(context)) and (why := reach.why_not_game()):
        raise Refusal(why)


def give_directions(context: CommandContext, match: Match) -> None:
    if reach := _reach(context):
        context.work.tell(match, PUBLIC, *reach.directions(match), line("pairing.directors"))
    elif platform_of(context.inbound.account) != access.PLATFORM:
        context.work.tell(match, PUBLIC, line("lobby.how_to_join"))


def require_reachable(context: CommandContext) -> None:
    """Before a sign-up, whose text may be a code."""
    match, account = context.match, context.inbound.account
    if not (reach := _reach(context)):
        return
    if context.text:
        reach.tie(context.work, match, account, context.text)
    elif not reach.reaches(match, account):
        raise Refusal(line("pairing.needs_code"), *reach.directions(match))


@command("pair", Who.ANYONE, group=True, text=True, on_page=False)
def pair(context: CommandContext) -> None:
    if not (reach := _reach(context)):
        raise refusal("pairing.needless")
    match, member = context.match, context.member
    if not context.text:
        context.looks_up = True
        context.reply(*reach.directions(match))
    elif not member:
        raise Refusal(line("pairing.needs_code"), *reach.directions(match))
    else:
        plays = member.seat or member.lent_seat
        reach.tie(context.work, match, member.account, context.text, by_director=member.directs and not plays)
        context.reply(line("pairing.done", name=member.name))


@command("rebind", Who.HOST, group=True, text=True)
def rebind(context: CommandContext) -> None:
    """换设备 3 K7M2QX hands a seat's secrets to whoever shows the code, so everybody is told."""
    match, work, host = context.dealt, context.work, context.member
    play.require_playing(match)
    number, _, code = fold(context.text).strip().partition(" ")
    if not (seat := read_number(number.strip("#号"))) or seat > len(match.names) or not code:
        raise refusal("web.why.rebind_usage")
    # Somebody who has lost their phone may have been stood in for by now.
    holder = next((member for member in match.members if member.lent_seat == seat), None) or match.holder(seat)
    if holder.computer:
        raise refusal("web.why.rebind_computer")
    platform = platform_of(holder.account)
    reach = context.dispatcher.reaches.get(platform)
    # A web room seldom has a director, and its guests have no other way back in.
    if not host or not (host.impartial or host is holder or (platform == access.PLATFORM and not host.host_only)):
        raise refusal("web.why.rebind_by_director" if reach else "web.why.rebind_by_dm")
    (reach.tie if reach else access.pair)(work, match, holder.account, code, by_director=True)
    play.intervene(work, match, context.did("rebind", seat=seat))
    work.tell(match, PUBLIC, line("web.rebound", seat=seat))
    context.confirm()
