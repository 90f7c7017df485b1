"""Mistakes in a rule set's declarations, found when it is loaded rather than in play."""

from collections.abc import Iterator

from moonwarden.engine.core.resolution import skills_in
from moonwarden.engine.core.ruleset import AnyRules
from moonwarden.engine.core.skills import AT_CLOSE, AT_ONCE, AnySkill


class RulesetError(Exception):
    """A rule set contradicts itself."""


def validate(rules: AnyRules) -> None:
    if mistakes := list(_mistakes(rules)):
        raise RulesetError(f"{rules.id}: {'; '.join(mistakes)}")


def _mistakes(rules: AnyRules) -> Iterator[str]:
    stages = {stage.id for stage in rules.stages}
    resolved = {stage: skills_in(steps) for stage, steps in rules.resolution_order.items()}
    for stage in sorted(stages ^ resolved.keys()):
        yield f"the stage {stage} must be both in the stages and in the resolution order"
    for owner, skills in (*rules.roles.items(), *resolved.items()):
        yield from (
            f"{owner} names the skill {name}, which is not declared" for name in skills if name not in rules.skills
        )
    for skill in rules.skills.values():
        yield from (
            f"{skill.id} names the stage {name}, which is not declared" for name in skill.stages if name not in stages
        )
        yield from _unresolved(skill, resolved)


def _unresolved(skill: AnySkill, resolved: dict[str, set[str]]) -> Iterator[str]:
    if not isinstance(skill.resolves, str):
        if not any(skill.id in skills for skills in resolved.values()):
            yield f"{skill.id} is in no stage's resolution order"
    elif skill.resolves != AT_ONCE:
        for stage in skill.stages if skill.resolves == AT_CLOSE else (skill.resolves,):
            if skill.id not in resolved.get(stage, ()):
                yield f"{skill.id} is missing from the resolution order of {stage}"
