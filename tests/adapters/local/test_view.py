"""Every seat's view can be worded, wherever a game goes."""

from contextlib import suppress

import pytest

from adapters.catalogue import LANGUAGES, Voice, catalogue
from adapters.local.view import view
from engine.core import reducer
from engine.core.actions import Close
from engine.core.computer import Computer
from engine.core.notices import Refusal
from engine.core.table import OVER
from engine.games import GAMES, rules_of
from engine.service.records import Match, Member, Setup


def stages_of(game, seed):
    """A match at each stage of a game played at random."""
    rules = rules_of(game)
    table = reducer.new_table(rules, seed, {"day_limit": 6}, rules.variants)
    rules.deal(table, size := rules.sizes(rules.variants)[0])
    seats = range(1, size + 1)
    members = [Member(f"local:user:{seat}", "猫", "signed", seat) for seat in seats]
    match = Match(
        1, game, [], "", Setup(), "playing", names=["猫"] * size, deadline=10**9, members=members, table=table
    )
    players = [Computer(seat, seed) for seat in seats]
    reducer.start(rules, table)
    while table.stage != OVER:
        yield match
        for order in [order for player in players for order in player.act(rules, table)]:
            with suppress(Refusal):
                reducer.apply(rules, table, order)
        with suppress(Refusal):
            reducer.apply(rules, table, Close())
    match.phase = "ended"
    yield match


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("language", LANGUAGES)
def test_each_seat_sees_itself_the_whole_ring_and_only_words_that_an_order_may_carry(game, language):
    for match in stages_of(game, seed=language):
        for member in match.members:
            shown = view(match, member, Voice(catalogue(game), language, match.names))
            assert shown["identity"]["role"]
            assert sorted(each["seat"] for each in shown["ring"]) == [each.seat for each in match.members]
            for offer in shown["offers"]:
                skill = match.rules.skills[offer["order"]["skill"]]
                widest = skill.standing if offer["order"]["standing"] else skill.form
                assert {word["id"] for word in offer["words"]} <= set(widest.words)
