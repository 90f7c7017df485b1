"""Group talk with no slash and no @ that is meant for the bot: `投票 7`, `过`, `、报名`, the 对 after a proposal."""

import re
from collections.abc import Mapping
from typing import Final

from moonwarden.adapters.commands import proposals
from moonwarden.adapters.commands.inbound import Inbound
from moonwarden.adapters.parser import Orders, Request, Scene, Unclear, find_term, fold, is_exact_order, read
from moonwarden.adapters.parser.reading import seats_mentioned
from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.skills import ENDS_TURN, IN_GROUP
from moonwarden.engine.service.records import Match

_OPENING: Final = 40  # Characters: enough to tell an order from a speech.
_LAST_WORD: Final = re.compile(r"([^\s,.;!~。]+)[\s.!~。]*$")


def has_mistyped_slash(match: Match | None, text: str) -> bool:
    """Under a Chinese keyboard the slash key types 、."""
    if not text.startswith("、"):
        return False
    reading = read(text, Scene.of(match, 0, {}) if match else Scene())
    return bool(reading.skills) if isinstance(reading, Unclear) else bool(match) or isinstance(reading, Request)


def answers_proposal(match: Match, inbound: Inbound) -> bool:
    proposal = member.proposal if (member := match.member(inbound.account)) else None
    return (
        proposal is not None
        and proposal.room == inbound.room
        and proposals.choice_in(proposal, inbound.text) is not None
    )


def end_of_turn(match: Match, seat: int, text: str) -> Orders | None:
    """The 过 with which the speaker's message ends."""
    if not seat or match.public_view.speaker != seat or not (last := _LAST_WORD.search(fold(text[-_OPENING:]))):
        return None
    passes = [f"skill.{skill.id}" for skill in match.rules.skills.values() if ENDS_TURN in skill.tags]
    key = find_term(last[1], passes, match.game)
    return Orders((Order(seat, key.partition(".")[2]),)) if key else None


def order_in_talk(match: Match, seat: int, text: str, mentioned: Mapping[str, str] | None = None) -> Orders | None:
    """An order that may be said aloud, in its exact form. It depends on nothing secret."""
    public, mentions = match.public_view, seats_mentioned(match, mentioned or {})
    if ends_turn := end_of_turn(match, seat, text):
        return ends_turn
    if not is_exact_order(text[:_OPENING], Scene.of(match, 0, mentions)):
        return None
    reading = read(text, Scene.of(match, seat, mentions, in_group=True))
    if not isinstance(reading, Orders) or len(reading.orders) > 1 or not isinstance(order := reading.orders[0], Order):
        return None
    if IN_GROUP not in match.rules.skills[order.skill].tags:
        return None
    # A living player's `投票 7` gets its refusal. A lone word that is out of place is only talk.
    answerable = order.targets and seat in public.present
    return reading if answerable or not match.seat_view(seat).why_not(order) else None


def secret_skill_in_talk(match: Match, seat: int, text: str) -> str:
    """The daytime skill, such as 自爆, whose exact form the text is. Whether the speaker has it is not looked at."""
    public, scene = match.public_view, Scene.of(match, 0, {})
    if public.night or seat not in public.present or len(text) > _OPENING or not is_exact_order(text, scene):
        return ""
    reading = read(text, scene)
    if not isinstance(reading, Unclear) or len(reading.skills) != 1:
        return ""
    skill = match.rules.skills[reading.skills[0]]
    complete = len(fold(text).split()) > 1 or not (skill.form.least or skill.form.words or skill.form.text)
    return skill.id if IN_GROUP not in skill.tags and public.stage in skill.stages and complete else ""
