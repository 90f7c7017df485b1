"""Taking, replacing, withdrawing and returning orders."""

from msgspec.structs import replace

from engine.core import guards, menus
from engine.core.actions import Order, Withdraw
from engine.core.notices import Line, Refusal, line, refusal
from engine.core.ruleset import AnyRules
from engine.core.skills import AT_ONCE, BALLOT, SHARED
from engine.core.table import AnyTable


def admit(rules: AnyRules, table: AnyTable, order: Order) -> Order:
    """Return the order in full, or refuse it with the cause and a correct example."""
    seat, skill = table.seat(order.seat), rules.skills[order.skill]
    if why := guards.bar_sender(rules, table, seat, skill, order):
        raise Refusal(why, line("hint.status"))
    if skill.complete and not order.standing:
        order = skill.complete(table, seat, order)
    form = guards.form_of(table, seat, skill, order.standing)
    if why := guards.bar_form(table, form, order) or guards.bar_content(rules, table, seat, skill, order):
        example = menus.offer(rules, table, seat, skill, order.standing, order.via).example()
        raise Refusal(why, line("hint.example", example=example) if example else line("hint.status"))
    return order


def place(rules: AnyRules, table: AnyTable, order: Order) -> None:
    order = admit(rules, table, order)
    skill = rules.skills[order.skill]
    due = AT_ONCE if order.standing else skill.due(table, table.seat(order.seat))
    if due == AT_ONCE and not order.standing:
        table.tell(order.seat, "receipt.done", order=order)
        rules.resolve(table, order)
        return
    order = replace(order, due=due)
    shared, replaced = SHARED in skill.tags, []
    for earlier in table.orders:
        if (shared or earlier.seat == order.seat) and rules.clash(earlier, order):
            replaced.append(earlier)
    for earlier in replaced:
        table.orders.remove(earlier)
    table.orders.append(order)
    if order.standing:
        table.tell(order.seat, "receipt.standing", order=order, skill=order.skill)
    else:
        table.tell(order.seat, "receipt.queued", order=order, stage=due, due=due)
    for earlier in replaced:
        if earlier.seat == order.seat and earlier != order:
            table.tell(order.seat, "receipt.replaces", order=earlier)
    rules.placed(table, order, replaced)


def place_for(rules: AnyRules, table: AnyTable, order: Order) -> None:
    """Place an order on a player's behalf, as a standing order fires. If it is illegal, it is returned."""
    try:
        place(rules, table, order)
    except Refusal as refused:
        send_back(table, order, refused.lines[0])


def withdraw(rules: AnyRules, table: AnyTable, action: Withdraw) -> None:
    """Take back the latest order, or every order for the skill named."""
    own = [o for o in table.orders if o.seat == action.seat]
    if action.skill:
        own = [o for o in own if action.skill in (o.skill, o.via, rules.skills[o.skill].place)]
    if not own:
        # To name a whole slot, as 空刀 does, is to choose to do nothing with it.
        held = [skill for skill in table.seat(action.seat).skills if rules.skills[skill].slot == action.skill != ""]
        if not held or action.skill in rules.skills:
            raise refusal("why.nothing_to_withdraw")
        table.tell(action.seat, "receipt.passed", skills=held)
    for order in own if action.skill else own[-1:]:
        table.orders.remove(order)
        table.tell(order.seat, "receipt.withdrawn", order=order)
        rules.withdrawn(table, order)


def why_illegal(rules: AnyRules, table: AnyTable, order: Order) -> Line | None:
    seat, skill = table.seat(order.seat), rules.skills[order.skill]
    return guards.bar_sender(rules, table, seat, skill, order) or guards.bar_content(rules, table, seat, skill, order)


def send_back(table: AnyTable, order: Order, why: Line) -> None:
    table.tell_lines(order.seat, [line("receipt.returned", order=order), why])


def return_illegal(rules: AnyRules, table: AnyTable) -> None:
    """Send back the orders that events have overtaken. Those of the dead, and spent presets, just lapse."""
    for order in list(table.orders):
        if why := why_illegal(rules, table, order):
            table.orders.remove(order)
            if not guards.bar_holder(table.seat(order.seat), rules.skills[order.skill]):
                send_back(table, order, why)


def strike(rules: AnyRules, table: AnyTable, number: int) -> None:
    """Drop a seat's orders, and its name from the ballots that hold other names too."""
    kept = []
    for order in table.orders:
        if number in order.targets and len(order.targets) > 1 and BALLOT in rules.skills[order.skill].tags:
            order = replace(order, targets=tuple(target for target in order.targets if target != number))
            if order.seat != number:
                table.tell(order.seat, "receipt.struck", target=number, order=order)
        if order.seat != number:
            kept.append(order)
    table.orders = kept
