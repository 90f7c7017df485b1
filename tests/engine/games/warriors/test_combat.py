import pytest

from moonwarden.engine.core.actions import Amend

from .scenes import fell, forest, go, nursery, pick, receipt_only, slay, told, war, with_sol, wound


def test_a_fight_without_war_is_spent_and_void_even_on_the_frail():
    play = forest()
    play.order(3, "fight", 11)
    war(play, 1, "wind")
    assert play.out == play.injured == []
    assert play.refused(3, "fight", 9) == "why.used_today"


def test_war_is_one_way_lasting_and_names_no_cat():
    play = forest()
    war(play, 1, "wind")
    assert play.announced() == "⚔️ 雷族向风族宣战！"
    assert play.refused(1, "declare_war", word="faction.river") == "why.used_today"
    go(play, 2)
    play.order(9, "fight", 3)
    play.order(3, "fight", 9)
    assert play.injured == [9] and receipt_only(play, 3)
    assert "3号" not in play.told(9)


def test_war_cannot_name_ones_own_clan_or_a_side_that_is_not_in_the_game():
    play = forest()
    for faction in ("thunder", "rogue", "sol"):
        assert play.refused(1, "declare_war", word=f"faction.{faction}") == "why.word"


def test_a_dark_cat_is_hit_by_a_war_on_the_dark_forest_and_not_on_its_home_clan():
    play = forest(dark=(21,))
    war(play, 1, "river")
    play.order(3, "fight", 21)
    assert play.injured == []
    war(play, 7, "dark_forest")
    play.order(9, "fight", 21)
    assert play.injured == [21]


def test_daily_uses_last_through_the_night_and_return_in_the_morning():
    play = forest()
    play.order(4, "prowess", 9)
    assert go(play, 1, "night").refused(4, "prowess", 15) == "why.used_today"
    go(play, 2).order(4, "prowess", 15)
    assert play.injured == [9, 15]


def test_prowess_takes_two_levels_when_the_targets_clan_is_hostile():
    play = forest()
    war(play, 1, "wind")
    play.order(4, "prowess", 9)
    play.order(10, "prowess", 3)
    assert (play.injured, play.out) == ([9], [3])
    assert play.announced() == "💀 3号 P03 出局。"


def test_a_fight_on_a_cat_dead_in_the_night_is_refunded_but_prowess_is_not():
    play = go(forest(), 1, "night")
    play.order(4, "prowess", 11)
    play.order(3, "fight", 11)
    assert play.told(3, "you.refunded")
    play.order(3, "fight", 9)
    play.order(16, "prowess", 11)
    assert receipt_only(play, 16) and play.refused(16, "prowess", 9) == "why.used_today"


def test_a_cat_killed_at_night_is_told_at_once_and_can_do_nothing_more():
    play = go(forest("rogue"), 1, "night")
    play.order(5, "search", 25)
    play.order(10, "prowess", 5)
    assert told(play, "you.fallen") == [5] and play.announced() == ""
    assert {play.refused(5, "wisdom", 9), play.refused(5, "search", 25)} == {"why.you_are_out"}
    assert "出局" in play.status(5) and "现在没有要你做的事" in play.status(5)
    play.next()
    assert play.announced("news.night_dead") == [{"seats": [5]}] and play.out == [5]


@pytest.mark.parametrize(("target", "injured"), [(3, [3]), (21, [21]), (25, [25]), (17, [])])
def test_the_dark_forests_fight_lands_on_every_other_side_with_no_war(target, injured):
    play = forest("rogue", dark=(17, 22), seats={17: "shadow/warrior"})
    war(play, 19, "dark_forest")
    play.order(22, "fight", target)
    assert play.injured == injured


@pytest.mark.parametrize(("target", "injured"), [(1, [1]), (15, [15]), (9, [])])
def test_so_does_the_fight_of_one_who_follows_sol(target, injured):
    play = with_sol(followers=(3, 9))
    war(play, 1, "sol")
    play.order(3, "fight", target)
    assert play.injured == injured


def test_no_blow_can_name_sol_until_he_or_the_lot_has_picked_followers():
    play = with_sol(followers=())
    assert {play.refused(4, "prowess", 23), play.refused(3, "fight", 23)} == {"why.sol_unready"}
    play.order(2, "heal", 23)
    go(play, 1, "night").order(4, "prowess", 23)
    assert play.seat(23).status == "healthy"


def test_an_injury_may_take_a_spent_skill():
    play = forest()
    for day in (1, 3):
        go(play, day, "night").order(2, "star_speak", 9)
    wound(play, 1, 2)
    pick(play, 1, "lead")
    pick(play, 2, "star_speak")
    play.order(2, "heal", 1)
    assert play.injured == [2]


def test_an_injured_cat_picks_a_skill_before_it_acts_and_healing_returns_it():
    play = forest()
    play.order(10, "prowess", 1)
    assert play.told(1, "ask.disable") == [{"due": "day", "skills": ["lead", "declare_war", "fight"]}]
    assert play.refused(1, "fight", 9) == "why.pick_first"
    assert play.refused(1, "disable", word="skill.star_gift") == "why.word"
    pick(play, 1, "declare_war")
    assert play.refused(1, "declare_war", word="faction.wind") == "why.disabled"
    play.order(1, "fight", 9)
    play.order(2, "heal", 1)
    war(play, 1, "wind")


def test_one_candidate_is_lost_at_once_and_with_none_nothing_is():
    play = forest()
    play.order(4, "prowess", 9)
    play.order(10, "prowess", 6)
    assert (play.seat(9).lost, play.seat(6).lost) == ("fight", "")
    assert play.seat(9).choices == play.seat(6).choices == {}


def test_an_open_pick_goes_to_the_lot_when_the_next_full_stage_closes():
    play = forest()
    play.order(10, "prowess", 2)
    assert go(play, 1, "day").seat(2).lost == ""
    assert go(play, 1, "night").seat(2).lost in ("heal", "star_speak")


def test_starclans_gift_keeps_the_earlier_pick_and_tells_only_the_medicine_cat():
    play = forest()
    play.order(4, "prowess", 7)
    pick(play, 7, "fight")
    play.order(16, "prowess", 7)
    assert (play.injured, play.seat(7).lost, play.seat(7).choices, play.state.deaths) == ([7], "fight", {}, [])
    assert told(play, "you.sense_star_gift") == [8] and play.announced() == ""
    play.order(22, "prowess", 7)
    assert play.out == [7]


def test_a_clan_that_loses_its_leader_is_hostile_to_all_for_good_and_unannounced():
    play = forest(dark=(21,))
    slay(play, 4, 7)
    assert play.announced() == "💀 7号 P07 出局。"
    play.order(9, "fight", 21)
    go(play, 3).order(9, "fight", 12)
    assert play.injured == [21]
    play.order(16, "prowess", 9)
    assert play.out == [7, 9]


def test_the_deputy_succeeds_as_the_night_closes_and_gains_the_gift_a_full_day_later():
    play = forest()
    fell(play, 7)
    assert go(play, 1, "night").seat(10).role == "deputy"
    play.next()
    assert play.announced("news.succession") == [{"clan": "wind"}] and not play.told(10, "you.clan_roles")
    assert {skill for skill, left in play.seat(10).skills.items() if left} == {"exile", "declare_war", "fight"}
    assert not go(play, 2, "night").seat(10).has("star_gift")
    assert go(play, 3).seat(10).has("star_gift")


def test_a_deputy_whose_succession_is_disabled_misses_it():
    play = forest()
    wound(play, 10)
    pick(play, 10, "succession")
    fell(play, 7)
    go(play, 2).order(8, "heal", 10)
    assert go(play, 3).seat(10).role == "deputy"


def test_killing_a_protected_clanmate_means_exile_with_ones_wounds():
    play = forest(dark=(4,))
    wound(play, 4, 2)
    pick(play, 4, "succession")
    play.order(5, "wisdom", 4)
    play.order(4, "fight", 2)
    exile = play.seat(4)
    assert (exile.role, exile.faction, exile.clan, exile.status) == ("rogue", "rogue", "", "injured")
    assert tuple(exile.skills) == play.rules.roles["rogue"] and exile.choices == {}
    assert play.announced() == "💀 2号 P02 出局。" and play.told(1) == ""


def test_no_exile_for_a_warriors_death_a_leaders_deed_or_a_leaderless_clan():
    play = forest()
    slay(play, 4, 3)
    slay(play, 7, 10)
    fell(play, 13)
    slay(play, 16, 14)
    assert play.faction("rogue") == []


def test_an_exiled_medicine_apprentice_does_not_take_its_victims_place():
    play = nursery()
    slay(play, 5, 2)
    assert play.seat(5).role == "rogue"


def test_wisdom_lends_one_fight_that_keeps_and_needs_hostility():
    play = forest()
    play.order(5, "wisdom", 6)
    assert "战斗 座位号" in play.told(6) and "5号" not in play.told(6)
    assert play.refused(5, "wisdom", 2) == "why.used_today"
    play.order(11, "wisdom", 12)
    play.order(12, "fight", 3)
    war(go(play, 2), 1, "wind")
    play.order(6, "fight", 9)
    assert play.injured == [9]
    assert go(play, 3).refused(6, "fight", 9) == play.refused(12, "fight", 3) == "why.not_held"


def test_wisdom_turns_a_warriors_next_fight_into_prowess():
    play = forest()
    play.order(5, "wisdom", 3)
    play.order(3, "fight", 9)
    go(play, 2).order(3, "fight", 15)
    assert play.injured == [9]


def test_gifts_of_wisdom_add_up_and_are_used_one_a_day():
    play = forest()
    play.order([5, 11], "wisdom", 6)
    assert told(play, "you.lent") == [6] and "智慧" in play.told(6)
    for day in (1, 2):
        go(play, day).order(6, "fight", 9)
    assert go(play, 3).refused(6, "fight", 9) == "why.not_held"


def test_a_cat_is_told_which_skill_its_injury_takes():
    play = forest()
    wound(play, 3)
    assert play.told(3, "you.disabled") == [{"skill": "fight"}]


def test_a_pick_that_is_left_with_one_candidate_makes_itself():
    play = forest()
    wound(play, 1)
    play.do(Amend(1, "revoke", "lead"))
    play.do(Amend(1, "revoke", "fight"))
    assert play.told(1, "you.disabled") == [{"skill": "declare_war"}] and not play.seat(1).choices


def test_a_successors_gift_saves_it_once():
    play = forest()
    fell(play, 7)
    war(go(play, 3), 10, "thunder")
    play.order([4, 16], "prowess", 10)
    assert play.out == [7, 10]


def test_wisdom_and_healing_say_what_they_bring():
    play = forest()
    play.order(5, "wisdom", 3)
    assert told(play, "you.honed") == [3]
    wound(play, 3)
    play.order(2, "heal", 3)
    assert play.told(3, "you.healed_with_skill") == [{"skill": "fight"}]


def test_the_living_may_speak_and_the_dead_may_not():
    play = forest()
    fell(play, 3)
    assert play.rules.why_not_speech(play.state, play.seat(1)) is None
    assert play.rules.why_not_speech(play.state, play.seat(3)).key == "why.dead_are_silent"


def test_nobody_succeeds_in_a_clan_that_still_has_a_leader():
    play = forest("wind/leader")
    fell(play, 7)
    assert go(play, 2).seat(10).role == "deputy"


def test_a_cat_that_has_not_been_asked_cannot_disable_a_skill():
    assert forest().refused(1, "disable", word="skill.fight") == "why.not_asked"
