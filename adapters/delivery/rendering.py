"""In which language, and with which names, a message is worded."""

from moonwarden.adapters.text import LANGUAGES, Renderer, catalogue
from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.service.cache import Cache
from moonwarden.engine.service.records import OutboxMessage


def renderer_for(cache: Cache, message: OutboxMessage, now: float) -> Renderer:
    chosen = person.language if (person := cache.people.get(message.address)) else ""
    if not (match := cache.matches.get(message.match)):
        return Renderer(catalogue(message.game), chosen or LANGUAGES[0], now=now)
    setup = match.setup
    return Renderer(catalogue(message.game), chosen or setup.language, match.names, setup.timetable.timezone, now)


def labelled(cache: Cache, message: OutboxMessage) -> list[Line]:
    """Someone who is in several matches is told which one is speaking."""
    if (match := cache.matches.get(message.match)) and cache.in_several(message.address):
        return [line("route.label", number=match.id, game=match.game, title=match.title), *message.lines]
    return message.lines
