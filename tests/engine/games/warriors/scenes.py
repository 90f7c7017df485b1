"""Tables for plays. ThunderClan sits at 1-6, WindClan at 7-12, ShadowClan at 13-18 and RiverClan at 19-24.

In the forest each clan is leader, medicine cat, warrior, deputy, elder, queen; in the nursery, the last three are
apprentice, medicine apprentice, kit. Extra cats sit from 25.
"""

from moonwarden.engine.core.actions import Amend
from tests.plays import Play

CLANS = ("thunder", "wind", "shadow", "river")
GROWN = ("leader", "medicine_cat", "warrior", "deputy", "elder", "queen")
YOUNG = ("leader", "medicine_cat", "warrior", "apprentice", "medicine_apprentice", "kit")
THE_THREE = {2: "thunder/jayfeather", 3: "thunder/lionblaze", 4: "thunder/dovewing"}


def state(cast, victory="clan_war", card="peace", **settings):
    force = [f"victory {victory}", *([f"card {card}"] if card else [])]
    return Play("warriors", cast, force=force, **settings)


def forest(extra="", dark=(23,), roles=GROWN, seats=None, **settings):
    cast = dict(enumerate((f"{clan}/{role}" for clan in CLANS for role in roles), 1)) | (seats or {})
    return state(" ".join([*(word + "+dark" * (n in dark) for n, word in cast.items()), extra]), **settings)


def nursery(**settings):
    return forest(roles=YOUNG, **{"dark": (21,), **settings})


def powers(extra="", **settings):
    loners = {5: "wind/warrior+loner", 6: "shadow/elder+loner"}
    return forest(extra, seats=THE_THREE | loners, variants=("three_powers",), **settings)


def with_sol(extra="", followers=(3, 9), **settings):
    """Sol sits at 23."""
    play = forest(extra, dark=(), seats={23: "river/sol"}, variants=("sol",), **settings)
    if followers:
        play.order(23, "beguile", *followers)
    return play


def go(play, day, stage="morning"):
    start = len(play.notices)
    while play.state.when != (day, stage) and play.state.stage != "over":
        play.next()
    play.latest = play.notices[start:]
    return play


def war(play, leader, faction):
    play.order(leader, "declare_war", word=f"faction.{faction}")


def pick(play, seat, skill):
    play.order(seat, "disable", word=f"skill.{skill}")


def fell(play, *seats):
    """Take cats out with no killer."""
    for seat in seats:
        play.do(Amend(seat, "status", "out"))


def wound(play, *seats):
    for seat in seats:
        play.do(Amend(seat, "status", "injured"))


def slay(play, killer, victim):
    """Wear the victim down to its last level, then let the killer take it."""
    if play.seat(victim).has("star_gift"):
        play.do(Amend(victim, "revoke", "star_gift"))
    wound(play, victim)
    if not play.seat(killer).has("prowess"):
        play.do(Amend(killer, "grant", "prowess"))
    play.seat(killer).used = []
    play.order(killer, "prowess", victim)


def told(play, key):
    """The seats that the latest step sent this notice to."""
    return sorted(notice.to for notice in play.latest if notice.key == key and notice.to > 0)


def receipt_only(play, seat):
    return [notice.key for notice in play.latest if notice.to == seat] == ["receipt.done"]
