"""Which match a message is for. Someone who is in several is asked."""

from msgspec.structs import replace

from adapters.commands import COMMANDS, Who
from adapters.desk.call import Call
from adapters.parser import Request, Scene, read, read_number
from engine.core.notices import Line, Refusal, line
from engine.service.records import Match

_NEED_NO_MATCH = frozenset({"switch", "language", "record", "rules", "help", "reminders"})


def seat_in(match: Match, account: str) -> int:
    return member.seat if (member := match.member(account)) else 0


def route(call: Call) -> None:
    state, inbound = call.work.state, call.inbound
    if inbound.match:
        call.enter(state.matches.get(inbound.match))
    elif inbound.room:
        call.enter(state.match_in(inbound.room))
    else:
        matches = state.matches_of(inbound.account)
        call.enter(
            _choose(call, matches) if len(matches) > 1 or state.person(inbound.account).pending else _only(matches)
        )


def _only(matches: list[Match]) -> Match | None:
    return matches[0] if matches else None


def _numbered(text: str, matches: list[Match]) -> Match | None:
    number = read_number(text.strip(" #＃/／"))
    return next((match for match in matches if match.id == number), None)


def _choose(call: Call, matches: list[Match]) -> Match | None:
    inbound = call.inbound
    person = call.work.state.person(inbound.account)
    if person.pending:
        if chosen := _numbered(inbound.text, matches):
            inbound.text = person.pending
        elif read_number(inbound.text) is not None and len(matches) > 1:
            raise Refusal(line("route.ask", text=person.pending), *_listed(matches))
        call.work.save_person(person := replace(person, pending=""))
        if chosen:
            return chosen
    if focused := next((match for match in matches if match.id == person.focus), None):
        return focused
    reading = read(inbound.text, Scene())
    command = reading.command if isinstance(reading, Request) else ""
    if not command or COMMANDS[command].who is Who.PLAYER:
        fitting = [match for match in matches if seat_in(match, inbound.account)]
    elif COMMANDS[command].who is not Who.ANYONE:
        fitting = [match for match in matches if (member := match.member(inbound.account)) and member.directs]
    else:
        fitting = matches
    if len(fitting or matches) <= 1 or command in _NEED_NO_MATCH:
        return _only(fitting or matches)
    call.work.save_person(replace(person, pending=inbound.text))
    raise Refusal(line("route.ask", text=inbound.text), *_listed(fitting or matches))


def _listed(matches: list[Match]) -> list[Line]:
    choices = [line("route.choice", number=match.id, game=match.game, title=match.title) for match in matches]
    return [*choices, line("route.hint", number=matches[0].id)]


def switch(call: Call) -> None:
    """切换 N keeps to one match; 切换 alone goes back to being asked."""
    matches = call.work.state.matches_of(call.inbound.account) or [call.match]
    chosen = _numbered(call.text, matches)
    if call.text and not chosen:
        raise Refusal(line("route.no_such"), *_listed(matches))
    call.work.save_person(
        replace(call.work.state.person(call.inbound.account), focus=chosen.id if chosen else 0, pending="")
    )
    call.enter(chosen)
    if chosen:
        call.reply(line("route.switched", number=chosen.id, game=chosen.game, title=chosen.title))
    else:
        call.reply(line("route.unfocused"), *_listed(matches))
