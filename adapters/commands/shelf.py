"""板子: the board files that a group keeps by name. Each is kept as written, and loaded whenever it is used."""

import re
from typing import Final

import msgspec

from moonwarden.adapters.boards.files import MOST_BYTES, BoardFile, BoardRefusal, load_board
from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.commands.inbound import Inbound
from moonwarden.adapters.commands.registry import Who, command
from moonwarden.adapters.commands.setup import GAME_KEYS, read_setup
from moonwarden.adapters.commands.setup_lines import describe, summarise
from moonwarden.adapters.parser import find_term, fold, split_term
from moonwarden.adapters.text import catalogue
from moonwarden.engine.core.notices import Refusal, line, refusal
from moonwarden.engine.games import GAMES, rules_of
from moonwarden.engine.service.cache import Cache
from moonwarden.engine.service.records import Setup

MOST_BOARDS: Final = 20
_ASSIGNMENT: Final = re.compile(r"^\W*(\w+)\W*?[=＝:：]", re.MULTILINE)
_FILE_START: Final = re.compile(r"\ufeff?\s*([#＃`]|\W?\w+\W*?[=＝:：])")
_decode = msgspec.json.Decoder(dict[str, str]).decode


def _kept(cache: Cache, room: str) -> dict[str, str]:
    return _decode(cache.notes.get(f"boards:{room}", "{}"))


def _keep(context: CommandContext, room: str, boards: dict[str, str]) -> None:
    context.work.note(f"boards:{room}", msgspec.json.encode(boards).decode() if boards else None)


def name_in(cache: Cache, room: str, text: str) -> str:
    """The longest name of a kept board that opens the text."""
    words = fold(text).split()
    names = (name for name in _kept(cache, room) if fold(name).split() == words[: len(name.split())])
    return max(names, key=len, default="")


def room_of(context: CommandContext) -> str:
    """By DM, the group of the match."""
    return context.inbound.room or (context.found.rooms[0] if context.found else "")


def opening(context: CommandContext, text: str) -> tuple[str, Setup, str] | None:
    """The game and settings of the kept board that opens the text, and the rest of the text."""
    cache, room = context.work.cache, room_of(context)
    if not (name := name_in(cache, room, text)):
        return None
    board = _load(context, _kept(cache, room)[name])
    return board.game, board.setup, " ".join(text.split()[len(name.split()) :])


def ready_made(text: str) -> tuple[str, str]:
    """The game and the board that come with the bot, if one opens the text."""
    for game in GAMES:
        if key := split_term(text, [f"board.{board}" for board in rules_of(game).boards], game)[0]:
            return game, key.partition(".")[2]
    return "", ""


def _load(context: CommandContext, data: str | bytes) -> BoardFile:
    try:
        return load_board(data)
    except BoardRefusal as refused:
        context.wording = refused.game
        raise


def detach(inbound: Inbound) -> None:
    """A pasted board becomes the message's attachment: it is no sentence, and may be longer than a message may."""
    if inbound.reading or "\n" not in inbound.text:
        return
    named, text = split_term(inbound.text[: 2 * MOST_BYTES].lstrip("/／、"), ["command.board"])
    keys = (find_term(word, ["file.name", "file.game"]) for word in _ASSIGNMENT.findall(text))
    if named or (_FILE_START.match(text) and {"file.name", "file.game"} <= set(keys)):
        inbound.attachment = text.encode(errors="replace")
        inbound.text = f"/{catalogue().text('command.board', 'zh')}"


@command("board", Who.ANYONE, group=True, text=True, verbatim=True, needs_match=False)
def board(context: CommandContext) -> None:
    """板子 lists them, 板子 NAME shows one, 板子 删除 NAME forgets one, and 板子 with a file keeps it."""
    remove, rest = split_term(context.text, ["shelf.word.remove"])
    if context.inbound.attachment:
        _save(context, context.inbound.attachment)
    elif remove:
        room = _own_room(context)
        boards, name = _kept(context.work.cache, room), _name(context, room, rest)
        del boards[name]
        _keep(context, room, boards)
        context.reply(line("shelf.removed", name=name))
    elif (ready := ready_made(context.text))[0]:
        context.looks_up, context.wording = True, ready[0]
        context.reply(line("shelf.ready", name=f"board.{ready[1]}", roles=rules_of(ready[0]).boards[ready[1]]))
    elif context.text:
        context.looks_up = True
        found = _load(
            context, _kept(context.work.cache, room_of(context))[_name(context, room_of(context), context.text)]
        )
        context.wording = found.game
        context.reply(*describe(rules_of(found.game), found.setup), line("shelf.how_to_use", name=found.name))
    else:
        context.looks_up = True
        context.reply(line("shelf.list", names=list(_kept(context.work.cache, room_of(context)))), line("shelf.how"))


def _name(context: CommandContext, room: str, text: str) -> str:
    if not (name := name_in(context.work.cache, room, text)):
        known = list(_kept(context.work.cache, room))
        raise Refusal(line("shelf.why.unknown", name=text[:20]), line("shelf.list", names=known), line("shelf.how"))
    return name


def _own_room(context: CommandContext) -> str:
    """The group whose boards the sender may change: an admin's, or that of the match which they direct."""
    inbound, cache = context.inbound, context.work.cache
    if inbound.room and context.admin:
        return inbound.room
    matches = [context.found] if inbound.room or inbound.match else cache.matches_of(inbound.account)
    directed = [match for match in matches if match and (me := match.member(inbound.account)) and me.directs]
    if len(directed) != 1:
        raise refusal("shelf.why.admins_only" if inbound.room else "shelf.why.which_group")
    return inbound.room or directed[0].rooms[0]


def _save(context: CommandContext, data: bytes) -> None:
    room, found = _own_room(context), _load(context, data)
    context.wording = found.game
    if find_term(found.name, [*GAME_KEYS, "shelf.word.remove"]) or any(_is_setting(each, found.name) for each in GAMES):
        raise refusal("shelf.why.name_taken", name=found.name)
    before = _kept(context.work.cache, room)
    others = {name: text for name, text in before.items() if fold(name) != fold(found.name)}
    if len(others) >= MOST_BOARDS:
        raise refusal("shelf.why.full", most=MOST_BOARDS, name=next(iter(others)))
    _keep(context, room, {**others, found.name: data.decode("utf-8-sig")})
    context.reply(
        line("shelf.replaced" if len(others) < len(before) else "shelf.saved", name=found.name),
        *summarise(rules_of(found.game), found.setup)[:-1],
        line("shelf.how_to_use", name=found.name),
    )


def _is_setting(game: str, name: str) -> bool:
    """A board by such a name would hide that setting from `/设置`."""
    try:
        read_setup(rules_of(game), Setup(), name)
    except Refusal as refused:
        return refused.lines[0].key == "why.value_wanted"
    return True
