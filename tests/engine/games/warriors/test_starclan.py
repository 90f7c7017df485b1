from collections import Counter

import pytest

from moonwarden.engine.core.actions import Amend, Say
from moonwarden.engine.core.notices import LEDGER

from .scenes import fell, forest, go, nursery, slay, state, told


def with_dead(*seats, **settings):
    play = forest(**settings)
    fell(play, *seats)
    return go(play, 1, "day")


def test_the_unclaimed_join_starclan_and_their_clans_dead_when_the_stage_closes():
    play = forest()
    fell(play, 5, 9, 11)
    assert play.rejects(Say(11, "hello")) == "why.no_channel"
    play.next()
    assert [play.channel(name) for name in ("starclan", "starclan_wind")] == [[5, 9, 11], [9, 11]]
    assert play.rejects(Say(11, "hello")) == "why.which_channel"
    play.do(Say(11, "hello", "starclan_wind"))
    assert told(play, "chat") == [9, 11]
    assert play.refused(9, "fight", 3) == "why.you_are_out" and play.rules.why_not_speech(play.state, play.seat(9))


def test_a_clans_dead_send_one_unsigned_dream_a_night_to_every_medicine_cat():
    play = with_dead(5, 9, 11, extra="wind/medicine_cat")
    assert play.told(11, "you.medicine_cats") == [{"seats": [8, 25]}]
    assert play.refused(11, "vigil", text="早") == "why.wrong_stage"
    assert go(play, 1, "night").refused(11, "vigil", text="喵" * 101) == "why.too_long"
    play.order(11, "vigil", text="喵" * 100)
    assert told(play, "you.dream") == [8, 25] and "11" not in play.told(8)
    assert play.refused(9, "vigil", text="再来") == "why.dream_sent"
    play.order(5, "vigil", text="雷族的梦")
    go(play, 2, "night").order(9, "vigil", text="再来")


def test_the_dead_learn_of_a_new_medicine_cat_as_the_next_stage_opens():
    play = nursery()
    fell(play, 3)
    slay(go(play, 1, "night"), 9, 2)
    assert play.told(3) == "" and "巫医：2号" in play.status(3)
    assert go(play, 2).told(3, "you.medicine_cats") == [{"seats": [5]}]


def test_the_deck_is_nineteen_cards_and_stays_shut_until_starclan_has_a_cat():
    play = go(with_dead(23, card=None), 3)
    deck = Counter(storm=2, sickness=2, hunger=2, gale=2, badger=1, peace=10)
    assert Counter(play.state.deck.values()) == deck
    assert "今日事件" not in play.heard(0)


def test_starclan_votes_sees_its_tally_and_learns_the_card_before_the_group():
    play = with_dead(5, 11, 17, card=None)
    card = play.state.deck[7]
    play.order(5, "prophecy", word="3")
    play.order(11, "prophecy", word="3")
    play.order([11, 17], "prophecy", word="7")
    assert {notice.to for notice in play.latest} == {17} and "编号 3：1 票（5号）" in play.status(17)
    play.next()
    assert "编号 7：2 票（11号、17号）" in play.told(5)
    assert play.told(5, "you.prophesied") == [{"number": 7, "card": card}] and not play.announced("news.card")
    assert go(play, 2).announced("news.card") == [{"card": card}]
    assert play.refused(5, "prophecy", word="7") == "why.word"


def test_the_days_dead_join_before_the_count_and_silence_draws_by_lot():
    play = go(forest(), 1, "day")
    fell(play, 11)
    assert told(go(play, 1, "night"), "you.prophesied") == [11]
    assert go(play, 2).announced("news.card")


def test_an_empty_deck_ends_the_cards():
    play = state("wind/leader wind/elder wind/queen river/kit+dark", "lion_tiger", day_limit=30)
    fell(play, 2)
    assert len(go(play, 22).announced("news.card")) == 19
    assert play.refused(2, "prophecy", word="1") == "why.deck_empty"


@pytest.mark.parametrize(
    ("card", "spared"), [("storm", "river"), ("sickness", "shadow"), ("hunger", "thunder"), ("gale", "wind")]
)
def test_a_disaster_blocks_one_cat_in_each_other_clan(card, spared):
    play = go(with_dead(11, card=card), 2)
    clans = [play.seat(number).clan for number in told(play, "you.blocked")]
    assert sorted([*clans, spared]) == ["river", "shadow", "thunder", "wind"]


def test_a_block_lasts_through_the_night_and_spares_locked_skills_and_ballots():
    play = state(
        "thunder/deputy+dark wind/queen river/elder river/warrior river/kit", card="storm", search_every_night=True
    )
    fell(play, 3)
    assert told(go(play, 2), "you.blocked") == [1, 2]
    play.force("card peace")
    fell(play, 5)
    play.order(2, "birth", 5)
    assert go(play, 2, "night").refused(1, "fight", 4) == "why.blocked"
    play.order(1, "search", 4)
    play.order(1, "corrupt", 4)
    go(play, 3).order(1, "fight", 2)


def test_the_badger_blocks_every_clan_and_wounds_one_cat():
    play = go(with_dead(11, card="badger"), 2)
    assert (len(told(play, "you.blocked")), len(play.injured), play.out) == (4, 1, [11])


def test_the_badger_is_no_blow_has_no_killer_and_passes_rogues_and_lionblaze_by():
    play = state("wind/elder wind/warrior rogue rogue thunder/lionblaze", card="badger")
    fell(play, 2)
    assert go(play, 2).injured == [1]
    assert go(play, 3).announced("news.out") == [{"seat": 1}] and play.state.deaths[-1].killer == 0


def test_a_newcomer_is_shown_its_two_chats_and_only_its_kin_can_see_that_the_dream_is_sent():
    play = forest()
    fell(play, 3, 5, 9)
    assert go(play, 1, "day").told(3, "you.two_chats") == [{"channel": "starclan_thunder"}]
    go(play, 1, "night").order(3, "vigil", text="喵")
    assert [seat for seat in play.channel("starclan") if "已经托过梦" in play.status(seat)] == [3, 5]


def test_the_ledger_keeps_each_ballot_and_the_card_that_the_remnant_turned():
    play = forest()
    fell(play, 23)
    go(play, 1, "day").order(23, "remnant", word="card.gale")
    before = dict(play.state.deck)
    play.next()
    (number,) = (number for number in before if before[number] != play.state.deck[number])
    assert play.told(LEDGER, "trace.tainted") == [{"number": number, "card": "gale"}]
    assert play.told(LEDGER, "trace.ballots") == [{"skill": "remnant", "votes": [(23, ["card.gale"])]}]


def test_the_medicine_cats_are_shown_once_and_the_dark_roster_with_each_days_ballot():
    play = forest(dark=(17, 23))
    fell(play, 3, 23)
    go(go(play, 1, "night"), 2)
    assert told(play, "you.medicine_cats") == [] and told(play, "you.dark_roster") == []
    assert told(go(play, 2, "day"), "you.dark_roster") == [23]


def test_a_dream_reaches_the_medicine_cat_word_for_word_and_costs_the_other_dead_no_message():
    play = forest()
    fell(play, 3, 5)
    go(play, 1, "night").order(3, "vigil", text="小心长老")
    assert play.told(2, "you.dream") == [{"text": "小心长老"}]
    assert play.told(5) == ""


def test_the_dead_are_told_of_the_skills_and_the_chats_that_they_gain():
    play = forest("rogue")
    play.do(Amend(25, "role", "warrior"))
    play.do(Amend(25, "faction", "sol"))
    fell(play, 3, 23, 25)
    play.next()
    gained = {seat: [each["skill"] for each in play.told(seat, "role_card.skill")] for seat in (3, 23, 25)}
    assert gained == {3: ["prophecy", "vigil"], 23: ["remnant"], 25: ["prophecy"]}
    assert told(play, "you.two_chats") == [3]
