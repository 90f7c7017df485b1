"""The moon's odds, and who is told of each event."""

from collections import Counter

import pytest

from moonwarden.engine.core import reducer
from moonwarden.engine.core.actions import Amend, Expel, Force
from moonwarden.engine.core.notices import Refusal
from moonwarden.engine.games.bloodmoon import RULES, moons
from tests.engine.games.bloodmoon.scenes import FATHER, FLORIST, SEER, WEREWOLF, after, day_of, exile, first_night
from tests.plays import Play

EVENTS = {
    "full": ["howl", "cure", "miracle", "distrust", "fervor", "discontent", "high_tide", "wrath"],
    "half": ["fire", "trap", "letter", "backlash", "revenant", "blizzard", "flood", "pact"],
    "new": ["sleepwalker", "mushroom", "hurricane", "mutation", "blessing", "curse", "ebb"],
    "eclipse": ["eclipse"],
    "blood": ["torch", "claw_mark", "fog", "acid_rain", "frenzy", "savagery", "sorcery"],
}
DRAWS = 4000


def drawn(state=None, day=2, moon="eclipse", blood=""):
    """Many draws of the moon that follows this one."""
    state = state or reducer.new_state(RULES, "")
    state.forced = {}
    results = []
    for seed in range(DRAWS):
        state.seed, state.day, state.moon, state.blood = str(seed), day, moon, blood
        moons.draw(state)
        results.append((state.moon, state.event, state.blood))
    return results


def assert_odds(outcomes, weights):
    """Each share is within four standard deviations, and nothing else comes."""
    counts = Counter(outcomes)
    assert set(counts) == set(weights)
    for outcome, weight in weights.items():
        share = weight / sum(weights.values())
        assert abs(counts[outcome] / len(outcomes) - share) <= 4 * (share * (1 - share) / len(outcomes)) ** 0.5


@pytest.mark.parametrize("yesterday", ["new", "half", "full", "eclipse"])
def test_moons_weigh_three_three_three_one_and_never_repeat(yesterday):
    weights = {"new": 3, "half": 3, "full": 3, "eclipse": 1}
    del weights[yesterday]
    assert_odds([moon for moon, _, _ in drawn(moon=yesterday)], weights)


def test_day_one_has_no_full_moon_and_no_blood_moon():
    assert_odds([moon + blood for moon, _, blood in drawn(day=1, moon="")], {"new": 3, "half": 3, "eclipse": 1})


def test_events_are_drawn_evenly_even_with_nobody_to_affect():
    results = drawn()
    for phase in ("new", "half", "full"):
        assert_odds([event for moon, event, _ in results if moon == phase], dict.fromkeys(EVENTS[phase], 1))
    assert_odds([blood for _, _, blood in results if blood], dict.fromkeys(EVENTS["blood"], 1))


@pytest.mark.parametrize(("out", "percent"), [((SEER,), 25), ((FATHER,), 30), ((FATHER, FLORIST, SEER), 35)])
def test_the_blood_moon_is_twenty_five_percent_and_five_for_each_who_went_out_a_wolf(out, percent):
    play = day_of(play=after(FATHER, "infect", FLORIST))
    for seat in out:
        play.do(Expel(seat))
    assert_odds([bool(blood) for _, _, blood in drawn(play.state)], {True: percent, False: 100 - percent})


def test_a_death_that_the_director_undoes_raises_no_odds():
    play = day_of()
    exile(play, FATHER)
    play.do(Amend(FATHER, "status", "healthy"))
    assert drawn(play.state) == drawn()


def test_no_blood_moon_follows_another():
    assert not any(blood for _, _, blood in drawn(blood="fog"))


def test_an_unforced_game_shows_a_different_moon_each_day():
    play = first_night()
    play.state.forced = {}
    play.until("over")
    shown = [n.values["moon"] for n in play.notices if n.key in ("moon.rises", "moon.with_blood")]
    assert len(shown) > 5
    assert all(shown[day] != shown[day + 1] for day in range(len(shown) - 1))


@pytest.mark.parametrize(("moon", "event"), [(m, e) for m in EVENTS if m != "blood" for e in EVENTS[m]])
def test_full_events_are_announced_at_daybreak_half_at_dusk_and_others_never(moon, event):
    play = day_of(event, stage="election")
    assert play.announced("moon.rises") == [{"moon": moon}]
    assert play.announced("moon.event") == [{"event": event}] * (moon == "full")
    play.until("day")
    play.next()
    assert play.announced("moon.event") == [{"event": event}] * (moon == "half")
    assert not day_of(play=play).announced("moon.event")


@pytest.mark.parametrize("event", EVENTS["blood"])
def test_a_blood_moon_is_public_and_its_event_is_told_to_the_pack_alone(event):
    play = day_of(f"howl {event}", after(FATHER, "infect", FLORIST))
    assert play.announced("moon.with_blood") == [{"moon": "full"}]
    assert play.announced("moon.howl")
    assert [notice.to for notice in play.latest if notice.key == "moon.blood_event"] == [WEREWOLF, FATHER]


@pytest.mark.parametrize("words", ["", "moon", "moon fog", "moon howl fire", "card peace", "moon howl fog fog"])
def test_an_unknown_forced_moon_is_refused(words):
    assert first_night().rejects(Force(tuple(words.split()))) == "why.unknown_word"


def test_a_wolf_who_returned_and_was_cured_still_counts_as_lost_when_he_dies_again():
    play = day_of()
    play.seat(SEER).fell_as_wolf = True
    exile(play, SEER)
    assert play.seat(SEER).fell_as_wolf


@pytest.mark.parametrize(("words", "word", "known"), [("sun", "sun", "moon"), ("moon", "", "fire"), ("", "", "moon")])
def test_a_bad_force_names_the_word_and_what_could_stand_there(words, word, known):
    with pytest.raises(Refusal) as refused:
        first_night().force(words)
    [why] = refused.value.lines
    assert why.values["word"] == word
    assert known in why.values["known"]


def test_an_unknown_role_is_named_in_its_refusal():
    with pytest.raises(Refusal) as refused:
        Play("bloodmoon", "seer mayor")
    assert refused.value.lines[0].values["word"] == "mayor"
