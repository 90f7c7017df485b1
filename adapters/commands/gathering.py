"""The commands before the deal."""

from typing import Final

from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.commands.names import shown_name
from moonwarden.adapters.commands.registry import Who, command
from moonwarden.adapters.commands.setup import describe, read_setup
from moonwarden.adapters.parser import fold, split_term
from moonwarden.adapters.text import catalogue
from moonwarden.engine.core.notices import PUBLIC, Refusal, line, refusal
from moonwarden.engine.games import GAMES, rules_of
from moonwarden.engine.service import lobby
from moonwarden.engine.service.records import Match, Member, OutboxMessage, Setup
from moonwarden.engine.service.work import UnitOfWork

GAME_KEYS: Final = tuple(f"ruleset.{game}" for game in GAMES)


@command("create", Who.ANYONE, group=True, dm=False, text=True, on_page=False)
def create(context: CommandContext) -> None:
    inbound = context.inbound
    if not context.admin:
        raise refusal("why.admins_only")
    key, rest = split_term(context.text, GAME_KEYS)
    if not key:
        raise refusal("why.which_game", games=GAME_KEYS)
    rules = rules_of(key.partition(".")[2])
    lobby.require_vacant(context.work, inbound.room)
    context.wording = rules.id
    setup = read_setup(rules, Setup(), rest)
    title = shown_name(inbound.title, inbound.room)
    match = lobby.create(context.work, inbound.room, title, rules.id, setup, Member(inbound.account, context.name))
    context.work.tell(match, PUBLIC, *describe(rules, setup))


@command("settings", Who.ANYONE, group=True, text=True)
def settings(context: CommandContext) -> None:
    match = context.match
    if not context.text:
        context.looks_up = True
        context.reply(*describe(match.rules, match.setup))
        return
    if not context.member or not context.member.directs:
        raise refusal("why.directors_only")
    lobby.require_lobby(match)
    setup = read_setup(match.rules, match.setup, context.text)
    context.work.touch(match)
    match.setup = setup
    context.work.tell(match, PUBLIC, *describe(match.rules, setup))
    context.confirm()


@command("join", Who.ANYONE, group=True, dm=False, text=True)
def join(context: CommandContext) -> None:
    match, inbound = context.match, context.inbound
    if set(inbound.mentions.values()) - {inbound.account} or (not inbound.mentions and "@" in fold(context.text)):
        raise refusal("why.join_for_others")
    lobby.join(context.work, match, inbound.account, context.name)


@command("leave", Who.ANYONE, group=True)
def leave(context: CommandContext) -> None:
    lobby.leave(context.work, context.match, context.member)
    context.confirm()


def start(work: UnitOfWork, match: Match) -> None:
    aliases = catalogue(match.game).text("alias.names", match.setup.language).split()
    lobby.start(work, match, aliases, describe(match.rules, match.setup))


@command("start", Who.HOST, group=True)
def start_game(context: CommandContext) -> None:
    start(context.work, context.match)


def signup_delivered(work: UnitOfWork, message: OutboxMessage, delivered: bool) -> None:
    """The delivery worker's hook. A sign-up counts once its DM has arrived, and a waiting 开始 may then go ahead."""
    match = work.cache.matches[message.match]
    lobby.confirm(work, match, message.address, delivered)
    if match.start_wanted and match.phase == "lobby":
        try:
            start(work, match)
        except Refusal as refused:
            work.touch(match)
            match.start_wanted = False
            work.mention(match, PUBLIC, *refused.lines)


@command("link", Who.ANYONE, group=True, text=True)
def link(context: CommandContext) -> None:
    if context.text:
        if not context.inbound.room:
            raise refusal("why.group_only", command="link")
        if not context.admin:
            raise refusal("why.admins_only")
        lobby.link(context.work, context.inbound.room, fold(context.text))
        return
    match = context.match
    if not context.member or not context.member.directs:
        raise refusal("why.directors_only")
    context.work.reply(
        context.inbound.account, match, line("lobby.link_code", code=lobby.offer_link(context.work, match))
    )
    if context.inbound.room:
        context.reply(line("lobby.link_sent"))
