"""What a message says, and what of that may be said in the group."""

from collections.abc import Collection

from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.parser import Orders, Reading, Request, Unclear, fold, read
from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.notices import Refusal, line, refusal
from moonwarden.engine.core.skills import IN_GROUP
from moonwarden.engine.service.records import Match


def read_message(context: CommandContext) -> Reading | None:
    """None if the message needs no answer."""
    if context.inbound.room:
        return _read_aloud(context)
    return context.inbound.reading or read(context.inbound.text, context.scene(context.own_seat))


def _read_aloud(context: CommandContext) -> Reading | None:
    """The group must learn nothing from the answer, so the message is first read as if from someone with no seat."""
    reading = context.inbound.reading or read(context.inbound.text, context.scene(0))
    if isinstance(reading, Request):
        return reading
    match = context.found
    if not match or match.phase == "ended":
        if fold(context.inbound.text).startswith("/"):
            return None  # It may be meant for another bot.
        raise refusal("why.no_match_here")
    if isinstance(reading, Unclear) and not reading.skills:
        raise Refusal(*reading.lines)
    # Skills named after the first are part of a vote's reason.
    if not isinstance(reading, Unclear) or not _may_be_said_aloud(match, reading.skills[:1]):
        raise refusal("why.not_in_group")
    if why := context.dealt.public_view.why_not_in_group or (match.setup.aliases and line("why.aliases_vote_by_dm")):
        raise Refusal(why)
    if not context.own_seat:
        raise refusal("why.no_seat")
    reading = read(context.inbound.text, context.scene(context.own_seat))
    if isinstance(reading, Orders) and not all(
        isinstance(order, Order) and _may_be_said_aloud(match, [order.skill]) for order in reading.orders
    ):
        raise refusal("why.not_in_group")
    return reading


def _may_be_said_aloud(match: Match, skills: Collection[str]) -> bool:
    return all(IN_GROUP in match.rules.skills[skill].tags for skill in skills)
