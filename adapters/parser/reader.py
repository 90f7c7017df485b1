"""From a message to a reading. Inside the parser, a Refusal carries the cause of an Unclear."""

from adapters.parser.clauses import Clause, Grammar
from adapters.parser.doubts import refuse_non_orders, unclear
from adapters.parser.freetext import split_text
from adapters.parser.lexicon import Mark
from adapters.parser.message import Message
from adapters.parser.orders import Speaker, to_orders
from adapters.parser.reading import Orders, Reading, Scene, Unclear
from adapters.parser.requests import find_command, read_request
from adapters.parser.tokens import Token
from engine.core.notices import Refusal, line


def read(text: str, scene: Scene) -> Reading:
    message = Message.of(text, scene)
    if (position := find_command(message)) is not None:
        try:
            return read_request(message, position)
        except Refusal as cause:
            about = f"command.{message.tokens[position].meaning.command}"
            return unclear(message, cause.lines, _skills_in(message.tokens), about)
    if scene.rules and scene.table and scene.seat:
        return _read_for(Speaker(scene.rules, scene.table, scene.table.seat(scene.seat)), message)
    skills = _skills_in(message.tokens)
    try:
        refuse_non_orders(message, [] if skills else message.tokens)
    except Refusal as cause:
        return unclear(message, cause.lines)
    return unclear(message, [line("parser.no_seat" if skills else "parser.empty")], skills)


def _skills_in(tokens: list[Token]) -> list[str]:
    """Whoever typed them."""
    verbs = (token.meaning for token in tokens if token.mark in (Mark.SKILL, Mark.PASS))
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
    return unclear(message, [line("parser.maybe_name", seats=sorted(set(seats)))], _skills_in(tokens))


def _read_tokens(speaker: Speaker, message: Message, tokens: list[Token]) -> Orders | Unclear:
    try:
        head, text = split_text(message, speaker, tokens)
        return Orders(to_orders(speaker, _lone_answer(head) or _clauses(speaker, message, head), text))
    except Refusal as cause:
        verb = next((token.meaning for token in tokens if token.mark is Mark.SKILL), None)
        about = f"skill.{speaker.meant(verb.skills, verb.named)[0].id}" if verb else ""
        return unclear(message, cause.lines, _skills_in(tokens), about)


def _lone_answer(tokens: list[Token]) -> list[Clause]:
    """By itself, "no" may be slang for a skill, and 战斗 the answer to `禁用`."""
    said = [token for token in tokens if token.mark is not Mark.PAUSE]
    if len(said) == 1 and said[0].meaning.skills and said[0].mark not in (Mark.SKILL, Mark.PASS):
        return [Clause(said[0].meaning.skills)]
    return []


def _clauses(speaker: Speaker, message: Message, tokens: list[Token]) -> list[Clause]:
    refuse_non_orders(message, tokens)
    return Grammar(speaker.rules, speaker.seat.number, tokens).read()
