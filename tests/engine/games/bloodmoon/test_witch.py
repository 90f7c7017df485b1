"""The witch."""

import pytest

from moonwarden.engine.core.actions import Withdraw
from tests.engine.games.bloodmoon.scenes import (
    BAKER,
    DOCTOR,
    FATHER,
    FLORIST,
    HUNTER,
    MAGICIAN,
    SEER,
    WEREWOLF,
    WITCH,
    after,
    day_of,
    dusk_of,
    first_night,
)


def test_the_witch_hears_the_name_the_wolves_gave_as_dawn_opens():
    play = after(WEREWOLF, "kill", SEER)
    play.order(MAGICIAN, "swap", SEER, FLORIST)
    play.next()
    assert not play.told(WITCH, "result.medium")
    play.next()
    assert play.told(WITCH, "result.medium") == [{"seats": [SEER]}]
    play.order(WITCH, "antidote")
    assert day_of(play=play).out == []


def test_without_a_kill_she_hears_nothing_and_a_bare_antidote_is_refused():
    play = after(FATHER, "infect", SEER)
    play.until("dawn")
    assert not play.told(WITCH, "result.medium")
    assert play.refused(WITCH, "antidote") == "why.nobody_heard"


def test_she_may_save_herself_once_and_then_hears_no_more():
    play = after(WEREWOLF, "kill", WITCH)
    play.order(WITCH, "antidote", WITCH)
    play.until("dusk")
    play.order(WEREWOLF, "kill", SEER)
    play.until("dawn")
    assert (play.out, play.told(WITCH, "result.medium")) == ([], [])
    assert play.refused(WITCH, "antidote", SEER) == "why.spent"


def test_the_poison_is_once_a_game_and_costs_no_hearing():
    play = dusk_of(play=after(WITCH, "poison", BAKER))
    assert play.refused(WITCH, "poison", SEER) == "why.spent"
    play.order(WEREWOLF, "kill", SEER)
    play.until("dawn")
    assert play.told(WITCH, "result.medium")


@pytest.mark.parametrize(("potions", "out"), [(("antidote", "poison"), [SEER, BAKER]), (("poison", "antidote"), [])])
def test_one_potion_a_night_and_the_later_replaces_the_earlier(potions, out):
    play = after(WEREWOLF, "kill", SEER)
    for potion in potions:
        play.order(WITCH, potion, SEER if potion == "antidote" else BAKER)
    play.until("dusk")
    assert play.out == out
    play.order(WITCH, potions[0], DOCTOR)


def test_a_preset_antidote_waits_for_a_night_with_a_name():
    play = first_night()
    play.order(WITCH, "antidote", standing=True)
    play.order(FATHER, "infect", FLORIST)
    play.until("dusk")
    play.order(WEREWOLF, "kill", SEER)
    play.until("dusk")
    assert play.out == []
    play.order(WEREWOLF, "kill", SEER)
    assert day_of(play=play).out == [SEER]


def test_a_bare_antidote_sent_ahead_is_for_that_night_only():
    play = after(WITCH, "antidote")
    play.until("dusk")
    assert play.told(WITCH, "receipt.returned")
    play.order(WEREWOLF, "kill", SEER)
    assert day_of(play=play).out == [SEER]
    assert play.seat(WITCH).skills["antidote"] == 1


@pytest.mark.parametrize("standing", [False, True])
def test_of_two_names_she_saves_the_first(standing):
    play = dusk_of("eclipse savagery")
    play.order(WITCH, "antidote", standing=standing)
    play.order(WEREWOLF, "kill", FLORIST, SEER)
    assert day_of(play=play).out == [SEER]


@pytest.mark.parametrize(("withdraws", "out"), [(False, [SEER, BAKER]), (True, [])])
def test_tonights_poison_holds_back_the_preset_unless_it_is_withdrawn(withdraws, out):
    play = after(WEREWOLF, "kill", SEER)
    play.order(WITCH, "antidote", standing=True)
    play.order(WITCH, "poison", BAKER)
    play.until("dawn")
    if withdraws:
        play.do(Withdraw(WITCH, "poison"))
    assert day_of(play=play).out == out


def test_a_poison_that_is_returned_does_not_hold_back_the_preset():
    play = dusk_of("mushroom")
    play.order(WITCH, "antidote", standing=True)
    play.order(WITCH, "poison", BAKER)
    play.order(BAKER, "bread", WITCH)
    play.order(WEREWOLF, "kill", WITCH)  # It converts her, so the bread binds her.
    play.until("day")
    assert play.seat(WITCH).skills == {"antidote": 0, "poison": 1}


def test_a_later_preset_replaces_the_poison_and_fires_even_at_dawn():
    play = after(WEREWOLF, "kill", SEER)
    play.until("dawn")
    play.order(WITCH, "poison", BAKER)
    play.order(WITCH, "antidote", standing=True)
    assert day_of(play=play).out == []


def test_the_antidote_stops_a_night_shot_but_no_infection():
    play = after(FATHER, "infect", HUNTER)
    play.order(WITCH, "antidote", SEER)
    play.order(HUNTER, "last_shot", SEER, standing=True)
    assert day_of(play=play).out == [HUNTER]
    play = after(FATHER, "infect", SEER)
    play.order(WITCH, "antidote", SEER)
    assert day_of(play=play).seat(SEER).faction == "wolf"
