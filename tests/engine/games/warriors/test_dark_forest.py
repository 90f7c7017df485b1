from collections import Counter

import pytest

from moonwarden.engine.core.actions import Say, Withdraw

from .scenes import fell, forest, go, nursery, slay, told


def night(**settings):
    return go(forest(**settings), 1, "night")


def test_corruption_takes_at_the_close_and_tells_both_but_not_by_whom():
    play = night()
    play.order(23, "corrupt", 3)
    assert play.faction("dark_forest") == [23]
    play.next()
    assert play.faction("dark_forest") == [3, 23] and play.seat(3).clan == "thunder"
    assert "3号 P03 加入了黑森林" in play.told(23) and "黑化" in play.told(3) and "23号" not in play.told(3)
    assert play.rejects(Say(3, "hello")) == "why.no_channel"


def test_a_dark_warrior_cannot_fight_and_a_dark_deputy_trades_prowess_for_it():
    play = night(dark=(17, 23))
    play.order(23, "corrupt", 3)
    play.order(17, "corrupt", 4)
    play.next()
    assert set(play.seat(3).skills) == {"corrupt"}
    assert set(play.seat(4).skills) == {"corrupt", "succession", "fight"}


def test_the_trade_is_made_once_and_a_later_promotion_gives_its_skills_whole():
    assert set(go(nursery(dark=(4,)), 2).seat(4).skills) == {"corrupt", "fight"}
    play = night()
    play.order(23, "corrupt", 4)
    slay(play, 10, 1)
    play.next()
    leader = play.seat(4)
    assert (leader.role, leader.faction, leader.has("fight")) == ("leader", "dark_forest", True)


@pytest.mark.parametrize("target", [1, 2, 17, 25])
def test_a_leader_medicine_cat_dark_cat_or_rogue_is_untouched_and_the_sender_still_rests(target):
    play = night(extra="rogue", dark=(17, 23))
    play.order(23, "corrupt", target)
    play.next()
    assert play.faction("dark_forest") == [17, 23] and not (told(play, "you.corrupted") + told(play, "outcome.faction"))
    assert go(play, 2, "night").refused(23, "corrupt", 3) == "why.resting"
    go(play, 3, "night").order(23, "corrupt", 3)


def test_corruption_excludes_other_skills_that_night_but_not_the_search():
    play = forest(search_every_night=True)
    play.order(23, "wisdom", 3)
    go(play, 1, "night").order(23, "search", 3)
    play.order(23, "corrupt", 3)
    go(play, 2, "night").order(3, "corrupt", 9)
    go(play, 3, "night").order(23, "corrupt", 15)
    assert play.refused(23, "wisdom", 3) == "why.corrupting"
    play.order(23, "search", 3)
    play.do(Withdraw(23, "corrupt"))
    play.order(23, "wisdom", 3)
    assert play.refused(23, "corrupt", 15) == "why.acted_tonight"


def test_only_the_first_three_orders_count_and_all_four_senders_rest():
    play = night(dark=(5, 11, 17, 23))
    for sender, target in ((23, 21), (17, 13), (11, 9), (5, 3)):
        play.order(sender, "corrupt", target)
    assert go(play, 2, "night").faction("dark_forest") == [5, 9, 11, 17, 21, 23]
    assert play.refused(5, "corrupt", 3) == "why.resting"


def test_a_sender_or_target_that_dies_first_converts_nobody():
    play = night(dark=(17, 23))
    play.order(23, "corrupt", 3)
    play.order(17, "corrupt", 11)
    play.order(4, "prowess", 23)
    play.order(16, "prowess", 11)
    assert go(play, 2).faction("dark_forest") == [17, 23]


def test_the_dark_dead_see_the_living_roster_by_day_once_unclaimed():
    play = forest(dark=(3, 23))
    fell(play, 23)
    assert play.refused(23, "remnant", word="card.storm") == "why.not_held"
    play.next()
    assert play.told(23, "you.dark_cat") == [{"seat": 3, "clan": "thunder"}]
    assert play.channel("starclan") == [] and play.refused(23, "prophecy", word="1") == "why.not_held"
    go(play, 1, "night").order(3, "corrupt", 9)
    assert [each["seat"] for each in go(play, 2).told(23, "you.dark_cat")] == [3, 9]


def test_the_remnant_turns_one_peace_a_day_until_none_is_left():
    play = forest(dark=(11, 17, 23))
    fell(play, 11, 17, 23)
    go(play, 1, "day").order([11, 17], "remnant", word="card.gale")
    play.order(23, "remnant", word="card.storm")
    cards = Counter(go(play, 3).state.deck.values())
    assert (cards["gale"], cards["storm"], cards["peace"], cards.total()) == (3, 2, 9, 19)
    for day in range(3, 12):
        go(play, day).order(23, "remnant", word="card.storm")
    assert told(go(play, 12), "you.remnant_spent") == [11, 17, 23] and "peace" not in play.state.deck.values()
    assert play.refused(23, "remnant", word="card.storm") == "why.not_held"
