"""Reads the commands that are no skill."""

from typing import Final

from moonwarden.adapters.parser.commands import COMMANDS, Command
from moonwarden.adapters.parser.lexicon import ASKING, LIGHT, SEATS, WAVERING, Mark
from moonwarden.adapters.parser.message import Message, seat_of
from moonwarden.adapters.parser.numerals import read_day, read_duration
from moonwarden.adapters.parser.reading import Request
from moonwarden.adapters.parser.terms import find_term
from moonwarden.adapters.parser.tokens import Token
from moonwarden.adapters.text import catalogue
from moonwarden.engine.core.notices import refusal

# A second seat after these is a second player, and no reason.
_CARDS: Final = frozenset({"warn", "expel"})
_WAVERING: Final = WAVERING | {Mark.NEGATION, Mark.DONE}


def find_command(message: Message) -> int | None:
    """The position of the command that opens the message."""
    tokens = message.tokens
    for position, token in enumerate(tokens):
        if command := token.meaning.command:
            if token.mark is Mark.WITHDRAW and message.scene.seat:
                return None
            # 继续 and "me" are also words of orders.
            ordinary = token.mark is not Mark.UNKNOWN and not COMMANDS[command].text
            return None if ordinary and not _all_light(tokens[position + 1 :]) else position
        if token.mark not in LIGHT and token.mark not in (Mark.I, Mark.OF) and not token.meaning.shows:
            break
    return None


def read_request(message: Message, position: int) -> Request:
    token = message.tokens[position]
    command = COMMANDS[token.meaning.command]
    rest = message.tokens[position + 1 :]
    if any(each.meaning.shows for each in message.tokens[:position]) and not command.looks_up:
        raise refusal("parser.alone", term=f"command.{command.id}")
    if command.seat:
        return _read_with_seat(message, command, position)
    if _ends_at(message, command, token, rest):
        return Request(command.id)
    if not command.text:
        raise refusal("parser.question" if _asks(rest) else "parser.alone", term=f"command.{command.id}")
    text = message.after(token)
    if command.joined and not _asks(rest):
        return Request(command.id, text=text)
    _refuse_wavering(command, rest)
    if not message.is_set_off(token) and not _is_argument(message, rest, text):
        raise refusal("parser.needs_space", term=f"command.{command.id}")
    return Request(command.id, text=text)


def _all_light(tokens: list[Token]) -> bool:
    return all(token.mark in LIGHT for token in tokens)


def _ends_at(message: Message, command: Command, last: Token, rest: list[Token]) -> bool:
    """The 谢谢 of `延长 谢谢` is no argument, but that of `群聊 谢谢` is."""
    return _all_light(rest) and not (rest and command.verbatim and message.is_set_off(last))


def _asks(tokens: list[Token]) -> bool:
    return any(token.mark in ASKING for token in tokens)


def _refuse_wavering(command: Command, rest: list[Token]) -> None:
    """`红牌 3 吗` and `红牌 3 不对 4` give no reason: they take the command back."""
    marks = {token.mark for token in rest}
    if len(rest) == 1 and find_term(rest[0].text, ["word.off"]):
        return
    if not command.verbatim and marks & _WAVERING and (Mark.UNKNOWN not in marks or _asks(rest[-1:])):
        raise refusal("parser.question" if _asks(rest) else "parser.tangled")


def _is_argument(message: Message, rest: list[Token], text: str) -> bool:
    """With no space, `规则女巫` and `延长30分钟` are commands, and `群聊怎么用` is not."""
    game = message.scene.rules.id if message.scene.rules else ""
    if read_day(text, today=0, whole=True) is not None and all(token.mark not in ASKING for token in rest):
        return len(text) <= 4
    if text.startswith("@") or (len(rest) == 1 and rest[0].mark is Mark.NUMBER) or read_duration(text):
        return True
    terms = (key for key in catalogue(game).entries if key.count(".") == 1)
    return find_term(text, terms, game) is not None


def _read_with_seat(message: Message, command: Command, position: int) -> Request:
    count = len(message.scene.names)
    if not count:
        raise refusal("parser.no_table")
    rest = message.with_names(keep=position + 1)[position + 1 :]
    while rest and rest[0].mark in (Mark.PAUSE, Mark.AIM):
        del rest[0]
    needs_seat = refusal("parser.needs_seat", term=f"command.{command.id}")
    if not rest or rest[0].mark not in (Mark.NUMBER, Mark.NAME) or rest[0].doubt:
        raise needs_seat
    target, *rest = rest
    seat = seat_of(target)
    if not 1 <= seat <= count:
        raise refusal("why.no_such_seat", number=seat, count=count)
    if any(token.seats != (seat,) for token in message.with_names(position + 1, True) if token.start == target.start):
        raise needs_seat
    _refuse_wavering(command, rest)
    if _ends_at(message, command, target, rest):
        return Request(command.id, seat)
    if command.id in _CARDS and all(token.mark in LIGHT | SEATS | {Mark.AND} for token in rest):
        raise refusal("parser.one_by_one")
    if not message.is_set_off(target) and rest[0].mark is not Mark.SKILL and rest[0].text[0] not in "+-@":
        raise needs_seat
    return Request(command.id, seat, message.after(target))
