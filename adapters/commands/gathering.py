"""The commands before the deal."""

from msgspec.structs import replace

from moonwarden.adapters.commands import pairing, shelf
from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.commands.names import shown_name, visible_name
from moonwarden.adapters.commands.registry import Who, command
from moonwarden.adapters.commands.setup import GAME_KEYS, describe, read_setup, summarise
from moonwarden.adapters.parser import fold, split_term
from moonwarden.adapters.text import catalogue
from moonwarden.engine.core.notices import PUBLIC, Line, Refusal, line, refusal
from moonwarden.engine.games import GAMES, base_game, rules_of
from moonwarden.engine.service import lobby, spectators
from moonwarden.engine.service.records import Match, Member, OutboxMessage, Setup
from moonwarden.engine.service.work import UnitOfWork


def choose_game(context: CommandContext, text: str) -> tuple[str, Setup, str] | None:
    """The game or the board that opens the text, with its settings, and the rest of the text."""
    key, rest = split_term(text, GAME_KEYS)
    if saved := shelf.opening(context, rest):
        return saved
    if key:
        game = key.partition(".")[2]
        return game, lobby.first_setup(rules_of(game)), rest
    return game_of_board(text)


def game_of_board(text: str) -> tuple[str, Setup, str] | None:
    """`/创建 预女猎白` names its game well enough."""
    for game in GAMES:
        if split_term(text, [f"board.{board}" for board in rules_of(game).boards], game)[0]:
            return game, lobby.first_setup(rules_of(game)), text
    return None


def _open(context: CommandContext, game: str, setup: Setup, title: str, *calls: Line) -> Match:
    inbound = context.inbound
    title = visible_name(inbound.title) or title or shown_name("", inbound.room)
    pairing.require_playable(context)
    match = lobby.create(context.work, inbound.room, title, game, setup, Member(inbound.account, context.name))
    context.work.tell(match, PUBLIC, *calls, *summarise(match.rules, setup))
    pairing.give_directions(context, match)
    return match


@command("create", Who.ANYONE, group=True, dm=False, text=True, joined=True, on_page=False)
def create(context: CommandContext) -> None:
    if not context.admin:
        raise refusal("why.admins_only")
    if not (chosen := choose_game(context, context.text)):
        raise refusal("why.which_game", games=GAME_KEYS)
    lobby.require_vacant(context.work, context.inbound.room)
    game, setup, rest = chosen
    context.wording = game
    _open(context, game, read_setup(rules_of(game), setup, rest), "")


@command("rematch", Who.ANYONE, group=True, dm=False, on_page=False)
async def rematch(context: CommandContext) -> None:
    """再来一局. The last players are called, not signed up: a seat dealt to someone who has gone spoils a game."""
    work, room = context.work, context.inbound.room
    archive = await work.archive()
    lobby.require_vacant(work, room)
    if not (last := await archive.last_dealt(room)):
        raise refusal("rematch.why.none")
    sender = last.member(context.inbound.account)
    if not context.admin and not (sender and sender.directs and not sender.host_only):
        raise refusal("rematch.why.who")
    people = [member for member in last.members if (member.seat or member.lent_seat) and not member.computer]
    calls = (
        [line("rematch.call", names=[m.name for m in people], accounts=[m.account for m in people])] if people else []
    )
    if computers := len(last.names) - len(people):
        calls.append(line("rematch.computers", count=computers))
    _open(context, last.game, last.setup, last.title, *calls)


@command("settings", Who.ANYONE, group=True, text=True, joined=True)
def settings(context: CommandContext) -> None:
    match = context.match
    if not context.text:
        context.looks_up = True
        context.reply(*describe(match.rules, match.setup))
        return
    if not context.member or not context.member.directs:
        raise refusal("why.directors_only")
    configure(context, context.text)


def configure(context: CommandContext, text: str) -> None:
    """A text that opens with another game or a saved board starts from that one's settings."""
    match = context.match
    lobby.require_lobby(match)
    _, text = split_term(text.replace("=", " ", 1).replace("＝", " ", 1), ["setting.game", "setting.board"])
    game, setup, rest = choose_game(context, text) or (match.game, match.setup, text)
    if not setup.board and game == base_game(match.game):
        game, setup = match.game, match.setup
    elif not setup.board:
        old = match.setup
        timetable = replace(setup.timetable, timezone=old.timetable.timezone)
        setup = replace(
            setup, timetable=timetable, language=old.language, aliases=old.aliases, threads=old.threads, mutes=old.mutes
        )
    context.wording = game
    setup = read_setup(rules_of(game), setup, rest)
    before = describe(match.rules, match.setup) if game == match.game else None
    lobby.reconfigure(context.work, match, game, setup)
    *shown, footer = summarise(match.rules, setup)
    # A setting that is back at its default is news too.
    changed = [each for each in describe(match.rules, setup) if before and each not in (*before, *shown)]
    context.work.tell(match, PUBLIC, *shown, *(changed if len(changed) < len(match.rules.stages) else ()), footer)
    context.confirm()


@command("join", Who.ANYONE, group=True, dm=False, text=True)
def join(context: CommandContext) -> None:
    match, inbound = context.match, context.inbound
    if set(inbound.mentions.values()) - {inbound.account} or (not inbound.mentions and "@" in fold(context.text)):
        raise refusal("why.join_for_others")
    pairing.require_reachable(context)
    lobby.join(context.work, match, inbound.account, context.name)


@command("leave", Who.ANYONE, group=True)
def leave(context: CommandContext) -> None:
    match, member = context.match, context.member
    if member and member.spectates and member.signup_status in ("none", "replaced"):
        spectators.stop_watching(context.work, match, member)
        context.reply(line("spectators.left"))
        return
    lobby.leave(context.work, match, member)
    context.confirm()


def start(work: UnitOfWork, match: Match) -> None:
    aliases = match.setup.alias_names or catalogue(match.game).text("alias.names", match.setup.language).split()
    heading, *chosen, footer = summarise(match.rules, match.setup)
    lobby.start(work, match, aliases, [heading, *chosen, footer] if chosen else [])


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
