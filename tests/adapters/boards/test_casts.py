from collections import Counter

import pytest

from moonwarden.adapters.boards.casts import read_cast
from moonwarden.engine.core.notices import Refusal
from moonwarden.engine.games import rules_of

RULES = rules_of("classic")


@pytest.mark.parametrize(
    "text",
    [
        "狼人2 预言家 守卫 平民2",
        "狼人×2、预言家、守卫、平民×2",
        "狼人２，預言家，守衛，平民２",
        "狼人 2 预言家 守卫 平民 2",
        "2 狼人 预言家 守卫 2 平民",
        "2狼2民预言家守卫",
        "狼人2预言家守卫平民2",
        "预言家 守卫 两狼 2个村民",
        "狼 狼 预言家1 守卫 民*2",
        "2 Werewolf, seer, guard, 2 villagers",
    ],
)
def test_a_cast_reads_the_same_however_it_is_written(text):
    assert Counter(read_cast(RULES, text)) == {"werewolf": 2, "seer": 1, "guard": 1, "villager": 2}


def test_the_longest_name_wins_and_a_boards_name_is_a_cast():
    assert read_cast(RULES, "白狼王狼王狼美人 wolf king") == (
        "white_wolf_king",
        "wolf_king",
        "wolf_beauty",
        "wolf_king",
    )
    assert read_cast(RULES, "預女獵白") == RULES.boards["standard"]


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("狼人2 魔术师", "unknown_role"),
        ("狼人0", "bad_count"),
        ("狼人999999999999", "bad_count"),
        ("狼人2 3", "bad_count"),
        ("2狼人3", "bad_count"),
        ("7", "bad_count"),
    ],
)
def test_what_is_unclear_is_refused(text, key):
    with pytest.raises(Refusal) as refused:
        read_cast(RULES, text)
    assert refused.value.lines[0].key == f"boardfile.{key}"


@pytest.mark.parametrize(
    ("text", "options", "key"),
    [
        ("狼人2 平民3", {}, "why.cast_size"),
        ("狼人5 平民1", {}, "why.cast_won"),
        ("狼人6", {}, "why.cast_won"),
        ("预言家 平民5", {}, "why.cast_won"),
        ("狼人3 平民6", {}, "why.cast_no_edge"),
        ("狼人3 平民6", {"wolves_win": "all"}, None),
        ("狼人2 丘比特2 平民2", {}, "why.cast_one_link"),
    ],
)
def test_a_cast_that_cannot_be_played_says_why(text, options, key):
    why = RULES.why_not_cast(read_cast(RULES, text), options, ())
    assert (why and why.key) == key
