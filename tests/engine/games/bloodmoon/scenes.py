"""Blood Moon's table for plays: every role in the same seat each time."""

from moonwarden.engine.core.notices import LEDGER
from tests.plays import Play

CAST = [
    "werewolf",
    "wolf_father",
    "seer",
    "doctor",
    "witch",
    "hunter",
    "patient",
    "tough_guy",
    "florist",
    "magician",
    "idiot",
    "scapegoat",
    "servant",
    "baker",
]
WEREWOLF, FATHER, SEER, DOCTOR, WITCH, HUNTER, PATIENT = range(1, 8)
TOUGH_GUY, FLORIST, MAGICIAN, IDIOT, SCAPEGOAT, SERVANT, BAKER = range(8, 15)


def first_night(count=14, moon="eclipse", **options):
    return Play("bloodmoon", " ".join(CAST[:count]), force=[f"moon {moon}"], **options)


def day_of(events="eclipse", play=None, stage="day"):
    """Go on to a day that has these events. The days after it have none."""
    play = play or first_night()
    play.force(f"moon {events}")
    play.until(stage)
    play.force("moon eclipse")
    return play


def dusk_of(events="eclipse", play=None):
    """The same, at dusk, when every order of the night can be sent ahead."""
    return day_of(events, play, "dusk")


def after(seat, skill, *targets):
    """The first night, with one order sent."""
    play = first_night()
    play.order(seat, skill, *targets)
    return play


def exile(play, seat):
    """One ballot decides the open vote."""
    play.order(next(each.number for each in play.state.present() if not each.voteless), "vote", seat)
    play.next()


def tie(play):
    play.order(SEER, "vote", DOCTOR)
    play.order(DOCTOR, "vote", SEER)
    play.next()


def with_sheriff(seat, **options):
    play = first_night(**options)
    play.until("election")
    play.order(seat, "vote", seat)
    play.next()
    return play


def with_trap(seat, then="eclipse"):
    """The dusk of a day with the events `then`, after the hunter trapped a seat the dusk before."""
    play = dusk_of("trap")
    play.order(HUNTER, "trap", seat)
    return dusk_of(then, play)


def trusted(play):
    """Whom each voter named in the vote just counted."""
    return {voter: set(seats) for voter, seats in play.told(LEDGER, "trace.ballots")[0]["votes"]}
