"""Every seat's view can be worded, wherever a game goes."""

from contextlib import suppress

import pytest

from moonwarden.adapters.platforms.web.view import view
from moonwarden.adapters.text import LANGUAGES, Renderer, catalogue
from moonwarden.engine.core import reducer
from moonwarden.engine.core.actions import Close
from moonwarden.engine.core.computer import Computer
from moonwarden.engine.core.notices import Refusal
from moonwarden.engine.core.state import OVER
from moonwarden.engine.games import GAMES, rules_of
from moonwarden.engine.service.records import Match, Member, Setup


def stages_of(game, seed):
    """A match at each stage of a game played at random."""
    rules = rules_of(game)
    state = reducer.new_state(rules, seed, {"day_limit": 6}, rules.variants)
    rules.deal(state, size := rules.sizes(rules.variants)[0])
    seats = range(1, size + 1)
    members = [Member(f"local:user:{seat}", "猫", "signed", seat) for seat in seats]
    match = Match(
        1, game, [], "", Setup(), "playing", names=["猫"] * size, deadline=10**9, members=members, state=state
    )
    players = [Computer(seat, seed) for seat in seats]
    reducer.start(rules, state)
    while state.stage != OVER:
        yield match
        for order in [order for player in players for order in player.act(match.seat_view(player.seat))]:
            with suppress(Refusal):
                reducer.apply(rules, state, order)
        with suppress(Refusal):
            reducer.apply(rules, state, Close())
    match.phase = "ended"
    yield match


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("language", LANGUAGES)
def test_each_seat_sees_itself_the_whole_ring_and_only_words_that_an_order_may_carry(game, language):
    for match in stages_of(game, seed=language):
        for member in match.members:
            shown = view(match, member, Renderer(catalogue(game), language, match.names))
            assert shown["identity"]["role"]
            assert sorted(each["seat"] for each in shown["ring"]) == [each.seat for each in match.members]
            for offer in shown["offers"]:
                skill = match.rules.skills[offer["order"]["skill"]]
                widest = skill.standing if offer["order"]["standing"] else skill.form
                assert {word["id"] for word in offer["words"]} <= set(widest.words)
