"""The half moon's events. The trap is with the hunter's plays."""

import pytest

from moonwarden.engine.core.actions import Amend, Say, Withdraw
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
    dusk_of,
    exile,
    first_night,
    tie,
    with_trap,
)
from tests.engine.games.screens import shown
from tests.plays import Play


def test_fire_silences_the_pack_from_dusk_to_daybreak():
    play = day_of("fire")
    play.do(Say(WEREWOLF, "still day"))
    play.next()
    assert play.rejects(Say(WEREWOLF, "hello")) == "why.channel_muted"
    play.order(WEREWOLF, "kill", SEER)
    assert not play.told(FATHER)
    day_of(play=play).do(Say(WEREWOLF, "morning"))
    assert play.told(FATHER, "chat")


def test_fire_takes_the_villages_results_but_not_its_effects():
    play = dusk_of("fire")
    play.order(WITCH, "antidote", standing=True)
    play.order(WEREWOLF, "kill", HUNTER)
    play.order(SEER, "divine", FATHER)
    play.until("shot")
    assert (play.told(WITCH, "result.medium"), play.told(SEER, "result.divine_wolf")) == ([], [])
    assert play.told(HUNTER, "hunter.out")
    play.order(HUNTER, "last_shot", FATHER)
    assert day_of(play=play).out == [FATHER, HUNTER]


def test_under_fire_a_convert_is_told_and_gets_results():
    play = dusk_of("fire")
    play.order(FATHER, "infect", SEER)
    play.order(SEER, "divine", WITCH)
    play.until("shot")
    assert play.told(SEER, "infected.you")
    assert play.told(SEER, "result.divine_village")


def test_those_voted_for_and_still_in_send_a_short_unsigned_letter_as_early_closes():
    play = day_of("letter", stage="election")
    play.order(SEER, "vote", DOCTOR)
    play.next()
    play.order([SEER, WITCH], "vote", BAKER)
    play.order(BAKER, "vote", FLORIST)
    play.next()
    assert {play.refused(seat, "letter", WITCH, text="hi") for seat in (BAKER, SEER, DOCTOR)} == {"why.not_held"}
    assert play.refused(FLORIST, "letter", WITCH, text="字" * 50) == "why.too_long"
    play.order(FLORIST, "letter", WITCH, text="字" * 49)
    play.order(MAGICIAN, "swap", WITCH, SEER)
    play.next()
    assert not play.told(WITCH, "result.letter")
    play.next()
    assert play.told(WITCH, "result.letter") == [{"text": "字" * 49}]


def test_under_backlash_a_convert_joins_the_pack_and_sees_no_history():
    play = dusk_of("backlash")
    play.do(Say(FATHER, "before"))
    play.order(FATHER, "infect", FLORIST)
    play.until("dawn")
    play.do(Say(FATHER, "after"))
    assert play.channel("pack") == [WEREWOLF, FATHER, FLORIST]
    assert ("before" in play.heard(FLORIST), "after" in play.heard(FLORIST)) == (False, True)


@pytest.mark.parametrize(
    ("target", "out"), [(DOCTOR, [FATHER]), (WEREWOLF, [FATHER]), (SEER, [FATHER]), (HUNTER, [FATHER, HUNTER])]
)
def test_a_failed_infection_kills_its_user_past_the_antidote(target, out):
    play = dusk_of("backlash")
    play.order(DOCTOR, "vaccinate", SEER)
    play.order(WITCH, "antidote", FATHER)
    play.order(FATHER, "infect", target)
    assert day_of(play=play).out == out


def test_a_trapped_infection_brings_no_backlash():
    play = with_trap(DOCTOR, "backlash")
    play.order(FATHER, "infect", DOCTOR)
    assert day_of(play=play).out == []


@pytest.mark.parametrize("stage", ["dusk", "early"])
def test_the_revenant_answers_until_early_closes_and_blocks_before_everything(stage):
    play = day_of("revenant", after(WEREWOLF, "kill", FLORIST))
    tie(play)
    assert "返魂" in play.told(SCAPEGOAT)
    assert play.refused(FLORIST, "revenant", SEER) == "why.not_held"
    play.order(MAGICIAN, "swap", SEER, BAKER)
    if stage == "early":
        play.next()
    play.order(SCAPEGOAT, "revenant", MAGICIAN)
    play.until("deep")
    assert play.refused(SCAPEGOAT, "revenant", SEER) == "why.too_late"
    play.order(WEREWOLF, "kill", SEER)
    assert dusk_of(play=play).out == [SEER, FLORIST, SCAPEGOAT]
    play.order(MAGICIAN, "swap", WITCH, BAKER)  # A block spends nothing.


def test_the_blizzard_holds_targeted_skills_to_two_steps_from_dusk_beside_other_limits():
    play = day_of("blizzard")
    play.order(FLORIST, "rose", WEREWOLF)
    exile(play, HUNTER)
    assert play.refused(HUNTER, "last_shot", SEER) == play.refused(SEER, "divine", TOUGH_GUY) == "why.range.blizzard"
    play.order(DOCTOR, "vaccinate", PATIENT)
    play.order(BAKER, "bread", SCAPEGOAT)
    play.order(HUNTER, "last_shot", DOCTOR)
    play.until("deep")
    assert play.refused(WEREWOLF, "kill", SCAPEGOAT) == "why.range.blizzard"
    assert play.refused(WEREWOLF, "kill", SEER) == "why.range.bread"
    play.order(WEREWOLF, "kill", SERVANT)
    assert day_of(play=play).out == [DOCTOR, HUNTER, SERVANT]


def test_a_swap_carries_a_skill_beyond_its_range():
    play = dusk_of("blizzard")
    play.order(MAGICIAN, "swap", TOUGH_GUY, SCAPEGOAT)
    play.order(HUNTER, "last_shot", TOUGH_GUY, standing=True)
    play.order(WITCH, "poison", HUNTER)
    assert day_of(play=play).out == [HUNTER, SCAPEGOAT]


def flooded(parts_the_pack):
    for seed in range(100):
        play = dusk_of("flood", first_night(13, seed=str(seed)))
        (banks,) = play.announced("moon.banks")
        if parts_the_pack == ((WEREWOLF in banks["upstream"]) != (FATHER in banks["upstream"])):
            return play, list(banks.values())
    raise AssertionError("The cut is not random.")


def test_the_flood_cuts_two_arcs_that_targeted_skills_cannot_cross():
    play, banks = flooded(parts_the_pack=False)
    assert sorted(map(len, banks)) == [6, 7]
    assert all(sum(seat % 13 + 1 not in bank for seat in bank) == 1 for bank in banks)
    near, far = sorted(banks, key=lambda bank: SEER not in bank)
    assert {play.refused(SEER, "divine", seat) for seat in far} == {"why.range.flood"}
    for seat in near:
        play.order(SEER, "divine", seat)
    play.do(Say(WEREWOLF, "together"))
    assert play.told(FATHER, "chat")


def test_a_flood_between_wolves_parts_the_pack_until_daybreak():
    play, _ = flooded(parts_the_pack=True)
    play.do(Say(WEREWOLF, "anyone?"))
    assert not play.told(FATHER)
    assert play.rejects(Say(WEREWOLF, "hello", "pack")) == "why.channel_muted"
    day_of(play=play).do(Say(WEREWOLF, "dry again"))
    assert play.told(FATHER, "chat")


def test_the_pact_gives_a_second_divination_and_kills_after_shot_past_antidote_and_servant():
    play = dusk_of("pact")
    play.order(SERVANT, "ward", SEER)
    play.order(WITCH, "antidote", SEER)
    play.order(SEER, "divine", WITCH)
    play.order(SEER, "divine", DOCTOR, via="pact")
    play.order(SEER, "divine", FATHER, via="pact")
    play.until("shot")
    assert play.told(SEER, "result.divine_village") + play.told(SEER, "result.divine_wolf") == [
        {"target": WITCH},
        {"target": FATHER},
    ]
    assert play.out == []
    play.next()
    assert play.announced("daybreak.deaths") == [{"seats": [SEER]}]


@pytest.mark.parametrize(
    ("signer", "skill", "out", "converts"),
    [
        (WEREWOLF, "kill", [WEREWOLF, FLORIST, BAKER], []),
        (FATHER, "infect", [FATHER], [FLORIST, BAKER]),
        (DOCTOR, "vaccinate", [DOCTOR], []),
        (SERVANT, "ward", [SERVANT], []),
    ],
)
def test_the_pact_repeats_any_nightly_skill(signer, skill, out, converts):
    play = dusk_of("pact")
    play.order(signer, skill, FLORIST)
    play.order(signer, skill, BAKER, via="pact")
    if signer == DOCTOR:
        play.order(FATHER, "infect", BAKER)
    if signer == SERVANT:
        play.order(WEREWOLF, "kill", BAKER)
    play.until("day")
    assert (play.out, play.faction("wolf")[2:]) == (out, converts)


def test_the_pact_lifts_no_limit_for_the_game():
    play = dusk_of("pact")
    for seat, skill in ((WITCH, "poison"), (WITCH, "antidote"), (FLORIST, "rose"), (BAKER, "bread")):
        assert play.refused(seat, skill, SEER, via="pact") == "why.pact_limit"
    assert play.refused(MAGICIAN, "swap", SEER, WITCH, via="pact") == "why.pact_limit"
    assert play.refused(IDIOT, "divine", SEER, via="pact") == "why.not_held"
    play.order(FATHER, "infect", SEER)
    assert play.refused(FATHER, "infect", SEER, via="pact") == "why.same_target"


def test_the_pact_is_not_known_or_usable_on_another_night():
    assert dusk_of(play=dusk_of("pact")).refused(SEER, "divine", WITCH, via="pact") == "why.not_held"


def test_under_the_pact_an_infection_still_replaces_both_kills():
    play = dusk_of("pact")
    play.order(WEREWOLF, "kill", SEER)
    play.order(WEREWOLF, "kill", WITCH, via="pact")
    play.order(FATHER, "infect", FLORIST)
    assert day_of(play=play).out == []


def test_the_pact_is_one_extra_use_even_across_stages():
    play = dusk_of("pact fog")
    play.order(WEREWOLF, "fog", SEER, via="pact")
    play.until("deep")
    assert play.refused(WEREWOLF, "kill", SEER, via="pact") == "why.spent"


def test_with_savagery_the_pact_makes_three_kills_not_four():
    play = dusk_of("pact savagery")
    play.order(WEREWOLF, "kill", SEER, DOCTOR)
    assert play.refused(WEREWOLF, "kill", FLORIST, BAKER, via="pact") == "why.pact_one_target"
    play.order(WEREWOLF, "kill", BAKER, via="pact")
    assert day_of(play=play).out == [WEREWOLF, SEER, DOCTOR, BAKER]


def test_nobody_dies_for_a_pact_that_was_withdrawn_replaced_or_returned():
    play = dusk_of("pact")
    play.order(SEER, "divine", WITCH, via="pact")
    play.do(Withdraw(SEER, "pact"))
    play.order(SERVANT, "ward", SEER, via="pact")
    play.order(SERVANT, "ward", SEER)
    play.order(WEREWOLF, "kill", SEER, via="pact")
    play.order(BAKER, "bread", FLORIST)
    assert day_of(play=play).out == []


def test_a_pact_that_falls_into_the_trap_still_kills():
    play = with_trap(FLORIST, "pact")
    play.order(SEER, "divine", FLORIST, via="pact")
    assert day_of(play=play).out == [SEER]


def test_the_pact_needs_a_skill_with_a_use_to_spare():
    play = dusk_of("pact")
    play.seat(SEER).skills["kill"] = 2  # As after two torches.
    play.order(SEER, "kill", IDIOT, via="pact")
    play.seat(SEER).skills["kill"] = 1
    assert play.refused(SEER, "kill", IDIOT, via="pact") == "why.pact_limit"


def test_a_later_pact_replaces_the_signers_own_and_nobody_elses():
    play = dusk_of("pact")
    play.do(Amend(SEER, "grant", "vaccinate"))
    play.order(WEREWOLF, "kill", IDIOT, via="pact")
    play.order(SEER, "divine", IDIOT, via="pact")
    play.order(SEER, "vaccinate", IDIOT, via="pact")
    assert [(order.seat, order.skill) for order in play.state.orders] == [(WEREWOLF, "kill"), (SEER, "vaccinate")]


def test_each_bank_of_the_flood_has_its_own_chat():
    play = Play("bloodmoon", " ".join([*CAST[2:8], "werewolf", *CAST[8:], "wolf_father"]), force=["moon flood"])
    play.until("dusk")
    [banks] = play.announced("moon.banks")
    for bank in ("upstream", "downstream"):
        assert play.channel(f"pack_{bank}") == [seat for seat in (7, 14) if seat in banks[bank]] != []


def test_a_target_out_of_range_is_refused_with_those_in_range():
    play = dusk_of("blizzard")
    why = play.rules.why_not_target(play.state, play.seat(SEER), play.rules.skills["divine"], play.seat(IDIOT))
    assert shown(play, [why]) == [("why.range.blizzard", IDIOT, [1, 2, 3, 4, 5])]


def test_the_pack_does_not_learn_whom_a_recruit_has_vaccinated():
    play = dusk_of("backlash")
    play.order(FATHER, "infect", SEER)
    dusk_of(play=play)
    play.do(Amend(SEER, "grant", "vaccinate"))
    play.order(SEER, "vaccinate", IDIOT)
    play.until("deep")
    assert play.channel("pack") == [WEREWOLF, FATHER, SEER]
    assert [seat.number for seat in play.state.seats if "vaccinate" in seat.known_chosen] == [SEER]


def test_the_servant_dies_for_a_backlash_and_no_antidote_saves_him():
    play = dusk_of("backlash")
    play.order(SERVANT, "ward", FATHER)
    play.order(WITCH, "antidote", SERVANT)
    play.order(FATHER, "infect", DOCTOR)
    assert day_of(play=play).out == [SERVANT]


@pytest.mark.parametrize(("haunted", "dies"), [(SERVANT, SEER), (DOCTOR, SERVANT)])
def test_the_revenant_blocks_a_ward_chosen_at_that_dusk_which_is_then_not_spent(haunted, dies):
    play = day_of("revenant")
    exile(play, BAKER)
    play.order(SERVANT, "ward", SEER)
    play.next()
    play.order(BAKER, "revenant", haunted)
    play.order(WEREWOLF, "kill", SEER)
    assert day_of(play=play).out == [dies, BAKER]
    assert (SEER in play.state.chosen.get("ward", ())) == (haunted != SERVANT)
