"""Tables to speak at, and a short notation for readings."""

from functools import cache

from moonwarden.adapters.parser import Guess, Orders, Question, Request, Scene, read
from moonwarden.adapters.text import LANGUAGES, Renderer, catalogue
from moonwarden.engine.core.actions import Withdraw
from moonwarden.engine.core.views import SeatView
from tests.plays import Play

VILLAGE = (
    "werewolf wolf_father seer doctor witch hunter patient tough_guy florist magician idiot scapegoat servant baker"
)
CLAN = ("leader", "medicine_cat", "warrior", "deputy", "elder", "queen")
FOREST = " ".join(f"{clan}/{role}" for clan in ("thunder", "wind", "shadow", "river") for role in CLAN)
FOREST = FOREST.replace("river/elder", "river/elder+dark").replace("river/queen", "river/kit") + " rogue"
NAMES = ("大灰", "Old Tom", "小明", "阿花2号", "毒药不苦", "刀客", "Alice", "小红", "小红", "月下独酌", "R2D2", "白夜")
MENTIONS = {"@小红": 9, "@Alice": 7, "@小明": 3}


def village(*stages, moon="eclipse"):
    play = Play("bloodmoon", VILLAGE, force=[f"moon {moon}"])
    for stage in stages:
        play.until(stage)
    return play


def forest(*stages):
    play = Play("warriors", FOREST, force=["card peace", "victory clan_war"])
    for stage in stages:
        play.until(stage)
    return play


def _dawn():
    play = village()
    play.order(1, "kill", 8)
    play.until("dawn")
    return play


def _exiled(seat):
    play = village("election")
    play.order(1, "vote", seat)
    play.until("day")
    play.order(1, "vote", seat)
    play.until("dusk")
    return play


def _message():
    play = village("day", moon="letter")
    play.order([1, 2], "vote", 8)
    play.order(4, "vote", 3)
    play.until("early")
    return play


def _wounds():
    play = forest("day")
    play.order(4, "prowess", 11)
    play.order(10, "prowess", 1)
    play.order(16, "prowess", 23)
    return play


def _starclan(*stages):
    play = _wounds()
    for stage in stages:
        play.until(stage)
    return play


PLAYS = {
    "early": village,
    "deep": lambda: village("deep"),
    "dawn": _dawn,
    "day": lambda: village("day"),
    "hunter_out": lambda: _exiled(6),
    "letter": _message,
    "distrust": lambda: village("day", moon="distrust"),
    "wrath": lambda: village("wrath", moon="wrath"),
    "cure": lambda: village("day", "dawn", moon="cure"),
    "pact": lambda: village("day", "early", moon="pact"),
    "savagery": lambda: village("day", "deep", moon="eclipse savagery"),
    "sorcery": lambda: village("day", "deep", moon="eclipse sorcery"),
    "forest_day": lambda: forest("day"),
    "forest_night": lambda: forest("night"),
    "wounds": _wounds,
    "starclan_night": lambda: _starclan("night"),
    "starclan_day": lambda: _starclan("day"),
}


@cache
def play_of(name):
    return PLAYS[name]()


def scene_of(play, seat, names=NAMES):
    play = play_of(play) if isinstance(play, str) else play
    everyone = (*names, *(f"P{number:02}" for number in range(len(names) + 1, len(play.state.seats) + 1)))
    view = SeatView(play.rules, play.state, seat) if seat else None
    return Scene(play.rules, view, everyone, MENTIONS if names is NAMES else {})


def brief(action):
    if isinstance(action, Withdraw):
        return f"withdraw {action.skill}".strip()
    parts = ["preset" * action.standing, action.via, action.skill, *map(str, action.targets), action.word]
    return " ".join(filter(None, [*parts, action.text and f"<{action.text}>"]))


def heard(text, scene):
    """`kill 3 + vote 5 <reason>`, `~ kill 3 | infect 3` (a proposal), `/proxy 3 <text>`, `asks topic`, `? cause`."""
    reading = read(text, scene)
    if isinstance(reading, Orders):
        assert {action.seat for action in reading.orders} == {scene.seat}
        return " + ".join(map(brief, reading.orders))
    if isinstance(reading, Guess):
        return "~ " + " | ".join(" + ".join(map(brief, choice)) for choice in reading.choices)
    if isinstance(reading, Question):
        return f"asks {reading.topic}"
    if isinstance(reading, Request):
        return (
            f"/{reading.command}" + f" {reading.seat}" * bool(reading.seat) + f" <{reading.text}>" * bool(reading.text)
        )
    for language in LANGUAGES:
        Renderer(catalogue(scene.rules.id if scene.rules else ""), language, scene.names).render_lines(reading.lines)
    return f"? {reading.lines[0].key.partition('.')[2]}"
