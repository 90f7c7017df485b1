"""No game runs on once it cannot be won."""

import pytest

from moonwarden.engine.core.actions import Amend

from .scenes import CLANS, fell, forest, go, slay, with_sol, wound


def ending(play):
    go(play, 3, "night")
    return play.state.winners, [(each.key, *each.values.values()) for each in play.latest if "hopeless" in each.key]


def test_wiping_out_the_rival_wins_lion_and_tiger():
    dark, sol = forest(victory="lion_tiger"), with_sol(victory="lion_tiger")
    fell(dark, 23)
    fell(sol, 3, 9, 23)
    assert ending(dark) == ending(sol) == (list(CLANS), [])
    assert "黑森林已被全歼" in dark.announced()


def test_without_that_option_it_is_a_draw_with_its_reasons():
    play = forest(victory="lion_tiger", wipe_out_wins=False)
    fell(play, 23)
    reasons = [("hopeless.too_few_rivals", list(CLANS)), ("hopeless.wiped_out", ["dark_forest"])]
    assert ending(play) == (["draw"], reasons)


def test_a_living_rogue_keeps_such_a_game_going_until_its_day():
    play = forest("rogue", victory="lion_tiger", wipe_out_wins=False)
    fell(play, 23)
    assert (go(play, 20).state.day, play.state.winners) == (8, ["rogue:25", "draw"])


def swelled(play):
    fell(play, *(seat for seat in range(3, 19) if seat % 6 not in (1, 2)))
    return go(play, 2)


def test_the_battle_of_the_stars_is_drawn_once_starclan_has_swelled_and_the_dark_forest_cannot_win():
    assert ending(forest(victory="stars")) == ([], [])
    assert ending(swelled(forest(victory="stars")))[1][-1] == ("hopeless.never_half", ["dark_forest"])
    play = swelled(forest(victory="stars"))
    fell(play, 23)
    assert ending(play) == (["draw"], [("hopeless.swelled", list(CLANS)), ("hopeless.wiped_out", ["dark_forest"])])


def test_it_is_drawn_too_when_the_dark_forest_has_no_medicine_cat_left_to_kill():
    play = swelled(forest(victory="stars"))
    fell(play, 2, 8, 14, 20, 24)
    assert ending(play)[1][-1] == ("hopeless.no_medicine_cat_to_kill", ["dark_forest"])


@pytest.mark.parametrize(("queen", "winners"), [([], []), ([6], ["draw"])])
def test_the_clan_war_is_drawn_when_no_clan_can_get_back_to_half(queen, winners):
    play = forest()
    fell(play, 2, 3, 4, 5, *queen, *(seat for seat in range(7, 25) if seat % 6 != 1))
    assert ending(play)[0] == winners


def test_a_dark_forest_that_is_gone_may_still_win_the_clan_war_if_it_has_killed_a_leader():
    play = forest()
    slay(play, 23, 1)
    play.do(Amend(4, "status", "out"))
    fell(play, 3, 5, 6, *range(7, 25))
    assert ending(play) == ([], [])
    fell(play, 2)
    assert go(play, 5).state.winners == ["dark_forest"]


def test_the_day_limit_is_named_as_the_reason_for_its_draw():
    assert "天数上限" in go(forest(day_limit=4), 5).announced()


def test_a_game_in_which_no_cat_can_ever_fall_or_turn_again_is_drawn():
    play = forest(victory="lion_tiger", dark=(21,))
    fell(play, *(seat for seat in range(1, 25) if seat not in (2, 8, 21)))
    assert go(play, 7).state.stage == "morning"  # The badger may still come.
    play.state.deck = {}
    assert (go(play, 20).state.day, play.announced("hopeless.frozen")) == (7, [{}])


@pytest.mark.parametrize(("healer", "winners"), [((), ["draw"]), ((2,), [])])
def test_a_warrior_whose_injury_has_taken_his_fight_counts_only_while_somebody_can_heal_him(healer, winners):
    play = forest(victory="lion_tiger", dark=(21,))
    fell(play, *(seat for seat in range(1, 25) if seat not in (3, 9, 15, 21, *healer)))
    wound(play, 3, 9, 15)
    play.state.deaths.clear()  # The Dark Forest still needs its leaders and medicine cats out.
    play.state.deck = {}
    assert ending(play)[0] == winners
    assert play.announced().count("已经没有猫会出局") == 2 * len(winners)
