"""Commands that only look something up."""

from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.commands.registry import Who, command
from moonwarden.adapters.commands.setup import GAME_KEYS
from moonwarden.adapters.parser import find_term, near_terms, split_term
from moonwarden.adapters.parser.commands import COMMANDS
from moonwarden.adapters.text import catalogue, rulebook
from moonwarden.engine.core import screens
from moonwarden.engine.core.notices import Line, line, refusal
from moonwarden.engine.games import GAMES


@command("seats", Who.ANYONE, group=True, looks_up=True)
def seats(context: CommandContext) -> None:
    match = context.match
    if not match.names:
        names = [member.name for member in match.signed_up()]
        context.reply(line("lobby.list", count=len(names), names=names))
        return
    context.reply(screens.heading(match.public_view), *match.public_view.seating)


def _contents(game: str) -> list[Line]:
    chapters = rulebook.chapters(game)
    first = next(iter(chapters.values()))
    return [*rulebook.entry(game, first[0]), line("rules.contents", topics=first[1:], chapters=list(chapters)[1:])]


def _look_up(game: str, text: str) -> list[Line]:
    chapters = rulebook.chapters(game)
    keys = [key for entries in chapters.values() for key in entries if find_term(text, [key], game)]
    lines = [each for key in keys for each in rulebook.entry(game, key)]
    if chapter := find_term(text, chapters, game):
        lines.append(line("rules.chapter", chapter=chapter, terms=chapters[chapter]))
    return [each for at, each in enumerate(lines) if each not in lines[:at]]


@command("rules", Who.ANYONE, group=True, text=True, verbatim=True, looks_up=True, needs_match=False)
def rules(context: CommandContext) -> None:
    """规则 女巫 looks in the match's own game first. 规则 猫武士 巫医 names the game."""
    key, text = split_term(context.text, GAME_KEYS)
    games = [key.partition(".")[2]] if key else list(dict.fromkeys(filter(None, [context.game, *GAMES])))
    if not text and not key and not context.game:
        context.reply(line("rules.which", games=GAME_KEYS))
        return
    for game in games:
        # A game's short name may be a rule of its own too, as 血月 is.
        if lines := _look_up(game, text) if text else [*_look_up(game, context.text), *_contents(game)]:
            context.wording = game
            context.reply(*lines)
            return
    context.wording = games[0]
    near = near_terms(text, [key for keys in rulebook.chapters(games[0]).values() for key in keys], games[0])
    raise refusal("why.no_such_rule_near" if near else "why.no_such_rule", text=text, near=near)


@command("help", Who.ANYONE, group=True, text=True, looks_up=True, needs_match=False)
def help_(context: CommandContext) -> None:
    member, aloud = context.member, bool(context.inbound.room)
    hidden = [] if find_term(context.text, ["help.all"]) else catalogue().also["help.seldom"]
    sections = {Who.ANYONE: "help.anyone"}
    if not aloud and context.own_seat:
        sections = {Who.PLAYER: "help.player", **sections}
    if member and member.directs:
        sections[Who.HOST] = "help.host"
        if member.impartial and not aloud:
            sections[Who.DIRECTOR] = "help.director"
    lines: list[Line] = []
    more: list[str] = []
    if member and member.spectates == "seeing" and not aloud:
        shown = (each.id for each in COMMANDS.values() if each.onlookers)
        lines += [line("help.onlooker"), *(line("help.private", command=id_) for id_ in shown)]
    for who, heading in sections.items():
        usable = [each.id for each in COMMANDS.values() if each.who is who and (each.group if aloud else each.dm)]
        key = "help.aloud" if aloud else "help.private"
        lines += [line(heading), *(line(key, command=id_) for id_ in usable if id_ not in hidden)]
        more += [id_ for id_ in usable if id_ in hidden]
    if more:
        lines.append(line("help.more", commands=more))
    context.reply(*lines, line("help.group_footer" if aloud else "help.private_footer"))
