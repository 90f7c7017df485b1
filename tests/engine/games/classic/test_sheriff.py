from .scenes import exile, table


def election(*candidates, roles="seer", victim=0):
    play = table(roles, sheriff="on")
    if victim:
        play.order(2, "kill", victim)
    play.until("candidacy")
    play.order(candidates, "stand")
    play.next()
    return play


def test_a_lone_candidate_wins_and_with_none_there_is_no_sheriff():
    assert [(play.state.stage, play.state.sheriff) for play in (election(4), election())] == [("dawn", 4), ("dawn", 0)]


def test_only_those_who_never_stood_vote_and_only_for_those_who_still_stand():
    play = election(1, 2, 3)
    play.order(3, "stand_down")
    play.until("election")
    assert play.refused(1, "vote", 1) == play.refused(3, "vote", 1) == "why.you_stood"
    assert play.refused(4, "vote", 3) == "why.no_candidate"
    play.order(4, "vote", 2)
    play.next()
    assert play.state.sheriff == 2


def test_the_last_candidate_left_standing_wins_at_once():
    play = election(1, 2)
    play.order(2, "stand_down")
    assert (play.state.stage, play.state.sheriff) == ("dawn", 1)


def test_a_tied_election_is_run_off_once():
    play = election(1, 2, 3)
    for stage in ("election", "runoff"):
        play.until(stage)
        play.order(4, "vote", 1)
        play.order(5, "vote", 2)
    assert play.refused(6, "vote", 3) == "why.no_candidate"
    play.next()
    assert (play.state.stage, play.state.sheriff) == ("dawn", 0)


def test_the_nights_victim_stands_unaware_and_passes_the_badge_at_dawn():
    play = election(1, 2, victim=1)
    assert "出局" not in play.announced() + play.status(1)
    play.until("election")
    play.order(4, "vote", 1)
    play.next()
    assert play.announced("dawn.deaths") == [{"seats": [1]}]
    play.order(1, "badge", 5)
    assert (play.state.sheriff, play.refused(1, "badge", 6)) == (5, "why.not_sheriff")


def test_the_sheriff_picks_the_direction_and_speaks_last():
    for skill, order in (("clockwise", [7, 8, 1, 2, 3, 5, 4]), ("anticlockwise", [5, 3, 2, 1, 8, 7, 4])):
        play = election(4, victim=6)
        play.order(4, skill)
        play.order(6, "end_turn")
        assert (play.state.stage, play.state.turns) == ("speech", order)


def test_the_sheriffs_vote_counts_one_and_a_half_and_an_unclaimed_badge_is_torn():
    play = election(4)
    play.until("vote")
    play.order(1, "vote", 2)
    exile(play, 4)
    assert play.out == [4]
    play.next()
    assert (play.state.sheriff, play.announced("sheriff.torn")) == (0, [{}])


def test_an_explosion_puts_the_election_off_and_a_second_cancels_it():
    play = election(1, 4, roles="hunter werewolf", victim=1)
    play.order(2, "explode")
    assert (play.state.stage, play.state.turns, play.announced("dawn.deaths")) == (
        "last_words",
        [2, 1],
        [{"seats": [1]}],
    )
    play.order(1, "shoot", 8)
    play.until("candidacy")
    play.order([4, 5], "stand")
    play.next()
    play.order(3, "explode")
    assert play.announced("sheriff.cancelled")
    play.until("night")
    play.next()
    play.next()
    assert (play.state.day, play.state.stage) == (3, "dawn")


def test_the_knight_cannot_duel_during_the_election():
    play = election(1, 2, roles="knight")
    assert play.refused(1, "duel", 2) in ("why.wrong_stage", "why.too_late")
    play.until("election")
    play.order(4, "vote", 1)
    play.order(5, "vote", 2)
    play.next()
    assert play.refused(1, "duel", 2) == "why.not_in_election"


def test_a_night_is_never_called_peaceful_because_its_victim_has_exploded():
    play = election(1, 4, roles="wolf_king", victim=1)
    play.order(1, "explode")
    assert (play.announced("dawn.deaths"), play.state.turns) == ([{"seats": [1]}], [1])
    assert play.refused(1, "shoot", 4) == "why.wrong_death"
