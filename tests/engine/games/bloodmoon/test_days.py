"""The deal, the stages, votes, the sheriff, last words and victory."""

import pytest

from moonwarden.engine.core.actions import Expel, Withdraw
from moonwarden.engine.games.bloodmoon import votes
from tests.engine.games.bloodmoon.scenes import (
    BAKER,
    CAST,
    DOCTOR,
    FATHER,
    FLORIST,
    HUNTER,
    IDIOT,
    SCAPEGOAT,
    SEER,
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
from tests.engine.games.screens import shown
from tests.plays import Play


@pytest.mark.parametrize("count", [12, 13, 14])
def test_the_deal_has_each_role_of_its_size_once_and_depends_on_the_seed(count):
    deals = [[seat.role for seat in Play("bloodmoon", count, seed=seed).state.seats] for seed in "aab"]
    assert sorted(deals[0]) == sorted(deals[2]) == sorted(CAST[:count])
    assert deals[0] == deals[1] != deals[2]


def test_everyone_gets_a_role_card_and_only_the_wolves_learn_more():
    play = first_night()
    assert all(f"座位：{seat}\n身份：" in play.heard(seat) for seat in range(1, 15))
    assert "身份：女巫" in play.heard(WITCH)
    assert [notice.to for notice in play.notices if notice.key == "pack.roll"] == [WEREWOLF, FATHER]


def test_every_stage_runs_whoever_is_alive_and_only_day_one_elects():
    play = Play("bloodmoon", "werewolf idiot tough_guy", force=["moon eclipse"])
    seen = []
    for _ in range(13):
        seen.append(play.state.when)
        play.next()
    night = ["early", "deep", "dawn", "shot"]
    assert seen == [(1, s) for s in [*night, "election", "day", "dusk"]] + [(2, s) for s in [*night, "day", "dusk"]]


def test_night_orders_are_taken_from_dusk_until_their_stage_closes():
    play = first_night()
    play.next()
    assert play.refused(DOCTOR, "vaccinate", SEER) == "why.too_late"
    play.next()
    assert play.refused(WEREWOLF, "kill", SEER) == "why.too_late"
    play.until("day")
    assert play.refused(SEER, "divine", WITCH) == "why.wrong_stage"


def test_an_order_whose_target_is_shot_at_dusk_is_returned():
    play = day_of()
    exile(play, HUNTER)
    play.order(SEER, "divine", FLORIST)
    play.order(HUNTER, "last_shot", FLORIST)
    play.next()
    assert play.told(SEER, "why.target_out") == [{"target": FLORIST}]


def test_daybreak_names_the_dead_in_seat_order_and_yesterdays_exile():
    play = day_of()
    exile(play, SCAPEGOAT)
    play.order(WEREWOLF, "kill", BAKER)
    play.order(WITCH, "poison", SEER)
    play.until("day")
    assert play.announced("daybreak.deaths") == [{"seats": [SEER, BAKER]}]
    assert play.announced("daybreak.exiled") == [{"seats": [SCAPEGOAT]}]
    assert play.refused(SEER, "vote", WITCH) == "why.you_are_out"
    assert play.refused(WITCH, "vote", SEER) == "why.target_out"


def test_ballots_are_open_carry_reasons_and_can_be_changed():
    play = day_of()
    play.order(SEER, "vote", WITCH, text="too quiet")
    assert "too quiet" in play.announced()
    assert "too quiet" in play.read(play.rules.tally(play.state))
    play.order(SEER, "vote", SEER)
    play.order([DOCTOR, HUNTER], "vote", WITCH)
    play.order(DOCTOR, "abstain")
    play.do(Withdraw(HUNTER))
    play.next()
    assert play.out == [SEER]
    assert play.announced("vote.abstained") == [{"seats": [DOCTOR]}]


def test_with_only_abstentions_nobody_is_out():
    play = day_of()
    play.order([SEER, WITCH], "abstain")
    play.next()
    assert play.out == []


def test_a_tie_without_the_scapegoat_takes_nobody():
    play = day_of(play=after(WEREWOLF, "kill", SCAPEGOAT))
    tie(play)
    assert play.out == [SCAPEGOAT]


@pytest.mark.parametrize("close", [tie, Play.next])
def test_a_tied_or_empty_election_leaves_no_sheriff_and_spares_the_scapegoat(close):
    play = day_of(stage="election")
    close(play)
    assert (play.out, play.announced("sheriff.none")) == ([], [{}])


@pytest.mark.parametrize(
    ("weight", "against", "out"), [(1.5, 1, DOCTOR), (1.5, 2, SEER), (2, 2, SCAPEGOAT), (1, 1, SCAPEGOAT)]
)
def test_the_sheriffs_vote_weighs_more(weight, against, out):
    play = with_sheriff(SEER, sheriff_weight=weight)
    play.order(SEER, "vote", DOCTOR)
    play.order([DOCTOR, WITCH][:against], "vote", SEER)
    play.next()
    assert play.out == [out]


def test_a_sheriff_announced_out_passes_the_badge_at_once():
    play = with_sheriff(BAKER)
    assert play.refused(BAKER, "badge", SEER) == "why.not_held"
    play.until("dusk")
    play.order(WEREWOLF, "kill", BAKER)
    play.until("day")
    assert "警徽" in play.told(BAKER)
    play.order(BAKER, "badge", SEER)
    assert play.refused(BAKER, "badge", WITCH) == "why.not_held"
    tie(play)
    assert play.out == [DOCTOR, BAKER]


def test_a_badge_not_passed_before_the_open_stage_closes_is_torn():
    play = with_sheriff(BAKER)
    exile(play, BAKER)
    assert not play.announced("sheriff.torn")
    play.next()
    assert play.announced("sheriff.torn")
    assert play.refused(BAKER, "badge", SEER) == "why.not_held"


def test_last_words_are_for_those_who_leave_by_day_and_appear_at_daybreak():
    play = day_of(play=after(WEREWOLF, "kill", SEER))
    assert play.refused(SEER, "last_words", text="boo") == play.refused(WITCH, "last_words", text="boo")
    exile(play, BAKER)
    play.order(BAKER, "last_words", text="first draft")
    play.until("shot")
    play.order(BAKER, "last_words", text="farewell")
    assert not play.announced()
    play.next()
    assert play.announced("out.last_words") == [{"seat": BAKER, "text": "farewell"}]
    assert play.refused(BAKER, "last_words", text="more") == "why.not_held"


def test_the_dead_the_night_and_the_second_vote_are_silent():
    play = first_night()

    def silenced():
        return [seat.number for seat in play.state.seats if play.rules.why_not_speech(play.state, seat)]

    assert len(silenced()) == 14
    day_of("discontent", play)
    assert silenced() == []
    exile(play, BAKER)
    assert len(silenced()) == 14
    play.next()
    assert silenced() == [BAKER]


def small(cast, moon="eclipse", **options):
    return Play("bloodmoon", cast, force=[f"moon {moon}"], first_night_hunt="on", **options)


def test_the_village_wins_as_dusk_closes_and_the_last_words_and_roles_are_shown():
    play = day_of(play=small("werewolf seer witch"))
    exile(play, 1)
    play.order(1, "last_words", text="well played")
    play.next()
    assert (play.state.stage, play.state.winners) == ("over", ["village"])
    assert "well played" in play.announced()
    assert [each["role"] for each in play.announced("game.cast")] == ["werewolf", "seer", "witch"]


def test_converts_count_as_wolves_and_win_at_daybreak_not_before():
    play = small("wolf_father seer")
    play.order(1, "infect", 2)
    play.until("shot")
    assert play.state.winners == []
    play.next()
    assert play.state.winners == ["wolf"]


def test_wolves_do_not_win_by_outnumbering():
    assert dusk_of(play=small("werewolf wolf_father seer")).state.stage == "dusk"


def test_deaths_of_one_night_give_one_verdict_and_both_sides_gone_is_a_draw():
    play = small("werewolf witch", "miracle")
    play.order(1, "kill", 2)
    play.order(2, "poison", 1)
    play.until("day")
    assert (play.state.winners, play.out) == (["draw"], [1, 2])
    assert (len(play.announced("game.drawn")), play.announced("game.won")) == (1, [])


def test_the_last_villagers_shot_can_make_a_draw():
    play = day_of(play=small("werewolf hunter"))
    exile(play, 2)
    play.order(2, "last_shot", 1)
    play.next()
    assert play.state.winners == ["draw"]


def test_victory_waits_for_a_blocked_hunters_dusk_shot():
    play = dusk_of("eclipse acid_rain", small("werewolf hunter"))
    play.order(1, "kill", 2)
    play.until("dusk")
    play.order(2, "last_shot", 1)
    play.next()
    assert play.state.winners == ["draw"]


def test_victory_is_checked_after_the_wrath():
    play = small("werewolf hunter seer", "wrath")
    play.until("wrath")
    play.order(2, "wrath", 1)
    play.next()
    assert play.state.winners == ["village"]


def test_a_pact_for_a_night_that_never_comes_holds_up_no_victory():
    play = day_of("pact", small("werewolf servant seer"))
    exile(play, 1)
    play.order(2, "ward", 3, via="pact")
    play.next()
    assert (play.state.winners, play.out) == (["village"], [1])


def test_a_red_card_by_night_waits_for_the_deaths_under_way():
    play = small("werewolf seer")
    play.order(1, "kill", 2)
    play.until("dawn")
    play.do(Expel(1))
    play.until("day")
    assert play.state.winners == ["draw"]


@pytest.mark.parametrize(("options", "last"), [({}, 20), ({"day_limit": 2}, 2)])
def test_the_close_of_the_last_day_is_a_draw(options, last):
    play = small("werewolf seer", **options)
    play.until("over")
    assert (play.state.day, play.state.winners) == (last, ["draw"])


def test_a_withdrawn_ballot_is_announced_unless_the_vote_is_hidden():
    for event, announced in (("eclipse", [{"seat": IDIOT}]), ("wrath", [])):
        play = day_of(event)
        play.order(IDIOT, "vote", HUNTER)
        assert len(votes.open_ballots(play.state)) == len(announced)
        play.do(Withdraw(IDIOT))
        assert play.announced("vote.withdrawn") == announced


def test_the_group_is_reminded_of_a_hidden_vote_once_as_it_opens():
    for event, reminders in (("eclipse", 0), ("wrath", 1)):
        play = day_of(event)
        assert [notice.key for notice in play.notices].count("why.hidden_vote") == reminders


def test_one_who_is_voted_out_after_a_wrath_in_vain_leaves_last_words_as_usual():
    play = day_of("wrath", stage="wrath")
    play.order(HUNTER, "wrath", TOUGH_GUY)
    play.next()
    exile(play, WEREWOLF)
    assert play.told(WEREWOLF, "out.by_day") == [{}]


def test_the_dead_may_not_speak():
    play = day_of()
    exile(play, BAKER)
    assert shown(play, [play.rules.why_not_speech(play.state, play.seat(BAKER))]) == [("why.dead_are_silent",)]


def test_a_voter_may_abstain_in_the_election_and_in_the_second_round():
    play = day_of("fervor", stage="election")
    play.order(SEER, "abstain")
    play.next()
    assert play.announced("vote.abstained") == [{"seats": [SEER]}]
    exile(play, WEREWOLF)
    play.order(SEER, "abstain")
    play.next()
    assert play.announced("vote.abstained") == [{"seats": [SEER]}]
