"""What to send instead of a message that was not understood. No hint names a seat, or another role's skill."""

from moonwarden.adapters.parser.commands import COMMANDS
from moonwarden.adapters.parser.message import Message
from moonwarden.adapters.parser.speaker import Speaker
from moonwarden.adapters.parser.terms import near_terms
from moonwarden.engine.core.notices import Line, line


def what_to_send(speaker: Speaker) -> Line:
    patterns = [pattern for offer in speaker.offers if not offer.via and (pattern := offer.pattern())]
    if patterns:
        return line("parser.can", examples=patterns)
    return line("parser.help" if speaker.in_group else "parser.cannot")


def usage_of(command: str) -> Line:
    if COMMANDS[command].seat:
        return line("parser.seat_first", command=command)
    return line("parser.example", usage=f"command.{command}.usage")


def near_command(message: Message) -> list[Line]:
    word = next(iter(message.folded.lstrip("/、").split()), "")
    terms = near_terms(word, [f"command.{command}" for command in COMMANDS])
    return [line("parser.near_term", terms=terms)] if terms and len(word) > 1 else []
