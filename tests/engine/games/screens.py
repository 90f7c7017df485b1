"""Reading a screen in a play. Every line is also worded in both languages."""

from moonwarden.engine.core import orders
from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.notices import PUBLIC, Refusal
from moonwarden.engine.core.screens import identity, status
from moonwarden.engine.core.views import SeatView


def shown(play, lines):
    """Each line as its key, then its values."""
    play.read(lines)
    return [(each.key, *each.values.values()) for each in lines]


def own(play, seat):
    return shown(play, [identity(view := SeatView(play.rules, play.state, seat)), *view.facts])


def seating(play):
    return shown(play, play.rules.seating(play.state))


def tally(play):
    return shown(play, play.rules.tally(play.state))


def secrets(play):
    return shown(play, play.rules.secrets(play.state))


def _answer(play, order):
    try:
        return orders.admit(play.rules, play.state, order)
    except Refusal as refused:
        return refused.lines


def knowledge(play, number, targets, *common_skills):
    """All that a seat, or the group, has been told and can find out by asking or by trying its skills on `targets`."""
    rules, state = play.rules, play.state
    told = [notice for notice in play.notices if notice.to == number]
    if number == PUBLIC:
        return told, rules.seating(state), rules.tally(state), rules.why_not_in_group(state)
    view = SeatView(rules, state, number)
    tries = [Order(number, skill, (target,)) for skill in (*view.skills, *common_skills) for target in targets]
    return told, status(view), view.why_not_speech, [_answer(play, each) for each in tries]
