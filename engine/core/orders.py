"""Taking, replacing, withdrawing and returning orders."""

from msgspec.structs import replace

from moonwarden.engine.core import guards, menus
from moonwarden.engine.core.actions import Order, Withdraw
from moonwarden.engine.core.notices import LEDGER, Line, Refusal, line, refusal
from moonwarden.engine.core.ruleset import AnyRules
from moonwarden.engine.core.skills import ALOUD, AT_ONCE, BALLOT, SHARED, AnySkill
from moonwarden.engine.core.state import AnyState, Seat


def admit(rules: AnyRules, state: AnyState, order: Order) -> Order:
    """Return the order in full, or refuse it with the cause and a correct example."""
    return _admit(rules, state, state.seat(order.seat), rules.skills[order.skill], order)


def _admit(rules: AnyRules, state: AnyState, seat: Seat, skill: AnySkill, order: Order) -> Order:
    if why := guards.why_not_sender(rules, state, seat, skill, order):
        raise Refusal(why, line("hint.status"))
    if skill.complete and not order.standing:
        order = skill.complete(state, seat, order)
    form = guards.form_of(state, seat, skill, order.standing)
    if why := guards.why_not_form(state, form, order) or guards.why_not_content(rules, state, seat, skill, order):
        example = menus.Offer(rules, state, seat, skill, order.standing, order.via).pattern()
        raise Refusal(why, line("hint.example", example=example) if example else line("hint.status"))
    return order


def place(rules: AnyRules, state: AnyState, order: Order) -> None:
    seat, skill = state.seat(order.seat), rules.skills[order.skill]
    order = _admit(rules, state, seat, skill, order)
    due = AT_ONCE if order.standing else skill.due(state, seat)
    if due == AT_ONCE and not order.standing:
        if ALOUD not in skill.tags:
            state.tell(order.seat, "receipt.done", order=order)
        rules.resolve(state, order)
        return
    order = replace(order, due=due)
    shared, replaced = SHARED in skill.tags, []
    for earlier in state.orders:
        if (shared or earlier.seat == order.seat) and rules.clash(earlier, order):
            replaced.append(earlier)
    for earlier in replaced:
        state.orders.remove(earlier)
    state.orders.append(order)
    if order.standing:
        state.tell(order.seat, "receipt.standing", order=order, skill=order.skill)
    else:
        state.tell(order.seat, "receipt.queued", order=order, stage=due, due=due)
    for earlier in replaced:
        if earlier.seat == order.seat and earlier != order:
            state.tell(order.seat, "receipt.replaces", order=earlier)
    rules.placed(state, order, replaced)


def place_for(rules: AnyRules, state: AnyState, order: Order) -> None:
    """Place an order on a player's behalf, as a standing order fires. If it is illegal, it is returned."""
    try:
        place(rules, state, order)
    except Refusal as refused:
        send_back(state, order, refused.lines[0])


def withdraw(rules: AnyRules, state: AnyState, action: Withdraw) -> None:
    """Take back the latest order, or every order for the skill named."""
    own = [o for o in state.orders if o.seat == action.seat]
    if action.order:
        own = [o for o in own if o == action.order]
    elif action.skill:
        own = [o for o in own if action.skill in (o.skill, o.via, rules.skills[o.skill].slot)]
    if not own:
        # A withdrawal that names a slot, as 空刀 does, means "do nothing tonight", so it is accepted with no order.
        held = [skill for skill in state.seat(action.seat).skills if rules.skills[skill].slot == action.skill]
        if not held or action.skill in rules.skills:
            raise refusal("why.nothing_to_withdraw")
        state.tell(action.seat, "receipt.passed", skills=held)
    for order in own if action.skill else own[-1:]:
        state.orders.remove(order)
        state.tell(order.seat, "receipt.withdrawn", order=order)
        rules.withdrawn(state, order)


def why_illegal(rules: AnyRules, state: AnyState, order: Order) -> Line | None:
    seat, skill = state.seat(order.seat), rules.skills[order.skill]
    return guards.why_not_sender(rules, state, seat, skill, order) or guards.why_not_content(
        rules, state, seat, skill, order
    )


def send_back(state: AnyState, order: Order, why: Line) -> None:
    state.tell_lines(order.seat, [line("receipt.returned", order=order), why])
    state.tell_lines(LEDGER, [line("trace.returned", seat=order.seat, order=order), why])


def return_illegal(rules: AnyRules, state: AnyState) -> None:
    """Send back the orders that are no longer legal. Those of the dead, and spent presets, lapse without a word."""
    for order in list(state.orders):
        if why := why_illegal(rules, state, order):
            state.orders.remove(order)
            if not guards.why_not_holder(state.seat(order.seat), rules.skills[order.skill]):
                send_back(state, order, why)
            elif not order.standing:
                state.trace("trace.void", seat=order.seat, order=order)


def strike(rules: AnyRules, state: AnyState, number: int) -> None:
    """Drop a seat's orders, and its name from the ballots that hold other names too."""
    kept = []
    for order in state.orders:
        if number in order.targets and len(order.targets) > 1 and BALLOT in rules.skills[order.skill].tags:
            order = replace(order, targets=tuple(target for target in order.targets if target != number))
            if order.seat != number:
                state.tell(order.seat, "receipt.struck", target=number, order=order)
        if order.seat != number:
            kept.append(order)
        elif not order.standing:
            state.trace("trace.void", seat=order.seat, order=order)
    state.orders = kept
