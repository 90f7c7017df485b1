"""Taking, replacing, withdrawing and returning orders, on a Blood Moon table."""

import pytest

from moonwarden.engine.core import reducer
from moonwarden.engine.core.actions import Amend, Expel, Order, Withdraw
from moonwarden.engine.core.notices import Refusal
from tests.engine.games.bloodmoon.scenes import DOCTOR, HUNTER, IDIOT, SEER, WITCH, after, day_of, first_night


def test_a_receipt_names_skill_target_and_when_it_resolves_to_the_sender_alone():
    play = after(SEER, "divine", WITCH)
    assert [notice.to for notice in play.latest] == [SEER]
    assert all(word in play.told(SEER) for word in ("占卜", "5号 P05", "凌晨"))


def test_a_later_order_replaces_the_earlier_and_says_so():
    play = after(SEER, "divine", WITCH)
    play.order(SEER, "divine", WITCH)
    assert not play.told(SEER, "receipt.replaces")
    play.order(SEER, "divine", DOCTOR)
    assert play.told(SEER, "receipt.replaces")[0]["order"].targets == (WITCH,)
    assert [order.targets for order in play.state.orders] == [(DOCTOR,)]


@pytest.mark.parametrize(
    ("order", "why"),
    [
        (Order(SEER, "poison", (1,)), "not_held"),
        (Order(DOCTOR, "antibodies"), "passive"),
        (Order(SEER, "vote", (1,)), "wrong_stage"),
        (Order(SEER, "divine"), "count"),
        (Order(SEER, "divine", (0,)), "no_such_seat"),
        (Order(SEER, "divine", (-1,)), "no_such_seat"),
        (Order(SEER, "divine", (15,)), "no_such_seat"),
        (Order(DOCTOR, "vaccinate", (1, 1)), "same_target"),
        (Order(SEER, "divine", (1,), text="please"), "no_text"),
        (Order(SEER, "divine", (1,), word="word.on"), "no_word"),
        (Order(SEER, "divine", (1,), standing=True), "no_standing"),
        (Order(WITCH, "antidote", (1,), standing=True), "no_targets"),
    ],
)
def test_a_bad_order_is_refused_with_its_cause_and_the_earlier_one_stays(order, why):
    assert after(SEER, "divine", WITCH).rejects(order) == f"why.{why}"


def test_a_refusal_shows_an_example_with_a_blank_for_the_seat():
    play = first_night()
    with pytest.raises(Refusal) as refused:
        reducer.apply(play.rules, play.state, Order(DOCTOR, "vaccinate", (99,)))
    assert play.read(refused.value.lines[1:]) == "例如：接种 座位号"


def test_withdrawing_takes_the_latest_order_or_those_of_a_skill():
    play = first_night()
    play.order(WITCH, "antidote", standing=True)
    play.order(WITCH, "poison", SEER)
    assert play.rejects(Withdraw(SEER)) == play.rejects(Withdraw(WITCH, "divine")) == "why.nothing_to_withdraw"
    play.do(Withdraw(WITCH))
    assert [order.skill for order in play.state.orders] == ["antidote"]
    play.order(WITCH, "antidote", SEER)
    play.do(Withdraw(WITCH, "antidote"))
    assert play.state.orders == []


def test_what_has_resolved_cannot_be_withdrawn():
    play = after(DOCTOR, "vaccinate", SEER)
    play.next()
    assert play.rejects(Withdraw(DOCTOR)) == "why.nothing_to_withdraw"


def test_due_orders_come_in_seat_order_not_by_arrival():
    play = day_of()
    play.order([IDIOT, SEER, WITCH], "vote", DOCTOR)
    assert [order.seat for order in play.state.take_due("vote")] == [SEER, WITCH, IDIOT]


@pytest.mark.parametrize("removal", [Expel(IDIOT), Amend(IDIOT, "status", "out")])
def test_orders_and_presets_aimed_at_a_removed_player_are_returned_with_the_reason(removal):
    play = after(SEER, "divine", IDIOT)
    play.order(HUNTER, "last_shot", IDIOT, standing=True)
    play.do(removal)
    assert play.told(SEER, "why.target_out") == play.told(HUNTER, "why.target_out") == [{"target": IDIOT}]
    assert play.state.orders == []
