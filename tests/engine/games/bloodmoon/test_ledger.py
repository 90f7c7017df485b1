"""What the director and the replay are told of why things happened."""

import pytest

from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.notices import LEDGER
from tests.engine.games.bloodmoon.scenes import (
    BAKER,
    DOCTOR,
    FATHER,
    HUNTER,
    SEER,
    WEREWOLF,
    WITCH,
    after,
    day_of,
    dusk_of,
    exile,
    first_night,
    trusted,
)


def test_a_rescue_is_recorded_only_for_the_one_who_was_saved():
    play = after(WEREWOLF, "kill", SEER)
    play.order(WITCH, "antidote", SEER)
    play.until("election")
    assert play.told(LEDGER, "trace.saved") == [{"seat": SEER}]
    play.until("dusk")
    play.order(WEREWOLF, "kill", SEER)
    play.until("day")
    assert play.told(LEDGER, "trace.saved") == []


def test_the_ballots_of_the_dead_are_recorded():
    play = day_of("curse")
    exile(play, BAKER)
    play.order(BAKER, "curse", SEER)
    play.until("deep")
    assert play.told(LEDGER, "trace.ballots") == [{"skill": "curse", "votes": [(BAKER, (SEER,))]}]


def test_the_hunters_wrath_is_recorded_as_his_order():
    play = day_of("wrath", stage="wrath")
    play.order(HUNTER, "wrath", SEER)
    play.next()
    assert play.told(LEDGER, "trace.used") == [{"seat": HUNTER, "order": Order(HUNTER, "wrath", (SEER,))}]


def test_a_vote_of_trust_is_recorded_for_each_voter_with_what_the_lot_gave():
    play = day_of("distrust")
    play.next()
    assert [len(trusted(play)[seat]) for seat in range(1, 15)] == [2] * 14
    assert play.told(LEDGER, "vote.filled") == play.announced("vote.filled") == [{"seats": list(range(1, 15))}]


@pytest.mark.parametrize(
    ("event", "orders", "resistance"),
    [("eclipse", [(DOCTOR, "vaccinate", SEER)], "antibodies"), ("mutation", [], "mutation")],
)
def test_what_stopped_an_infection_is_recorded(event, orders, resistance):
    play = dusk_of(event)
    for order in [*orders, (FATHER, "infect", SEER)]:
        play.order(*order)
    play.until("dawn")
    assert play.told(LEDGER, "trace.resisted") == [{"seat": SEER, "resistance": resistance}]
    assert play.told(LEDGER, "trace.chosen_before") == []


def test_an_infection_of_one_who_died_earlier_that_night_is_recorded_as_such():
    play = first_night()
    play.seat(HUNTER).status = "out"
    play.order(FATHER, "infect", HUNTER)
    play.until("dawn")
    assert play.told(LEDGER, "trace.resisted") == [{"seat": HUNTER, "resistance": "dead"}]
