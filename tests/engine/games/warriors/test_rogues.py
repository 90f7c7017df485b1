from moonwarden.engine.core.actions import Amend

from .scenes import fell, forest, go, pick, slay, state, told, wound


def cornered(lost="old_ways"):
    play = forest("rogue")
    wound(play, 25)
    pick(play, 25, lost)
    return play


def switch_off(play, skill):
    play.order(25, skill, word="word.off", standing=True)


def test_a_rogue_dodges_survives_twice_then_strikes_back():
    play = forest("rogue")
    play.order(4, "prowess", 25)
    assert play.injured == [25]
    pick(play, 25, "old_ways")
    play.order([3, 9], "fight", 25)
    assert play.out == []
    play.order(15, "fight", 25)
    assert (play.out, play.injured) == ([25], [15])


def test_without_its_dodge_prowess_kills_a_rogue():
    play = forest("rogue")
    switch_off(play, "dodge")
    play.order(4, "prowess", 25)
    assert play.out == [25]


def test_survive_does_not_stop_prowess():
    play = cornered()
    play.order(4, "prowess", 25)
    assert (play.out, play.injured) == ([25], [])


def test_switching_survive_off_does_not_arm_the_counter():
    play = cornered()
    switch_off(play, "survive")
    play.order(3, "fight", 25)
    assert (play.out, play.injured) == ([25], [])


def test_a_counter_that_kills_voids_the_fight_and_makes_the_rogue_the_killer():
    play = cornered("survive")
    wound(play, 1)
    pick(play, 1, "declare_war")
    play.do(Amend(1, "revoke", "star_gift"))
    play.order(1, "fight", 25)
    assert (play.out, play.state.deaths[0].killer) == ([1], 25)


def test_a_counter_is_no_blow_to_the_frail():
    play = cornered("survive")
    play.order(5, "wisdom", 5)
    play.order(5, "fight", 25)
    assert (play.out, play.injured) == ([25], [5])


def test_a_block_stops_survive_and_so_arms_the_counter():
    play = state("thunder/leader thunder/medicine_cat thunder/deputy river/warrior", card="storm")
    slay(play, 3, 2)
    play.do(Amend(1, "status", "out"))
    wound(play, 3)
    pick(play, 3, "dodge")
    assert told(go(play, 2), "you.blocked") == [3]
    play.order(4, "fight", 3)
    assert (play.seat(3).status, play.injured) == ("out", [4])


def test_a_rogues_lent_fight_lands_on_any_cat_with_a_clan():
    play = forest("rogue rogue")
    play.order(5, "wisdom", 25)
    play.order(11, "wisdom", 26)
    play.order(25, "fight", 23)
    play.order(26, "fight", 25)
    assert (play.out, play.injured) == ([23], [])


def test_each_skill_used_up_shows_the_rogue_to_one_cat():
    play = cornered()
    play.order(3, "fight", 25)
    assert told(play, "you.recollect") == []
    play.order(9, "fight", 25)
    [witness] = told(play, "you.recollect")
    assert witness != 25 and "25号 P25 是泼皮猫" in play.told(witness)


def test_a_rogue_forgets_a_skill_every_two_full_days():
    play = go(forest("rogue"), 2, "night")
    assert play.refused(25, "forget", word="skill.dodge") == "why.not_asked"
    play.next()
    assert play.refused(25, "forget", word="skill.recollection") == "why.word"
    play.order(25, "forget", word="skill.dodge")
    assert go(play, 5).told(25, "ask.forget")[0]["skills"] == ["survive", "old_ways", "counter"]
    assert len(go(play, 5, "day").seat(25).skills) == len(play.rules.roles["rogue"]) - 2


def test_an_exile_counts_its_two_days_from_the_exile():
    play = forest()
    slay(play, 4, 2)
    assert told(go(play, 3, "day"), "ask.forget") == []
    assert told(go(play, 3, "night"), "ask.forget") == [4]


def test_every_rogue_in_the_top_three_is_out_and_the_fourth_is_safe():
    play = go(forest("rogue rogue rogue"), 1, "night")
    play.order([1, 2], "search", 25, 26, 9)
    play.order(3, "search", 27)
    play.next()
    assert play.announced("news.night_dead") == [{"seats": [25, 26]}] and not play.announced("news.cleared")


def test_a_search_that_finds_no_rogue_clears_one_suspect():
    play = go(forest("rogue"), 1, "night")
    assert play.refused(1, "search", 2, 3, 4, 5) == "why.count_between"
    play.order(1, "search", 9, 10, 11)
    play.next()
    [cleared] = play.announced("news.cleared")
    assert cleared["seat"] in (9, 10, 11)
    assert not go(play, 3).announced("news.cleared")


def test_the_nights_dead_neither_vote_nor_take_a_place():
    play = go(forest("rogue rogue"), 1, "night")
    play.order([1, 2, 3], "search", 11, 9, 15)
    play.order(7, "search", 25)
    play.order([11, 17], "search", 26)
    play.order(4, "prowess", 11)
    play.order(10, "prowess", 17)
    assert go(play, 2).out == [11, 17, 25]


def test_by_house_option_the_search_runs_only_with_a_rogue_in_play():
    assert go(forest(search_every_night=False), 1, "night").refused(1, "search", 2) == "why.no_search"
    play = go(forest("rogue", search_every_night=False), 1, "night")
    play.order(1, "search", 25)
    assert go(play, 2).out == [25]


def test_a_forgotten_fight_takes_the_gifts_behind_it():
    play = forest("rogue")
    play.order(5, "wisdom", 25)
    go(play, 3).order(25, "forget", word="skill.fight")
    play.order(5, "wisdom", 25)
    assert play.seat(25).skills["fight"] == 1


def test_forgetting_one_skill_leaves_the_rogues_other_orders():
    play = forest("rogue")
    play.order(25, "dodge", word="word.off", standing=True)
    play.order(25, "survive", word="word.off", standing=True)
    go(play, 3).order(25, "forget", word="skill.survive")
    assert [order.skill for order in play.state.orders] == ["dodge"]


def test_a_rogue_with_neither_defence_just_falls():
    play = cornered("counter")
    play.order(3, "fight", 25)
    assert play.told(25, "you.survive") == [{"left": 1}]
    play.order([9, 15], "fight", 25)
    assert play.out == [25] and play.injured == []


def test_an_exile_counts_with_its_clan_for_cards_only_while_it_has_its_old_ways():
    for lost, blocked in (("dodge", [2]), ("old_ways", [])):
        play = state("wind/warrior wind/deputy river/warrior", card="storm")
        play.do(Amend(2, "role", "rogue"))
        wound(play, 2)
        pick(play, 2, lost)
        play.do(Amend(1, "status", "out"))
        assert told(go(play, 2), "you.blocked") == blocked


def test_a_rogue_with_two_skills_left_is_asked_and_the_question_outlasts_a_new_skill():
    play = forest("rogue")
    for skill in ("survive", "counter"):
        play.do(Amend(25, "revoke", skill))
    assert told(go(play, 3), "ask.forget") == [25]
    play.do(Amend(25, "grant", "wisdom"))
    play.order(25, "forget", word="skill.dodge")


def test_a_rogue_with_one_skill_left_to_lose_forgets_it_unasked():
    play = forest("rogue")
    for skill in ("survive", "dodge", "old_ways"):
        play.do(Amend(25, "revoke", skill))
    go(play, 4)
    assert (play.told(25, "you.forgot"), told(play, "ask.forget")) == ([{"skill": "counter"}], [])


def test_a_rogue_that_has_nothing_left_to_forget_is_asked_no_longer():
    play = forest("rogue")
    play.seat(25).choices["forget"] = play.state.deadline
    for skill in ("survive", "dodge", "old_ways", "counter"):
        assert "forget" in play.seat(25).choices
        play.do(Amend(25, "revoke", skill))
    assert not play.seat(25).choices


def test_a_rogue_can_forget_only_a_skill_that_it_holds():
    play = go(forest("rogue"), 3)
    assert play.refused(25, "forget", word="skill.heal") == "why.word"


def test_the_search_runs_on_a_night_that_opens_with_a_rogue_whatever_happens_in_it():
    play = go(forest("rogue"), 1, "night")
    fell(play, 25)
    play.order(3, "search", 9)
    assert go(play, 2, "night").refused(3, "search", 9) == "why.no_search"
    slay(play, 4, 2)
    assert play.seat(4).role == "rogue" and play.refused(3, "search", 4) == "why.no_search"
    go(play, 3, "night").order(3, "search", 4)
