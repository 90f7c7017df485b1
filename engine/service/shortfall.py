"""What a group that is short of players can do tonight."""

from collections import Counter

from moonwarden.engine.core import reducer
from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.core.ruleset import AnyRules
from moonwarden.engine.games import GAMES, base_game, rules_of
from moonwarden.engine.service.records import Match, Setup


def usual_cast(rules: AnyRules, setup: Setup, count: int) -> tuple[str, ...]:
    """The game's own cast for a head count that it takes. Empty if its cast is no list of seats."""
    state = reducer.new_state(rules, "", {}, setup.variants, ())
    rules.deal(state, count)
    cast: tuple[str, ...] = state.board
    return cast if list(rules.seat_range(setup.variants, cast)) == [count] else ()


def shorter_cast(rules: AnyRules, setup: Setup, count: int) -> tuple[str, ...]:
    """The cast without some of its commonest roles, the last first, if the game can be played so."""
    cast = list(setup.cast or usual_cast(rules, setup, rules.seat_range(setup.variants)[0]))
    while len(cast) > count:
        copies = Counter(cast)
        del cast[max(range(len(cast)), key=lambda at: (copies[cast[at]], at))]
    fits = cast and count in rules.seat_range(setup.variants, cast)
    return tuple(cast) if fits and not rules.why_not_cast(cast, setup.options, setup.variants) else ()


def ways_to_play(match: Match, count: int) -> list[Line]:
    rules, setup = match.rules, match.setup
    lines = [line("lobby.short.fill", count=rules.seat_range(setup.variants, setup.cast)[0] - count)]
    if setup.cast and count in rules.seat_range(setup.variants):
        lines.append(line("lobby.short.any_cast"))
    elif cast := shorter_cast(rules, setup, count):
        lines.append(line("lobby.short.cast", count=count, roles=cast))
    for game in GAMES:
        sizes = rules_of(game).seat_range(())
        if game != base_game(match.game) and count in sizes:
            lines.append(line("lobby.short.other_game", game=game, least=sizes[0]))
    return lines
