"""What a message means where it was said, and the answer to all but a command."""

from moonwarden.adapters.commands import chatting, overhearing, playing, proposals, questions
from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.commands.inbound import Inbound
from moonwarden.adapters.parser import Guess, Orders, Question, Reading, Request, Scene, Unclear, fold, read
from moonwarden.engine.core.actions import Order, Withdraw
from moonwarden.engine.core.notices import Refusal, line, refusal
from moonwarden.engine.core.skills import IN_GROUP
from moonwarden.engine.service.cache import Cache
from moonwarden.engine.service.records import Match


def is_for_bot(cache: Cache, inbound: Inbound) -> bool:
    """Whether group talk with no slash and no @ is meant for the bot all the same."""
    match = cache.match_in(inbound.room)
    if overhearing.has_mistyped_slash(match, inbound.text):
        return True
    if not match or not (seat := _seat_heard(match, inbound)):
        return False
    return (
        overhearing.answers_proposal(match, inbound)
        or overhearing.order_in_talk(match, seat, inbound.text, inbound.mentions) is not None
        or bool(overhearing.secret_skill_in_talk(match, seat, inbound.text))
    )


def _seat_heard(match: Match, inbound: Inbound) -> int:
    """Under aliases, talk by account is not the seat's."""
    member = match.member(inbound.account)
    return member.seat if member and match.phase == "playing" and not match.setup.aliases else 0


def hear(context: CommandContext) -> Reading | None:
    """None if the message needs nothing more."""
    inbound, member = context.inbound, context.member
    if confirmed := proposals.take_answer(context):
        return confirmed
    if not inbound.addressed and not inbound.text.startswith("、"):
        return _read_talk(context)
    if inbound.room:
        return _read_aloud(context)
    if member and member.seat and member.in_channel and not inbound.reading:
        return chatting.read_in_chat(context, member.in_channel)
    return inbound.reading or read(inbound.text, context.scene(context.own_seat))


async def respond(context: CommandContext, reading: Reading) -> bool:
    """Returns whether the message was accepted."""
    match reading:
        case Orders():
            return playing.submit(context, reading.orders)
        case Question():
            await questions.answer(context, reading)
            return True
        case Guess() if room := context.inbound.room:
            # By DM: that the bot asks at all may show that a hidden ballot would be replaced.
            context.work.reply(context.inbound.account, context.match, *proposals.propose(context, reading, room))
        case Guess():
            context.reply(*proposals.propose(context, reading, room=""))
        case Unclear():
            raise Refusal(*reading.lines)
    return False


def sure_orders(text: str, scene: Scene) -> tuple[Order | Withdraw, ...]:
    """For an order that nobody will be asked to confirm."""
    reading = read(text, scene)
    if isinstance(reading, Orders):
        return reading.orders
    if isinstance(reading, Guess) and (orders := [each for each in reading.choices[0] if isinstance(each, Order)]):
        raise refusal("parser.write_exactly", examples=orders)
    raise Refusal(*reading.lines) if isinstance(reading, Unclear) else refusal("parser.no_order")


def _read_talk(context: CommandContext) -> Reading | None:
    inbound, match = context.inbound, context.found
    if not match or not (seat := _seat_heard(match, inbound)):
        return None
    if orders := overhearing.order_in_talk(match, seat, inbound.text, inbound.mentions):
        _require_open_voting(context)
        return orders
    _ask_in_private(context)
    return None


def _ask_in_private(context: CommandContext) -> None:
    """If 自爆 worked in the group, making everybody say it would unmask the wolves. So each role gets one DM."""
    match, inbound = context.match, context.inbound
    seat = _seat_heard(match, inbound)
    if not seat or not (skill := overhearing.secret_skill_in_talk(match, seat, inbound.text)):
        return
    scene, lines = Scene.of(match, seat, {}), [line("proposal.said_aloud", skill=skill)]
    reading = read(inbound.text, scene)
    if isinstance(reading, Orders) and isinstance(order := reading.orders[0], Order) and not match.held:
        why = match.seat_view(seat).why_not(order)
        lines += [why] if why else proposals.propose(context, Guess((reading.orders,)), room="")
    context.work.reply(inbound.account, match, *lines)


def _require_open_voting(context: CommandContext) -> None:
    match = context.dealt
    if why := match.public_view.why_not_in_group or (match.setup.aliases and line("why.aliases_vote_by_dm")):
        raise Refusal(why)


def _read_aloud(context: CommandContext) -> Reading | None:
    """The group must learn nothing from the answer, so the message is first read as if from someone with no seat."""
    inbound, match = context.inbound, context.found
    reading = inbound.reading or read(inbound.text, context.scene(0))
    if isinstance(reading, Request):
        return reading
    if not match or match.phase == "ended":
        if isinstance(reading, Question):
            return reading
        if isinstance(reading, Unclear) and reading.command:
            raise Refusal(*reading.lines)
        if fold(inbound.text).startswith(("/", "、")):
            return None  # It may be meant for another bot.
        raise refusal("why.no_match_here")
    if ends_turn := overhearing.end_of_turn(match, _seat_heard(match, inbound), inbound.text):
        return ends_turn
    if isinstance(reading, Question):
        return _order_aloud(context) or reading
    if not isinstance(reading, Unclear):
        raise refusal("why.not_in_group")
    if not reading.skills:
        if order := _order_aloud(context, guess=True):
            return order
        raise Refusal(*reading.lines)
    if not any(IN_GROUP in match.rules.skills[skill].tags for skill in reading.skills):
        _ask_in_private(context)
        raise refusal("why.not_in_group")
    _require_open_voting(context)
    if not context.own_seat:
        raise refusal("why.no_seat")
    reading = read(inbound.text, context.scene(context.own_seat))
    if not _may_be_said_aloud(match, reading):
        raise refusal("why.not_in_group")
    return reading


def _order_aloud(context: CommandContext, guess: bool = False) -> Reading | None:
    """The order in a message that names no skill (`/头 7`), or that also holds a question (`/投票 7 谁是狼`)."""
    match = context.match
    if not _seat_heard(match, context.inbound) or match.public_view.why_not_in_group:
        return None
    reading = read(context.inbound.text, context.scene(context.own_seat))
    found = isinstance(reading, Orders) or (guess and isinstance(reading, Guess))
    return reading if found and _may_be_said_aloud(match, reading) else None


def _may_be_said_aloud(match: Match, reading: Reading) -> bool:
    choices = (
        (reading.orders,) if isinstance(reading, Orders) else reading.choices if isinstance(reading, Guess) else ()
    )
    skills = match.rules.skills
    return all(isinstance(each, Order) and IN_GROUP in skills[each.skill].tags for choice in choices for each in choice)
