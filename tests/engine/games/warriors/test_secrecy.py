"""Twin games: whoever may not know the difference gets the same messages, status, menus and refusals."""

from moonwarden.engine.core.notices import PUBLIC
from tests.engine.games.screens import knowledge

from .scenes import fell, forest, go, nursery, pick, powers, slay, war, with_sol, wound


def view(play, number):
    return knowledge(play, number, (2, 9, 11, 17, 21, 23), "search")


def can_tell(scene, first, second, stages=0):
    """Those for whom two runs of a scene differ, at its end or in the stages that follow."""
    twins, knowing = (scene(first), scene(second)), set()
    for stage in range(stages + 1):
        for play in twins if stage else ():
            play.next()
        audience = range(len(twins[0].state.seats) + 1)
        knowing |= {number for number in audience if view(twins[0], number) != view(twins[1], number)}
    return knowing


def test_an_attacker_cannot_tell_whether_the_fight_landed():
    def scene(dark):
        play = forest(dark=[dark])
        war(play, 1, "river")
        play.order(3, "fight", 21)
        return play

    assert can_tell(scene, 21, 23, stages=3) == {21, 23}


def test_a_night_death_shows_to_nobody_before_morning_but_its_victim():
    def scene(victim):
        play = forest(search_every_night=True)
        fell(play, 9)
        go(play, 1, "night").order(4, "prowess", victim)
        play.order(2, "heal", 11)
        play.order(8, "star_speak", 11)
        play.order(16, "prowess", 12)
        play.order(5, "wisdom", 11)
        play.order(23, "corrupt", 11)
        play.order(15, "search", 11, 17)
        return play

    assert can_tell(scene, 11, 17) == {4, 11, 17}


def test_a_dream_does_not_show_whether_the_medicine_cat_has_died_tonight():
    def scene(victim):
        play = forest()
        fell(play, 9)
        wound(go(play, 1, "night"), 8, 14)
        play.order(4, "prowess", victim)
        play.order(9, "vigil", text="小心")
        return play

    assert can_tell(scene, 8, 14) == {4, 8, 14}


def test_starclans_gift_shows_only_to_the_leader_and_the_medicine_cat():
    def scene(target):
        play = forest()
        play.order(4, "prowess", 7)
        play.order(16, "prowess", target)
        return play

    assert can_tell(scene, 7, 6, stages=3) == {6, 7, 8, 16}


def test_corruption_shows_only_to_the_two_cats():
    def scene(target):
        play = go(forest(dark=(17, 23)), 1, "night")
        play.order(23, "corrupt", target)
        return play

    assert can_tell(scene, 3, 1, stages=3) == {3, 23}


def test_a_corrupter_cannot_tell_a_leader_from_a_rogue_a_fellow_or_a_fourth_order():
    def scene(role):
        play = go(forest(f"{role} wind/kit+dark wind/kit+dark wind/kit+dark", search_every_night=True), 1, "night")
        play.order([26, 27, 28] if role == "wind/warrior" else [], "corrupt", 1)
        play.order(23, "corrupt", 25)
        return play

    for role in ("rogue", "wind/warrior+dark", "wind/warrior"):
        assert can_tell(scene, "wind/leader", role, stages=1) <= {25, 26, 27, 28}


def test_an_exile_shows_only_to_the_exile():
    def scene(killer):
        play = forest(search_every_night=True)
        wound(play, 2)
        play.order(killer, "prowess", 2)
        return play

    assert can_tell(scene, 4, 10, stages=4) == {4, 10}


def test_with_a_search_every_night_the_living_cannot_tell_whether_a_rogue_is_in_play_or_has_won():
    assert can_tell(
        lambda extra: go(forest(extra, search_every_night=True), 8, "night"), "rogue", "wind/warrior+loner"
    ) == {25}


def test_a_rogues_defences_do_not_show_to_the_attacker():
    def scene(extra):
        play = forest(extra)
        wound(play, 25)
        play.order(3, "fight", 25)
        return play

    assert can_tell(scene, "rogue", "wind/warrior", stages=1) == {25}


def test_nobody_else_can_tell_where_a_dead_cat_went():
    def scene(mark):
        play = forest(f"wind/warrior{mark}")
        fell(play, 11, 25)
        return play

    assert can_tell(scene, "", "+loner", stages=3) == can_tell(scene, "", "+dark", stages=3) == {25}


def test_a_queen_cannot_tell_a_loner_from_a_lost_lot():
    def scene(mark):
        play = forest(f"wind/warrior{mark}")
        fell(play, 25)
        play.order([6, 12], "birth", 25)
        return play

    assert can_tell(scene, "", "+loner", stages=3) == {12, 25}


def test_the_prophecy_stays_in_starclan_until_morning():
    def scene(number):
        play = forest(card=None)
        fell(play, 11, 17, 23)
        go(play, 1, "day").order(11, "prophecy", word=number)
        return play

    assert can_tell(scene, "1", "2", stages=1) == {11, 17}


def test_the_remnants_vote_alone():
    def scene(card):
        play = forest(dark=(17, 23))
        fell(play, 17, 23)
        go(play, 1, "day").order(23, "remnant", word=card)
        return play

    assert can_tell(scene, "card.storm", "card.gale", stages=2) == {23}


def test_search_ballots_are_secret():
    def scene(voter):
        play = go(forest("rogue"), 1, "night")
        play.order(voter, "search", 9)
        return play

    assert can_tell(scene, 1, 2, stages=1) == {1, 2}


def test_a_kits_menu_does_not_show_whether_the_clan_has_a_medicine_apprentice():
    assert can_tell(lambda role: go(nursery(seats={5: role}), 2), "thunder/medicine_apprentice", "thunder/elder") == {
        1,
        5,
    }


def test_progress_and_consent_show_only_to_those_asked():
    def scene(killer):
        play = forest(victory="stars", dark=(17, 23))
        slay(go(play, 3), killer, 7)
        if killer == 23:
            play.order([17, 23], "decline")
        return play

    assert can_tell(scene, 23, 16, stages=3) == {16, 17, 23}


def test_a_watch_and_a_following_show_only_to_those_in_them():
    def watch(target):
        play = powers()
        play.order(4, "star_sight", target)
        play.order(10, "prowess", 15)
        return play

    def follow(follower):
        play = with_sol(followers=(3, follower))
        play.order(16, "prowess", 4)
        pick(play, 4, "prowess")
        return play

    assert can_tell(watch, 10, 9, stages=3) == {4}
    assert can_tell(follow, 9, 15, stages=3) == {9, 15, 23}


def test_the_doomed_cat_is_not_told():
    def scene(variants):
        return go(forest(variants=variants), 1, "night")

    assert can_tell(scene, ("famine",), ()) == {PUBLIC, 1, 7, 13, 19}
