"""Which match a message is for. Someone who is in several is asked."""

from msgspec.structs import replace

from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.commands.registry import command
from moonwarden.adapters.parser import Request, Scene, read, read_number
from moonwarden.adapters.parser.commands import COMMANDS, Who
from moonwarden.engine.core.notices import Line, Refusal, line
from moonwarden.engine.service.records import Match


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
    if focused := next((match for match in matches if match.id == person.focus), None):
        return focused
    reading = read(inbound.text, Scene())
    asked = COMMANDS[reading.command] if isinstance(reading, Request) else None
    if not asked or asked.who is Who.PLAYER:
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
