"""The village's roles, but for the witch and the hunter."""

import pytest

from tests.engine.games.bloodmoon.scenes import (
    BAKER,
    DOCTOR,
    FATHER,
    FLORIST,
    HUNTER,
    IDIOT,
    MAGICIAN,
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
    with_sheriff,
)


def test_the_seer_sees_the_faction_after_that_nights_infection():
    play = after(SEER, "divine", FLORIST)
    play.until("shot")
    assert play.told(SEER, "result.divine_village") == [{"target": FLORIST}]
    play.until("dusk")
    play.order(SEER, "divine", FLORIST)
    play.order(FATHER, "infect", FLORIST)
    play.until("shot")
    assert "非村民阵营" in play.told(SEER)


def test_a_swapped_divination_bears_the_name_that_the_seer_gave():
    play = after(MAGICIAN, "swap", WEREWOLF, FLORIST)
    play.order(SEER, "divine", FLORIST)
    play.until("shot")
    assert play.told(SEER, "result.divine_wolf") == [{"target": FLORIST}]


def test_being_attacked_cancels_nobodys_orders():
    play = after(WEREWOLF, "kill", SEER)
    play.order(WITCH, "poison", WEREWOLF)
    play.until("dawn")
    play.order(SEER, "divine", FATHER)
    play.until("day")
    assert play.told(SEER, "result.divine_wolf")
    assert play.out == [WEREWOLF, SEER]


@pytest.mark.parametrize("targets", [(FLORIST,), (SEER, FLORIST)])
def test_vaccination_takes_one_or_two_and_lasts(targets):
    play = after(DOCTOR, "vaccinate", *targets)
    play.until("dusk")
    assert play.refused(DOCTOR, "vaccinate", FLORIST, BAKER) == "why.chosen_before"
    assert play.refused(DOCTOR, "vaccinate", WITCH, IDIOT, BAKER) == "why.count_between"
    play.order(FATHER, "infect", FLORIST)
    play.until("day")
    assert play.faction("wolf") == [WEREWOLF, FATHER]


def test_vaccination_neither_cures_nor_stops_a_kill():
    play = dusk_of(play=after(FATHER, "infect", FLORIST))
    play.order(DOCTOR, "vaccinate", FLORIST, SEER)
    play.order(WEREWOLF, "kill", SEER)
    play.until("day")
    assert (play.out, play.seat(FLORIST).faction) == ([SEER], "wolf")


def test_the_patient_turns_and_dies_with_last_words_when_the_vote_closes():
    play = day_of(play=after(FATHER, "infect", PATIENT))
    assert (play.out, play.seat(PATIENT).faction) == ([], "wolf")
    play.next()
    assert play.announced("vote.illness") == [{"seat": PATIENT}]
    play.order(PATIENT, "last_words", text="cough")


def test_the_patient_lasts_until_the_second_vote_closes():
    play = day_of("discontent", after(FATHER, "infect", PATIENT))
    exile(play, BAKER)
    play.order(PATIENT, "vote", FLORIST)
    play.next()
    assert play.out == [PATIENT, FLORIST, BAKER]


def test_a_patient_who_is_voted_out_does_not_die_twice():
    play = day_of(play=after(FATHER, "infect", PATIENT))
    exile(play, PATIENT)
    assert (play.out, play.announced("vote.illness")) == ([PATIENT], [])


def test_the_tough_guy_absorbs_one_death():
    play = dusk_of(play=after(WITCH, "poison", TOUGH_GUY))
    assert play.out == []
    play.order(WEREWOLF, "kill", TOUGH_GUY)
    play.until("day")
    assert play.out == [TOUGH_GUY]


def test_kill_plus_poison_is_two_deaths():
    play = after(WEREWOLF, "kill", TOUGH_GUY)
    play.order(WITCH, "poison", TOUGH_GUY)
    assert day_of(play=play).out == [TOUGH_GUY]


def test_toughness_stops_neither_a_vote_nor_an_infection():
    play = day_of(play=after(FATHER, "infect", TOUGH_GUY))
    exile(play, TOUGH_GUY)
    assert (play.out, play.seat(TOUGH_GUY).faction) == ([TOUGH_GUY], "wolf")


def test_protections_come_as_antidote_then_toughness_then_servant():
    play = dusk_of()
    play.order(WEREWOLF, "kill", TOUGH_GUY)
    play.order(WITCH, "antidote", TOUGH_GUY)
    play.until("dusk")
    play.order(SERVANT, "ward", TOUGH_GUY)
    play.order(WEREWOLF, "kill", TOUGH_GUY)
    play.until("dusk")
    assert play.out == []
    play.order(WEREWOLF, "kill", TOUGH_GUY)
    assert day_of(play=play).out == [TOUGH_GUY]


def test_the_rose_arrives_at_once_by_day_and_passes_once_for_each_holder():
    play = day_of()
    assert play.refused(FLORIST, "rose", FLORIST) == "why.not_yourself"
    play.order(FLORIST, "rose", SEER)
    assert play.told(SEER, "result.rose") == [{"seat": FLORIST}]
    assert not play.announced()
    play.order(SEER, "rose", FLORIST)
    assert play.refused(SEER, "rose", WITCH) == play.refused(FLORIST, "rose", WITCH) == "why.spent"


@pytest.mark.parametrize("stage", ["early", "deep", "dawn", "shot"])
def test_by_night_the_rose_arrives_as_the_stage_closes_and_is_swapped(stage):
    play = after(MAGICIAN, "swap", SEER, BAKER)
    if stage != "early":
        play.until(stage)
    play.order(FLORIST, "rose", SEER)
    assert not play.told(SEER) + play.told(BAKER)
    play.next()
    assert (play.told(SEER, "result.rose"), play.told(BAKER, "result.rose")) == ([], [{"seat": FLORIST}])


def test_the_swap_names_exactly_two_works_one_night_and_once():
    play = first_night()
    assert play.refused(MAGICIAN, "swap", SEER) == "why.count"
    play.order(MAGICIAN, "swap", MAGICIAN, WEREWOLF)
    play.order(WEREWOLF, "kill", MAGICIAN)
    play.until("dusk")
    assert play.out == [WEREWOLF]
    assert play.refused(MAGICIAN, "swap", SEER, WITCH) == "why.spent"
    play.order(WITCH, "poison", MAGICIAN)
    assert day_of(play=play).out == [WEREWOLF, MAGICIAN]


def test_the_swap_moves_a_vaccination_whichever_came_first():
    play = after(DOCTOR, "vaccinate", SEER)
    play.order(MAGICIAN, "swap", SEER, FLORIST)
    play.until("dusk")
    play.order(FATHER, "infect", FLORIST)
    play.until("dusk")
    play.order(FATHER, "infect", SEER)
    assert day_of(play=play).faction("wolf") == [WEREWOLF, FATHER, SEER]


def test_the_swap_moves_neither_the_ward_nor_the_bread():
    play = dusk_of()
    play.order(SERVANT, "ward", SEER)
    play.order(MAGICIAN, "swap", SEER, FLORIST)
    play.order(BAKER, "bread", FLORIST)
    play.order(WEREWOLF, "kill", FLORIST)  # In range as named; it lands on the ward.
    assert day_of(play=play).out == [SERVANT]


def test_the_idiot_is_spared_once_and_votes_no_more():
    play = day_of()
    exile(play, IDIOT)
    assert (play.out, play.announced("vote.idiot")) == ([], [{"seat": IDIOT}])
    play.until("day")
    assert play.refused(IDIOT, "vote", SEER) == play.refused(IDIOT, "abstain") == "why.voteless"
    exile(play, IDIOT)
    assert play.out == [IDIOT]


def test_the_spared_idiot_loses_the_badge():
    play = with_sheriff(IDIOT)
    exile(play, IDIOT)
    assert play.announced("sheriff.torn")
    assert play.refused(IDIOT, "badge", SEER) == "why.not_held"


def test_infection_takes_the_idiots_skill_and_a_cure_does_not_return_it():
    play = dusk_of("cure", after(FATHER, "infect", IDIOT))
    play.order(DOCTOR, "cure", IDIOT)
    play.until("day")
    exile(play, IDIOT)
    assert (play.out, play.seat(IDIOT).faction) == ([IDIOT], "village")


def test_a_tie_takes_the_scapegoat_and_his_mutton_bars_one_days_votes():
    play = day_of()
    tie(play)
    play.order(SCAPEGOAT, "mutton", WEREWOLF, SEER, WITCH)
    assert not play.announced()
    play.next()
    assert play.announced("dusk.mutton") == [{"seats": [WEREWOLF, SEER, WITCH]}]
    day_of("discontent", play)
    assert play.refused(SEER, "vote", BAKER) == "why.fed_mutton"
    play.order(DOCTOR, "vote", WITCH)
    play.next()
    assert play.refused(SEER, "vote", BAKER) == "why.fed_mutton"
    play.until("day")
    play.order(SEER, "vote", BAKER)
    assert play.out == [WITCH, SCAPEGOAT]


def test_the_mutton_is_only_for_the_dusk_of_the_tie():
    play = day_of()
    exile(play, SCAPEGOAT)
    assert play.refused(SCAPEGOAT, "mutton", SEER) == "why.not_wronged"
    play = day_of()
    tie(play)
    play.until("dusk")
    assert play.refused(SCAPEGOAT, "mutton", SEER) == "why.not_wronged"


def test_an_infected_scapegoat_still_dies_in_a_tie():
    play = day_of(play=after(FATHER, "infect", SCAPEGOAT))
    tie(play)
    assert play.out == [SCAPEGOAT]


def test_the_servant_chooses_at_dusk_another_player_once_each_for_one_night():
    play = first_night()
    assert play.refused(SERVANT, "ward", SEER) == "why.wrong_stage"
    play.until("dusk")
    assert play.refused(SERVANT, "ward", SERVANT) == "why.not_yourself"
    play.order(SERVANT, "ward", SEER)
    play.until("dusk")
    assert play.refused(SERVANT, "ward", SEER) == "why.chosen_before"
    play.order(WEREWOLF, "kill", SEER)
    assert day_of(play=play).out == [SEER]


@pytest.mark.parametrize(
    ("orders", "out"),
    [
        ([(WITCH, "poison", SEER)], [SERVANT]),
        ([(WEREWOLF, "kill", SEER), (WITCH, "poison", SEER)], [SEER, SERVANT]),
        ([(WEREWOLF, "kill", SERVANT), (WITCH, "poison", SEER)], [SERVANT]),
        ([(WEREWOLF, "kill", SEER), (WITCH, "antidote", SEER)], []),
        ([(WEREWOLF, "kill", SEER), (WITCH, "antidote", SERVANT)], []),
        ([(FATHER, "infect", SEER)], []),
    ],
)
def test_the_servant_absorbs_one_death_of_the_ward(orders, out):
    play = dusk_of()
    for order in [(SERVANT, "ward", SEER), *orders]:
        play.order(*order)
    assert day_of(play=play).out == out


def test_a_servant_shot_at_dusk_wards_nobody():
    play = day_of()
    exile(play, HUNTER)
    play.order(SERVANT, "ward", SEER)
    play.order(HUNTER, "last_shot", SERVANT)
    play.order(WEREWOLF, "kill", SEER)
    assert day_of(play=play).out == [SEER, HUNTER, SERVANT]


def test_bread_binds_the_wolves_alone_for_one_night_and_returns_what_is_out_of_range():
    play = after(WEREWOLF, "kill", SEER)
    play.order(BAKER, "bread", FLORIST)
    play.next()
    assert [notice.to for notice in play.latest if notice.key == "result.bread"] == [WEREWOLF, FATHER]
    assert play.told(FATHER, "result.bread") == [{"target": FLORIST, "reach": [7, 8, 9, 10, 11]}]
    assert play.told(WEREWOLF, "receipt.returned")
    assert play.refused(FATHER, "infect", SCAPEGOAT) == "why.range.bread"
    play.order(WITCH, "poison", DOCTOR)
    play.until("dusk")
    assert play.refused(BAKER, "bread", SEER) == "why.spent"
    play.order(WEREWOLF, "kill", SEER)
    assert day_of(play=play).out == [SEER, DOCTOR]


def test_bread_binds_and_is_told_to_converts_with_a_targeted_skill():
    play = dusk_of(play=after(FATHER, "infect", TOUGH_GUY))
    play.order(BAKER, "bread", SEER)
    play.order(FATHER, "infect", WITCH)
    play.order(WITCH, "poison", BAKER)
    play.until("dawn")
    assert play.told(WITCH, "result.bread")
    assert play.told(WITCH, "receipt.returned")
    assert not play.told(TOUGH_GUY)


def test_distance_skips_those_announced_out_and_seats_keep_their_numbers():
    play = dusk_of(play=after(WEREWOLF, "kill", FLORIST))
    play.order(BAKER, "bread", TOUGH_GUY)
    play.until("deep")
    assert play.told(WEREWOLF, "result.bread")[0]["reach"] == [6, 7, 8, 10, 11]
