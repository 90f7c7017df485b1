"""Twin games: whoever may not know the difference gets the same messages, status, menus and refusals."""

import pytest

from tests.engine.games.bloodmoon.scenes import (
    BAKER,
    CAST,
    DOCTOR,
    FATHER,
    FLORIST,
    HUNTER,
    IDIOT,
    MAGICIAN,
    PATIENT,
    SCAPEGOAT,
    SEER,
    SERVANT,
    TOUGH_GUY,
    WEREWOLF,
    WITCH,
    after,
    day_of,
    exile,
    first_night,
)
from tests.engine.games.screens import knowledge
from tests.plays import Play


def view(play, number):
    return knowledge(play, number, range(1, len(play.state.seats) + 1))


def can_tell(first, second, until="day"):
    """Those for whom the twins differ at any time from now to the opening of a stage."""
    knowing = set()
    while True:
        audience = set(range(len(first.state.seats) + 1)) - knowing
        knowing |= {number for number in audience if view(first, number) != view(second, number)}
        if first.state.stage == until:
            return knowing
        first.next()
        second.next()


def twins(events, shared, first, second):
    plays = []
    for own in (first, second):
        play = day_of(own[0] if own and isinstance(own[0], str) else events)
        exile(play, SCAPEGOAT)
        for order in [*shared, *own]:
            if not isinstance(order, str):
                play.order(*order)
        plays.append(play)
    return plays


KILL_SEER, INFECT_SEER = (WEREWOLF, "kill", SEER), (FATHER, "infect", SEER)
PACK = {WEREWOLF, FATHER}
SECRETS = {
    "whether an infection took": ("eclipse", [INFECT_SEER], [(DOCTOR, "vaccinate", SEER)], [], {DOCTOR, SEER}),
    "who is vaccinated": ("eclipse", [], [(DOCTOR, "vaccinate", SEER)], [], {DOCTOR}),
    "an infection": ("eclipse", [], [INFECT_SEER], [], {*PACK, SEER}),
    "spent toughness": ("eclipse", [], [(WITCH, "poison", TOUGH_GUY)], [], {WITCH}),
    "a rescue": ("eclipse", [], [KILL_SEER, (WITCH, "antidote")], [], {*PACK, WITCH}),
    "a swap": ("eclipse", [(SEER, "divine", IDIOT)], [(MAGICIAN, "swap", IDIOT, BAKER)], [], {MAGICIAN}),
    "a ward": ("eclipse", [], [(SERVANT, "ward", SEER)], [], {SERVANT}),
    "a rose": ("eclipse", [], [(FLORIST, "rose", SEER)], [], {FLORIST, SEER}),
    "the bread": ("eclipse", [], [(BAKER, "bread", SEER)], [], {BAKER, *PACK}),
    "how the hunter died": (
        "eclipse",
        [],
        [(WEREWOLF, "kill", HUNTER)],
        [(WITCH, "poison", HUNTER)],
        {*PACK, WITCH},
    ),
    "whether the servant died for another": (
        "eclipse",
        [(SERVANT, "ward", SEER)],
        [(WITCH, "poison", SEER)],
        [(WITCH, "poison", SERVANT)],
        {WITCH},
    ),
    "a trap": ("trap", [], [(HUNTER, "trap", SEER)], [], {HUNTER}),
    "a curse": ("curse", [(WITCH, "antidote")], [(SCAPEGOAT, "curse", WITCH)], [], {SCAPEGOAT}),
    "a blessing": ("blessing", [], [(SCAPEGOAT, "blessing", SEER)], [], {SCAPEGOAT}),
    "whether the cure worked": (
        "cure",
        [(DOCTOR, "cure", SEER)],
        [INFECT_SEER],
        [],
        {*PACK, SEER},
    ),
    "the victim under fire": ("fire", [], [(WEREWOLF, "kill", TOUGH_GUY)], [], {WEREWOLF}),
    "an ambush": ("eclipse fog", [], [(FATHER, "fog", SEER)], [], PACK),
    "a new moon's event": ("", [], ["mushroom"], ["mutation"], set()),
    "a new moon that calls on the dead": ("", [], ["curse"], ["ebb"], {SCAPEGOAT}),
    "a blood moon's event": ("", [], ["eclipse sorcery"], ["eclipse savagery"], PACK),
}


@pytest.mark.parametrize("secret", SECRETS)
def test_only_those_entitled_can_tell(secret):
    *scene, knowing = SECRETS[secret]
    assert can_tell(*twins(*scene)) == knowing


def test_a_half_moons_event_is_secret_until_dusk():
    first, second = (day_of(event, stage="election") for event in ("blizzard", "flood"))
    assert can_tell(first, second) == set()


def test_acid_rain_is_the_packs_secret_until_dusk():
    first, second = (day_of(f"eclipse {event}", stage="election") for event in ("acid_rain", "frenzy"))
    assert can_tell(first, second) == PACK


def test_a_night_death_shows_to_nobody_before_daybreak_not_even_the_victim():
    assert can_tell(after(WITCH, "poison", FLORIST), first_night(), until="shot") == {WITCH}


def test_deaths_by_backlash_and_loyalty_show_to_nobody_as_dawn_opens():
    first, second = twins("backlash", [], [(FATHER, "infect", HUNTER)], [])
    assert can_tell(first, second, until="dawn") == PACK
    assert first.out == [FATHER, HUNTER, SCAPEGOAT]


def test_a_blocked_order_is_taken_in_the_usual_words():
    first, second = twins("revenant", [], [(SCAPEGOAT, "revenant", WEREWOLF)], [(SCAPEGOAT, "revenant", IDIOT)])
    for play in (first, second):
        play.until("deep")
        play.order(WEREWOLF, "kill", TOUGH_GUY)
    assert can_tell(first, second) == {SCAPEGOAT, WITCH}


def test_hidden_ballots_show_only_to_their_voter():
    first, second = (day_of("wrath") for _ in range(2))
    voter, *others = (seat.number for seat in first.state.present())
    first.order(voter, "vote", others[0], text="a hunch")
    assert can_tell(first, second) == {voter}


def test_who_holds_which_role_shows_only_to_the_holders():
    traded = [*CAST[:2], "witch", "doctor", "seer", *CAST[5:]]
    first, second = (Play("bloodmoon", " ".join(cast)) for cast in (CAST, traded))
    assert can_tell(first, second, until="dusk") == {SEER, WITCH}


def test_a_patient_who_dies_in_the_night_of_his_infection_sees_his_illness_until_daybreak():
    first, second = (after(FATHER, "infect", PATIENT) for _ in range(2))
    first.order(WITCH, "poison", PATIENT)
    assert can_tell(first, second, until="shot") == {WITCH}
