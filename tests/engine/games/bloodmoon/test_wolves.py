"""The hunt, infection and the pack."""

import pytest

from moonwarden.engine.core.actions import Say, Withdraw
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
    exile,
    first_night,
)


@pytest.mark.parametrize(("count", "rule"), [(12, "auto"), (13, "auto"), (14, "off")])
def test_wolves_sit_out_the_first_night_at_small_tables(count, rule):
    play = first_night(count, first_night_hunt=rule)
    assert play.refused(WEREWOLF, "kill", SEER) == play.refused(FATHER, "infect", SEER) == "why.first_night"
    play.until("dusk")
    play.order(WEREWOLF, "kill", SEER)
    play.until("day")
    assert play.out == [SEER]


@pytest.mark.parametrize(("count", "rule"), [(14, "auto"), (12, "on")])
def test_wolves_hunt_on_the_first_night_at_fourteen(count, rule):
    play = first_night(count, first_night_hunt=rule)
    play.order(WEREWOLF, "kill", SEER)
    play.until("day")
    assert play.out == [SEER]


def test_the_kill_is_once_a_night_with_no_total():
    play = first_night()
    for victim in (SEER, DOCTOR, WITCH):
        assert play.refused(WEREWOLF, "kill", victim, BAKER) == "why.count"
        play.order(WEREWOLF, "kill", BAKER)
        play.order(WEREWOLF, "kill", victim)
        play.until("early")
    assert play.out == [SEER, DOCTOR, WITCH]


def test_a_wolf_may_name_his_mate_but_not_himself():
    play = first_night()
    assert play.refused(WEREWOLF, "kill", WEREWOLF) == play.refused(FATHER, "infect", FATHER) == "why.not_yourself"
    play.order(WEREWOLF, "kill", FATHER)
    play.until("day")
    assert play.out == [FATHER]


def test_the_later_of_kill_and_infect_stands_and_packmates_are_named():
    play = after(FATHER, "infect", FLORIST)
    play.order(WEREWOLF, "kill", SEER)
    assert play.told(FATHER, "pack.overruled_by")[0]["seat"] == WEREWOLF
    assert play.told(WEREWOLF, "pack.overrules_mate") == [{"seat": FATHER}]
    play.until("dusk")
    assert (play.out, play.faction("wolf")) == ([SEER], [WEREWOLF, FATHER])
    play.order(FATHER, "infect", FLORIST)  # A replaced order did not count as choosing.


def test_withdrawing_the_later_order_does_not_restore_the_earlier():
    play = after(WEREWOLF, "kill", SEER)
    play.order(FATHER, "infect", FLORIST)
    play.do(Withdraw(FATHER))
    assert play.told(WEREWOLF, "pack.withdrawn")
    play.until("day")
    assert (play.out, play.faction("wolf")) == ([], [WEREWOLF, FATHER])


def test_a_convert_is_told_as_deep_closes_keeps_role_and_skills_and_stays_outside_the_pack():
    play = after(FATHER, "infect", SEER)
    play.next()
    assert not play.told(SEER, "infected.you")
    play.next()
    assert play.told(SEER, "infected.you")
    assert (play.seat(SEER).role, play.channel("pack")) == ("seer", [WEREWOLF, FATHER])
    assert play.rejects(Say(SEER, "hello")) == "why.no_channel"
    assert play.refused(SEER, "kill", DOCTOR) == "why.not_held"
    assert "P01" not in play.heard(SEER) + play.status(SEER)
    play.order(SEER, "divine", FATHER)
    play.next()
    assert play.told(SEER, "result.divine_wolf") == [{"target": FATHER}]


def test_a_player_is_named_for_infection_once_even_in_vain():
    play = after(FATHER, "infect", DOCTOR)
    play.until("dusk")
    assert play.faction("wolf") == [WEREWOLF, FATHER]
    assert play.refused(FATHER, "infect", DOCTOR) == "why.chosen_before"


def test_chosen_once_counts_the_target_as_named():
    play = after(MAGICIAN, "swap", SEER, FLORIST)
    play.order(FATHER, "infect", SEER)
    play.until("dusk")
    assert play.faction("wolf") == [WEREWOLF, FATHER, FLORIST]
    assert play.refused(FATHER, "infect", SEER) == "why.chosen_before"
    play.order(FATHER, "infect", FLORIST)


def test_antibodies_are_checked_before_loyalty():
    play = after(DOCTOR, "vaccinate", HUNTER)
    play.order(FATHER, "infect", HUNTER)
    play.until("day")
    assert (play.out, play.faction("wolf")) == ([], [WEREWOLF, FATHER])


def test_the_pack_talks_by_day_and_night_and_its_dead_neither_speak_nor_hear():
    play = day_of()
    play.do(Say(WEREWOLF, "hello"))
    assert [notice.to for notice in play.latest] == [WEREWOLF, FATHER]
    exile(play, FATHER)
    assert play.rejects(Say(FATHER, "boo")) == "why.no_channel"
    play.do(Say(WEREWOLF, "alone"))
    assert [notice.to for notice in play.latest] == [WEREWOLF]
    play.order(WEREWOLF, "kill", SEER)
    assert not play.told(FATHER)


def test_a_wolf_who_has_been_told_of_anothers_order_owes_none_until_it_is_withdrawn():
    play = first_night()
    kill = play.rules.skills["kill"]
    play.order(FATHER, "infect", SEER)
    assert play.rules.covered(play.state, play.seat(WEREWOLF), kill)
    play.do(Withdraw(FATHER))
    assert not play.rules.covered(play.state, play.seat(WEREWOLF), kill)


def test_a_wolfs_prompt_shows_the_packmates_order_that_his_own_would_replace_unless_the_pack_is_silenced():
    for event, shown in (("eclipse", True), ("fire", False)):
        play = day_of(event, stage="dusk")
        play.order(WEREWOLF, "kill", SEER)
        play.until("deep")
        assert ("1号 P01 已提交「杀人 → 3号 P03」" in play.told(FATHER)) == shown
