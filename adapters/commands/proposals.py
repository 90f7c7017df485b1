"""Asks the sender to confirm a reading, and reads the answer."""

from typing import Final

from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.parser import Guess, Orders, fold, read_number
from moonwarden.adapters.text import catalogue
from moonwarden.engine.core.actions import Order, Withdraw
from moonwarden.engine.core.notices import Line, line, refusal
from moonwarden.engine.core.skills import AT_ONCE
from moonwarden.engine.core.views import SeatView
from moonwarden.engine.service.records import Proposal

WAIT_IN_GROUP: Final = 120  # Seconds. Later, a 对 in the group is more likely said to another player.
_AROUND_AN_ANSWER: Final = "/、 ,.!~。啊呀哒吧哦的"


def propose(context: CommandContext, guess: Guess, room: str) -> list[Line]:
    """Keep the readings until the sender's next message. Returns what to ask. It may be answered in `room` too."""
    match, member = context.dealt, context.member
    assert member
    if match.held:
        raise refusal("why.held")
    context.work.touch(match)
    choices = [list(choice) for choice in guess.choices]
    member.proposal = Proposal(choices, context.inbound.text, context.work.now, match.stage_entry, room)
    view = match.seat_view(member.seat)
    lines = []
    orders = [[each for each in choice if isinstance(each, Order)] for choice in choices]
    if len(choices) > 1:
        lines.append(line("proposal.several"))
        for number, choice in enumerate(orders, 1):
            lines.append(
                line("proposal.choice" if choice else "proposal.choice_withdrawal", number=number, orders=choice)
            )
    elif orders[0]:
        lines.append(line("proposal.one", orders=orders[0]))
    undone = _undone(view, choices[0])
    if len(choices) == 1 and not orders[0]:
        lines.append(line("proposal.withdrawal" if undone else "proposal.nothing", withdrawn=undone))
    elif undone:
        lines.append(line("proposal.replaces", withdrawn=undone))
    at_once = {offer.skill.id for offer in view.offers if not offer.standing and offer.due == AT_ONCE}
    if any(order.skill in at_once and not order.standing for choice in orders for order in choice):
        lines.append(line("proposal.final"))
    return [*lines, line("proposal.pick" if len(choices) > 1 else "proposal.confirm")]


def _undone(view: SeatView, choice: list[Order | Withdraw]) -> list[Order]:
    def undoes(action: Order | Withdraw, order: Order) -> bool:
        if isinstance(action, Order):
            return view.rules.clash(order, action)
        return action.skill in (order.skill, order.via, view.rules.skills[order.skill].slot) or (
            not action.skill and order == view.orders[-1]
        )

    return [order for order in view.orders if any(undoes(action, order) for action in choice)]


def choice_in(proposal: Proposal, text: str) -> int | None:
    """The number of the choice that the text confirms, 0 if it turns all down, and None if it is no answer."""
    said, words = fold(text), catalogue().also
    parts = [part for each in said.replace(",", " ").split() if (part := each.strip(_AROUND_AN_ANSWER))]
    if parts and all(part in words["parser.yes"] for part in parts):
        return 1
    if parts and all(part in words["parser.refuse"] for part in parts):
        return 0
    number = read_number(said.strip(_AROUND_AN_ANSWER))
    # Someone who nods with `1` will nod at the question about it too.
    if number is None or said == fold(proposal.typed):
        return None
    if said.strip(_AROUND_AN_ANSWER).isdecimal() and 1 <= number <= len(proposal.choices):
        return number if len(proposal.choices) > 1 or read_number(proposal.typed) is None else None
    aimed = [
        n for n, c in enumerate(proposal.choices, 1) if [getattr(each, "targets", ()) for each in c] == [(number,)]
    ]
    return aimed[0] if len(aimed) == 1 else None


def _is_open_in(proposal: Proposal, room: str, now: int) -> bool:
    return not room or (proposal.room == room and now - proposal.at <= WAIT_IN_GROUP)


def take_answer(context: CommandContext) -> Orders | None:
    """The orders that the message confirms. Any other message where it could be answered ends the proposal."""
    member, inbound = context.member, context.inbound
    if not member or not (proposal := member.proposal):
        return None
    if inbound.room and not proposal.room:
        return None
    context.work.touch(context.match)
    member.proposal = None
    number = choice_in(proposal, inbound.text) if _is_open_in(proposal, inbound.room, context.work.now) else None
    if number is None or inbound.reading:
        return None
    if not number:
        raise refusal("proposal.dropped")
    if proposal.stage_entry != context.match.stage_entry:
        raise refusal("proposal.lapsed")
    return Orders(tuple(proposal.choices[number - 1]))
