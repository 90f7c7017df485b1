"""The commands before the deal."""

from msgspec.structs import replace

from moonwarden.adapters.commands import choosing, pairing
from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.commands.names import shown_name, visible_name
from moonwarden.adapters.commands.registry import Who, command
from moonwarden.adapters.commands.setup import GAME_KEYS, read_setup, switch_hint
from moonwarden.adapters.commands.setup_lines import describe, restored, summarise
from moonwarden.adapters.parser import find_term, fold, split_term
from moonwarden.adapters.text import catalogue
from moonwarden.engine.core.notices import PUBLIC, Line, Refusal, line, refusal
from moonwarden.engine.games import base_game, rules_of
from moonwarden.engine.service import lobby, spectators
from moonwarden.engine.service.records import Match, Member, OutboxMessage, Setup
from moonwarden.engine.service.work import UnitOfWork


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
    if not (chosen := choosing.by_name(context, context.text) or choosing.by_cast(context.text)):
        raise refusal("why.which_game", games=GAME_KEYS)
    lobby.require_vacant(context.work, context.inbound.room)
    game, setup, rest = chosen
    context.wording = game
    _open(context, game, read_setup(rules_of(game), setup, rest), "")


@command("rematch", Who.ANYONE, group=True, dm=False, text=True, on_page=False)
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
    if (computers := len(last.names) - len(people)) > 0:
        calls.append(line("rematch.computers", count=computers))
    last.setup = lobby.as_chosen(last.rules, last.setup)
    _open(context, *_changed(context, last, context.text), last.title, *calls)


@command("settings", Who.ANYONE, group=True, text=True, joined=True)
def settings(context: CommandContext) -> None:
    match = context.match
    if not context.text:
        context.looks_up = True
        context.reply(
            *describe(match.rules, match.setup), *(switch_hint(match.rules) if match.phase == "lobby" else ())
        )
        return
    if not context.member or not context.member.directs:
        raise refusal("why.directors_only")
    configure(context, context.text)


def configure(context: CommandContext, text: str) -> None:
    match = context.match
    lobby.require_lobby(match)
    game, setup = _changed(context, match, text)
    # A setting that is back at its default is news too.
    news = restored(match.rules, match.setup, setup) if game == match.game else []
    lobby.reconfigure(context.work, match, game, setup)
    *shown, footer = summarise(match.rules, setup)
    context.work.tell(match, PUBLIC, *shown, *news, footer)
    context.confirm()


def _changed(context: CommandContext, match: Match, text: str) -> tuple[str, Setup]:
    """A text that opens with another game, a group's board or 默认 starts from that one's settings."""
    label, rest = split_term(text.replace("=", " ", 1).replace("＝", " ", 1), ["setting.game", "setting.board"])
    text, old, own = rest if label else text, match.setup, base_game(match.game)
    if find_term(text, ["word.default"]):
        game, setup, text = own, _carried_over(old, lobby.first_setup(rules_of(own))), ""
    elif not (chosen := choosing.by_name(context, text)):
        game, setup = match.game, old
    elif chosen.setup.board:
        game, setup, text = chosen.game, _carried_over(old, chosen.setup), chosen.rest
    elif chosen.game == own and not (old.board and choosing.split_game(text)[0]):
        game, setup, text = match.game, old, chosen.rest
    else:
        game, text = chosen.game, chosen.rest
        setup = replace(_carried_over(old, chosen.setup), aliases=old.aliases and not old.alias_names, mutes=old.mutes)
    context.wording = game
    return game, read_setup(rules_of(game), setup, text)


def _carried_over(old: Setup, new: Setup) -> Setup:
    """These go with the group, whatever it plays, unless a board sets them."""
    usual = Setup()
    zone = (old if new.timetable.timezone == usual.timetable.timezone else new).timetable.timezone
    language = (old if new.language == usual.language else new).language
    timetable = replace(new.timetable, timezone=zone)
    return replace(new, timetable=timetable, language=language, threads=old.threads or new.threads)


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
    aliases = catalogue(match.game).text("alias.names", match.setup.language).split()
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
