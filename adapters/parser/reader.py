"""From a message to a reading. Inside the parser, a Refusal carries the cause of an Unclear."""

from typing import Final

from moonwarden.adapters.parser.doubts import refuse_non_orders, unclear
from moonwarden.adapters.parser.freetext import split_text
from moonwarden.adapters.parser.grammar import Grammar
from moonwarden.adapters.parser.lexicon import LIGHT, VERBS, Mark
from moonwarden.adapters.parser.message import Message
from moonwarden.adapters.parser.orders import lone_word, refuse_before_night, to_orders
from moonwarden.adapters.parser.reading import Orders, Reading, Scene, Unclear
from moonwarden.adapters.parser.requests import find_command, read_request
from moonwarden.adapters.parser.speaker import Speaker
from moonwarden.adapters.parser.tokens import Token
from moonwarden.adapters.text import catalogue
from moonwarden.engine.core.notices import Refusal, refusal

_INTRODUCTION: Final = LIGHT | {Mark.I, Mark.IS}


def read(text: str, scene: Scene) -> Reading:
    message = Message.of(text, scene)
    if (position := find_command(message)) is not None:
        try:
            return read_request(message, position)
        except Refusal as cause:
            about = f"command.{message.tokens[position].meaning.command}"
            return unclear(message, cause, _skills_in(message.tokens), about)
    if scene.view:
        return _read_for(Speaker(scene.view, scene.in_group), message)
    skills = _skills_in(message.tokens)
    try:
        refuse_non_orders(message, [] if skills else message.tokens)
    except Refusal as cause:
        return unclear(message, cause)
    return unclear(message, refusal("parser.no_seat" if skills else "parser.empty"), skills)


def _skills_in(tokens: list[Token]) -> list[str]:
    """Whoever typed them."""
    verbs = (token.meaning for token in tokens if token.mark in VERBS)
    return list(dict.fromkeys(skill for verb in verbs for skill in ((verb.named,) if verb.named else verb.skills)))


def _read_for(speaker: Speaker, message: Message) -> Orders | Unclear:
    """A name that also reads as something else is taken as a name only where nothing else makes an order."""
    tokens = message.with_names()
    plain = _read_tokens(speaker, message, tokens)
    if tokens is message.tokens and message.roster.confusable.by_initial.keys().isdisjoint(message.folded):
        return plain
    named_tokens = message.with_names(confusable=True)
    if named_tokens == tokens:
        return plain
    named = _read_tokens(speaker, message, named_tokens)
    if named == plain or isinstance(named, Unclear) or not all(map(speaker.fits, named.orders)):
        return plain
    if isinstance(plain, Orders) and not all(map(speaker.fits, plain.orders)):
        return named
    seats = [seat for token in named_tokens if token not in tokens and token.mark is Mark.NAME for seat in token.seats]
    return unclear(message, refusal("parser.maybe_name", seats=sorted(set(seats))), _skills_in(tokens))


def _read_tokens(speaker: Speaker, message: Message, tokens: list[Token]) -> Orders | Unclear:
    try:
        if (lone := _lone_token(tokens)) and (order := lone_word(speaker, lone.meaning)):
            return Orders((order,))
        head, text = split_text(message, speaker, _without_introduction(speaker, tokens))
        refuse_non_orders(message, head)
        orders = to_orders(speaker, Grammar(speaker.rules, speaker.number, head).read(), text)
        if any(token.mark is Mark.SETTING and token.text in catalogue().also["parser.tonight"] for token in head):
            refuse_before_night(speaker, orders)
        return Orders(orders)
    except Refusal as cause:
        verb = next((token.meaning for token in tokens if token.mark is Mark.SKILL), None)
        about = f"skill.{speaker.meant(verb.skills, verb.named)[0].id}" if verb else ""
        return unclear(message, cause, _skills_in(tokens), about)


def _lone_token(tokens: list[Token]) -> Token | None:
    """The one word of `好！`, `战斗吧` or `我选择 战斗`."""
    said = [token for token in tokens if token.mark is not Mark.PAUSE]
    if len(said) > 1:
        said = [token for token in said if token.mark not in LIGHT]
    if len(said) > 1 and (said[-2].mark is Mark.PICK or said[-2].meaning.picks):
        said = said[-1:] if all(token.mark is Mark.I for token in said[:-2]) else said
    return said[0] if len(said) == 1 else None


def _without_introduction(speaker: Speaker, tokens: list[Token]) -> list[Token]:
    """Drops the `我是女巫` before one of that role's skills. Whether it is true is not looked at."""
    for position, token in enumerate(tokens):
        if token.meaning.role and token.mark is not Mark.SKILL:
            rest, own = tokens[position + 1 :], speaker.rules.roles[token.meaning.role]
            verb = next((each.meaning for each in rest if each.mark in VERBS), None)
            return rest if verb and not set(own).isdisjoint(verb.skills) else tokens
        if token.mark not in _INTRODUCTION:
            break
    return tokens
