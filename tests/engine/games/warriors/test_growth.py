import pytest

from moonwarden.engine.core.actions import Amend
from tests.engine.games.screens import own

from .scenes import fell, forest, go, nursery, slay, told, wound


def test_apprentices_from_the_deal_graduate_after_one_and_two_full_days():
    play = go(nursery(), 1, "night")
    assert play.seat(4).role == "apprentice" and "第2天·上午开始时成为武士" in play.status(4)
    assert go(play, 2).seat(4).role == "warrior" and play.seat(4).has("fight")
    assert go(play, 2, "night").seat(5).role == "medicine_apprentice"
    assert go(play, 3).seat(5).role == play.seat(2).role == "medicine_cat"


def test_a_medicine_apprentice_takes_over_at_once_even_at_night():
    play = go(nursery(), 1, "night")
    slay(play, 9, 2)
    assert play.seat(5).role == "medicine_cat" and play.announced() == ""
    play.order(5, "star_speak", 9)


def test_a_kit_chooses_after_a_full_day_and_its_training_starts_then():
    play = nursery()
    assert play.refused(6, "grow", word="role.apprentice") == "why.not_asked"
    assert told(go(play, 2), "ask.grow") == [6, 12, 18, 24]
    play.order(6, "grow", word="role.apprentice")
    assert not play.seat(6).has("frail")
    assert go(play, 3, "day").seat(6).role == "apprentice"
    assert go(play, 3, "night").seat(6).role == "warrior"


def test_a_silent_kit_becomes_an_apprentice():
    assert go(nursery(), 2, "day").seat(6).role == "apprentice"


def test_a_clan_has_room_for_one_medicine_apprentice():
    play = go(forest("thunder/kit thunder/kit"), 2)
    play.order(25, "grow", word="role.medicine_apprentice")
    assert play.refused(26, "grow", word="role.medicine_apprentice") == "why.path_taken"
    assert go(play, 4, "day").seat(25).role == "medicine_apprentice"
    assert go(play, 4, "night").seat(25).role == "medicine_cat"


def test_an_injured_kit_grows_only_once_healed():
    play = nursery()
    wound(play, 6)
    assert go(play, 2, "day").seat(6).role == "kit"
    play.order(2, "heal", 6)
    assert told(go(play, 2, "night"), "ask.grow") == [6]


def test_a_claimed_cat_skips_starclan_and_returns_as_a_kit_of_the_queens_clan():
    play = go(forest(), 1, "day")
    play.order(4, "prowess", 11)
    assert told(play, "ask.claim") == [6, 12, 18, 24] and "现在可选：11号" in play.told(18)
    play.order(18, "birth", 11)
    play.next()
    assert play.told(11, "you.claimed") and play.channel("starclan") == []
    assert go(play, 2, "day").out == [11]
    play.next()
    assert play.announced("news.back") == [{"seat": 11}]
    kit = play.seat(11)
    assert (kit.role, kit.faction, kit.clan, kit.status) == ("kit", "shadow", "shadow", "healthy")
    assert play.seat(18).role == "warrior"
    assert told(go(play, 3, "night"), "ask.grow") == [11]


def test_the_claim_window_is_the_stage_of_the_announcement():
    play = go(forest(), 1, "night")
    play.order(4, "prowess", 11)
    assert play.refused(6, "birth", 11) == "why.nobody_to_claim"
    play.next()
    assert "现在可选：11号" in play.told(6)
    fell(go(play, 2, "day"), 17)
    assert play.refused(6, "birth", 11) == "why.claim_closed"


@pytest.mark.parametrize("seed", "1234")
def test_a_queen_of_the_dead_cats_side_comes_first_and_the_others_spend_nothing(seed):
    play = forest(seed=seed)
    fell(play, 11)
    play.order([6, 12, 18, 24], "birth", 11)
    play.next()
    assert (told(play, "you.claim_won"), told(play, "you.claim_failed")) == ([12], [6, 18, 24])
    fell(play, 17)
    play.order(6, "birth", 17)
    assert play.refused(12, "birth", 17) == "why.spent"


@pytest.mark.parametrize("outsider", ["rogue", "wind/warrior+loner", "wind/warrior+dark+loner"])
def test_rogues_and_loners_cannot_be_claimed_and_leave_the_game(outsider):
    play = forest(outsider)
    fell(play, 25)
    play.order(6, "birth", 25)
    play.next()
    assert told(play, "you.claim_failed") == [6] and play.seat(6).has("birth")
    assert play.seat(25).fate == "left" and "现在没有要你做的事" in play.status(25)


def test_a_cat_reborn_has_no_corruption_even_from_a_dark_queen():
    play = forest(dark=(6, 23))
    fell(play, 23)
    play.order([6, 24], "birth", 23)
    go(play, 2, "night")
    assert (play.seat(23).faction, set(play.seat(23).skills)) == ("thunder", {"grow", "frail"})
    assert (play.seat(6).role, set(play.seat(6).skills)) == ("warrior", {"corrupt", "fight"})


def test_a_queen_must_live_to_the_close_but_not_to_the_birth():
    play = forest()
    fell(play, 11, 17)
    play.order(6, "birth", 11)
    play.order(18, "birth", 17)
    fell(play, 6)
    fell(go(play, 1, "day"), 18)
    assert go(play, 2, "night").out == [6, 11, 18]


def test_a_cat_reborn_is_told_its_clan_its_role_and_its_skills():
    play = forest()
    play.order(5, "wisdom", 3)
    fell(play, 3)
    play.order(12, "birth", 3)
    assert "生育" in go(play, 1, "day").told(3)
    go(play, 2, "night")
    assert play.told(3, "you.reborn") == [{"clan": "wind"}] and play.told(3, "you.new_role") == [{"role": "kit"}]
    assert "成长" in play.told(3) and list(play.seat(3).skills) == ["grow", "frail"]


def test_a_kit_injured_while_it_is_being_asked_does_not_grow_by_lot():
    play = go(nursery(), 2)
    wound(play, 6)
    assert go(play, 3).seat(6).role == "kit"


def test_a_queen_is_told_of_a_death_by_day_and_when_her_claim_closes():
    play = go(forest(), 1, "day")
    fell(play, 3)
    assert play.told(12, "ask.claim") == [{"target": 3, "due": "day"}]


@pytest.mark.parametrize(("left", "kept"), [(1, 1), (0, None), (-1, None)])
def test_a_deputy_who_succeeds_keeps_prowess_only_as_an_unspent_reward(left, kept):
    play = forest()
    play.seat(4).skills["prowess"] = left
    fell(play, 1)
    assert (go(play, 2).seat(4).role, play.seat(4).skills.get("prowess")) == ("leader", kept)


def test_a_skill_gained_on_the_side_outlasts_a_change_of_role():
    play = nursery()
    play.do(Amend(4, "grant", "heal"))
    assert list(go(play, 3).seat(4).skills) == ["heal", "fight"]


def test_a_cat_that_is_out_does_not_graduate():
    play = nursery()
    fell(play, 4)
    assert go(play, 3).seat(4).role == "apprentice"


def test_a_kit_of_age_is_asked_once_and_its_status_shows_no_timer():
    play = go(nursery(), 2)
    assert not [each for each in own(play, 6) if each[0] == "timer.grow"]
    play.seat(6).choices["grow"] += 3
    assert 6 not in told(go(play, 2, "night"), "ask.grow")


def test_of_two_deputies_either_may_succeed():
    heirs = set()
    for seed in "abcdefgh":
        play = forest(seats={5: "thunder/deputy"}, seed=seed)
        fell(play, 1)
        heirs.update(told(go(play, 2), "you.succeed"))
    assert heirs == {4, 5}


def test_a_queens_standing_order_claims_the_next_cat_announced_out_until_a_claim_holds():
    play = forest("rogue")
    play.order(6, "birth", standing=True)
    fell(play, 25)
    assert go(play, 1, "day").told(6, "you.claim_failed") == [{"target": 25}]
    fell(play, 17, 11)
    assert go(play, 1, "night").told(6, "you.claim_won") == [{"target": 17}]
    assert play.channel("starclan") == [11] and play.state.orders == []


def test_a_standing_claim_on_the_nights_dead_is_made_in_the_morning_and_can_be_changed():
    play = go(forest(), 1, "night")
    play.order([6, 24], "birth", standing=True)
    play.order(4, "prowess", 17)
    play.order(22, "prowess", 11)
    go(play, 2).order(24, "birth", 17)
    play.next()
    assert (play.seat(11).nest, play.seat(17).nest) == ("thunder", "river")


def test_a_queen_is_asked_once_a_stage_and_may_still_claim_a_later_death():
    play = forest()
    play.order(4, "prowess", 11)
    assert told(play, "ask.claim") == [6, 12, 18, 24]
    play.order(10, "prowess", 5)
    assert not told(play, "ask.claim")
    play.order(6, "birth", 5)
    play.next()
    play.order(22, "prowess", 17)
    assert (play.seat(5).fate, told(play, "ask.claim")) == ("unborn", [12, 18, 24])


def test_a_cat_that_changes_sides_is_told_its_new_goal_whatever_the_cause():
    play = forest()
    slay(play, 3, 2)
    assert play.told(3, "status.goal") == [{"faction": "rogue"}]
    play.order(12, "birth", 2)
    play.do(Amend(9, "faction", "dark_forest"))
    assert play.told(9, "status.goal") == [{"faction": "dark_forest"}]
    assert go(play, 3).told(2, "status.goal") == [{"faction": "wind"}]
