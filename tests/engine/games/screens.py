"""Reading a screen in a play. Every line is also worded in both languages."""


def shown(play, lines):
    """Each line as its key, then its values."""
    play.read(lines)
    return [(each.key, *each.values.values()) for each in lines]


def own(play, seat):
    return shown(play, play.rules.status(play.state, play.seat(seat)))


def seating(play):
    return shown(play, play.rules.seating(play.state))


def tally(play):
    return shown(play, play.rules.tally(play.state))


def secrets(play):
    return shown(play, play.rules.secrets(play.state))
