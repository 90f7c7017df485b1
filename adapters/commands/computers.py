"""Commands that seat computer players."""

import random
from typing import Final

from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.commands.registry import Who, command
from moonwarden.adapters.parser import find_term, fold, read_number
from moonwarden.adapters.text import catalogue
from moonwarden.engine.core.notices import refusal
from moonwarden.engine.service import computers
from moonwarden.engine.service.records import Match

_MINUS: Final = "-−–—减"


def names_for(match: Match) -> list[str]:
    names = catalogue(match.game).text("alias.names", match.setup.language).split()
    return random.sample(names, len(names))


@command("fill", Who.HOST, group=True, text=True)
def fill(context: CommandContext) -> None:
    """补位: to the least size, by a number, or back out."""
    match, text = context.match, fold(context.text).replace(" ", "")
    if match.phase == "playing":
        raise refusal("computers.after_deal")
    count = read_number(text.lstrip(f"+加{_MINUS}").rstrip("个位人名").replace("两", "二"))
    if not text:
        computers.fill(context.work, match, names_for(match))
    elif count == 0 or find_term(text, ["computers.word.remove"]):
        computers.remove(context.work, match)
    elif count is None:
        raise refusal("computers.bad_count")
    elif text[0] in _MINUS:
        computers.remove(context.work, match, count)
    else:
        computers.fill(context.work, match, names_for(match), count)
    context.confirm()


def seat_computer(context: CommandContext, seat: int) -> None:
    computers.stand_in(context.work, context.match, seat, names_for(context.match))


@command("stand_in", Who.ANYONE, group=True, text=True)
def stand_in(context: CommandContext) -> None:
    """托管: one's own seat, or any seat for a host."""
    match = context.dealt
    seat = read_number(context.text) if context.text else context.own_seat
    if not seat or seat > len(match.names):
        raise refusal("computers.which_seat")
    # Under aliases, the answer in a group would show which seat is the sender's.
    if match.setup.aliases and context.inbound.room:
        raise refusal("why.dm_only", command="stand_in")
    if seat != context.own_seat and not (context.member and context.member.directs):
        raise refusal("why.directors_only")
    own = seat == context.own_seat
    seat_computer(context, seat)
    if not own:
        context.confirm()


@command("take_back", Who.ANYONE, group=True, needs_match=False)
def take_back(context: CommandContext) -> None:
    """接回. A player who has lent a seat is in no match, so a DM is not routed to one."""
    account, room = context.inbound.account, context.inbound.room
    for match in context.work.cache.matches.values():
        member = match.member(account)
        if match.phase == "playing" and member and member.lent_seat and room in ("", *match.rooms):
            if match.setup.aliases and room:
                raise refusal("why.dm_only", command="take_back")
            computers.take_back(context.work, match, member)
            return
    raise refusal("computers.nothing_lent")
