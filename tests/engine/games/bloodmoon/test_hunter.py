"""The hunter: loyalty, the last shot, and his trap."""

import pytest

from moonwarden.engine.core.actions import Amend
from tests.engine.games.bloodmoon.scenes import (
    BAKER,
    DOCTOR,
    FATHER,
    FLORIST,
    HUNTER,
    IDIOT,
    MAGICIAN,
    PATIENT,
    SEER,
    SERVANT,
    TOUGH_GUY,
    WEREWOLF,
    WITCH,
    after,
    day_of,
    dusk_of,
    exile,
    first_night,
    with_trap,
)


def test_loyalty_kills_past_the_antidote_and_shows_his_card():
    play = dusk_of()
    play.order(FATHER, "infect", HUNTER)
    play.order(WITCH, "antidote", HUNTER)
    play.until("shot")
    assert "P06" not in play.announced()
    play.order(HUNTER, "last_shot", WEREWOLF)
    play.next()
    assert play.announced("daybreak.card_shown") == [{"seat": HUNTER, "role": "hunter"}]
    assert (play.out, play.seat(HUNTER).faction) == ([WEREWOLF, HUNTER], "village")


@pytest.mark.parametrize("attack", [(WEREWOLF, "kill"), (WITCH, "poison")])
def test_a_night_shot_is_one_more_name_at_daybreak(attack):
    play = after(*attack, HUNTER)
    play.until("shot")
    assert play.told(HUNTER, "hunter.out")
    assert play.told(HUNTER, "prompt")
    play.order(HUNTER, "last_shot", SEER)
    play.next()
    assert play.announced("daybreak.deaths") == [{"seats": [SEER, HUNTER]}]
    assert "猎人" not in play.announced()


def test_a_dusk_shot_names_shooter_and_victim_who_has_last_words():
    play = day_of()
    exile(play, HUNTER)
    assert play.refused(HUNTER, "last_shot", HUNTER) == "why.target_out"
    play.order(HUNTER, "last_shot", WEREWOLF)
    play.order(WEREWOLF, "kill", SEER)
    play.next()
    assert play.announced("hunter.shot") == [{"seat": HUNTER, "target": WEREWOLF}]
    play.order(WEREWOLF, "last_words", text="ouch")
    assert day_of(play=play).out == [WEREWOLF, HUNTER]


def test_a_living_hunter_can_only_preset_his_shot_and_it_stands_for_days():
    play = first_night()
    assert play.refused(HUNTER, "last_shot", SEER) == "why.shot_while_in"
    assert play.refused(HUNTER, "last_shot", HUNTER, standing=True) == "why.not_yourself"
    play.order(HUNTER, "last_shot", SEER, standing=True)
    play.until("dusk")
    play.until("day")
    assert play.out == []
    exile(play, HUNTER)
    play.next()
    assert play.out == [SEER, HUNTER]


def test_a_shot_ordered_by_hand_replaces_the_preset():
    play = after(WEREWOLF, "kill", HUNTER)
    play.order(HUNTER, "last_shot", SEER, standing=True)
    play.until("shot")
    play.order(HUNTER, "last_shot", FATHER)
    assert dusk_of(play=play).out == [FATHER, HUNTER]


def test_a_preset_whose_target_leaves_with_him_is_returned_once():
    play = day_of(play=after(FATHER, "infect", PATIENT))
    play.order(HUNTER, "last_shot", PATIENT, standing=True)
    exile(play, HUNTER)
    assert len(play.told(HUNTER, "receipt.returned")) == 1
    play.order(HUNTER, "last_shot", FATHER)


def test_a_shot_not_taken_is_lost():
    play = dusk_of(play=after(WEREWOLF, "kill", HUNTER))
    assert play.refused(HUNTER, "last_shot", SEER) == "why.not_held"


def test_a_saved_hunter_does_not_shoot():
    play = after(WEREWOLF, "kill", HUNTER)
    play.order(HUNTER, "last_shot", SEER, standing=True)
    play.order(WITCH, "antidote")
    assert dusk_of(play=play).out == []


def test_a_night_shot_is_swapped_and_the_servant_absorbs_it():
    play = dusk_of()
    play.order(SERVANT, "ward", FLORIST)
    play.order(MAGICIAN, "swap", SEER, FLORIST)
    play.order(WEREWOLF, "kill", HUNTER)
    play.order(HUNTER, "last_shot", SEER, standing=True)
    assert day_of(play=play).out == [HUNTER, SERVANT]


def test_toughness_absorbs_a_dusk_shot():
    play = day_of()
    exile(play, HUNTER)
    play.order(HUNTER, "last_shot", TOUGH_GUY)
    play.next()
    assert play.out == [HUNTER]
    assert play.announced("hunter.shot_in_vain")


@pytest.mark.parametrize("block", ["curse", "revenant", "eclipse acid_rain"])
@pytest.mark.parametrize("preset", [False, True])
def test_a_hunter_blocked_that_night_shoots_at_the_next_dusk(block, preset):
    play = day_of(block)
    exile(play, BAKER)
    if block in ("curse", "revenant"):
        play.order(BAKER, block, HUNTER)
    if preset:
        play.order(HUNTER, "last_shot", FATHER, standing=True)
    play.order(WEREWOLF, "kill", HUNTER)
    play.until("day")
    assert (play.out, play.told(HUNTER, "receipt.returned")) == ([HUNTER, BAKER], [])
    assert play.refused(HUNTER, "last_shot", FATHER) == "why.shot_at_dusk"
    play.next()
    if not preset:
        play.order(HUNTER, "last_shot", FATHER)
    play.next()
    assert play.out == [FATHER, HUNTER, BAKER]


def test_he_keeps_the_trap_until_he_sets_it_at_some_dusk_once():
    play = dusk_of("trap")
    play.until("day")
    assert play.refused(HUNTER, "trap", SEER) == "why.wrong_stage"
    play.next()
    play.order(HUNTER, "trap", SEER)
    assert dusk_of("trap", play).refused(HUNTER, "trap", WITCH) == "why.spent"


def test_a_trap_voids_and_spends_all_that_is_aimed_there_names_the_users_and_goes():
    play = with_trap(FLORIST)
    play.order(WEREWOLF, "kill", FLORIST)
    play.order(WITCH, "poison", FLORIST)
    play.order(SEER, "divine", FLORIST)
    play.order(BAKER, "bread", FLORIST)
    play.order(DOCTOR, "vaccinate", IDIOT)
    play.until("dusk")
    assert play.announced("daybreak.fallen") == [{"seats": [WEREWOLF, SEER, WITCH]}]
    assert play.told(SEER, "result.nothing")
    assert play.told(WITCH, "result.medium") == [{"seats": [FLORIST]}]
    assert (play.out, play.refused(WITCH, "poison", SEER)) == ([], "why.spent")
    play.order(WEREWOLF, "kill", FLORIST)
    assert day_of(play=play).out == [FLORIST]


def test_a_trap_catches_the_ward_of_the_same_dusk():
    play = dusk_of("trap")
    play.order(SERVANT, "ward", SEER)
    play.order(HUNTER, "trap", SEER)
    assert day_of(play=play).announced("daybreak.fallen") == [{"seats": [SERVANT]}]


@pytest.mark.parametrize(("user", "skill"), [(MAGICIAN, "swap"), (DOCTOR, "vaccinate")])
def test_a_skill_with_one_trapped_target_is_void_whole(user, skill):
    play = with_trap(FLORIST)
    play.order(user, skill, SEER, FLORIST)
    play.order(FATHER, "infect", SEER)
    play.until("day")
    assert play.announced("daybreak.fallen") == [{"seats": [user]}]
    assert play.faction("wolf") == [WEREWOLF, FATHER, SEER]


def test_the_two_kills_of_savagery_meet_the_trap_apart():
    play = with_trap(FLORIST, "eclipse savagery")
    play.order(WEREWOLF, "kill", FLORIST, SEER)
    assert day_of(play=play).out == [SEER]


def test_a_rose_given_by_day_springs_the_trap():
    play = with_trap(SEER)
    play.until("day")
    play.order(FLORIST, "rose", SEER)
    assert not play.told(SEER)
    assert day_of(play=play).announced("daybreak.fallen") == [{"seats": [FLORIST]}]


def test_a_blocked_skill_springs_no_trap():
    play = day_of("revenant", with_trap(FLORIST))
    exile(play, BAKER)
    play.order(BAKER, "revenant", SEER)
    play.order(SEER, "divine", FLORIST)
    assert not day_of(play=play).announced("daybreak.fallen")


def test_only_a_preset_shot_fires_as_the_hunter_takes_aim():
    play = after(WEREWOLF, "kill", HUNTER)
    play.do(Amend(HUNTER, "grant", "antidote"))
    play.order([WITCH, HUNTER], "antidote", standing=True)
    play.order(WITCH, "poison", IDIOT)
    play.until("shot")
    assert play.told(HUNTER, "receipt.returned") == play.told(WITCH, "receipt.returned") == []
    play.order(HUNTER, "last_shot", SEER)
    play.order(HUNTER, "last_shot", DOCTOR, standing=True)
    assert len(play.told(HUNTER, "receipt.queued")) == 1


def test_the_servant_dies_for_a_loyal_hunter_who_stays_a_villager_and_is_still_shown():
    play = dusk_of()
    play.order(SERVANT, "ward", HUNTER)
    play.order(FATHER, "infect", HUNTER)
    day_of(play=play)
    assert play.announced("daybreak.card_shown") == [{"seat": HUNTER, "role": "hunter"}]
    assert (play.out, play.seat(HUNTER).faction) == ([SERVANT], "village")
