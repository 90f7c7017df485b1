from tests.engine.games.screens import own

from .scenes import fell, forest, go, nursery, pick, slay, told, wound


def test_healing_is_once_a_day_and_shows_the_patients_clan():
    play = forest()
    wound(play, 9, 15)
    play.order(2, "heal", 9)
    assert "风族" in play.told(2) and play.injured == [15]
    assert go(play, 1, "night").refused(2, "heal", 15) == "why.used_today"


def test_a_medicine_cat_can_heal_itself():
    play = forest()
    wound(play, 2)
    pick(play, 2, "star_speak")
    play.order(2, "heal", 2)
    assert play.injured == []


def test_healing_the_healthy_is_spent_and_shows_nothing():
    play = forest()
    play.order(2, "heal", 23)
    assert play.told(2).endswith("医者对 23号 P23 没有效果。")
    assert play.refused(2, "heal", 9) == "why.used_today"


def test_healing_shows_a_changed_side_with_former_clans_and_of_a_rogue_only_that():
    play = forest(dark=(21,))
    slay(play, 16, 14)
    wound(play, 21, 16)
    play.order(2, "heal", 21)
    assert play.told(2, "you.heal_changed") == [{"target": 21, "faction": "dark_forest", "clans": ["river"]}]
    play.order(8, "heal", 16)
    assert "泼皮猫" in play.told(8) and "影族" not in play.told(8)


def test_healing_a_reborn_cat_shows_its_former_clan():
    play = forest()
    fell(play, 21)
    play.order(6, "birth", 21)
    wound(go(play, 2, "night"), 21)
    play.order(8, "heal", 21)
    assert play.told(8, "you.heal_changed") == [{"target": 21, "faction": "thunder", "clans": ["river"]}]


def test_the_stars_speak_once_on_odd_nights_and_twice_in_all():
    play = forest()
    assert play.refused(2, "star_speak", 23) == "why.wrong_stage"
    go(play, 1, "night").order(2, "star_speak", 23)
    assert play.told(2, "outcome.read") == [{"target": 23, "role": "elder", "faction": "dark_forest"}]
    assert play.refused(2, "star_speak", 1) == "why.used_today"
    assert go(play, 2, "night").refused(2, "star_speak", 1) == "why.odd_nights"
    go(play, 3, "night").order(2, "star_speak", 1)
    assert go(play, 5, "night").refused(2, "star_speak", 1) == "why.spent"


def test_herbs_add_one_heal_that_night_and_tie_up_a_warrior():
    play = nursery(search_every_night=True)
    wound(play, 9, 15, 10)
    play.order(2, "heal", 9)
    assert play.refused(5, "gather_herbs") == "why.wrong_stage"
    go(play, 1, "night").order(5, "gather_herbs")
    assert (told(play, "you.herbs"), told(play, "you.escort")) == ([2], [3])
    assert play.refused(3, "fight", 9) == "why.blocked"
    assert play.refused(5, "gather_herbs") == "why.used_today"
    play.order(3, "search", 9)
    play.order(2, "heal", 15)
    assert play.refused(2, "heal", 10) == "why.used_today"
    go(play, 2).order(3, "fight", 9)
    play.order(2, "heal", 10)
    assert play.refused(2, "heal", 10) == "why.used_today"


def test_herbs_work_without_a_warrior_and_do_not_stop_corruption():
    play = nursery()
    fell(play, 3)
    go(play, 1, "night").order([5, 23], "gather_herbs")
    play.order(2, "heal", 1)
    play.order(2, "heal", 1)
    play.order(21, "corrupt", 9)
    assert go(play, 2).faction("dark_forest") == [9, 21]


def test_a_healed_cat_shows_as_healthy_and_can_be_injured_anew():
    play = forest()
    wound(play, 3)
    play.order(2, "heal", 3)
    assert own(play, 3)[0][-1] == "healthy"
    wound(play, 3)
    assert told(play, "you.injured") == [3]


def test_herbs_come_with_an_example_for_a_medicine_cat_that_has_healed_today():
    play = go(nursery(), 1, "night")
    play.order(2, "heal", 3)
    play.order(5, "gather_herbs")
    assert [offer["skill"] for offer in play.told(2, "offer.now")] == ["heal"]
