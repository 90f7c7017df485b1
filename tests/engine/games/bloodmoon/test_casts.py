"""A director's own cast, events and house options."""

from collections import Counter

import pytest

from moonwarden.engine.core import reducer
from moonwarden.engine.core.actions import Amend, Say
from moonwarden.engine.games.bloodmoon import RULES, moons
from tests.plays import Play

from .scenes import (
    BAKER,
    CAST,
    DOCTOR,
    FATHER,
    SEER,
    WEREWOLF,
    WITCH,
    day_of,
    dusk_of,
    exile,
    first_night,
    with_sheriff,
)

SIX = ["werewolf", "werewolf", "seer", "villager", "villager", "villager"]


def dealt(cast, seed, **options):
    state = reducer.new_state(RULES, str(seed), options, cast=cast)
    RULES.deal(state, len(cast) or 12)
    return state


def test_a_cast_is_dealt_whole_and_equal_roles_are_shuffled_apart():
    deals = [[seat.role for seat in dealt(SIX, seed).seats] for seed in range(200)]
    assert all(Counter(roles) == Counter(SIX) for roles in deals) and len({tuple(roles) for roles in deals}) > 50


def test_the_sources_own_cast_is_a_public_board_too():
    play = Play("bloodmoon", 13)
    assert play.state.board == tuple(CAST[:13]) and "本局配置：狼人、父狼、占卜师" in play.announced()


@pytest.mark.parametrize(
    ("cast", "why"),
    [
        (SIX, None),
        (SIX + ["villager"] * 14, None),
        (SIX[:5], "why.cast_size"),
        (SIX + ["villager"] * 15, "why.cast_size"),
        (["seer"] * 6, "why.cast_won"),
        (["werewolf", "wolf_father"] * 3, "why.cast_won"),
    ],
)
def test_a_cast_has_6_to_20_seats_and_both_sides(cast, why):
    assert getattr(RULES.why_not_cast(cast, {}, ()), "key", None) == why


def test_the_torch_gives_one_use_for_each_dead_wolf_and_none_for_a_role_never_dealt():
    play = Play("bloodmoon", "werewolf werewolf werewolf seer villager villager", force=["moon eclipse"])
    for seat in (1, 2):
        play.do(Amend(seat, "status", "out"))
    assert day_of("eclipse torch", play).told(3, "moon.torch") == [{"skill": "kill"}] * 2


def test_two_swaps_apply_in_turn_and_two_breads_both_bind():
    cast = "werewolf magician magician baker baker" + " villager" * 5
    play = Play("bloodmoon", cast, force=["moon eclipse"], first_night_hunt="on")
    play.order(2, "swap", 6, 7)
    play.order(3, "swap", 7, 8)  # It reaches 6 and 8.
    play.order(4, "bread", 5)
    play.order(5, "bread", 9)
    play.next()
    assert {play.refused(1, "kill", 6), play.refused(1, "kill", 8)} == {"why.range.bread"}
    assert "现在只够得到：7号" in play.told(1)
    play.order(1, "kill", 7)
    assert day_of(play=play).out == [8]


def moons_of(*left_on):
    state = dealt((), 1, **{f"event.{event}": False for event in moons.SWITCHES if event not in left_on})
    drawn = set()
    for state.day in range(1, 60):
        moons.draw(state)
        drawn |= {state.event, state.blood} - {""}
    return drawn


def test_an_event_that_is_switched_off_is_never_drawn():
    assert moons_of("howl", "trap", "flood", "fog") == {"howl", "trap", "flood", "fog", "eclipse"}
    assert moons_of() == {"eclipse"}


def test_an_open_vote_is_done_when_every_ballot_is_in():
    play = day_of()
    play.order(range(1, 14), "vote", BAKER)
    assert not RULES.all_done(play.state)
    play.order(BAKER, "abstain")
    assert RULES.all_done(play.state)


def test_a_hidden_vote_runs_its_full_length_and_so_does_one_in_which_the_badge_is_owed():
    hidden = day_of("wrath")
    hidden.order([seat.number for seat in hidden.state.present()], "abstain")
    play = dusk_of(play=with_sheriff(SEER))
    play.order(WEREWOLF, "kill", SEER)
    day_of(play=play).order([seat.number for seat in play.state.present()], "abstain")
    assert not RULES.all_done(hidden.state) and not RULES.all_done(play.state)
    play.order(SEER, "badge", DOCTOR)
    assert RULES.all_done(play.state)


def test_the_graveyard_is_off_by_default_and_holds_only_those_announced_out():
    play = day_of()
    exile(play, BAKER)
    assert play.rejects(Say(BAKER, "hello")) == "why.no_channel"
    play = day_of(play=first_night(graveyard=True))
    exile(play, BAKER)
    play.order(WITCH, "poison", FATHER)
    play.until("shot")
    assert play.channel("graveyard") == [BAKER]
    play.next()
    play.do(Say(FATHER, "hello"))
    assert sorted(notice.to for notice in play.latest) == [FATHER, BAKER]
