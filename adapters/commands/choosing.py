"""Which game the text of 创建, 设置 or 平衡 names: by its own name, by a board, or by a cast that only it has."""

import re
from typing import Final, NamedTuple

from moonwarden.adapters.commands import shelf
from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.commands.setup import GAME_KEYS, read_setup
from moonwarden.adapters.commands.words import HEAD_COUNT
from moonwarden.adapters.parser import find_term, fold, split_term
from moonwarden.adapters.parser.folding import typed_after
from moonwarden.adapters.parser.terms import spellings_of
from moonwarden.engine.core.notices import Refusal
from moonwarden.engine.games import GAMES, rules_of
from moonwarden.engine.service import lobby
from moonwarden.engine.service.records import Setup

_COUNTED: Final = re.compile(r"[x×*]?\d")


class Choice(NamedTuple):
    game: str
    setup: Setup
    rest: str  # The settings that are still to be read.


def _usual(game: str, rest: str) -> Choice:
    return Choice(game, lobby.first_setup(rules_of(game)), rest)


def split_game(text: str) -> tuple[str, str]:
    """The game whose name opens the text, or follows a head count, and the rest: `狼人杀9人`, `9人狼人杀`."""
    size = HEAD_COUNT.match(fold(text))
    named = typed_after(text, size.end()) if size else text
    key, rest = split_term(named, GAME_KEYS)
    if not key:
        names = {name: key for key in GAME_KEYS for name in spellings_of(key, "") if not name.isascii()}
        if not (name := max(filter(fold(named).startswith, names), key=len, default="")):
            return "", text
        key, rest = names[name], typed_after(named, len(name))
    game = key.partition(".")[2]
    # In `werewolf 2 seer`, the first word is the role.
    if _COUNTED.match(fold(rest)) and not HEAD_COUNT.match(fold(rest)) and " " in rest and _is_role(game, named):
        return "", text
    return game, f"{size[0]} {rest}" if size else rest


def _is_role(game: str, text: str) -> bool:
    return find_term(text.split()[0], [f"role.{role}" for role in rules_of(game).roles], game) is not None


def by_name(context: CommandContext, text: str) -> Choice | None:
    """A board of the group's, a game, or a ready-made board."""
    game, rest = split_game(text)
    if saved := shelf.opening(context, text) or shelf.opening(context, rest):
        return Choice(*saved)
    return _usual(game, rest) if game else by_ready_board(text)


def by_ready_board(text: str) -> Choice | None:
    """`/创建 预女猎白` names its game well enough."""
    size = HEAD_COUNT.match(fold(text))
    game, _ = shelf.ready_made(typed_after(text, size.end()) if size else text)
    return _usual(game, text) if game else None


def by_cast(text: str) -> Choice | None:
    """So does `/创建 狼人2 预言家 守卫 平民2`, since one game alone can be played with it."""
    fitting = []
    for choice in (_usual(game, text) for game in GAMES):
        try:
            if read_setup(rules_of(choice.game), choice.setup, text).cast:
                fitting.append(choice)
        except Refusal:
            continue
    return fitting[0] if len(fitting) == 1 and not HEAD_COUNT.fullmatch(fold(text)) else None
