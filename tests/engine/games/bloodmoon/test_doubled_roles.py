"""A cast or a correction can give two players the same role. Each then acts in full."""

from moonwarden.engine.core.actions import Amend
from tests.engine.games.bloodmoon.scenes import (
    BAKER,
    DOCTOR,
    FLORIST,
    HUNTER,
    IDIOT,
    SCAPEGOAT,
    SEER,
    WEREWOLF,
    WITCH,
    day_of,
    dusk_of,
    first_night,
    tie,
)


def with_another(role, seat=BAKER):
    play = first_night()
    play.do(Amend(seat, "role", role))
    return play


def test_two_antidotes_save_two():
    play = dusk_of("eclipse savagery", with_another("witch"))
    play.order(WEREWOLF, "kill", SEER, DOCTOR)
    play.order(WITCH, "antidote", SEER)
    play.order(BAKER, "antidote", DOCTOR)
    play.until("day")
    assert play.out == []


def test_one_witchs_poison_does_not_hold_back_the_others_preset_antidote():
    play = with_another("witch")
    play.order([WITCH, BAKER], "antidote", standing=True)
    play.order(WITCH, "poison", IDIOT)
    play.order(WEREWOLF, "kill", SEER)
    play.until("election")
    assert play.out == [IDIOT]


def test_two_hunters_both_vent_their_wrath():
    play = day_of("wrath", with_another("hunter"), stage="wrath")
    play.order(HUNTER, "wrath", SEER)
    play.order(BAKER, "wrath", DOCTOR)
    play.next()
    assert play.out == [SEER, DOCTOR]


def test_two_traps_that_spring_in_one_night_are_both_spent():
    play = dusk_of("trap", with_another("hunter"))
    play.order(HUNTER, "trap", IDIOT)
    play.order(BAKER, "trap", FLORIST)
    play.order(SEER, "divine", IDIOT)
    play.order(WEREWOLF, "kill", FLORIST)
    play.until("day")
    assert (play.announced("daybreak.fallen"), play.state.traps) == ([{"seats": [WEREWOLF, SEER]}], [])


def test_two_scapegoats_muttons_both_bar_their_eaters():
    play = day_of(play=with_another("scapegoat"))
    tie(play)
    assert play.out == [SCAPEGOAT, BAKER]
    play.order(SCAPEGOAT, "mutton", SEER)
    play.order(BAKER, "mutton", DOCTOR)
    play.until("day")
    assert {play.refused(seat, "vote", IDIOT) for seat in (SEER, DOCTOR)} == {"why.fed_mutton"}
