"""From a message to a reading. Inside the parser, a Refusal carries the cause of an Unclear."""

from typing import Final

from moonwarden.adapters.parser import hints
from moonwarden.adapters.parser.commands import COMMANDS
from moonwarden.adapters.parser.freetext import split_text
from moonwarden.adapters.parser.lexicon import SEATS, VERBS, Mark
from moonwarden.adapters.parser.message import Message
from moonwarden.adapters.parser.questions import find_question
from moonwarden.adapters.parser.reading import Choices, Guess, Orders, Reading, Request, Scene, Unclear
from moonwarden.adapters.parser.requests import find_command, read_request
from moonwarden.adapters.parser.sounds import sound_alikes
from moonwarden.adapters.parser.speaker import Speaker
from moonwarden.adapters.parser.tokens import Token, is_seat_number
from moonwarden.adapters.parser.verdict import judge
from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.notices import Refusal, line
from moonwarden.engine.core.ruleset import AnyRules

_LONGEST_TO_SOUND_OUT: Final = 60


def read(text: str, scene: Scene) -> Reading:
    """A command comes first, then a sure order, then a question, then a guess."""
    message = Message.of(text, scene)
    if order := _plain_order(message):
        return Orders((order,))
    request = _read_command(message)
    if isinstance(request, Request):
        return request
    speaker = Speaker(scene.view, scene.in_group) if scene.view else None
    reading = _read_for(speaker, message) if speaker else _read_for_outsider(message)
    if request and (isinstance(reading, Unclear) or _opens_with_words_command(message)):
        return find_question(message, beside_guess=False) or request
    if speaker and isinstance(reading, Orders) and not all(map(speaker.why_not, reading.orders)):
        return reading
    if isinstance(reading, Orders) and _is_exact(message, message.tokens):
        return reading
    return find_question(message, beside_guess=not isinstance(reading, Unclear)) or reading


def _plain_order(message: Message) -> Order | None:
    """`杀人 3`, of a skill that the seat holds. Most orders are written so, and they need no ranking."""
    if not (view := message.scene.view) or not message.tokens:
        return None
    verb, *targets = message.tokens
    if not verb.spaced or verb.meaning.skills != (verb.meaning.named,) or verb.meaning.command:
        return None
    skill = view.rules.skills[verb.meaning.named]
    seats = tuple(each.seats[0] for each in targets if is_seat_number(each, len(message.scene.names)))
    plain = skill.stages and not skill.form.words and 0 < len(seats) == len(targets) <= skill.form.most
    holds = Speaker(view, message.scene.in_group).holds(skill.id)
    return Order(view.number, skill.id, seats) if plain and holds else None


def is_exact_order(text: str, scene: Scene) -> bool:
    """Whether the message opens as the rulebook writes an order: the skill's own name, a blank, and its argument."""
    message = Message.of(text, scene)
    return _is_exact(message, message.with_names())


def _is_exact(message: Message, tokens: list[Token]) -> bool:
    scene, tokens = message.scene, [token for token in tokens if token.mark is not Mark.STANDING]
    if scene.rules and _is_declaration(scene.rules, tokens):
        return True
    if not scene.rules or not tokens or tokens[0].mark is not Mark.SKILL:
        return False
    verb, *rest = tokens
    skills = [scene.rules.skills[skill] for skill in verb.meaning.skills]
    if all(token.mark is Mark.PAUSE for token in rest):
        return any(not (skill.form.most or skill.form.words) or skill.id == verb.meaning.named for skill in skills)
    if not verb.meaning.named or not verb.spaced:
        return False
    form = scene.rules.skills[verb.meaning.named].form
    if form.text:
        return (rest[0].mark in SEATS and message.is_set_off(rest[0])) if form.most else not form.text_optional
    return all(token.mark in SEATS | {Mark.WORD, Mark.SKILL} and not token.doubt for token in rest)


def _is_declaration(rules: AnyRules, tokens: list[Token]) -> bool:
    """`我要上警！`: the name of a skill that needs nothing more, in the first person."""
    said = [token for token in tokens if token.mark not in (Mark.I, Mark.POLITE, Mark.PAUSE)]
    skill = rules.skills.get(said[0].meaning.named) if len(said) == 1 else None
    return skill is not None and not (skill.form.least or skill.form.words or skill.complete)


def _read_command(message: Message) -> Request | Unclear | None:
    if (position := find_command(message)) is None:
        return None
    try:
        return read_request(message, position)
    except Refusal as cause:
        command = message.tokens[position].meaning.command
        return Unclear((*cause.lines, hints.usage_of(command)), command=command)


def _opens_with_words_command(message: Message) -> bool:
    """`群聊刀3` and `群聊今晚，刀3` lack a blank, and are no orders. `票型太乱，弃票` is one."""
    token = next(token for token in message.tokens if token.meaning.command)
    return token.spaced or COMMANDS[token.meaning.command].verbatim


def _skills_in(message: Message) -> tuple[str, ...]:
    """Those that the first verb may mean, whoever typed it."""
    verb = next((token.meaning for token in message.tokens if token.mark in VERBS), None)
    return ((verb.named,) if verb.named else verb.skills) if verb else ()


def _read_for_outsider(message: Message) -> Unclear:
    if skills := _skills_in(message):
        return Unclear((line("parser.no_seat"), line("parser.help")), skills)
    return Unclear((line("parser.no_order"), *(hints.near_command(message) or [line("parser.help")])))


def _read_for(speaker: Speaker, message: Message) -> Orders | Guess | Unclear:
    tokens = message.with_names()
    reading = _read_tokens(speaker, message, tokens)
    if isinstance(reading, Orders) and _is_exact(message, tokens):
        return reading
    if not _is_carried_out(speaker, reading) and len(message.folded) <= _LONGEST_TO_SOUND_OUT:
        sounded = message.with_names(sounds=sound_alikes(speaker, message.roster, message.folded, tokens))
        if sounded != tokens and _rank(speaker, other := _read_tokens(speaker, message, sounded)) >= max(
            _rank(speaker, reading), 1
        ):
            # Among other unknown words, a likeness of sound is too often chance.
            chance = isinstance(other, Orders) and any(token.mark is Mark.UNKNOWN for token in sounded)
            reading = Guess(_choices(speaker, other)) if chance else other
    if message.roster.confusable.occurs_in(message.folded) and (named := message.with_names(confusable=True)) != tokens:
        # A name that also reads as something else is never taken on trust.
        other = _read_tokens(speaker, message, named)
        as_name, plain = _choices(speaker, other), _choices(speaker, reading)
        if _rank(speaker, other) >= _rank(speaker, reading) and not set(as_name) <= set(plain):
            return Guess(tuple(dict.fromkeys([*plain, *as_name])))
    return reading


def _is_carried_out(speaker: Speaker, reading: Reading) -> bool:
    return isinstance(reading, Orders) and not any(map(speaker.why_not, reading.orders))


def _rank(speaker: Speaker, reading: Reading) -> int:
    return 2 if _is_carried_out(speaker, reading) else int(isinstance(reading, Guess))


def _choices(speaker: Speaker, reading: Reading) -> Choices:
    if isinstance(reading, Orders) and _is_carried_out(speaker, reading):
        return (reading.orders,)
    return reading.choices if isinstance(reading, Guess) else ()


def _read_tokens(speaker: Speaker, message: Message, tokens: list[Token]) -> Orders | Guess | Unclear:
    try:
        return judge(speaker, *split_text(message, speaker, tokens))
    except Refusal as cause:
        skills = _skills_in(message)
        near = [] if skills or len(message.folded) > 12 else hints.near_command(message)
        return Unclear((*cause.lines, *near, hints.what_to_send(speaker)), skills)
