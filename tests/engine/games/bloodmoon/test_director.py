"""Red cards and the director's corrections."""

import pytest

from moonwarden.engine.core import screens
from moonwarden.engine.core.actions import Amend, Expel, Say
from moonwarden.engine.core.views import DirectorView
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
    trusted,
    with_sheriff,
)
from tests.engine.games.screens import own

STAGES = ["early", "deep", "dawn", "shot", "election", "wrath", "day", "revote", "dusk"]


def at(stage):
    play = first_night(moon="wrath" if stage == "wrath" else "discontent")
    if stage == "revote":
        play.until("day")
        exile(play, BAKER)
    elif stage != "early":
        play.until(stage)
    play.force("moon eclipse")
    return play


@pytest.mark.parametrize("stage", STAGES)
def test_a_red_card_works_at_once_in_any_stage_past_protections_with_no_shot_and_the_game_goes_on(stage):
    play = at(stage)
    before = play.out
    play.order(HUNTER, "last_shot", SEER, standing=True)
    for seat in (HUNTER, TOUGH_GUY, IDIOT):
        play.do(Expel(seat))
        assert play.announced("game.red_card") == [{"seat": seat}]
    assert play.state.stage == stage
    assert ("last_words" in play.seat(HUNTER).skills) == (stage not in STAGES[:4])
    assert play.refused(HUNTER, "last_shot", SEER) == "why.not_held"
    play.until("dusk")
    play.until("dusk")
    assert play.out == [HUNTER, TOUGH_GUY, IDIOT, *before]


def test_a_red_card_voids_ballots_by_and_for_the_player():
    play = day_of()
    play.order([SEER, DOCTOR, WITCH], "vote", BAKER)
    play.order(BAKER, "vote", SEER)
    play.order(HUNTER, "vote", FLORIST)
    play.do(Expel(BAKER))
    assert play.told(SEER, "receipt.returned")
    play.next()
    assert play.out == [FLORIST, BAKER]


def test_a_red_card_leaves_the_other_vote_of_trust():
    play = day_of("distrust")
    play.order(SEER, "vote", BAKER, WITCH)
    play.do(Expel(BAKER))
    play.next()
    assert WITCH in trusted(play)[SEER]
    assert BAKER not in trusted(play)[SEER]


def test_a_red_card_drops_unresolved_orders_and_the_voice_in_the_pack():
    play = after(WEREWOLF, "kill", SEER)
    play.do(Expel(WEREWOLF))
    assert play.rejects(Say(WEREWOLF, "hello")) == "why.no_channel"
    assert day_of(play=play).out == [WEREWOLF]


def test_a_red_carded_servant_takes_no_death_and_a_swap_with_a_red_carded_player_lapses():
    play = dusk_of()
    play.order(SERVANT, "ward", SEER)
    play.order(MAGICIAN, "swap", SEER, BAKER)
    play.until("deep")
    play.do(Expel(SERVANT))
    play.do(Expel(BAKER))
    play.order(WEREWOLF, "kill", SEER)
    assert day_of(play=play).out == [SEER, SERVANT, BAKER]


def test_a_victim_sent_off_before_daybreak_is_announced_once_does_not_shoot_and_has_no_miracle():
    play = after(WEREWOLF, "kill", HUNTER)
    play.until("shot")
    play.order(HUNTER, "last_shot", SEER)
    play.do(Expel(HUNTER))
    day_of("miracle", play)
    assert (play.out, play.announced("daybreak.deaths")) == ([HUNTER], [])


def test_a_red_carded_sheriff_may_pass_the_badge():
    play = with_sheriff(BAKER)
    play.do(Expel(BAKER))
    assert "警徽" in play.told(BAKER)
    play.order(BAKER, "badge", SEER)
    assert play.state.sheriff == SEER


def test_a_player_sent_off_in_early_night_votes_among_the_dead():
    play = dusk_of("curse")
    play.next()
    play.do(Expel(BAKER))
    play.order(BAKER, "curse", WEREWOLF)
    play.order(WEREWOLF, "kill", SEER)
    assert day_of(play=play).out == [BAKER]


@pytest.mark.parametrize("stage", ["deep", "day"])
def test_victory_is_checked_after_a_red_card(stage):
    play = at(stage)
    play.do(Expel(WEREWOLF))
    play.do(Expel(FATHER))
    assert play.state.winners == ["village"]


def test_an_amended_death_takes_no_shot_and_undoing_it_restores_everything():
    play = day_of()
    before = play.status(HUNTER)
    play.do(Amend(HUNTER, "status", "out"))
    assert play.refused(HUNTER, "last_shot", SEER) == "why.not_held"
    play.do(Amend(HUNTER, "status", "healthy"))
    assert play.status(HUNTER) == before


def test_a_player_amended_back_keeps_the_badge_and_leaves_no_last_words():
    play = with_sheriff(BAKER)
    exile(play, BAKER)
    play.order(BAKER, "last_words", text="unfair")
    play.do(Amend(BAKER, "status", "healthy"))
    play.until("day")
    assert (play.out, play.state.sheriff, play.announced("out.last_words")) == ([], BAKER, [])


def test_the_director_can_give_a_dead_hunter_his_shot_again():
    play = day_of(play=after(WEREWOLF, "kill", HUNTER))
    play.do(Amend(HUNTER, "grant", "last_shot"))
    play.next()
    play.order(HUNTER, "last_shot", FATHER)
    play.next()
    assert play.out == [FATHER, HUNTER]


def test_amending_a_faction_ends_illness_and_a_place_in_the_pack():
    play = day_of(play=after(FATHER, "infect", PATIENT))
    play.do(Amend(PATIENT, "faction", "village"))
    play.do(Amend(FATHER, "faction", "village"))
    play.next()
    assert (play.out, play.channel("pack")) == ([], [WEREWOLF])


def test_a_seat_amended_into_a_wolf_role_and_side_joins_the_pack():
    play = first_night()
    play.do(Amend(BAKER, "faction", "wolf"))
    assert play.channel("pack") == [WEREWOLF, FATHER]
    play.do(Amend(BAKER, "role", "werewolf"))
    assert play.channel("pack") == [WEREWOLF, FATHER, BAKER]


def test_the_director_sees_what_is_pending():
    play = after(WEREWOLF, "kill", SEER)
    play.order(DOCTOR, "vaccinate", FLORIST)
    play.order(WITCH, "poison", BAKER)
    play.until("dawn")
    view = play.read(screens.overview(DirectorView(play.rules, play.state)))
    assert all(fact in view for fact in ("待结算：3号", "后天抗体：9号", "毒药 → 14号"))


def test_a_red_card_ends_its_holders_ward_and_no_other():
    for expelled, out in ((SERVANT, [SEER, SERVANT]), (BAKER, [SERVANT, BAKER])):
        play = dusk_of()
        play.order(SERVANT, "ward", SEER)
        play.order(WEREWOLF, "kill", SEER)
        play.next()
        play.do(Expel(expelled))
        play.until("day")
        assert play.out == out


def test_a_red_card_undoes_a_swap_only_if_its_holder_is_in_it():
    for expelled, out in ((IDIOT, [SEER, IDIOT]), (BAKER, [IDIOT, BAKER])):
        play = after(MAGICIAN, "swap", SEER, IDIOT)
        play.order(WEREWOLF, "kill", SEER)
        play.next()
        play.do(Expel(expelled))
        play.until("election")
        assert play.out == out


def test_a_correction_that_takes_out_a_wolf_counts_towards_the_blood_moon():
    play = first_night()
    for seat in (WEREWOLF, SEER):
        play.do(Amend(seat, "status", "out"))
    assert [seat.number for seat in play.state.seats if seat.fell_as_wolf] == [WEREWOLF]


def test_a_patient_brought_back_before_his_death_is_announced_is_ill_no_more():
    for poisoned, ill in ((PATIENT, False), (IDIOT, True)):
        play = after(FATHER, "infect", PATIENT)
        play.order(WITCH, "poison", poisoned)
        play.until("shot")
        play.do(Amend(PATIENT, "status", "healthy"))
        assert (("infected.ill",) in own(play, PATIENT)) == ill


def test_only_a_shot_granted_to_one_who_is_out_is_owed():
    play = dusk_of()
    play.do(Amend(SEER, "grant", "last_shot"))
    play.do(Amend(BAKER, "status", "out"))
    play.do(Amend(BAKER, "grant", "poison"))
    assert not any(seat.shot_owed for seat in play.state.seats)


def test_one_who_is_brought_back_loses_the_revenants_skill():
    play = day_of("revenant")
    exile(play, BAKER)
    play.do(Amend(BAKER, "status", "healthy"))
    assert play.refused(BAKER, "revenant", SEER) == "why.not_held"


def test_a_corrected_role_brings_its_side_and_its_place_in_the_pack():
    play = first_night()
    play.do(Amend(WITCH, "role", "werewolf"))
    assert play.faction("wolf") == play.channel("pack") == [WEREWOLF, FATHER, WITCH]
    assert "目标：让场上不再有村民阵营" in play.told(WITCH)
    play.do(Amend(WEREWOLF, "role", "witch"))
    assert play.faction("wolf") == play.channel("pack") == [FATHER, WITCH]
    assert play.told(FATHER, "pack.roll") == [] and "1号" not in play.status(FATHER)


def test_a_convert_whose_role_is_corrected_stays_a_convert():
    play = dusk_of("backlash")
    play.order(FATHER, "infect", SEER)
    play.until("dawn")
    play.do(Amend(SEER, "role", "baker"))
    assert play.faction("wolf") == play.channel("pack") == [WEREWOLF, FATHER, SEER]
