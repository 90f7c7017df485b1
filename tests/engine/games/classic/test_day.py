from moonwarden.engine.core.actions import Amend, Expel, Say
from moonwarden.engine.core.views import PublicView

from .scenes import exile, table


def public(play):
    return PublicView(play.rules, play.state)


def test_each_speaker_is_called_in_turn_and_only_the_speaker_can_pass():
    play = table("seer")
    play.order(2, "kill", 6)
    play.until("speech")
    order = public(play).turns
    assert order in ([7, 8, 1, 2, 3, 4, 5], [5, 4, 3, 2, 1, 8, 7])
    for speaker in order:
        assert play.announced("turn.next")[-1]["seat"] == speaker
        assert play.refused(6, "end_turn") == "why.not_your_turn"
        play.order(speaker, "end_turn")
    assert play.state.stage == "vote"


def test_free_talk_has_no_turns():
    play = table("seer", speech="free")
    play.until("speech")
    assert (public(play).turns, play.refused(1, "end_turn")) == ([], "why.not_your_turn")
    play.next()
    assert play.state.stage == "vote"


def test_last_words_belong_to_the_first_night_and_the_day():
    play = table("seer")
    play.order(2, "kill", 6)
    play.until("dawn")
    assert (public(play).speaker, public(play).silenced) == (6, [])
    exile(play, 4)
    assert (play.state.stage, public(play).speaker, public(play).silenced) == ("last_words", 4, [6])
    play.until("night")
    assert public(play).hushed
    play.order(2, "kill", 7)
    play.until("dawn")
    assert (public(play).speaker, public(play).silenced) == (0, [4, 6, 7])


def test_shots_chain_and_each_victim_gets_a_turn_of_its_own():
    play = table("hunter wolf_king hunter")
    exile(play, 1)
    play.order(1, "shoot", 2)
    play.order(1, "end_turn")
    assert "开枪 座位号" in play.told(2)
    play.order(2, "shoot", 3)
    assert public(play).turns == [2, 3]
    play.until("speech")
    assert (play.out, play.refused(3, "shoot", 4)) == ([1, 2, 3], "why.departed")


def test_the_dead_reach_the_graveyard_only_after_their_last_words():
    play = table("seer")
    exile(play, 1)
    assert play.rejects(Say(1, "hi")) == "why.no_channel"
    play.next()
    assert play.channel("graveyard") == [1]
    quiet = table("seer", graveyard=False)
    exile(quiet, 1)
    quiet.next()
    assert quiet.channel("graveyard") == []


def test_ballots_are_hidden_until_the_close_and_then_all_shown():
    play = table("seer")
    play.until("vote")
    play.order(1, "vote", 2, text="查杀")
    play.order(2, "abstain")
    assert not play.announced()
    assert "2号" not in play.read(public(play).tally)
    play.next()
    assert all(part in play.announced() for part in ("2号 P02：1 票 ← 1号", "弃票：2号", "“查杀”", "未投：3号"))


def test_a_vote_is_done_when_everybody_who_may_vote_has():
    play = table("seer")
    play.until("vote")
    play.order(range(1, 8), "vote", 1)
    assert not play.rules.all_done(play.state)
    play.order(8, "abstain")
    assert play.rules.all_done(play.state)


def test_a_second_tie_or_a_tie_among_everybody_puts_nobody_out():
    play = table("seer")
    play.until("vote")
    for round_ in ("runoff", "night"):
        play.order(3, "vote", 1)
        play.order(4, "vote", 2)
        play.next()
        assert play.state.stage == ("runoff_speech" if round_ == "runoff" else "night")
        play.until("runoff" if round_ == "runoff" else "vote")
    for seat in range(1, 9):
        play.order(seat, "vote", seat)
    play.next()
    assert (play.state.stage, play.out) == ("night", [])


def test_the_idiot_survives_one_exile_and_votes_no_more():
    play = table("idiot")
    exile(play, 1)
    assert (play.state.stage, play.out, public(play).seats[0].role) == ("night", [], "idiot")
    play.until("vote")
    assert play.refused(1, "vote", 2) == "why.voteless"
    exile(play, 1, [2])
    assert play.out == [1]


def test_the_crows_curse_breaks_a_tie_but_exiles_nobody_alone():
    play = table("crow")
    play.order(1, "curse", 7)
    play.until("night")
    assert (play.out, play.refused(1, "curse", 7)) == ([], "why.twice_running")
    play.order(1, "curse", 6)
    play.until("vote")
    play.order(2, "vote", 7)
    exile(play, 6)
    assert play.out == [6]


def test_a_knight_who_duels_no_wolf_is_out_and_the_day_goes_on():
    play = table("knight")
    play.until("speech")
    while play.state.speaker == 1:
        play.next()
    speaker = play.state.speaker
    play.order(1, "duel", 7)
    assert (play.out, play.state.stage, public(play).turns[:2]) == ([1], "speech", [speaker, 1])


def test_a_wolf_king_has_no_shot_after_a_duel_or_his_own_explosion():
    for seat, skill, targets in ((2, "duel", [1]), (1, "explode", [])):
        play = table("wolf_king knight")
        play.until("speech")
        play.order(seat, skill, *targets)
        assert (play.state.stage, play.refused(1, "shoot", 2)) == ("last_words", "why.wrong_death")
        play.next()
        assert (play.state.stage, play.out) == ("night", [1])


def test_only_the_white_wolf_king_takes_a_player_along_and_a_hunter_so_taken_shoots():
    play = table("white_wolf_king hunter wolf_beauty")
    play.until("speech")
    assert (play.refused(4, "explode", 2), play.refused(3, "explode")) == ("why.no_targets", "why.not_held")
    play.order(1, "explode", 2)
    play.order(2, "shoot", 4)
    assert (play.out, public(play).turns) == ([1, 2, 4], [1, 2, 4])


def test_a_red_card_for_the_last_speaker_opens_the_vote_and_gives_no_shot():
    play = table("hunter")
    play.until("speech")
    while play.state.turns[1:]:
        play.next()
    speaker = play.state.speaker
    play.do(Amend(speaker, "grant", "shoot"))
    play.do(Expel(speaker))
    assert play.state.stage == "vote"
    play.until("dawn")
    assert play.refused(speaker, "shoot", 2) == "why.departed"


def test_a_villager_corrected_to_a_werewolf_joins_the_pack():
    play = table("villager")
    play.do(Amend(1, "role", "werewolf"))
    assert play.channel("pack") == play.faction("wolf") == [1, 2, 3]
    play.order(1, "kill", 7)


def test_dawn_waits_for_a_shot_whoever_died_but_only_if_the_board_has_a_gun():
    waits = {}
    for role, victim in (("hunter", 1), ("hunter", 7), ("seer", 7)):
        play = table(role)
        play.until("night")
        play.order(2, "kill", victim)
        play.until("dawn")
        waits[role, victim] = play.state.turns
    assert waits == {("hunter", 1): [0], ("hunter", 7): [0], ("seer", 7): []}
