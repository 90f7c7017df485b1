"""Mistakes in a rule set fail as it loads."""

from copy import copy
from dataclasses import replace

import pytest

from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.skills import AT_CLOSE, ONE, Skill
from moonwarden.engine.core.validation import RulesetError, validate
from moonwarden.engine.games import rules_of
from tests.engine.games.bloodmoon.scenes import BAKER, DOCTOR, MAGICIAN, SEER, first_night


def with_a_guard(**declared):
    rules = copy(rules_of("bloodmoon"))
    rules.skills = {**rules.skills, "guard": Skill(id="guard", form=ONE, **declared)}
    return rules


@pytest.mark.parametrize(
    ("declared", "mistake"),
    [
        ({"stages": ("early",), "resolves": "early"}, "guard is missing from the resolution order of early"),
        ({"stages": ("deep",), "resolves": AT_CLOSE}, "guard is missing from the resolution order of deep"),
        ({"stages": ("deep",), "resolves": lambda state, seat: "deep"}, "guard is in no stage's resolution order"),
        ({"stages": ("midnight",)}, "guard names the stage midnight"),
    ],
)
def test_a_skill_that_would_never_resolve_is_refused(declared, mistake):
    with pytest.raises(RulesetError, match=mistake):
        validate(with_a_guard(**declared))


def test_a_role_with_an_undeclared_skill_is_refused():
    rules = copy(rules_of("bloodmoon"))
    rules.roles = {**rules.roles, "guard": ("protect",)}
    with pytest.raises(RulesetError, match="guard names the skill protect"):
        validate(rules)


def test_an_effect_gets_the_target_named_and_the_target_reached(monkeypatch):
    uses = []
    skills = rules_of("bloodmoon").skills
    monkeypatch.setitem(skills, "divine", replace(skills["divine"], effect=lambda state, seer, use: uses.append(use)))
    play = first_night()
    play.do(Order(MAGICIAN, "swap", (DOCTOR, BAKER)))
    play.order(SEER, "divine", DOCTOR)
    play.until("shot")
    assert [(use.named, use.targets) for use in uses] == [((DOCTOR,), (BAKER,))]
