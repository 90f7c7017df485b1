"""The blocks and hours that only home-made roles use."""

from .scenes import exile, homemade, own


def test_a_blocked_skill_does_nothing_and_is_spent():
    play = homemade("nightmare seer witch")
    play.order(1, own("scare"), 2)
    play.order(2, "check", 1)
    play.next()
    assert "没有得到结果" in play.told(2)
    play.until("night")
    play.order(1, own("scare"), 3)
    play.next()
    play.order(3, "poison", 1)
    play.next()
    assert (play.out, play.seat(3).skills["poison"]) == ([], 0)


def test_a_swap_moves_what_is_aimed_at_two_players_and_the_result_does_not_show_it():
    play = homemade("magician seer")
    play.order(1, own("shuffle"), 3, 8)
    play.order(2, "check", 8)
    play.order(3, "kill", 8)
    play.until("dawn")
    assert (play.out, "8号 P08 是狼人" in play.told(2)) == ([3], True)


def test_a_strike_passes_a_guard_but_not_a_protection_that_names_it():
    for guard, skill, out in ((2, "guard", [8]), (3, own("tend"), [])):
        play = homemade("assassin guard medic")
        play.order(1, own("stab"), 8)
        play.order(guard, skill, 8)
        play.until("dawn")
        assert play.out == out


def test_a_shot_by_day_is_public_and_the_speeches_go_on():
    play = homemade("gunner")
    play.until("speech")
    play.order(1, own("fire"), 2)
    assert (play.out, play.state.stage, "1号 P01 发动「fire」" in play.announced()) == ([2], "speech", True)
    assert play.refused(1, own("fire"), 3) == "why.once_a_day"


def test_an_elder_survives_the_wolves_once_and_his_vote_is_heavy():
    play = homemade("elder")
    play.order(2, "kill", 1)
    play.until("vote")
    play.order([2, 3], "vote", 1)
    exile(play, 7, [1])
    play.until("night")
    assert play.out == [7]
    play.order(2, "kill", 1)
    play.until("dawn")
    assert play.out == [1, 7]


def test_a_mark_holds_for_its_days():
    play = homemade("censor")
    play.order(1, own("gag"), 2)
    play.order(1, own("disbar"), 3)
    speaks = []
    for day in (1, 2, 3):
        play.until("speech")
        speaks.append(2 in play.state.turns)
        play.until("vote")
        if day == 1:
            assert play.refused(3, "vote", 1) == "why.marked_voteless"
    assert speaks == [False, False, True]


def test_a_disguised_villager_is_seen_as_a_wolf():
    play = homemade("miller seer")
    play.order(2, "check", 1)
    play.next()
    assert "1号 P01 是狼人" in play.told(2)
