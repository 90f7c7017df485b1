"""Rulings on rare meetings of skills, and what each is worded as."""

import pytest

from moonwarden.engine.core.actions import Amend, Expel
from moonwarden.engine.core.notices import LEDGER, Refusal
from moonwarden.engine.games.bloodmoon import RULES
from tests.plays import Play

from ..screens import tally
from .scenes import (
    BAKER,
    DOCTOR,
    FATHER,
    FLORIST,
    HUNTER,
    MAGICIAN,
    SCAPEGOAT,
    SEER,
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
)


def test_twelve_to_fourteen_may_play():
    assert list(RULES.sizes(())) == [12, 13, 14]


def test_a_tie_with_no_scapegoat_and_an_empty_vote_are_told_apart():
    play = day_of()
    play.do(Expel(SCAPEGOAT))
    tie(play)
    assert play.announced("vote.tie") and not play.announced("vote.empty")
    day_of(play=play).next()
    assert play.announced("vote.empty") and not play.announced("vote.tie")


def test_the_sheriffs_weight_is_announced_and_the_ledger_keeps_the_ballots():
    play = with_sheriff(SEER, sheriff_weight=2)
    assert play.announced("sheriff.elected") == [{"seat": SEER, "weight": 2}]
    assert play.told(LEDGER, "trace.ballots") == [{"skill": "vote", "votes": [(SEER, (SEER,))]}]


def test_when_everyone_is_trusted_nobody_is_culled_and_no_lot_is_drawn():
    play = day_of("distrust")
    for voter in range(1, 15):
        play.order(voter, "vote", voter % 14 + 1, (voter + 1) % 14 + 1)
    play.next()
    assert play.announced("vote.nobody_culled") and "vote.by_lot" not in [notice.key for notice in play.latest]


@pytest.mark.parametrize("seed", range(4))
def test_the_lot_gives_a_silent_voter_two_other_players(seed):
    play = day_of("distrust", first_night(seed=str(seed)))
    play.next()
    assert all(len(trusted(play)[voter] - {voter}) == 2 for voter in range(1, 15))


def test_a_bare_antidote_sent_ahead_is_explained_and_no_other_order_is():
    assert after(WITCH, "antidote").told(WITCH, "result.bare_antidote") == [{}]
    assert after(WITCH, "antidote", SEER).told(WITCH, "result.bare_antidote") == []


def test_a_hunter_killed_in_the_rain_is_told_that_his_shot_must_wait():
    play = dusk_of("eclipse acid_rain")
    play.order(WEREWOLF, "kill", HUNTER)
    play.until("shot")
    assert play.told(HUNTER, "hunter.rained_on") and not play.told(HUNTER, "hunter.out")


@pytest.mark.parametrize("stage", ["dusk", "shot"])
def test_a_shot_granted_in_a_shooting_stage_can_be_fired_in_it(stage):
    play = day_of()
    play.do(Expel(HUNTER))
    play.until(stage)
    play.do(Amend(HUNTER, "grant", "last_shot"))
    play.order(HUNTER, "last_shot", SEER)
    play.next()
    assert play.out == [SEER, HUNTER]


def test_a_player_who_returns_is_told_and_loses_the_vote_of_the_dead():
    play = day_of("miracle", after(WEREWOLF, "kill", SEER))
    assert play.told(SEER, "moon.you_return") == [{}]
    for event in ("blessing", "curse"):
        play = dusk_of(event, after(WEREWOLF, "kill", SEER))
        play.do(Amend(SEER, "status", "healthy"))
        assert list(play.seat(SEER).skills) == ["divine"]


def test_a_cure_takes_every_skill_of_the_wolves_and_works_once():
    play = dusk_of("cure", after(FATHER, "infect", SEER))
    for skill in ("kill", "infect", "claw_mark", "fog", "sorcery"):
        play.do(Amend(SEER, "grant", skill))
    play.order(DOCTOR, "cure", SEER)
    play.until("shot")
    assert list(play.seat(SEER).skills) == ["divine"] and play.seat(DOCTOR).skills["cure"] == 0


def test_a_packmate_who_saw_an_infection_cannot_name_that_player_again():
    play = day_of(play=after(FATHER, "infect", DOCTOR))
    exile(play, FATHER)
    assert dusk_of("eclipse torch", play).refused(WEREWOLF, "infect", DOCTOR) == "why.chosen_before"


def test_a_target_chosen_before_in_secret_does_not_waste_the_other_of_a_frenzy():
    play = dusk_of("eclipse frenzy", after(FATHER, "infect", DOCTOR))
    play.do(Amend(BAKER, "grant", "infect"))
    play.order(BAKER, "infect", DOCTOR, SEER)
    play.until("dawn")
    assert play.faction("wolf") == [WEREWOLF, FATHER, SEER]


def test_only_the_idiot_hears_of_a_lost_close_call():
    play = after(FATHER, "infect", SEER)
    play.until("dawn")
    assert play.told(SEER, "infected.you") and not play.told(SEER, "infected.idiot")


def test_the_ledger_notes_a_swap_only_where_it_moved_a_skill():
    play = after(MAGICIAN, "swap", SEER, FLORIST)
    play.order(WEREWOLF, "kill", SEER)
    play.order(WITCH, "poison", BAKER)
    play.until("shot")
    assert play.told(LEDGER, "trace.swapped") == [{"seats": (FLORIST,)}]


def test_the_pack_is_split_by_a_flood_alone():
    for seed in range(8):
        play = dusk_of("flood", first_night(seed=str(seed)))
        apart = (WEREWOLF in play.state.night.upstream) != (FATHER in play.state.night.upstream)
        rooms = RULES.channels(play.state)
        assert [room.muted for room in rooms] == ([True, False, False] if apart else [False])
        assert all(room.of_living for room in rooms)


def test_a_torn_badge_leaves_no_sheriff():
    play = with_sheriff(SEER)
    exile(play, SEER)
    play.next()
    assert play.announced("sheriff.torn") and play.state.sheriff == 0


@pytest.mark.parametrize(("left", "targets"), [(3, (SEER, DOCTOR)), (2, (SEER,))])
def test_the_vote_of_trust_needs_three_players(left, targets):
    play = day_of("distrust")
    for seat in (FATHER, *range(left + 2, 15)):
        play.do(Expel(seat))
    play.order(WEREWOLF, "vote", *targets)
    assert play.announced("vote.ballot")[0]["order"].targets == targets


def test_the_open_tally_lists_those_who_abstain_and_those_yet_to_vote():
    play = day_of()
    play.order(range(1, 14), "abstain")
    assert tally(play)[1:] == [("vote.abstained", list(range(1, 14))), ("vote.silent", [BAKER])]


def test_a_preset_sent_by_a_hunter_who_is_already_aiming_fires():
    play = after(WEREWOLF, "kill", HUNTER)
    play.until("shot")
    play.order(HUNTER, "last_shot", SEER, standing=True)
    play.next()
    assert play.out == [SEER, HUNTER]


def test_the_victim_of_wrath_is_told_that_its_last_words_come_at_once():
    play = day_of("wrath", stage="wrath")
    play.order(HUNTER, "wrath", SEER)
    play.next()
    assert play.told(SEER, "out.by_wrath") == [{}]


def test_a_second_torch_adds_a_use_to_one_not_yet_spent():
    play = day_of()
    exile(play, FATHER)
    assert day_of("eclipse torch", day_of("eclipse torch", play)).seat(WEREWOLF).skills["infect"] == 2


def test_a_cast_of_an_unknown_role_is_refused_with_the_known_ones():
    with pytest.raises(Refusal) as caught:
        Play("bloodmoon", "seer vampire")
    assert "wolf_father" in first_night().read(caught.value.lines)


def test_last_words_cut_short_by_the_end_are_published_in_seat_order():
    play = day_of()
    for seat in (WITCH, SEER):
        play.do(Expel(seat))
        play.order(seat, "last_words", text="再见")
    for seat in (WEREWOLF, FATHER):
        play.do(Expel(seat))
    assert [words["seat"] for words in play.announced("out.last_words")] == [SEER, WITCH]


def test_a_rose_that_comes_back_cannot_be_passed_again():
    play = day_of()
    play.order(FLORIST, "rose", SEER)
    play.order(SEER, "rose", FLORIST)
    assert play.told(FLORIST, "result.rose_again") == [{"seat": SEER}]


def test_the_untrusted_are_named():
    play = day_of("distrust")
    for voter in range(1, 15):
        play.order(voter, "vote", voter % 13 + 1, (voter + 1) % 13 + 1)
    play.next()
    assert play.announced("vote.culled") == [{"seats": [BAKER]}]
