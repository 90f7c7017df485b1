"""Which messages are Moonwarden's, in a bot that has other plugins: its own commands, and its own players' words."""

from collections.abc import Container
from typing import Final

from moonwarden.adapters.commands import choosing, hearing, shelf
from moonwarden.adapters.commands.inbound import Inbound
from moonwarden.adapters.parser import Reading, Request, Scene, Unclear, fold, read, read_number
from moonwarden.engine.service import lobby
from moonwarden.engine.service.cache import Cache
from moonwarden.engine.service.records import Match

# Many plugins have a command by these names.
_GENERIC: Final = frozenset({"help", "language", "switch", "status", "history", "withdraw", "reminders", "announce"})


def is_ours(cache: Cache, inbound: Inbound, unanswered: Container[str]) -> bool:
    """`unanswered` holds the rooms and accounts with a message still in the queue, which may yet open a match."""
    if not inbound.addressed:
        return hearing.is_for_bot(cache, inbound) and cache.match_in(inbound.room) is not None
    if inbound.room:
        matches = [match] if (match := cache.match_in(inbound.room)) else []
    else:
        matches = cache.matches_of(inbound.account)
    running = [match for match in matches if match.phase != "ended"]
    takes_part = inbound.account in unanswered or any(match.member(inbound.account) for match in running)
    reading = _read(inbound.text, running)
    if isinstance(reading, Request):
        if takes_part or _names_ours(cache, inbound.room, reading):
            return True
        return reading.command not in _GENERIC and (
            bool(matches) or inbound.room in unanswered or lobby.has_played(cache, inbound.room)
        )
    if not takes_part:
        return False
    if not isinstance(reading, Unclear) or reading.skills:
        return True
    folded = fold(inbound.text)
    return not inbound.room and (not folded.startswith("/") or read_number(folded[1:]) is not None)


def _read(text: str, matches: list[Match]) -> Reading:
    """As if from someone with no seat, so that what other plugins get tells nothing of a role."""
    readings = [read(text, Scene.of(match, 0, {})) for match in matches]
    return next((each for each in readings if not isinstance(each, Unclear) or each.skills), read(text, Scene()))


def _names_ours(cache: Cache, room: str, request: Request) -> bool:
    """`/创建 血月` and `/规则 猫武士` name one of the games, and `/联动` may bring a match's code."""
    if request.command == "link":
        return any(match.link_code and match.link_code == fold(request.text) for match in cache.matches.values())
    if request.command == "board":
        return bool(room)
    text = request.text
    return bool(choosing.split_game(text)[0] or choosing.by_ready_board(text) or shelf.name_in(cache, room, text))
