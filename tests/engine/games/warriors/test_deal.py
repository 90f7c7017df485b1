from collections import Counter

import pytest

from moonwarden.engine.core import reducer
from moonwarden.engine.core.actions import Close, Force
from moonwarden.engine.core.notices import Refusal
from moonwarden.engine.games.warriors import RULES
from tests.engine.games.warriors.scenes import state
from tests.plays import Play

from .scenes import CLANS, forest, go, told


def dealt(count, *variants, seed=None):
    state = reducer.new_state(RULES, seed or str(count), variants=variants)
    RULES.deal(state, count)
    assert [cat.number for cat in state.seats] == list(range(1, count + 1))
    return state.seats


def natives(cats, clan):
    return Counter(cat.role for cat in cats if cat.clan == clan and not cat.loner)


@pytest.mark.parametrize("count", range(12, 61))
def test_every_clan_gets_the_same_roles_and_the_remainder_wanders(count):
    cats = dealt(count)
    roles = natives(cats, "thunder")
    assert all(natives(cats, clan) == roles for clan in CLANS)
    assert roles.total() == count // 4
    assert roles["leader"] == roles["medicine_cat"] == 1 <= roles["warrior"]
    assert roles["deputy"] <= 1 >= roles["medicine_apprentice"]
    assert sum(cat.loner or cat.role == "rogue" for cat in cats) == count % 4
    assert {cat.role for cat in cats if cat.loner} <= {"warrior", "apprentice", "elder", "queen", "kit"}
    [dark] = [cat for cat in cats if cat.faction == "dark_forest"]
    assert dark.role not in ("leader", "medicine_cat", "rogue") and dark.clan and "corrupt" in dark.skills


def test_the_lot_reaches_every_role_and_both_kinds_of_outsider():
    cats = [cat for seed in range(20) for cat in dealt(27, seed=f"s{seed}")]
    assert {cat.role for cat in cats} == set(RULES.roles) - {"jayfeather", "lionblaze", "dovewing", "sol"}
    assert {cat.clan for cat in cats if cat.loner} == set(CLANS)
    assert len({cat.role for cat in cats if cat.number == 1}) > 3


@pytest.mark.parametrize("count", [16, 19, 24, 37, 60])
def test_with_three_powers_thunderclan_is_four_cats_and_its_other_seats_wander(count):
    cats = dealt(count, "three_powers")
    thunder = sorted(cat.role for cat in cats if cat.clan == "thunder")
    assert thunder == ["dovewing", "jayfeather", "leader", "lionblaze"]
    assert sum(cat.loner or cat.role == "rogue" for cat in cats) == count // 4 - 4 + count % 4
    assert natives(cats, "wind") == natives(cats, "river") == natives(cats, "shadow")


@pytest.mark.parametrize("count", range(24, 36))
def test_sol_replaces_a_cat_that_is_no_leader_and_there_is_no_dark_forest(count):
    cats = dealt(count, "sol")
    assert [(cat.role, cat.faction) for cat in cats if cat.faction not in (*CLANS, "rogue")] == [("sol", "sol")]
    assert sum(cat.role == "leader" for cat in cats) == 4


def test_table_sizes():
    assert (RULES.sizes(()), RULES.sizes(("three_powers", "sol"))) == (range(12, 61), range(16, 61))


def test_a_small_table_is_labelled():
    assert Play("warriors", 23).announced("news.small_table")
    assert not Play("warriors", 24).announced("news.small_table")


def test_a_leader_learns_the_clans_roles_without_counts():
    play = forest("thunder/warrior thunder/kit+loner")
    assert play.told(1, "you.clan_roles") == [
        {"roles": ["leader", "deputy", "medicine_cat", "warrior", "kit", "queen", "elder"]}
    ]
    assert not play.told(4, "you.clan_roles")


def test_a_dark_cat_is_told_its_home_clan_and_a_loner_that_it_is_one():
    play = forest("wind/warrior+loner")
    assert "阵营：黑森林" in play.told(23) and "族群：河族" in play.told(23)
    assert "独行者" in play.told(25) and "身份：武士" in play.told(25)


@pytest.mark.parametrize("word", ["leader", "sky/leader", "wind/rogue", "wind/cat", "wind/kit+pale", "rogue+dark"])
def test_an_unknown_cast_word_is_refused(word):
    with pytest.raises(Refusal):
        Play("warriors", word)


@pytest.mark.parametrize("words", [(), ("card",), ("card", "fog"), ("moon", "peace"), ("victory", "stars", "x")])
def test_an_unknown_force_is_refused(words):
    assert forest().rejects(Force(words)) == "why.unknown_word"


def test_the_victory_condition_is_drawn_and_announced_on_day_three():
    drawn = set()
    for seed in range(8):
        play = go(Play("warriors", 12, seed=str(seed)), 2, "night")
        assert "胜利条件" not in play.heard(0)
        play.next()
        drawn |= {values["victory"] for values in play.announced("news.victory")}
    assert drawn == {"stars", "lion_tiger", "clan_war"}


def test_only_the_dark_cat_is_told_that_it_is_dark():
    assert told(forest(), "you.dark") == [23]


def test_sol_keeps_the_home_clan_of_the_cat_that_he_replaces():
    state = reducer.new_state(RULES, "1", variants=("sol",))
    RULES.deal(state, 24)
    assert Counter(cat.clan for cat in state.seats) == dict.fromkeys(CLANS, 6)


def test_a_rehearsal_can_change_the_victory_condition_once_announced_but_not_announce_it_early():
    play = forest()
    play.force("victory stars")
    assert play.state.victory == ""
    go(play, 3).force("victory lion_tiger")
    play.force("card storm")
    assert play.state.victory == "lion_tiger"


def test_an_unknown_word_is_named_in_its_refusal():
    with pytest.raises(Refusal) as caught:
        forest("wind/tiger")
    assert "wind/tiger" in forest().read(caught.value.lines)


def test_a_bad_cast_or_force_names_the_word_and_what_could_stand_there():
    for attempt, word, known in (
        (lambda: state("wind/king"), "wind/king", "thunder, wind, shadow, river; ROLE: leader, deputy"),
        (lambda: forest().force("card snow"), "card snow", "card storm"),
    ):
        with pytest.raises(Refusal) as refused:
            attempt()
        assert refused.value.lines[0].values["word"] == word
        assert known in refused.value.lines[0].values["known"]


OWN_LIST = ["leader", "medicine_cat", "elder", "elder"]


def test_a_directors_role_list_goes_to_each_clan_and_her_victory_condition_is_not_drawn():
    assert RULES.seat_range((), OWN_LIST) == range(16, 20)
    for seed in "1234":
        state = reducer.new_state(RULES, seed, {"victory": "stars"}, cast=OWN_LIST)
        RULES.deal(state, 17)
        reducer.start(RULES, state)
        for clan in ("thunder", "wind", "shadow", "river"):
            assert sorted(cat.role for cat in state.members(clan) if not cat.loner) == sorted(OWN_LIST)
        while state.day < 3:
            reducer.apply(RULES, state, Close())
        assert state.victory == "stars"


@pytest.mark.parametrize(
    ("roles", "variants", "why"),
    [
        (OWN_LIST, ("three_powers",), None),
        (OWN_LIST[:3], ("three_powers",), "why.list_size"),
        (OWN_LIST * 4, (), "why.list_size"),
        ([*OWN_LIST, "rogue"], (), "why.list_role"),
        ([*OWN_LIST, "leader"], (), "why.list_core"),
        (["leader", "warrior", "kit"], (), "why.list_core"),
        (["leader", "medicine_cat", "medicine_cat"], (), "why.list_core"),
    ],
)
def test_a_role_list_must_make_a_clan(roles, variants, why):
    assert getattr(RULES.why_not_cast(roles, {}, variants), "key", None) == why
