"""Keyed draws and the counting of votes."""

from collections import Counter
from hashlib import sha256

from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.ballots import count_targets, leaders, ranked
from moonwarden.engine.core.draws import Lot, seal

SEATS = list(range(1, 15))


def test_a_draw_depends_on_seed_and_label_and_not_on_earlier_draws():
    lot = Lot("seed", 1, "deal")
    first = lot.shuffled(SEATS)
    lot.percent()
    assert lot.shuffled(reversed(SEATS)) == Lot("seed", 1, "deal").shuffled(SEATS) == first
    assert sorted(first) == SEATS
    for other in (Lot("other", 1, "deal"), Lot("seed", 2, "deal"), Lot("seed1", "deal"), Lot("seed", 1, "moon")):
        assert other.shuffled(SEATS) != first


def test_removing_a_candidate_leaves_the_order_of_the_others():
    lot = Lot("seed")
    winner, *rest = lot.shuffled(SEATS)
    assert lot.pick(SEATS) == winner
    assert lot.shuffled(set(SEATS) - {winner}) == rest


def test_picks_are_even_and_percentages_cover_zero_to_ninety_nine():
    lots = [Lot(str(seed)) for seed in range(3000)]
    assert all(900 < count < 1100 for count in Counter(lot.pick("abc") for lot in lots).values())
    assert {lot.percent() for lot in lots} == set(range(100))
    weighted = Counter(lot.weighted({"often": 3, "seldom": 1, "never": 0}) for lot in lots)
    assert (650 < weighted["seldom"] < 850, weighted["never"]) == (True, 0)


def test_anyone_can_check_the_seal_with_sha256():
    assert seal("月") == sha256("月".encode()).hexdigest()


def test_each_named_seat_gets_the_voters_weight():
    ballots = [Order(1, "vote", (2, 3)), Order(2, "vote", (3,)), Order(3, "abstain")]
    assert count_targets(ballots, {1: 1.5}) == {2: 1.5, 3: 2.5}


def test_leaders_need_a_vote_and_ranking_breaks_ties_by_lot():
    votes = {5: 2, 1: 1, 3: 2}
    assert (leaders(votes), leaders({}), leaders({1: 0})) == ([3, 5], [], [])
    assert {tuple(ranked(votes, Lot(str(seed)))) for seed in range(20)} == {(3, 5, 1), (5, 3, 1)}
