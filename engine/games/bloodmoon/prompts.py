"""What an offer says that its skill does now, where the skill's own brief would not."""

from dataclasses import replace

from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.core.skills import OTHERS
from moonwarden.engine.games.bloodmoon import ring
from moonwarden.engine.games.bloodmoon.state import TARGETED, BloodMoonState, MoonSkill, Player


def with_reach(skill: MoonSkill) -> MoonSkill:
    """A [指定] skill's offer names the seats in reach, while a limit of range binds its user."""

    def purpose(state: BloodMoonState, seat: Player) -> Line | None:
        if own := skill.purpose and skill.purpose(state, seat):
            return own
        if (reach := ring.reach(state, seat)) is None:
            return None
        return line(
            "purpose.reach", skill=skill.id, reach=[n for n in reach if n != seat.number or OTHERS not in skill.tags]
        )

    return replace(skill, purpose=purpose) if TARGETED in skill.tags else skill
