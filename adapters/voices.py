"""In which language, and with which names, a letter is worded."""

from adapters.catalogue import LANGUAGES, Voice, catalogue
from engine.core.notices import Line, line
from engine.service.records import Letter
from engine.service.state import State


def voice_for(state: State, letter: Letter, now: float) -> Voice:
    chosen = person.language if (person := state.people.get(letter.address)) else ""
    if not (match := state.matches.get(letter.match)):
        return Voice(catalogue(letter.game), chosen or LANGUAGES[0], now=now)
    setup = match.setup
    return Voice(catalogue(letter.game), chosen or setup.language, match.names, setup.timetable.timezone, now)


def labelled(state: State, letter: Letter) -> list[Line]:
    """Someone who is in several matches is told which one is speaking."""
    if (match := state.matches.get(letter.match)) and state.in_several(letter.address):
        return [line("route.label", number=match.id, game=match.game, title=match.title), *letter.lines]
    return letter.lines
