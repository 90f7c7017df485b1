import pytest

from moonwarden.engine.core.actions import Amend, Expel, Say

from .scenes import CLANS, fell, forest, go, nursery, pick, slay, state, told, wound

DARK = ["dark_forest"]


def stars(*args, **settings):
    return go(forest(*args, victory="stars", **settings), 3)


def lion_tiger(*args, **settings):
    return go(forest(*args, victory="lion_tiger", **settings), 3)


def winners(play, day=3):
    return go(play, day, "night").state.winners


# 群星之战


def test_two_clans_without_apprentices_pair_two_leaders():
    play = nursery(victory="stars")
    fell(play, 6, 12)
    pair = go(play, 3).channel("leaders")
    assert len(pair) == 2 and set(pair) < {1, 7, 13, 19}
    play.do(Say(pair[0], "hello"))
    assert told(play, "chat") == pair
    fell(play, pair[0])
    assert play.channel("leaders") == pair[1:]


def test_one_clan_without_apprentices_is_not_enough_and_an_extinct_clan_is_none():
    play = nursery(victory="stars")
    fell(play, 6, *range(7, 13))
    assert go(play, 3).state.done == []
    assert go(play, 3, "night").state.done == ["apprentices_trained"]


def test_with_one_leader_left_the_pairing_lapses():
    play = go(state("wind/leader river/warrior river/elder+dark", victory="stars"), 3)
    assert "apprentices_trained" in play.state.done and play.channel("leaders") == []


def test_wiping_out_the_dark_forest_lets_starclan_recall_two_cats():
    play = forest("wind/kit+loner", victory="stars")
    fell(play, 3, 9, 15, 21, 25)
    fell(go(play, 3), 23)
    assert told(play, "ask.recall") == [3, 9, 15, 21]
    play.order([3, 9], "recall", 23, 25)
    play.order(15, "recall", 9, 21)
    assert go(play, 3, "day").channel("starclan") == [3, 9, 15, 21]
    assert go(play, 3, "night").channel("starclan") == [3, 15] and play.out == [3, 15, 23, 25]
    assert all(play.seat(n).role == "kit" and play.seat(n).faction == play.seat(n).clan in CLANS for n in (9, 21))
    assert play.refused(9, "vigil", text="喵") == "why.not_held"


def test_the_dark_forest_must_fall_before_starclan_reaches_half():
    for dead, done in ((11, True), (12, False)):
        play = forest(victory="stars")
        fell(play, *range(1, dead + 1))
        fell(go(play, 3), 23)
        assert ("rival_wiped_out" in play.state.done) == done


def test_five_days_without_a_rogue_win_a_dark_cat_back_and_the_clans_win_together():
    play = go(stars(), 5, "night")
    assert play.faction("dark_forest") == [23]
    play.next()
    assert play.announced("news.won_back") == [{"seat": 23, "role": "elder", "faction": "dark_forest"}]
    assert play.seat(23).faction == "river" and "corrupt" not in play.seat(23).skills
    assert play.state.winners == [] and winners(play, 6) == list(CLANS)


def test_an_early_exile_must_be_hunted_down_and_a_late_one_need_not():
    play = go(stars(), 5, "night")
    slay(play, 4, 2)
    assert "rogues_dealt_with" not in go(play, 7).state.done
    fell(play, 4)
    assert "rogues_dealt_with" in play.state.done
    play = go(stars(), 6)
    slay(play, 4, 2)
    assert winners(play, 6) == list(CLANS)


def test_three_rogues_out_are_enough():
    play = stars("rogue rogue rogue rogue")
    fell(play, 25, 26)
    assert "rogues_dealt_with" not in play.state.done
    fell(play, 27)
    assert "rogues_dealt_with" in play.state.done


def test_half_of_all_cats_scatters_starclan_and_arms_one_dark_cat():
    play = state("wind/leader wind/elder wind/queen wind/warrior+dark river/kit+dark rogue", victory="stars")
    fell(play, 2, 5)
    go(play, 3, "night").order(4, "corrupt", 3)
    assert play.channel("starclan") == [2]
    play.next()
    assert play.channel("starclan") == play.channel("starclan_wind") == []
    [champion] = told(play, "you.gain_once")
    play.order(champion, "prowess", 1)
    assert go(play, 5).refused(champion, "prowess", 1) == "why.spent"
    assert play.announced("news.card") and play.refused(2, "prophecy", word="1") == "why.not_held"


def test_a_consenting_dark_cat_is_unmasked_injured_and_gifted_then_exposes_another():
    play = stars(dark=(17, 21, 23))
    fell(play, 1)
    assert told(play, "ask.consent") == []
    fell(play, 7)
    assert told(play, "ask.consent") == [17, 21, 23]
    play.order([17, 23], "agree")
    play.order(17, "decline")
    assert go(play, 3, "day").injured == []
    play.next()
    assert play.injured == [23] and play.announced("news.unmasked")[0]["seat"] == 23
    play.order(23, "choose", 14)
    assert play.announced() == "📣 14号 P14 的身份是巫医。"
    play.order(16, "prowess", 23)
    assert play.injured == [23] and told(play, "you.sense_shadow_gift") == [20]
    play.order(22, "prowess", 23)
    assert 23 in play.out


def test_one_leader_killed_by_the_dark_forest_is_enough_and_silence_is_no():
    play = stars()
    slay(play, 23, 7)
    assert told(play, "ask.consent") == [23]
    assert not go(play, 4).announced("news.unmasked") and play.refused(23, "agree") == "why.not_asked"


def bonding():
    play = stars(dark=(17, 23))
    slay(play, 16, 8)
    assert told(play, "ask.bond") == []
    slay(play, 23, 2)
    [chooser] = told(play, "ask.bond")
    return play, chooser


def test_killing_a_medicine_cat_lets_a_dark_cat_find_a_fellow():
    play, chooser = bonding()
    play.order(chooser, "choose", 17 + 23 - chooser)
    assert play.channel("dark_pair") == [17, 23]
    assert play.refused(chooser, "choose", 1) == "why.not_asked"


def test_or_strip_another_cat_of_every_skill():
    play, chooser = bonding()
    play.order(chooser, "choose", 1)
    assert play.seat(1).skills == {} and play.channel("dark_pair") == []
    play.order([10, 22], "prowess", 1)
    assert 1 in play.out


def test_an_unmade_reward_choice_goes_to_the_lot():
    play, _ = bonding()
    go(play, 3, "night")
    assert len(told(play, "you.stripped")) == 1 or play.channel("dark_pair") == [17, 23]


def test_the_dark_forest_wins_the_battle_of_the_stars_on_kills_made_before_day_three():
    play = state("wind/leader wind/medicine_cat river/warrior+dark river/elder+dark", victory="stars")
    slay(play, 3, 1)
    slay(play, 3, 2)
    assert go(play, 2, "night").state.done == [] and winners(play) == DARK


# 狮虎之战

FOUR = (5, 11, 17, 23)


@pytest.mark.parametrize(
    ("dead", "done"), [((), True), ((1, 7), True), ((1, 7, 13, 2), True), ((1, 7, 13, 2, 8), False)]
)
def test_four_dark_cats_out_need_two_leaders_or_one_with_three_medicine_cats(dead, done):
    play = lion_tiger(dark=FOUR)
    fell(play, *dead, *FOUR[:3])
    assert "four_rivals_out" not in play.state.done
    fell(play, FOUR[3])
    assert ("four_rivals_out" in play.state.done) == done


def test_a_dark_leader_lowers_the_leaders_needed():
    play = forest(dark=(*FOUR, 4), victory="lion_tiger")
    fell(play, 1, 7, 10, 13, 16, 19, 22, 2, 8, *FOUR)
    assert "four_rivals_out" in go(play, 3).state.done


def test_four_dark_cats_out_restore_a_leaders_gift():
    play = lion_tiger(dark=FOUR)
    play.order([4, 16], "prowess", 7)
    fell(play, *FOUR)
    assert told(play, "you.gain") == [7] and play.seat(7).has("star_gift")


def test_three_different_clan_cats_healed_heal_everyone():
    play = lion_tiger(dark=(21,))
    for healer, patient in ((2, 3), (8, 3), (14, 21), (20, 9)):
        wound(play, patient)
        play.order(healer, "heal", patient)
    wound(go(play, 4), 15, 1, 21)
    assert play.state.done == []
    play.order(2, "heal", 15)
    assert play.injured == [] and play.seat(1).choices == {}


def test_after_the_dark_forests_majority_the_same_heals_wound_it_instead():
    play = state("wind/medicine_cat " * 3 + "wind/warrior+dark " * 3, victory="lion_tiger")
    for healer in (1, 2, 3):
        wound(play, healer)
        pick(play, healer, "star_speak")
        play.order(healer, "heal", healer)
    assert go(play, 3).injured == [4, 5, 6]


def test_the_clans_win_lion_and_tiger_together():
    play = lion_tiger(dark=FOUR)
    fell(play, *FOUR)
    wound(play, 3, 9, 15)
    for healer in (2, 8, 14):
        play.order(healer, "heal", healer + 1)
    assert winners(play) == list(CLANS) and play.state.stage == "over"


@pytest.mark.parametrize(
    ("slain", "dead", "result"),
    [((1, 2), (), DARK), ((2, 3), (), []), ((1,), (2,), []), ((), (3, 4, 5), DARK), ((), (3, 4), [])],
)
def test_the_dark_forest_needs_half_of_the_living_and_the_right_deaths(slain, dead, result):
    cast = "thunder/leader wind/leader river/leader wind/medicine_cat river/medicine_cat" + " river/warrior+dark" * 3
    play = state(cast, victory="lion_tiger")
    for victim in slain:
        slay(play, 6, victim)
    fell(play, *dead)
    assert winners(play) == result


# 四族混战


def test_a_clan_that_has_killed_an_enemy_leader_wins_alone_from_day_three():
    play = forest()
    slay(play, 4, 7)
    assert go(play, 3, "day").state.winners == [] and winners(play) == ["thunder"]


@pytest.mark.parametrize(("dark", "result"), [((), ["thunder"]), ((6,), [])])
def test_half_of_the_clan_rounded_down_must_be_alive_and_loyal(dark, result):
    play = forest("thunder/kit+loner", dark=dark)
    slay(play, 4, 7)
    fell(play, 2, 3, 5, 25)
    assert winners(play) == result


def test_each_medicine_cat_killed_costs_one_more_enemy():
    play = forest()
    for victim in (7, 8, 3):
        slay(play, 4, victim)
    assert winners(play) == []
    slay(play, 4, 15)
    assert winners(play, 4) == ["thunder"]


def test_river_comes_before_shadow():
    play = forest()
    slay(play, 16, 1)
    slay(play, 22, 7)
    assert winners(play) == ["river"]


def test_a_dark_cats_kill_is_the_dark_forests_which_also_needs_every_medicine_cat_out():
    play = forest()
    slay(play, 23, 7)
    fell(play, 2, 8, 14)
    assert winners(play) == []
    fell(play, 20)
    assert winners(play, 4) == DARK


@pytest.mark.parametrize(("rogues", "result"), [("rogue", ["rogue:25", "thunder"]), ("rogue rogue", None)])
def test_two_winning_rogues_shut_the_clans_out(rogues, result):
    play = go(forest(rogues), 8)
    slay(play, 4, 7)
    assert winners(play, 8) == (result or ["rogue:25", "rogue:26"])


@pytest.mark.parametrize(("victory", "day"), [("stars", 9), ("lion_tiger", 8), ("clan_war", 8)])
def test_a_rogue_wins_for_good_in_secret_and_keeps_the_win_in_a_draw(victory, day):
    play = state("wind/leader wind/warrior+dark wind/elder rogue rogue", victory=victory, day_limit=10)
    fell(go(play, day, "day"), 5)
    assert play.state.winners == [] and winners(play, day) == ["rogue:4"]
    assert told(play, "you.rogue_won") == [4] and "4号" not in play.announced()
    fell(play, 4)
    assert winners(play, 10) == ["rogue:4", "draw"] and play.state.stage == "over"


def test_two_leaders_are_enough_to_pair_and_a_medicine_apprentice_holds_a_clan_back():
    assert go(state("wind/leader river/leader river/elder+dark", victory="stars"), 3).channel("leaders") == [1, 2]
    play = go(state("wind/leader river/leader river/kit river/elder+dark", victory="stars"), 2)
    play.order(3, "grow", word="role.medicine_apprentice")
    assert go(play, 4).state.done == [] and go(play, 4, "night").state.done == ["apprentices_trained"]


def test_a_cat_that_reaches_starclan_while_the_recall_is_open_is_asked_too():
    play = stars()
    fell(play, 3, 23)
    assert told(go(play, 3, "day"), "ask.recall") == [3]
    play.order(3, "recall", 3)
    assert told(go(play, 3, "night"), "you.lapsed") == [] and play.out == [23]


def test_a_refusal_of_the_shadow_gift_is_cleared_away_with_the_poll():
    play = stars()
    fell(play, 1, 7)
    play.order(23, "decline")
    assert told(go(play, 3, "night"), "receipt.returned") == [] and play.injured == play.state.orders == []


def test_a_cat_that_leaves_the_dark_forest_loses_its_orders_and_its_open_rewards():
    play = go(stars(), 3, "night")
    play.order(23, "corrupt", 3)
    fell(play, 1, 7)
    play.order(23, "agree")
    play.do(Amend(23, "faction", "river"))
    assert play.state.orders == [] and play.seat(23).choices == {} and told(play, "receipt.returned") == []
    play, chooser = bonding()
    play.do(Amend(chooser, "faction", "river"))
    assert play.refused(chooser, "choose", 1) == "why.not_asked"


def test_a_queen_stripped_of_her_skills_loses_her_claim_and_the_chooser_is_told():
    play, chooser = bonding()
    fell(play, 3)
    play.order(6, "birth", 3)
    play.order(chooser, "choose", 6)
    assert told(play, "you.stripped_other") == [chooser]
    play.next()
    assert 3 in play.channel("starclan")


def test_a_cat_dead_tonight_is_candidate_enough_for_the_recall():
    play = go(stars(), 3, "night")
    play.order(4, "prowess", 11)
    play.order(10, "prowess", 23)
    assert go(play, 4, "day").seat(11).role == "kit" and play.out == [23]


def test_a_rogue_stripped_of_its_skills_loses_its_presets():
    play, chooser = bonding()
    play.do(Amend(3, "role", "rogue"))
    for skill in ("survive", "dodge"):
        play.order(3, skill, word="word.off", standing=True)
    play.order(chooser, "choose", 3)
    assert play.state.orders == []


def test_the_dark_forest_wins_the_clan_war_only_by_a_leader_that_it_slew_itself():
    for killer, won in ((23, DARK), (None, [])):
        play = forest()
        slay(play, killer, 1) if killer else fell(play, 1)
        fell(play, 2, 8, 14, 20)
        assert winners(play) == won


def test_the_last_living_cat_is_a_majority_if_it_is_dark_and_nobody_is_none():
    for dead, done in (((1,), True), ((1, 2), False)):
        play = state("wind/leader river/elder+dark", victory="lion_tiger")
        fell(play, *dead)
        assert ("dark_majority" in go(play, 3).state.done) == done


def test_a_cat_that_got_a_red_card_does_not_count_among_all_cats():
    play = go(state("wind/leader wind/elder river/elder+dark", victory="stars"), 3)
    assert "dark_half" not in play.state.done
    play.do(Expel(2))
    assert "dark_half" in play.state.done


def test_a_dark_cat_that_is_won_back_loses_its_answer_and_its_open_choices():
    play = stars()
    fell(play, 1, 7)
    play.order(23, "decline")
    play.seat(23).choices["expose"] = play.state.deadline
    play.do(Amend(23, "faction", "river"))
    assert (play.state.orders, play.seat(23).choices, play.told(23, "receipt.returned")) == ([], {}, [])


def test_there_is_no_recall_while_no_cat_is_in_starclan_or_bound_for_it():
    play = stars()
    fell(play, 23)
    assert "rival_wiped_out" in play.state.done and play.state.polls == {}


def test_a_cat_that_reaches_starclan_during_the_recall_has_the_same_deadline():
    play = stars()
    fell(play, 3, 23)
    play.next()
    assert play.seat(3).choices == {"recall": play.state.polls["recall"]}


def test_a_reward_explains_the_skill_that_it_grants():
    play = stars()
    fell(play, 1, 7)
    play.order(23, "agree")
    go(play, 3, "night")
    assert play.told(23, "role_card.passive") == [{"skill": "shadow_gift"}]
    assert play.announced("news.unmasked") == [{"seat": 23, "role": "elder", "faction": "dark_forest"}]


def test_a_pairs_chat_is_one_of_the_living():
    play = stars()
    assert [channel.id for channel in play.rules.channels(play.state) if channel.of_living] == ["leaders"]


def test_a_silent_voter_in_the_recall_is_not_told_of_a_lapsed_choice():
    play = stars()
    fell(play, 3)
    play.next()
    fell(play, 23)
    assert told(play, "ask.recall") == [3]
    assert told(go(play, 4), "you.lapsed") == []
