from msgspec.structs import replace

from moonwarden.engine.core import screens
from moonwarden.engine.core.actions import Amend, Expel
from moonwarden.engine.core.views import DirectorView

from .scenes import fell, forest, go, nursery, powers, slay, with_sol, wound


def test_a_red_card_beats_the_gift_and_the_queens_but_brings_the_succession():
    play = forest()
    play.do(Expel(1))
    assert play.refused(6, "birth", 1) == "why.nobody_to_claim"
    assert (go(play, 2).out, play.channel("starclan"), play.seat(4).role) == ([1], [], "leader")


def test_a_red_card_at_night_promotes_at_once_and_strikes_the_ballots():
    play = go(nursery(search_every_night=True), 1, "night")
    play.order(1, "search", 2, 9)
    play.do(Expel(2))
    assert play.seat(5).role == "medicine_cat"
    assert go(play, 2).announced("news.cleared") == [{"seat": 9}] and play.announced("news.quiet_night")


def test_a_red_card_on_a_cat_dead_in_the_night_is_one_death():
    play = go(forest(), 1, "night")
    play.order(4, "prowess", 11)
    play.do(Expel(11))
    assert len(go(play, 2).state.deaths) == 1 and not play.announced("news.night_dead")


def test_a_death_taken_back_leaves_starclan_and_counts_for_nothing():
    play = forest()
    slay(play, 4, 7)
    go(play, 1, "day").order(7, "prophecy", word="3")
    play.do(Amend(7, "status", "healthy"))
    assert play.channel("starclan") == play.state.orders == [] and "prophecy" not in play.seat(7).skills
    play.order(7, "fight", 3)
    assert go(play, 3, "night").state.winners == play.injured == [] and play.seat(10).role == "deputy"


def test_a_claimed_cat_brought_back_is_not_reborn():
    play = forest()
    fell(play, 9)
    play.order(6, "birth", 9)
    go(play, 1, "day").do(Amend(9, "status", "healthy"))
    assert go(play, 3).seat(9).role == "warrior"


def test_correcting_health_takes_and_returns_the_skill():
    play = forest()
    wound(play, 3)
    assert play.refused(3, "fight", 9) == "why.disabled"
    play.do(Amend(3, "status", "healthy"))
    play.order(3, "fight", 9)


def test_a_corrected_role_brings_its_timer_and_keeps_the_corruption():
    play = forest()
    play.do(Amend(23, "role", "apprentice"))
    assert go(play, 2, "night").seat(23).role == "warrior" and set(play.seat(23).skills) == {"corrupt", "fight"}


def test_an_exile_can_be_made_and_unmade():
    play = forest()
    play.do(Amend(4, "role", "rogue"))
    assert (play.seat(4).faction, play.seat(4).clan) == ("rogue", "")
    play.do(Amend(4, "role", "deputy"))
    assert (play.seat(4).faction, play.seat(4).clan, play.state.rogues) == ("thunder", "thunder", {})


def test_a_corrected_side_trades_the_skills_both_ways_and_moves_the_dead():
    play = forest()
    play.do(Amend(4, "faction", "dark_forest"))
    assert set(play.seat(4).skills) == {"succession", "fight", "corrupt"}
    play.do(Amend(4, "faction", "thunder"))
    assert set(play.seat(4).skills) == {"succession", "prowess"}
    fell(play, 23)
    go(play, 1, "day").do(Amend(23, "faction", "river"))
    assert play.channel("starclan_river") == [23] and "remnant" not in play.seat(23).skills


def test_the_director_sees_what_it_takes_to_finish_by_hand():
    play = forest("rogue", variants=("famine",))
    slay(play, 4, 7)
    wound(go(play, 1, "night"), 1)
    text = play.read(screens.overview(DirectorView(play.rules, play.state)))
    for fact in ("被 4号 P04（雷族）击杀", "敌对所有其他阵营", "牌堆·獾入侵", "明天的事件", "饿死", "待选", "要遗忘"):
        assert fact in text


def test_a_cat_sent_off_is_told_that_it_leaves():
    play = forest()
    play.do(Expel(3))
    assert play.told(3, "you.fate_left") == [{}]


def test_a_corrected_clan_replaces_the_wrong_one():
    play = forest()
    play.do(Amend(3, "faction", "wind"))
    assert (play.seat(3).clan, play.seat(3).clans) == ("wind", ["wind"])


def test_a_cat_dead_in_the_night_and_amended_out_is_one_death_open_to_the_queens():
    play = go(forest(), 1, "night")
    play.order(4, "prowess", 11)
    fell(play, 11)
    assert len(play.state.deaths) == 1 and play.seat(11).fate == "waiting"


def test_a_starclan_cat_amended_to_the_dark_forest_leaves_starclan():
    play = forest()
    fell(play, 3)
    go(play, 1, "day").do(Amend(3, "faction", "dark_forest"))
    assert play.channel("starclan") == [] and play.refused(3, "prophecy", word="1") == "why.not_held"
    play.order(3, "remnant", word="card.gale")


def test_a_cat_amended_back_injured_keeps_its_earlier_pick():
    play = forest()
    wound(play, 1)
    play.order(1, "disable", word="skill.fight")
    fell(play, 1)
    wound(play, 1)
    assert play.seat(1).lost == "fight" and not play.seat(1).choices


def test_revoking_a_fight_takes_the_gifts_behind_it_and_revoking_another_skill_does_not():
    for skill, gifts in (("fight", 0), ("birth", 1)):
        play = forest()
        play.order(5, "wisdom", 6)
        play.do(Amend(6, "revoke", skill))
        assert play.seat(6).gifts == gifts


def test_a_corrected_role_is_corrupt_only_in_the_dark_forest_and_does_not_stop_a_rebirth():
    play = forest()
    fell(play, 9)
    play.order(12, "birth", 9)
    play.next()
    for seat in (3, 9, 23):
        play.do(Amend(seat, "role", "deputy"))
    assert list(play.seat(3).skills) == ["succession", "prowess"]
    assert set(play.seat(23).skills) == {"succession", "fight", "corrupt"}
    assert go(play, 2, "night").seat(9).role == "kit"


def test_a_change_of_skills_leaves_the_watch_and_the_open_choices_that_do_not_depend_on_it():
    play = go(powers("wind/kit"), 2)
    play.order(4, "star_sight", 9)
    for seat in (4, 25):
        play.do(Amend(seat, "grant", "wisdom"))
    assert play.seat(4).watching == [9] and list(play.seat(25).choices) == ["grow"]
    play = with_sol(followers=())
    play.do(Amend(23, "grant", "wisdom"))
    play.order(23, "beguile", 3, 9)


def test_a_revoked_skill_stops_its_timer():
    play = nursery()
    play.do(Amend(4, "revoke", "warrior_training"))
    assert play.seat(4).timers == {}


def test_a_starclan_cat_whose_role_is_corrected_keeps_the_skills_of_the_dead():
    play = forest()
    fell(play, 3)
    go(play, 1, "day").do(Amend(3, "role", "elder"))
    play.order(3, "prophecy", word="1")


def test_a_dark_warrior_corrected_to_its_clan_has_its_fight_back_and_loses_its_corruption_order():
    play = go(forest(dark=(3,)), 1, "night")
    play.order(3, "corrupt", 9)
    play.do(Amend(3, "faction", "thunder"))
    assert (play.seat(3).skills, play.state.orders, play.told(3, "receipt.returned")) == ({"fight": -1}, [], [])


def test_a_correction_that_repeats_a_cats_faction_changes_nothing():
    play = forest("rogue", dark=(4,))
    play.do(Amend(3, "revoke", "fight"))
    before = [replace(play.seat(seat)) for seat in (3, 4)]
    for seat, faction in ((3, "thunder"), (4, "dark_forest")):
        play.do(Amend(seat, "faction", faction))
    assert [play.seat(seat) for seat in (3, 4)] == before


def test_a_corrected_faction_gives_a_rogue_no_home_clan_and_keeps_a_cats_earlier_ones():
    play = forest("rogue")
    play.seat(3).clans = ["river", "thunder"]
    for seat in (3, 25):
        play.do(Amend(seat, "faction", "wind"))
    assert [play.seat(seat).clans for seat in (3, 25)] == [["river", "wind"], []]


def test_a_cat_brought_back_before_its_death_is_announced_can_act_again_and_is_never_announced():
    play = go(forest(), 1, "night")
    play.order(10, "prowess", 5)
    play.do(Amend(5, "status", "healthy"))
    play.order(5, "wisdom", 9)
    assert go(play, 2).announced("news.quiet_night")


def test_a_revoked_skill_takes_its_open_choice_with_it():
    play = with_sol("rogue", followers=())
    play.seat(25).choices["forget"] = play.state.deadline
    for seat, skill in ((23, "beguile"), (25, "forget")):
        assert play.seat(seat).choices
        play.do(Amend(seat, "revoke", skill))
        assert not play.seat(seat).choices
