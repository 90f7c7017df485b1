"""The commands before the deal."""

from typing import Final

from adapters.catalogue import catalogue
from adapters.desk.call import Call, tidy_name
from adapters.desk.setup import describe, read_setup
from adapters.parser import fold, split_term
from engine.core.notices import PUBLIC, line, refusal
from engine.games import GAMES, rules_of
from engine.service import lobby
from engine.service.records import Match, Member, Setup
from engine.service.work import Work

GAME_KEYS: Final = tuple(f"ruleset.{game}" for game in GAMES)


def create(call: Call) -> None:
    inbound = call.inbound
    if not call.admin:
        raise refusal("why.admins_only")
    key, rest = split_term(call.text, GAME_KEYS)
    if not key:
        raise refusal("why.which_game", games=GAME_KEYS)
    rules = rules_of(key.partition(".")[2])
    lobby.require_vacant(call.work, inbound.room)
    call.wording = rules.id
    setup = read_setup(rules, Setup(), rest)
    title = tidy_name(inbound.title or inbound.room.rpartition(":")[2])
    match = lobby.create(
        call.work, inbound.room, title, rules.id, setup, Member(inbound.account, tidy_name(inbound.name))
    )
    call.work.tell(match, PUBLIC, *describe(rules, setup))


def settings(call: Call) -> None:
    match = call.match
    if not call.text:
        call.reply(*describe(match.rules, match.setup))
        return
    if not call.member or not call.member.directs:
        raise refusal("why.directors_only")
    lobby.require_lobby(match)
    setup = read_setup(match.rules, match.setup, call.text)
    call.work.touch(match)
    match.setup = setup
    call.work.tell(match, PUBLIC, *describe(match.rules, setup))
    call.confirm()


def join(call: Call) -> None:
    lobby.join(call.work, call.match, call.inbound.account, tidy_name(call.inbound.name))


def leave(call: Call) -> None:
    lobby.leave(call.work, call.match, call.member)
    call.confirm()


def start(work: Work, match: Match) -> None:
    aliases = catalogue(match.game).text("alias.names", match.setup.language).split()
    lobby.start(work, match, aliases, describe(match.rules, match.setup))


def link(call: Call) -> None:
    if call.text:
        if not call.inbound.room:
            raise refusal("why.group_only", command="link")
        if not call.admin:
            raise refusal("why.admins_only")
        lobby.link(call.work, call.inbound.room, fold(call.text))
        return
    match = call.match
    if not call.member or not call.member.directs:
        raise refusal("why.directors_only")
    call.work.reply(call.inbound.account, match, line("lobby.link_code", code=lobby.offer_link(call.work, match)))
    if call.inbound.room:
        call.reply(line("lobby.link_sent"))


HANDLERS: Final = {
    "create": create,
    "settings": settings,
    "join": join,
    "leave": leave,
    "start": lambda call: start(call.work, call.match),
    "link": link,
}
