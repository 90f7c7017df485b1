from moonwarden.engine.core.actions import Say, Withdraw
from moonwarden.engine.core.views import SeatView

from .scenes import exile, table


def test_the_most_named_dies_and_a_tie_goes_to_the_latest_named():
    play = table("werewolf werewolf")  # 1 to 4 are the pack.
    play.order([1, 2], "kill", 7)
    play.order(3, "kill", 8)
    play.until("dawn")
    assert play.out == [7]
    play.until("night")
    play.order(4, "kill", 8)
    play.order(1, "kill", 2)
    play.until("dawn")
    assert play.out == [2, 7]


def test_a_wolf_who_takes_back_his_victim_leaves_a_peaceful_night():
    play = table("werewolf")
    play.order(1, "kill", 7)
    assert play.told(2, "pack.ordered")
    play.do(Withdraw(1, "hunt"))
    play.until("dawn")
    assert (play.out, play.announced("dawn.peaceful")) == ([], [{"seats": []}])


def test_the_pack_talks_by_night_only():
    play = table("werewolf")
    play.do(Say(1, "刀 7"))
    assert {notice.to for notice in play.latest} == {1, 2, 3}
    play.until("speech")
    assert play.rejects(Say(1, "投 7")) == "why.channel_muted"


def test_the_witch_hears_the_victim_only_while_she_holds_the_antidote():
    play = table("witch")
    play.order(2, "kill", 7)
    play.next()
    assert play.told(1, "witch.victim") == [{"target": 7}]
    assert play.refused(1, "antidote", 8) == "why.not_victim"
    play.order(1, "antidote")
    play.until("night")
    play.order(2, "kill", 8)
    play.next()
    assert "8号" not in play.told(1) + play.status(1)
    assert play.out == []


def test_the_witch_uses_one_potion_a_night():
    play = table("witch")
    play.order(2, "kill", 7)
    play.next()
    play.order(1, "antidote")
    play.order(1, "poison", 4)
    play.next()
    assert (play.out, play.seat(1).skills) == ([4, 7], {"antidote": 1, "poison": 0})


def test_the_witch_saves_herself_on_the_first_night_only_unless_the_house_says_otherwise():
    allowed = {}
    for rule in ("first_night", "never", "always"):
        for night in (1, 2):
            play = table("witch", witch_saves_self=rule)
            if night == 2:
                play.until("night")
            play.order(2, "kill", 1)
            play.next()
            allowed[rule, night] = not play.told(1, "why.no_self_save")
            assert allowed[rule, night] == ("「解药」：后半夜" in play.status(1))
    assert [case for case, may in allowed.items() if may] == [("first_night", 1), ("always", 1), ("always", 2)]


def test_a_guard_stops_the_wolves_but_not_poison_and_may_return_after_a_night_off():
    play = table("guard witch")
    play.order(1, "guard", 1)
    play.order(3, "kill", 1)
    play.until("night")
    assert play.refused(1, "guard", 1) == "why.twice_running"
    play.until("night")
    play.order(1, "guard", 1)
    play.next()
    play.order(2, "poison", 1)
    play.next()
    assert (play.out, play.seat(1).cause) == ([1], "poison")


def test_guarded_and_saved_together_the_victim_dies_unless_the_house_says_otherwise():
    for rule, out in (("dies", [8]), ("lives", [])):
        play = table("guard witch", guard_and_save=rule)
        play.order(1, "guard", 8)
        play.order(3, "kill", 8)
        play.next()
        play.order(2, "antidote")
        play.next()
        assert play.out == out


def test_a_hunter_both_attacked_and_poisoned_is_told_that_he_cannot_shoot():
    play = table("hunter witch")
    play.order(3, "kill", 1)
    play.next()
    play.order(2, "poison", 1)
    play.next()
    assert "不能发动「开枪」" in play.told(1)
    assert play.refused(1, "shoot", 3) == "why.wrong_death"


def test_the_hidden_wolf_fools_the_seer_and_the_bear_but_not_the_gargoyle_or_the_gravedigger():
    play = table("seer bear hidden_wolf gargoyle")
    assert play.told(3, "pack.members") == [{"seats": [5, 6]}] == play.told(5, "pack.members")
    assert not play.told(4, "pack.members")
    play.order(1, "check", 3)
    play.order(4, "peek", 3)
    play.until("dawn")
    assert ("3号 P03 是好人" in play.told(1), "3号 P03 是隐狼" in play.told(4)) == (True, True)
    assert play.announced("sense.quiet")
    exile(play, 3)
    play.until("night")
    assert "3号 P03 是狼人" in play.told(7)
    play.until("dawn")
    assert play.announced("sense.wolf")  # The gargoyle now sits beside the bear.


def test_a_dead_bear_is_reported_as_quiet():
    play = table("bear")
    play.order(2, "kill", 1)
    play.until("dawn")
    assert play.announced("sense.quiet")


def test_a_wolf_outside_the_pack_kills_only_when_the_pack_is_all_out():
    play = table("gargoyle")
    for wolf in (2, 3):
        assert play.refused(1, "kill", 7) == "why.pack_lives"
        exile(play, wolf)
        play.until("night")
    play.order(1, "kill", 7)
    play.until("dawn")
    assert play.out == [2, 3, 7]


def test_the_sleeper_survives_wolves_and_poison_but_not_a_second_dream():
    play = table("dreamweaver witch hunter")
    play.order(1, "dream", 3)
    play.order(4, "kill", 3)
    play.next()
    play.order(2, "poison", 3)
    play.until("night")
    assert play.out == []
    play.order(1, "dream", 3)
    play.until("dawn")
    assert (play.out, play.refused(3, "shoot", 4)) == ([3], "why.wrong_death")


def test_the_sleeper_dies_with_the_dreamweaver_by_night_but_not_by_day():
    for kill, out in ((True, [1, 7]), (False, [1])):
        play = table("dreamweaver")
        play.order(1, "dream", 7)
        if kill:
            play.order(2, "kill", 1)
            play.until("dawn")
        else:
            exile(play, 1)
        assert play.out == out


def test_a_lot_dreams_for_a_silent_dreamweaver_and_never_kills():
    play = table("dreamweaver")
    for _ in range(12):
        play.next()
        assert play.told(1, "result.by_lot")[0]["order"].targets != (1,)
        play.until("night")
    assert play.out == []


def test_the_charmed_follows_the_beauty_when_she_is_poisoned_or_exiled_but_not_after_a_duel():
    def out_after(death):
        play = table("wolf_beauty witch knight hunter")
        play.order(1, "charm", 4)
        play.next()
        if death == "poison":
            play.order(2, "poison", 1)
        play.until("speech")
        if death == "duel":
            play.order(3, "duel", 1)
        elif death == "exile":
            exile(play, 1)
            assert play.refused(4, "shoot", 5) == "why.wrong_death"
        return play.out

    assert [out_after(death) for death in ("poison", "exile", "duel")] == [[1, 4], [1, 4], [1]]


def test_lovers_know_each_other_talk_and_die_together():
    play = table("cupid hunter")
    play.order(1, "link", 2, 7)
    play.next()
    assert (play.told(2, "lovers.you"), play.channel("lovers"), play.faction("lovers")) == ([{"seat": 7}], [2, 7], [])
    exile(play, 7)
    assert (play.out, play.refused(2, "shoot", 3)) == ([2, 7], "why.wrong_death")


def test_a_mixed_pair_forms_a_side_with_cupid_who_is_not_told():
    play = table("cupid")
    play.order(1, "link", 2, 7)
    play.until("night")
    assert play.faction("lovers") == [1, 2, 7]
    assert [SeatView(play.rules, play.state, seat).faction for seat in (1, 2, 7)] == ["village", "lovers", "lovers"]


def test_cupid_links_on_the_first_night_only():
    play = table("cupid")
    play.until("night")
    assert play.refused(1, "link", 2, 7) == "why.first_night_only"
