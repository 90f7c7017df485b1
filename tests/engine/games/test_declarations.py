"""What the rulebooks say of each skill, stated apart from its declaration. The plays show what each mark does."""

import pytest

from moonwarden.engine.games import rules_of

# For each mark, every skill that has it.
MARKS = {
    "bloodmoon": {
        "targeted": "kill infect divine vaccinate antidote poison last_shot rose swap mutton ward cure trap",  # [指定]
        "nightly": "kill infect divine vaccinate antidote poison last_shot rose swap ward cure bread letter claw_mark "
        "fog sorcery",
        "others": "kill infect ward rose last_shot wrath letter",
        "once_each": "infect vaccinate ward",
        "reads": "divine sorcery",
        "fleeting": "cure wrath letter revenant pact blessing curse claw_mark fog sorcery last_words",
        "ballot": "vote abstain blessing curse",
        "in_group": "vote abstain",
        "unprompted": "abstain last_words",
        "answer": "badge",
    },
    "warriors": {
        "locked": "star_gift exile warrior_training medicine_training birth hostility vigil prophecy remnant corrupt "
        "shadow_gift",  # 锁定
        "negative": "exile frail forget recollection reckless",  # 负面
        "damage": "fight prowess",  # 伤害
        "daily": "declare_war fight prowess heal star_speak gather_herbs wisdom beguile",
        "others": "corrupt beguile choose",
        "ballot": "search prophecy remnant recall",
        "answer": "grow forget disable choose recall agree decline",
    },
}
# Every skill that is not listed has no limit of uses, or names one player at most.
USES = {
    "bloodmoon": {1: "antidote poison last_shot rose swap bread close_call cure trap pact badge"},
    "warriors": {
        1: "lead star_gift shadow_gift birth dodge counter reckless",
        2: "star_speak survive beguile",
        3: "star_sight",
    },
}
TARGETS = {
    "bloodmoon": {2: "kill infect vaccinate swap vote", 60: "mutton"},
    "warriors": {2: "beguile recall", 3: "search"},
}
AT_ANY_TIME = {
    "bloodmoon": "rose last_shot badge last_words",
    "warriors": "declare_war fight prowess heal wisdom star_sight beguile birth grow forget disable choose recall "
    "agree decline",
}
PROMPTED_IN = {
    "bloodmoon": {("shot", "dusk"): "last_shot", ("day",): "rose", ("dusk", "early"): "letter revenant"},
    "warriors": {("morning",): "declare_war fight prowess heal wisdom star_sight"},
}
LONGEST_TEXT = {
    "bloodmoon": {19: "claw_mark", 49: "letter", 200: "vote abstain", 1000: "last_words"},
    "warriors": {100: "vigil"},
}
each_game = pytest.mark.parametrize("game", MARKS)


def by_skill(state):
    return {skill: value for value, skills in state.items() for skill in skills.split()}


def declared(game, value_of):
    return {name: value for name, skill in rules_of(game).skills.items() if (value := value_of(skill))}


@pytest.mark.parametrize(("game", "mark"), [(game, mark) for game in MARKS for mark in MARKS[game]])
def test_these_skills_have_the_mark_and_no_others(game, mark):
    assert set(declared(game, lambda skill: mark in skill.tags)) == set(MARKS[game][mark].split())


@each_game
def test_these_skills_have_a_limit_of_uses(game):
    assert declared(game, lambda skill: max(skill.uses, 0)) == by_skill(USES[game])


@each_game
def test_these_skills_may_name_several_players(game):
    assert declared(game, lambda skill: skill.form.most > 1 and skill.form.most) == by_skill(TARGETS[game])


@each_game
def test_these_skills_carry_text(game):
    assert declared(game, lambda skill: skill.form.text) == by_skill(LONGEST_TEXT[game])


@each_game
def test_these_skills_are_taken_in_every_stage(game):
    stages = {stage.id for stage in rules_of(game).stages}
    assert set(declared(game, lambda skill: set(skill.stages) == stages)) == set(AT_ANY_TIME[game].split())


@each_game
def test_these_skills_are_prompted_for_in_stages_of_their_own(game):
    assert declared(game, lambda skill: skill.asks) == by_skill(PROMPTED_IN[game])
