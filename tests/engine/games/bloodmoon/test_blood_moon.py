"""The blood moon's events."""

import pytest

from moonwarden.engine.core.actions import Expel
from tests.engine.games.bloodmoon.scenes import (
    BAKER,
    DOCTOR,
    FATHER,
    FLORIST,
    HUNTER,
    IDIOT,
    MAGICIAN,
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
)


def test_the_torch_gives_nothing_while_both_wolves_live():
    assert not [notice for notice in day_of("eclipse torch").latest if notice.key == "moon.torch"]


def test_the_torch_is_one_use_kept_until_spent_and_not_doubled():
    play = day_of("eclipse torch", after(WITCH, "poison", FATHER))
    assert play.told(WEREWOLF, "moon.torch") == [{"skill": "infect"}]
    play.next()
    dusk_of("eclipse frenzy", play)
    assert play.refused(WEREWOLF, "infect", SEER, FLORIST) == "why.count"
    play.order(WEREWOLF, "kill", BAKER)
    play.order(WEREWOLF, "infect", SEER)
    play.until("dusk")
    assert (play.out, play.faction("wolf")[2:]) == ([FATHER], [SEER])
    assert play.refused(WEREWOLF, "infect", FLORIST) == "why.spent"


def orphan(convert):
    """A convert is the only wolf left, on the day before a torch. The father also named the seer, in vain."""
    play = dusk_of("mutation")
    play.order(FATHER, "infect", SEER)
    dusk_of(play=play).order(FATHER, "infect", convert)
    play.until("day")
    play.do(Expel(WEREWOLF))
    play.do(Expel(FATHER))
    return play


def test_a_lone_convert_gets_one_use_for_each_dead_wolf_and_the_cure_takes_them():
    play = day_of("cure torch", orphan(FLORIST))
    assert play.told(FLORIST, "moon.torch") == [{"skill": "infect"}, {"skill": "kill"}]
    play.next()
    play.order(FLORIST, "kill", BAKER)
    play.order(DOCTOR, "cure", FLORIST)
    play.until("shot")
    assert BAKER in play.out
    assert play.refused(FLORIST, "infect", WITCH) == "why.not_held"


def test_a_convert_who_names_someone_chosen_before_fails_in_silence():
    play = day_of("eclipse torch", orphan(FLORIST))
    play.next()
    dusk_of("mutation", play).order(FLORIST, "infect", SEER)  # Her antibodies would let it through.
    assert day_of(play=play).seat(SEER).faction == "village"


def test_toughness_absorbs_a_backlash():
    play = day_of("backlash torch", orphan(TOUGH_GUY))
    play.next()
    play.order(TOUGH_GUY, "infect", DOCTOR)
    assert TOUGH_GUY not in day_of(play=play).out


def test_a_torch_outside_the_pack_excludes_the_packs_order_without_names():
    for seed in range(30):
        play = first_night(seed=str(seed))
        play.order(FATHER, "infect", FLORIST)
        play.order(WITCH, "poison", FATHER)
        if dusk_of("eclipse torch", play).told(FLORIST, "moon.torch"):
            break
    play.order(WEREWOLF, "kill", SEER)
    assert not play.told(FLORIST)
    play.order(FLORIST, "infect", BAKER)
    assert play.told(WEREWOLF, "pack.overruled")
    assert play.told(FLORIST, "pack.overrules")
    assert "P09" not in play.told(WEREWOLF)
    assert "P01" not in play.told(FLORIST)
    assert day_of(play=play).out == [FATHER]


def test_the_claw_mark_is_one_short_unsigned_message_to_every_wolf_as_early_closes():
    play = dusk_of("eclipse claw_mark", after(FATHER, "infect", FLORIST))
    assert play.refused(FLORIST, "claw_mark", text="hi") == "why.not_held"
    assert play.refused(FATHER, "claw_mark", text="字" * 20) == "why.too_long"
    play.order(FATHER, "claw_mark", text="draft")
    play.order(WEREWOLF, "claw_mark", text="字" * 19)
    play.until("deep")
    marks = [(notice.to, notice.values) for notice in play.latest if notice.key == "result.claw_mark"]
    assert marks == [(wolf, {"text": "字" * 19}) for wolf in (WEREWOLF, FATHER, FLORIST)]


def fog(events="eclipse", play=None):
    play = dusk_of(f"{events} fog", play)
    play.order(FATHER, "fog", FLORIST)
    return play


def test_the_fog_takes_the_first_visitor_by_step_order_and_his_skill_still_works():
    play = fog()
    play.order(SEER, "divine", FLORIST)
    play.order(WITCH, "poison", FLORIST)
    play.order(BAKER, "bread", FLORIST)
    play.until("day")
    assert play.out == [WITCH, FLORIST]
    assert play.told(WEREWOLF, "result.fog") == play.told(FATHER, "result.fog") == [{"target": FLORIST}]


def test_the_pack_does_not_spring_the_fog_but_a_convert_does_and_the_witch_hears_only_the_kill():
    play = fog(play=after(FATHER, "infect", SEER))
    play.order(WEREWOLF, "kill", FLORIST)
    play.order(SEER, "divine", FLORIST)
    play.until("day")
    assert play.out == [SEER, FLORIST]
    assert play.told(WITCH, "result.medium") == [{"seats": [FLORIST]}]


def test_a_swap_that_names_the_fogged_player_springs_it():
    play = fog()
    play.order(MAGICIAN, "swap", FLORIST, BAKER)
    play.order(DOCTOR, "vaccinate", BAKER)
    assert day_of(play=play).out == [MAGICIAN]


def test_the_antidote_stops_the_fog_and_an_unsprung_fog_lifts_at_daybreak():
    play = fog()
    play.order(DOCTOR, "vaccinate", FLORIST)
    play.order(WITCH, "antidote", DOCTOR)
    dusk_of(play=fog(play=play)).order(SEER, "divine", FLORIST)
    assert day_of(play=play).out == []


def test_under_the_mushroom_the_fog_infects():
    play = fog("mushroom")
    play.order(SEER, "divine", FLORIST)
    play.until("day")
    assert (play.out, play.faction("wolf")[2:]) == ([], [SEER])


def test_acid_rain_is_told_to_the_village_at_dusk_and_refuses_its_night_skills():
    play = day_of("pact acid_rain", after(FATHER, "infect", FLORIST))
    play.next()
    assert [n.to for n in play.latest if n.key == "why.acid_rain"] == [n for n in range(3, 15) if n != FLORIST]
    for seat, skill in (
        (SEER, "divine"),
        (DOCTOR, "vaccinate"),
        (WITCH, "poison"),
        (SERVANT, "ward"),
        (BAKER, "bread"),
    ):
        assert play.refused(seat, skill, IDIOT) == "why.acid_rain"
    assert play.refused(SEER, "divine", IDIOT, via="pact") == "why.acid_rain"
    play.next()
    play.order(FLORIST, "rose", SEER)
    play.order(FATHER, "infect", WITCH)
    play.until("dawn")
    play.order(WITCH, "poison", BAKER)
    assert dusk_of(play=play).out == [BAKER]
    play.order(SEER, "divine", IDIOT)


def test_acid_rain_stops_a_preset_antidote_but_not_the_hearing_or_a_dusk_shot():
    play = day_of("eclipse acid_rain")
    play.order(WITCH, "antidote", standing=True)
    exile(play, HUNTER)
    play.order(HUNTER, "last_shot", BAKER)
    play.order(WEREWOLF, "kill", SEER)
    play.until("day")
    assert play.told(WITCH, "result.medium")
    assert not play.told(WITCH, "result.how_to_save")
    assert (play.out, play.seat(WITCH).skills["antidote"]) == ([SEER, HUNTER, BAKER], 1)


@pytest.mark.parametrize(
    ("event", "wolf", "skill", "other", "out", "converts"),
    [
        ("savagery", WEREWOLF, "kill", (FATHER, "infect"), [SEER, FLORIST], []),
        ("frenzy", FATHER, "infect", (WEREWOLF, "kill"), [], [SEER, FLORIST]),
    ],
)
def test_savagery_and_frenzy_add_a_second_different_target_to_one_skill(event, wolf, skill, other, out, converts):
    play = dusk_of(f"eclipse {event}")
    assert play.refused(wolf, skill, SEER, SEER) == "why.same_target"
    assert play.refused(*other, SEER, FLORIST) == "why.count"
    play.order(*other, BAKER)
    play.order(wolf, skill, SEER, FLORIST)
    play.until("dusk")
    assert (play.out, play.faction("wolf")[2:]) == (out, converts)
    assert play.refused(wolf, skill, WITCH, BAKER) == "why.count"


def test_sorcery_shows_each_packmate_a_role_past_swap_and_range():
    play = dusk_of("blizzard sorcery", after(FATHER, "infect", FLORIST))
    assert play.refused(FLORIST, "sorcery", SEER) == "why.not_held"
    play.order(MAGICIAN, "swap", FLORIST, IDIOT)
    play.order(WEREWOLF, "sorcery", FLORIST)
    play.order(FATHER, "sorcery", HUNTER)
    play.order(WEREWOLF, "kill", SEER)
    play.until("dawn")
    assert play.told(WEREWOLF, "result.sorcery") == [{"target": FLORIST, "role": "florist"}]
    assert play.told(FATHER, "result.sorcery") == [{"target": HUNTER, "role": "hunter"}]
    assert dusk_of(play=play).out == [SEER]
    assert play.refused(FATHER, "sorcery", WITCH) == "why.not_held"
