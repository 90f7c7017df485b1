"""Reading a screen in a play. Every line is also worded in both languages."""

from moonwarden.engine.core.screens import identity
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
