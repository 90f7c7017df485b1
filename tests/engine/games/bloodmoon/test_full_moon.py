"""The full moon's events."""

import pytest

from tests.engine.games.bloodmoon.scenes import (
    BAKER,
    CAST,
    DOCTOR,
    FATHER,
    FLORIST,
    HUNTER,
    IDIOT,
    PATIENT,
    SCAPEGOAT,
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
    tie,
    trusted,
    with_sheriff,
    with_trap,
)
from tests.plays import Play


def test_the_howl_names_a_living_convert_or_nobody():
    play = day_of("howl", after(FATHER, "infect", FLORIST))
    assert play.announced("moon.howl") == [{"seat": FLORIST}]
    exile(play, FLORIST)
    assert day_of("howl", play).announced("moon.no_howl") == [{}]


def test_the_cure_comes_after_that_nights_infection_and_before_the_seer():
    play = dusk_of("cure")
    play.order(SEER, "divine", PATIENT)
    play.order(DOCTOR, "cure", PATIENT)
    play.order(FATHER, "infect", PATIENT)
    play.until("dusk")
    assert play.told(PATIENT, "infected.cured")
    assert play.told(SEER, "result.divine_village")
    assert (play.out, play.faction("wolf")) == ([], [WEREWOLF, FATHER])
    assert play.refused(FATHER, "infect", PATIENT) == "why.chosen_before"


def test_the_cure_does_nothing_to_an_original_wolf():
    play = dusk_of("cure")
    play.order(DOCTOR, "cure", FATHER)
    assert day_of(play=play).faction("wolf") == [WEREWOLF, FATHER]


def test_the_cure_is_for_that_night_only():
    assert dusk_of(play=dusk_of("cure")).refused(DOCTOR, "cure", SEER) == "why.not_held"


def test_the_cure_ends_a_place_in_the_pack():
    play = dusk_of("backlash")
    play.order(FATHER, "infect", FLORIST)
    dusk_of("cure", play).order(DOCTOR, "cure", FLORIST)
    assert day_of(play=play).channel("pack") == [WEREWOLF, FATHER]


def test_the_miracle_returns_the_latest_victim_of_a_kill_who_is_still_out():
    play = dusk_of(play=after(WEREWOLF, "kill", SEER))
    play.order(WEREWOLF, "kill", FLORIST)
    play.order(WITCH, "poison", BAKER)
    assert day_of("miracle", play).out == [SEER, BAKER]
    assert day_of("miracle", play).out == [BAKER]
    assert play.refused(FLORIST, "rose", SEER) == "why.not_held"
    play.order(SEER, "vote", FLORIST)
    assert day_of("miracle", play).announced("moon.no_miracle")


def test_the_miracle_keeps_the_faction_and_the_pack():
    play = day_of("miracle", after(WEREWOLF, "kill", FATHER))
    play.next()
    assert (play.out, play.faction("wolf"), play.channel("pack")) == ([], [1, 2], [1, 2])
    assert play.refused(FATHER, "infect", SEER) == "why.not_held"


@pytest.mark.parametrize("victim", [DOCTOR, HUNTER, FLORIST])
def test_the_miracle_takes_antibodies_and_loyalty_too(victim):
    play = after(WEREWOLF, "kill", victim)
    play.order(DOCTOR, "vaccinate", FLORIST)
    dusk_of("miracle", play).order(FATHER, "infect", victim)
    play.until("day")
    assert (play.out, play.seat(victim).faction) == ([], "wolf")


def test_the_miracle_follows_the_kill_effect_under_the_mushroom():
    play = dusk_of("mushroom")
    play.order(FATHER, "infect", SEER)
    assert day_of("miracle", play).announced("moon.miracle") == [{"seat": SEER}]


def test_a_sheriff_who_returns_that_morning_is_still_sheriff():
    play = dusk_of(play=with_sheriff(SEER))
    play.order(WEREWOLF, "kill", SEER)
    tie(day_of("miracle", play))
    assert play.out == [DOCTOR]


def trust_all_but(play, *untrusted):
    trusted = [seat.number for seat in play.state.present() if seat.number not in untrusted]
    for at, voter in enumerate(trusted):
        play.order(voter, "vote", trusted[at - 1], trusted[at - 2])
    play.order(untrusted, "vote", trusted[0], trusted[1])


def test_distrust_needs_two_others_and_no_abstaining():
    play = day_of("distrust")
    assert play.refused(SEER, "vote", WITCH) == "why.count"
    assert play.refused(SEER, "vote", WITCH, WITCH) == "why.same_target"
    assert play.refused(SEER, "vote", WITCH, SEER) == "why.trust_self"
    assert play.refused(SEER, "abstain") == "why.must_trust"


def test_the_cull_passes_the_idiot_but_not_toughness_and_an_option_drops_the_exile():
    play = day_of("distrust", first_night(distrust_also_exiles=False))
    trust_all_but(play, HUNTER, TOUGH_GUY, IDIOT)
    play.next()
    assert play.out == [HUNTER, IDIOT]
    play.order(IDIOT, "last_words", text="why me")
    play.order(HUNTER, "last_shot", TOUGH_GUY)
    play.next()
    assert play.out == [HUNTER, TOUGH_GUY, IDIOT]


def test_the_house_may_keep_the_exile_under_distrust():
    play = day_of("distrust", first_night(distrust_also_exiles=True))
    trust_all_but(play, BAKER)
    play.order(BAKER, "vote", SEER, WEREWOLF)
    play.order(FATHER, "vote", SEER, SERVANT)
    play.next()
    assert play.out == [SEER, BAKER]


def test_silent_voters_trust_by_lot_and_barred_voters_cast_nothing():
    play = day_of(play=first_night(distrust_also_exiles=False))
    exile(play, IDIOT)
    day_of("distrust", play).next()
    drawn = trusted(play)
    assert set(drawn) == set(range(1, 15)) - {IDIOT}
    assert all(len(seats - {voter}) == 2 for voter, seats in drawn.items())
    assert set(play.out) == set(range(1, 15)) - set().union(*drawn.values()) - {TOUGH_GUY}


def test_with_two_players_left_distrust_is_an_ordinary_vote():
    play = day_of("distrust", Play("bloodmoon", "werewolf seer"))
    exile(play, 2)
    assert play.out == [2]


@pytest.mark.parametrize(
    ("event", "exiled", "stage"),
    [
        ("fervor", FLORIST, "revote"),
        ("fervor", SEER, "dusk"),
        ("discontent", SEER, "revote"),
        ("discontent", FLORIST, "dusk"),
    ],
)
def test_fervor_and_discontent_show_the_exile_and_vote_again_by_faction(event, exiled, stage):
    play = day_of(event, after(FATHER, "infect", FLORIST))
    exile(play, exiled)
    faction = "wolf" if exiled == FLORIST else "village"
    assert play.announced("vote.revealed") == [{"seat": exiled, "role": CAST[exiled - 1], "faction": faction}]
    assert play.state.stage == stage


def test_the_scapegoat_counts_as_voted_out_and_there_is_no_third_round():
    play = day_of("discontent")
    tie(play)
    exile(play, HUNTER)
    assert (play.state.stage, play.announced("vote.revealed")[0]["role"]) == ("dusk", "hunter")
    play.order(SCAPEGOAT, "mutton", SEER)
    play.order(HUNTER, "last_shot", SEER)


def test_a_spared_idiot_brings_no_second_round():
    play = day_of("discontent")
    exile(play, IDIOT)
    assert play.state.stage == "dusk"


def test_high_tide_holds_every_wolf_to_the_two_neighbours_from_daybreak():
    play = after(FATHER, "infect", FLORIST)
    play.order(WITCH, "poison", BAKER)
    day_of("high_tide", play)
    assert play.refused(FLORIST, "rose", IDIOT) == "why.range.high_tide"
    play.next()
    assert play.refused(WEREWOLF, "kill", SEER) == "why.range.high_tide"
    play.order(SEER, "divine", IDIOT)
    play.order(WEREWOLF, "kill", SERVANT)
    assert dusk_of(play=play).out == [SERVANT, BAKER]
    play.order(WEREWOLF, "kill", SEER)


def test_the_wrath_kills_before_the_vote_with_last_words_at_once_and_keeps_the_last_shot():
    play = day_of("wrath", dusk_of(), "wrath")
    assert play.refused(HUNTER, "wrath", HUNTER) == "why.not_yourself"
    play.order(HUNTER, "wrath", IDIOT)
    play.next()
    assert (play.out, play.state.stage) == ([IDIOT], "day")
    assert "P06" not in play.announced()
    assert play.announced("why.hidden_vote")
    play.order(IDIOT, "last_words", text="so sudden")
    assert "so sudden" in play.announced()
    exile(play, HUNTER)
    play.order(HUNTER, "last_shot", SEER)


def test_a_silent_hunters_wrath_is_drawn_by_lot():
    play = day_of("wrath", Play("bloodmoon", "werewolf wolf_father seer hunter"))
    assert play.out in ([1], [2], [3])


@pytest.mark.parametrize(("target", "out"), [(TOUGH_GUY, []), (SEER, [SEER])])
def test_toughness_stops_the_wrath_and_a_trap_does_not(target, out):
    play = day_of("wrath", with_trap(SEER), "wrath")
    play.order(HUNTER, "wrath", target)
    play.next()
    assert play.out == out


def test_with_the_hunter_out_the_wrath_goes_straight_to_a_hidden_vote():
    play = dusk_of(play=after(WEREWOLF, "kill", HUNTER))
    play.until("shot")
    play.force("moon wrath")
    play.next()
    play.order(SEER, "vote", BAKER, text="a hunch")
    assert not play.announced()
    assert "P14" not in play.read(play.rules.tally(play.state))
    assert play.rules.why_not_in_group(play.state)
    play.next()
    assert "a hunch" in play.announced()
    assert play.announced("vote.count") == [{"target": BAKER, "votes": 1, "voters": [SEER]}]


def test_under_distrust_a_scapegoat_whom_nobody_trusts_still_goes_out_for_a_tie():
    play = day_of("distrust")
    trust_all_but(play, SCAPEGOAT, HUNTER)
    play.next()
    assert play.out == [HUNTER, SCAPEGOAT] and play.announced("vote.culled") == [{"seats": [HUNTER]}]
    play.order(SCAPEGOAT, "mutton", HUNTER + 1)
