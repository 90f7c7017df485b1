from engine.core import views
from engine.core.actions import Amend, Expel

from .scenes import fell, forest, go, nursery, slay, wound


def test_a_red_card_beats_the_gift_and_the_queens_but_brings_the_succession():
    play = forest()
    play.do(Expel(1))
    assert play.refused(6, "birth", 1) == "why.nobody_to_claim"
    assert (go(play, 2).out, play.channel("starclan"), play.seat(4).role) == ([1], [], "leader")


def test_a_red_card_at_night_promotes_at_once_and_strikes_the_ballots():
    play = go(nursery(), 1, "night")
    play.order(1, "search", 2, 9)
    play.do(Expel(2))
    assert play.seat(5).role == "medicine_cat"
    assert go(play, 2).announced("news.cleared") == [{"seat": 9}] and play.announced("news.quiet_night")


def test_a_red_card_on_a_cat_dead_in_the_night_is_one_death():
    play = go(forest(), 1, "night")
    play.order(4, "prowess", 11)
    play.do(Expel(11))
    assert len(go(play, 2).table.deaths) == 1 and not play.announced("news.night_dead")


def test_a_death_taken_back_leaves_starclan_and_counts_for_nothing():
    play = forest()
    slay(play, 4, 7)
    go(play, 1, "day").order(7, "prophecy", word="3")
    play.do(Amend(7, "status", "healthy"))
    assert play.channel("starclan") == play.table.orders == [] and "prophecy" not in play.seat(7).skills
    play.order(7, "fight", 3)
    assert go(play, 3, "night").table.winners == play.injured == [] and play.seat(10).role == "deputy"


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
    assert go(play, 2, "night").seat(23).role == "warrior" and set(play.seat(23).skills) == {"corrupt"}


def test_an_exile_can_be_made_and_unmade():
    play = forest()
    play.do(Amend(4, "role", "rogue"))
    assert (play.seat(4).faction, play.seat(4).clan) == ("rogue", "")
    play.do(Amend(4, "role", "deputy"))
    assert (play.seat(4).faction, play.seat(4).clan, play.table.rogues) == ("thunder", "thunder", {})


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
    text = play.read(views.everything(play.rules, play.table))
    for fact in ("被 4号 P04（雷族）击杀", "敌对所有其他阵营", "牌堆·獾入侵", "明天的事件", "饿死", "待选", "要遗忘"):
        assert fact in text
