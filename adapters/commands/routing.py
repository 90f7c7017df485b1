"""Which match a message is for. Someone who is in several is asked."""

from typing import Final

from msgspec.structs import replace

from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.commands.registry import command
from moonwarden.adapters.parser import Request, Scene, fold, read, read_number
from moonwarden.adapters.parser.commands import COMMANDS, Who
from moonwarden.engine.core.notices import Line, Refusal, line
from moonwarden.engine.service.records import Match

_LONGEST_ANSWER: Final = 3


def seat_in(match: Match, account: str) -> int:
    return member.seat if (member := match.member(account)) else 0


def route(context: CommandContext) -> None:
    cache, inbound = context.work.cache, context.inbound
    if inbound.match:
        context.enter(cache.matches.get(inbound.match))
    elif inbound.room:
        context.enter(cache.match_in(inbound.room))
    else:
        matches = cache.matches_of(inbound.account)
        context.enter(
            _choose(context, matches) if len(matches) > 1 or cache.person(inbound.account).pending else _only(matches)
        )


def _only(matches: list[Match]) -> Match | None:
    return matches[0] if matches else None


def _numbered(text: str, matches: list[Match]) -> Match | None:
    number = read_number(text.strip(" #＃/／"))
    return next((match for match in matches if match.id == number), None)


def _is_short_answer(text: str) -> bool:
    """Such as 对 or a number: too short to be an order for another match."""
    folded = fold(text).strip(" .!。")
    return read_number(folded) is not None or (len(folded) <= _LONGEST_ANSWER and not any(map(str.isdigit, folded)))


def _choose(context: CommandContext, matches: list[Match]) -> Match | None:
    inbound = context.inbound
    person = context.work.cache.person(inbound.account)
    if person.pending:
        if chosen := _numbered(inbound.text, matches):
            inbound.text = person.pending
        elif read_number(inbound.text) is not None and len(matches) > 1:
            raise Refusal(line("route.ask", text=person.pending), *_listed(matches))
        context.work.save_person(person := replace(person, pending=""))
        if chosen:
            return chosen
    mine = [(match, member) for match in matches if (member := match.member(inbound.account))]
    proposed = [
        (member.proposal.at, match)
        for match, member in mine
        if member.proposal and not member.proposal.room and member.proposal.stage_entry == match.stage_entry
    ]
    if proposed and _is_short_answer(inbound.text) and not isinstance(read(inbound.text, Scene()), Request):
        return max(proposed, key=lambda each: each[0])[1]
    if focused := next((match for match in matches if match.id == person.focus), None):
        return focused
    reading = read(inbound.text, Scene())
    asked = COMMANDS[reading.command] if isinstance(reading, Request) else None
    entered = [match for match, member in mine if member.in_channel]
    if entered and (not asked or asked.who is Who.PLAYER):
        fitting = entered
    elif not asked or asked.who is Who.PLAYER:
        fitting = [match for match in matches if seat_in(match, inbound.account)]
    elif asked.who is not Who.ANYONE:
        fitting = [match for match in matches if (member := match.member(inbound.account)) and member.directs]
    else:
        fitting = matches
    if len(fitting or matches) <= 1 or (asked and not asked.needs_match):
        return _only(fitting or matches)
    context.work.save_person(replace(person, pending=inbound.text))
    raise Refusal(line("route.ask", text=inbound.text), *_listed(fitting or matches))


def _listed(matches: list[Match]) -> list[Line]:
    choices = [line("route.choice", number=match.id, game=match.game, title=match.title) for match in matches]
    return [*choices, line("route.hint", number=matches[0].id)]


@command("switch", Who.ANYONE, text=True, needs_match=False, on_page=False)
def switch(context: CommandContext) -> None:
    """切换 N keeps to one match; 切换 alone goes back to being asked."""
    matches = context.work.cache.matches_of(context.inbound.account) or [context.match]
    chosen = _numbered(context.text, matches)
    if context.text and not chosen:
        raise Refusal(line("route.no_such"), *_listed(matches))
    context.work.save_person(
        replace(context.work.cache.person(context.inbound.account), focus=chosen.id if chosen else 0, pending="")
    )
    context.enter(chosen)
    if chosen:
        context.reply(line("route.switched", number=chosen.id, game=chosen.game, title=chosen.title))
    else:
        context.reply(line("route.unfocused"), *_listed(matches))
