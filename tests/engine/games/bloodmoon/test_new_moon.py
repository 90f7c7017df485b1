"""The new moon's events."""

import pytest

from tests.engine.games.bloodmoon.scenes import (
    BAKER,
    DOCTOR,
    FATHER,
    FLORIST,
    HUNTER,
    IDIOT,
    MAGICIAN,
    SEER,
    SERVANT,
    TOUGH_GUY,
    WEREWOLF,
    WITCH,
    after,
    day_of,
    dusk_of,
    exile,
)


def test_the_sleepwalker_shows_everyone_the_role_and_side_seen_but_no_name():
    play = dusk_of("sleepwalker")
    play.order(MAGICIAN, "swap", FLORIST, BAKER)
    play.order(FATHER, "infect", FLORIST)
    play.order(SEER, "divine", FLORIST)
    play.until("day")
    assert play.announced("daybreak.dream") == [{"role": "baker", "faction": "wolf"}]
    assert not play.told(SEER, "result.divine_wolf")
    assert not day_of(play=dusk_of("sleepwalker")).announced("daybreak.dream")


def test_under_the_mushroom_a_kill_infects_and_the_witch_still_hears_of_it():
    play = dusk_of("mushroom")
    play.order(WEREWOLF, "kill", FLORIST)
    play.until("dusk")
    assert play.told(WITCH, "result.medium") == [{"seats": [FLORIST]}]
    assert (play.out, play.seat(FLORIST).faction) == ([], "wolf")
    play.order(FATHER, "infect", FLORIST)


@pytest.mark.parametrize(("target", "out"), [(DOCTOR, []), (HUNTER, [HUNTER])])
def test_a_mushroom_kill_meets_antibodies_and_loyalty(target, out):
    play = dusk_of("mushroom")
    play.order(WEREWOLF, "kill", target)
    play.until("day")
    assert (play.out, play.faction("wolf")) == (out, [WEREWOLF, FATHER])


@pytest.mark.parametrize(("saved", "out"), [(SEER, [DOCTOR]), (DOCTOR, [])])
def test_under_the_mushroom_an_infection_kills_unheard(saved, out):
    play = dusk_of("mushroom")
    play.order(FATHER, "infect", DOCTOR)
    play.order(WITCH, "antidote", saved)
    play.until("day")
    assert (play.out, play.told(WITCH, "result.medium")) == (out, [])


def test_the_hurricane_reorders_the_ring_in_public_after_the_night():
    play = dusk_of("hurricane")
    play.order(BAKER, "bread", SEER)
    play.order(WEREWOLF, "kill", DOCTOR)
    play.until("shot")
    assert not play.announced("moon.new_ring")
    ring = dusk_of("blizzard", play).announced("moon.new_ring")[0]["seats"]
    assert ring != sorted(ring) == [seat for seat in range(1, 15) if seat != DOCTOR]
    assert [each.values["seat"] for each in play.rules.seating(play.state) if each.key == "seats.player"] == ring
    play.order(SEER, "divine", ring[ring.index(SEER) - 2])
    assert play.refused(SEER, "divine", ring[ring.index(SEER) - 3]) == "why.range.blizzard"


@pytest.mark.parametrize(
    ("target", "converts", "out"), [(SEER, [SEER], []), (FLORIST, [], []), (DOCTOR, [], []), (HUNTER, [], [])]
)
def test_mutation_infects_only_through_acquired_antibodies(target, converts, out):
    play = dusk_of("mutation")
    play.order(DOCTOR, "vaccinate", SEER, DOCTOR)
    play.order(FATHER, "infect", target)
    play.until("day")
    assert (play.faction("wolf")[2:], play.out) == (converts, out)


def test_whoever_resists_under_mutation_gains_antibodies():
    play = dusk_of("mutation")
    play.order(FATHER, "infect", FLORIST)
    dusk_of("mushroom", play).order(WEREWOLF, "kill", FLORIST)
    assert day_of(play=play).faction("wolf") == [WEREWOLF, FATHER]


def three_dead(event):
    """The florist, the servant and the baker are out, at dusk."""
    play = after(WEREWOLF, "kill", FLORIST)
    play.order(WITCH, "poison", SERVANT)
    exile(day_of(event, play), BAKER)
    return play


@pytest.mark.parametrize(
    ("votes", "converts"), [((SEER, SEER, WITCH), []), ((SEER, WITCH, IDIOT), []), ((SEER, WITCH, WITCH), [SEER])]
)
def test_the_blessing_shields_all_who_are_level_on_top(votes, converts):
    play = three_dead("blessing")
    assert play.refused(SEER, "blessing", SEER) == "why.not_held"
    for ghost, target in zip(play.out, votes, strict=True):
        play.order(ghost, "blessing", target)
        assert {notice.to for notice in play.latest} == {ghost}
    play.order(FATHER, "infect", SEER)
    assert day_of(play=play).faction("wolf")[2:] == converts


@pytest.mark.parametrize(("attack", "dies"), [((FATHER, "infect"), False), ((WEREWOLF, "kill"), True)])
def test_the_blessing_comes_before_loyalty_and_stops_no_kill(attack, dies):
    play = three_dead("blessing")
    play.order(BAKER, "blessing", HUNTER)
    play.order(*attack, HUNTER)
    assert (HUNTER in day_of(play=play).out) == dies


def test_the_curse_blocks_all_who_are_level_on_top_for_one_night_and_spends_nothing():
    play = three_dead("curse")
    play.next()
    assert "诅咒" in play.told(FLORIST)
    for ghost, target in zip(play.out, (FATHER, SEER, DOCTOR), strict=True):
        play.order(ghost, "curse", target)
    play.order(DOCTOR, "vaccinate", IDIOT)
    play.next()
    assert play.refused(BAKER, "curse", SEER) == "why.too_late"
    play.order(FATHER, "infect", IDIOT)
    play.order(SEER, "divine", FATHER)
    play.until("dusk")
    assert (play.faction("wolf")[2:], play.told(SEER, "result.divine_wolf")) == ([], [])
    play.order(FATHER, "infect", IDIOT)
    assert day_of(play=play).faction("wolf")[2:] == [IDIOT]


def test_a_block_leaves_compulsory_skills_alone():
    play = three_dead("curse")
    play.order(FLORIST, "curse", WITCH)
    play.order(BAKER, "curse", TOUGH_GUY)
    play.order(WEREWOLF, "kill", TOUGH_GUY)
    play.order(WITCH, "antidote")
    play.until("day")
    assert play.told(WITCH, "result.medium")
    assert (TOUGH_GUY in play.out, play.seat(WITCH).skills["antidote"]) == (False, 1)


def test_a_ward_chosen_at_dusk_holds_through_a_curse():
    play = day_of("curse")
    exile(play, BAKER)
    play.order(SERVANT, "ward", SEER)
    play.order(BAKER, "curse", SERVANT)
    play.order(WEREWOLF, "kill", SEER)
    assert day_of(play=play).out == [SERVANT, BAKER]


def test_the_ebb_shows_at_daybreak_who_aimed_after_the_swap():
    play = dusk_of("ebb")
    play.order(MAGICIAN, "swap", FLORIST, IDIOT)
    play.order(SEER, "divine", FLORIST)
    play.order(FATHER, "infect", DOCTOR)
    play.order(SERVANT, "ward", WITCH)
    play.order(BAKER, "bread", WITCH)
    play.until("shot")
    play.next()
    assert {notice.to: notice.values["seats"] for notice in play.notices if notice.key == "daybreak.ebb"} == {
        DOCTOR: [FATHER],
        WITCH: [SERVANT],
        FLORIST: [MAGICIAN],
        IDIOT: [SEER, MAGICIAN],
    }
    assert play.told(DOCTOR, "daybreak.ebb")


def test_the_ebb_shows_the_dead_nothing():
    play = dusk_of("ebb")
    play.order(WEREWOLF, "kill", SEER)
    assert not day_of(play=play).told(SEER, "daybreak.ebb")
