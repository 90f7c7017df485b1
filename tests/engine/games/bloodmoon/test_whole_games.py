"""Random games: whatever the menus offer is accepted, every message can be worded, and each game ends rightly."""

from random import Random

import pytest

from moonwarden.engine.core import menus
from moonwarden.engine.core.actions import Expel
from moonwarden.engine.core.notices import Refusal
from tests.plays import Play


def act(play, chance):
    for number in range(1, len(play.state.seats) + 1):
        offers = menus.menu(play.rules, play.state, play.seat(number))
        if offers and chance.random() < 0.6 and (example := (offer := chance.choice(offers)).example()):
            targets = chance.sample(list(offer.targets()), len(example.targets))
            try:
                play.do(offer.order(tuple(targets), text=example.text))
            except Refusal as refused:
                assert offer.via and refused.lines[0].key == "why.same_target"


@pytest.mark.parametrize("seed", range(12))
def test_a_random_game_ends_with_a_true_verdict(seed):
    play, chance = Play("bloodmoon", 12 + seed % 3, seed=str(seed)), Random(seed)
    while play.state.stage != "over":
        act(play, chance)
        if chance.random() < 0.02:
            play.do(Expel(chance.choice(play.state.present()).number))
        else:
            play.next()
        if play.state.stage == "day":
            assert play.out == [seat.number for seat in play.state.seats if seat.announced_out]
            assert all(
                order.standing or order.skill in ("vote", "abstain", "last_words") for order in play.state.orders
            )
    sides = {seat.faction for seat in play.state.living()}
    assert play.state.winners == (list(sides) if len(sides) == 1 else ["draw"])
    assert len(sides) < 2 or play.state.day == 20
    assert len(play.announced("game.seed")) == 1
