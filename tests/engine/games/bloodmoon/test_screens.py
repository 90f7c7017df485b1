from moonwarden.engine.core.actions import Abort, Expel

from .. import screens
from ..screens import seating, secrets, shown, tally
from .scenes import (
    BAKER,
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
    with_sheriff,
    with_trap,
)


def facts(play):
    return {line[1]: line[2] for line in secrets(play) if line[0] == "truth.fact" and line[1] != "ring"}


def own(play, seat):
    """The status without its goal, which has a test of its own."""
    return [each for each in screens.own(play, seat) if each[0] != "status.goal"]


def test_a_wolfs_status_shows_the_pack_the_blood_moon_and_whom_it_has_named():
    play = day_of("eclipse frenzy", after(FATHER, "infect", PATIENT))
    assert own(play, FATHER) == [
        ("status.identity", FATHER, "wolf_father", "wolf", "healthy"),
        ("status.skills", {"infect": -1}),
        ("moon.with_blood", "eclipse"),
        ("pack.status", [WEREWOLF, FATHER]),
        ("moon.blood_event", "frenzy"),
        ("status.chosen", "infect", [PATIENT]),
    ]
    assert own(play, PATIENT)[2:] == [("moon.with_blood", "eclipse"), ("infected.ill",)]
    exile(play, WEREWOLF)
    assert ("pack.status", [FATHER]) in own(play, FATHER)


def test_status_shows_the_badge_and_the_rain_and_to_the_dead_only_who_they_were():
    assert own(with_sheriff(SEER), SEER)[-1] == ("sheriff.you",)
    assert own(dusk_of("eclipse acid_rain"), SEER)[-1] == ("why.acid_rain",)
    play = after(WEREWOLF, "kill", HUNTER)
    play.order(WITCH, "poison", SEER)
    play.until("shot")
    assert own(play, HUNTER) == [("status.identity", HUNTER, "hunter", "village", "out")]
    assert own(play, SEER)[0][-1] == "healthy"
    play.next()
    assert own(play, SEER) == [("status.identity", SEER, "seer", "village", "out")]


def test_the_seating_shows_the_sheriff_the_dead_and_the_banks():
    play = with_sheriff(SEER)
    exile(play, WEREWOLF)
    lines = seating(dusk_of("flood", play))
    assert lines[:3] == [("seats.ring",), ("seats.player", FATHER), ("seats.sheriff", SEER)]
    (banks,) = play.announced("moon.banks")
    assert lines[14:] == [
        ("seats.out", [WEREWOLF]),
        ("moon.rises", "half"),
        ("moon.event", "flood"),
        ("moon.banks", banks["upstream"], banks["downstream"]),
    ]


def test_the_tally_ranks_by_votes_and_lists_reasons_by_seat():
    assert tally(first_night()) == [("vote.none_yet",)]
    play = day_of()
    play.order(WITCH, "vote", FLORIST, text="b")
    play.order(SEER, "vote", FLORIST, text="a")
    play.order(FATHER, "vote", WEREWOLF)
    lines = tally(play)
    assert lines[1:3] == [("vote.count", FLORIST, 2, [SEER, WITCH]), ("vote.count", WEREWOLF, 1, [FATHER])]
    assert [line[:2] for line in lines[-2:]] == [("vote.ballot", SEER), ("vote.ballot", WITCH)]


def test_ballots_may_be_typed_in_the_group_but_under_wrath_and_nobody_speaks_by_night():
    play = first_night()
    assert shown(play, [play.rules.why_not_speech(play.state, play.seat(SEER))]) == [("why.silent_stage", "early")]
    assert play.rules.why_not_in_group(day_of(play=play).state) is None
    assert shown(play, [play.rules.why_not_in_group(day_of("wrath").state)]) == [("why.hidden_vote",)]


def test_the_director_sees_each_fact_of_the_night():
    play = with_trap(IDIOT, "pact fog")
    play.order(SERVANT, "ward", FLORIST)
    play.order(WEREWOLF, "fog", SCAPEGOAT)
    play.order(MAGICIAN, "swap", WITCH, DOCTOR)
    play.order(DOCTOR, "vaccinate", IDIOT)
    play.order(BAKER, "bread", PATIENT)
    play.order(WEREWOLF, "kill", TOUGH_GUY)
    play.order(WEREWOLF, "kill", HUNTER, via="pact")
    play.until("dawn")
    of_the_night = {
        "traps": [IDIOT],
        "fallen": [DOCTOR],
        "wards": [FLORIST],
        "fogged": [SCAPEGOAT],
        "swapped": [WITCH, DOCTOR],
        "bread": [PATIENT],
        "signers": [WEREWOLF],
    }
    assert facts(play) == of_the_night | {"attacked": [TOUGH_GUY, HUNTER]}
    assert secrets(play)[-1] == ("trace.moon", "half", ["pact", "fog"])
    play.order(WITCH, "antidote", SEER)
    play.next()
    hunter = {"unannounced": [HUNTER], "shot_owed": [HUNTER], "slain": [HUNTER]}
    assert facts(play) == of_the_night | hunter | {"scarred": [TOUGH_GUY], "saved": [SEER]}


def test_the_director_sees_each_fact_that_outlasts_a_night():
    play = after(DOCTOR, "vaccinate", SEER)
    play.order(FATHER, "infect", PATIENT)
    play.until("election")
    play.order(SEER, "vote", WITCH)
    play.next()
    assert facts(play) == {"sheriff": [WITCH], "vaccinated": [SEER], "ill": [PATIENT]}
    assert ("status.chosen", "infect", [PATIENT]) in secrets(play)
    tie(play)
    play.order(SCAPEGOAT, "mutton", BAKER)
    play.next()
    assert facts(play)["fed"] == [BAKER] and facts(day_of(play=play))["voteless"] == [BAKER]
    assert len(facts(dusk_of("flood"))["upstream"]) == 7
    for event, fact in (("curse", "blocked"), ("blessing", "blessed")):
        play = dusk_of(event)
        play.next()
        play.do(Expel(BAKER))
        play.order(BAKER, event, SEER)
        play.next()
        assert facts(play) == {fact: [SEER]}


def test_at_the_end_a_status_shows_a_death_that_was_never_announced():
    play = after(WEREWOLF, "kill", SEER)
    play.until("shot")
    play.do(Abort())
    assert [own(play, seat)[0][-1] for seat in (SEER, DOCTOR)] == ["out", "healthy"]


def test_a_converts_goal_is_the_wolves():
    play = after(FATHER, "infect", SEER)
    assert "目标：让狼人阵营全部出局" in play.heard(SEER) and "目标：让狼人阵营全部出局" in play.status(SEER)
    play.until("dawn")
    assert "目标：让场上不再有村民阵营" in play.status(SEER) and "狼人阵营全部出局" not in play.status(SEER)


def test_a_prompt_says_what_its_skill_does_now_or_why_it_is_barred():
    assert "得票最多的人出局" in day_of().status(SEER) and "选警长" in day_of(stage="election").status(SEER)
    assert "可以写两个人" in dusk_of("eclipse savagery").status(WEREWOLF)
    play = after(WEREWOLF, "kill", SEER)
    play.until("dawn")
    assert "救下今晚遇袭的 3号" in play.told(WITCH)
    play = first_night(12)
    play.next()
    assert "第一夜狼人阵营不能行动" in play.told(WEREWOLF)
