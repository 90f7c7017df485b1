"""What a message means where it was said, and the answer to all but a command."""

from collections.abc import Collection

from moonwarden.adapters.commands import playing
from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.commands.inbound import Inbound
from moonwarden.adapters.parser import Orders, Reading, Request, Scene, Unclear, fold, read
from moonwarden.engine.core.actions import Order, Withdraw
from moonwarden.engine.core.notices import Refusal, line, refusal
from moonwarden.engine.core.skills import IN_GROUP
from moonwarden.engine.service.cache import Cache
from moonwarden.engine.service.records import Match


def is_for_bot(cache: Cache, inbound: Inbound) -> bool:
    """Whether group talk with no slash and no @ is meant for the bot all the same."""
    return inbound.text.startswith("、") and isinstance(read(inbound.text[1:], Scene()), Request)


def hear(context: CommandContext) -> Reading | None:
    inbound = context.inbound
    if inbound.text.startswith("、"):
        inbound.text = f"/{inbound.text[1:]}"
    return (
        _read_aloud(context) if inbound.room else inbound.reading or read(inbound.text, context.scene(context.own_seat))
    )


async def respond(context: CommandContext, reading: Reading) -> bool:
    """Returns whether the message was accepted."""
    if isinstance(reading, Unclear):
        raise Refusal(*reading.lines)
    assert isinstance(reading, Orders)
    return playing.submit(context, reading.orders)


def sure_orders(text: str, scene: Scene) -> tuple[Order | Withdraw, ...]:
    """For an order that nobody will be asked to confirm."""
    reading = read(text, scene)
    if isinstance(reading, Orders):
        return reading.orders
    raise Refusal(*reading.lines) if isinstance(reading, Unclear) else refusal("parser.empty")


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
