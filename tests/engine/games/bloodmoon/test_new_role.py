"""A new role takes its record and its text, and nothing else. This guard (守卫) is the whole of one."""

import tomllib

import pytest

from moonwarden.adapters.text import catalogue
from moonwarden.engine.core.notices import LEDGER, line
from moonwarden.engine.core.skills import ONE, tags
from moonwarden.engine.core.validation import validate
from moonwarden.engine.games.bloodmoon.deaths import KILL_EFFECT
from moonwarden.engine.games.bloodmoon.roles import ROLES, Role
from moonwarden.engine.games.bloodmoon.rules import BloodMoon
from moonwarden.engine.games.bloodmoon.state import NIGHTLY, TARGETED, MoonSkill, up_to
from tests.plays import Play

from .scenes import BAKER, CAST, DOCTOR, MAGICIAN, SEER, WEREWOLF, WITCH, day_of, dusk_of


def protect(state, guard, use):
    guard.notes["guard"] = [state.day, *use.named]
    for blow in [blow for blow in state.night.blows if blow.victim in use.targets and blow.cause in KILL_EFFECT]:
        state.night.blows.remove(blow)
        state.trace("trace.guarded", seat=blow.victim)


def why_not_twice(state, guard, target):
    night = state.day + (state.stage == "dusk")
    return line("why.guarded_last") if guard.notes.get("guard") == [night - 1, target.number] else None


RECORD = Role(
    "guard",
    (
        MoonSkill(
            id="guard",
            stages=up_to("dawn"),
            resolves="dawn",
            form=ONE,
            tags=tags(TARGETED, NIGHTLY),
            why_not_target=why_not_twice,
            effect=protect,
        ),
    ),
)
TEXT = """
role.guard = { zh = "守卫", en = "Guard", brief = { zh = "你守着一扇门。", en = "You watch one door." } }
why.guarded_last = { zh = "不能连续两晚守同一人。", en = "Not the same player two nights running." }
trace.guarded = { kind = "detail", zh = "　守住了 {seat:seat}", en = "  It keeps the wolves from {seat:seat}" }

[skill.guard]
zh = "守护"
en = "guard"
brief = { zh = "让一人今晚不被狼杀死", en = "Keep the wolves from killing a player tonight" }
usage = { zh = "守护 3", en = "guard 3" }
"""
GUARD = 15


@pytest.fixture
def play(monkeypatch):
    validate(rules := BloodMoon((*ROLES, RECORD)))
    words = catalogue.__wrapped__("bloodmoon")
    words._add("", tomllib.loads(TEXT))
    monkeypatch.setattr("tests.plays.rules_of", lambda _: rules)
    monkeypatch.setattr("tests.plays.catalogue", lambda _: words)
    return Play("bloodmoon", " ".join([*CAST, "guard"]), force=["moon eclipse"])


def test_he_has_a_card_and_a_prompt_and_stops_a_kill_but_not_poison(play):
    assert "身份：守卫" in play.heard(GUARD)
    play.order(WEREWOLF, "kill", SEER)
    play.until("dawn")
    assert "让一人今晚不被狼杀死" in play.told(GUARD)
    play.order(GUARD, "guard", SEER)
    assert day_of(play=play).out == [] and play.told(LEDGER, "trace.guarded") == [{"seat": SEER}]
    dusk_of(play=play).order(GUARD, "guard", DOCTOR)
    play.order(WITCH, "poison", DOCTOR)
    assert day_of(play=play).out == [DOCTOR]


def test_the_swap_moves_him_and_his_rule_against_repeats_does_not_betray_it(play):
    play.order(MAGICIAN, "swap", SEER, DOCTOR)
    play.order(WITCH, "antidote", standing=True)
    play.order(GUARD, "guard", SEER)
    assert dusk_of(play=play).refused(GUARD, "guard", SEER) == "why.guarded_last"
    play.order(GUARD, "guard", DOCTOR)


def test_the_moons_bind_him_like_anybody(play):
    assert dusk_of("eclipse acid_rain", play).refused(GUARD, "guard", SEER) == "why.acid_rain"
    assert dusk_of("blizzard", play).refused(GUARD, "guard", WITCH) == "why.range.blizzard"
    dusk_of("pact", play).order(GUARD, "guard", SEER)
    play.order(GUARD, "guard", BAKER, via="pact")
    play.order(WEREWOLF, "kill", BAKER)
    assert day_of(play=play).out == [GUARD]
