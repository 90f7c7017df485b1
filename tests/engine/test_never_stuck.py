"""Unruly games: nothing raises, every game ends, and everything in the rules fires. LONG=1 plays 100,000 of each."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest

from moonwarden.bot.rehearsal.script import parse_script
from moonwarden.engine.errors import OperatorError
from moonwarden.engine.games import GAMES, rules_of
from moonwarden.engine.games.bloodmoon import moons
from moonwarden.engine.games.warriors import cards, tasks, victory
from moonwarden.engine.service.cache import Cache
from moonwarden.engine.service.store import Store
from tests.engine.unruly import UnrulyGame
from tests.sizes import shares, size

MOST_QUICK_GAMES = 1500
GAMES_PER_FILE = 250
WITH_RARE_THINGS = {"warriors": (44, 45, 88, 97, 318)}  # These spare a quick run some 300 games.
MEDDLING = {("director", deed) for deed in ("red card", "substitute", "undo")}
TASKS = [task for side in (tasks.CLAN_TASKS, tasks.DARK_TASKS) for listed in side.values() for task in listed]
BESIDES_SKILLS = {
    "bloodmoon": {("event", event) for event in (*moons.MOON_OF, *moons.BLOOD_EVENTS)},
    "warriors": {
        *(("card", card) for card in cards.CARDS),
        *(("victory", name) for name in victory.VICTORIES),
        *(("task", task.id) for task in TASKS),
        *(("reward", task.id) for task in TASKS if task.reward),
    },
}


@pytest.fixture
def fired(monkeypatch):
    """A reward has fired when it has done something, and not when it has lapsed for want of a candidate."""
    counts = Counter()

    def watched(task):
        def reward(state):
            before = len(state.notices)
            task.reward(state)
            counts["reward", task.id] += len(state.notices) > before

        return replace(task, reward=reward) if task.reward else task

    for side in (tasks.CLAN_TASKS, tasks.DARK_TASKS):
        for name, listed in side.items():
            monkeypatch.setitem(side, name, tuple(map(watched, listed)))
    return counts


async def play_all(game, numbers, fired):
    with TemporaryDirectory() as folder:
        async with Store.open(Path(folder), durable=False) as store:
            cache = Cache()
            for number in numbers:
                try:
                    await UnrulyGame(game, number, fired).play(store, cache)
                except Exception as error:
                    error.add_note(f"play_all({game!r}, [{number}], Counter())")
                    raise


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("numbers", shares(quick=30, full=100_000, each=10_000), ids=str)
async def test_every_unruly_game_ends_and_everything_in_the_rules_fires(game, numbers, fired):
    """It plays on until all has fired, so that a change to the rules cannot starve a quick run of one rare thing."""
    expected = {("skill", skill) for skill in rules_of(game).skills} | BESIDES_SKILLS.get(game, set()) | MEDDLING
    for at in range(0, len(numbers), GAMES_PER_FILE):
        await play_all(game, numbers[at : at + GAMES_PER_FILE], fired)
    await play_all(game, WITH_RARE_THINGS.get(game, ()), fired)
    for first in range(numbers.stop, MOST_QUICK_GAMES, len(numbers)):
        if all(fired[thing] for thing in expected):
            break
        await play_all(game, range(first, first + len(numbers)), fired)
    assert {thing for thing in expected if not fired[thing]} == set()
    rarest = sorted((fired[thing], thing) for thing in expected - MEDDLING)[:3]
    print(game, numbers, {deed: fired["director", deed] for _, deed in sorted(MEDDLING)}, "the rarest:", rarest)


SCRIPTS = (
    "game bloodmoon sheriff_weight=2 day_limit=9\nseed 1\nplayers 12\nforce moon fire fog\n3: 占卜 5\nuntil day\nnext",
    "game bloodmoon 快速 deep=3m timezone=utc\ncast seer witch\ncast werewolf\ndirector: 推进\n# note\nuntil over",
    "game warriors famine sol\ncast thunder/leader wind/warrior+dark rogue shadow/sol\nforce card storm\n1: 宣战 影族",
    "game 猫武士 three_powers search_every_night=off\nplayers 十六\nforce victory stars\nnext",
)
ODD_PIECES = (
    *("", " ", "\n", "\r", "\t", "\0", "\ufeff", "\u200b", "\u2028", "\ud800", "\x85", "\u3000", "\u0301", "🐺"),
    *(":", "：", "=", "/", "+", "#", "{0}", "%s", "-", ".", ",", "-1", "0", "61", "1.5", "nan", "inf", "1e999"),
    *("9" * 5000, "²", "①", "٣", "½", "零", "十十", "万", "点", "两", "负一", "一点五", "25:61", "99999999999h"),
)


@pytest.mark.long
def test_a_garbled_script_is_read_or_refused_by_file_and_line():
    chance, outcomes = Random(1), Counter()
    pieces = [*ODD_PIECES, *" ".join(SCRIPTS).split(), *"\n".join(SCRIPTS).splitlines(keepends=True)]
    for _ in range(size(quick=600, full=100_000)):
        text = chance.choice(SCRIPTS)
        for _ in range(chance.randint(1, 3)):
            at = chance.choice([chance.randrange(len(text) + 1), *(n + 1 for n, c in enumerate(text) if c in " =\n")])
            text = text[:at] + chance.choice(pieces) + text[at + chance.choice([0, 0, 1, 2, 5, 20]) :]
        try:
            outcomes[bool(parse_script("a.txt", text).steps)] += 1
        except OperatorError as error:
            outcomes[False] += 1
            assert str(error).split(":")[0] == "a.txt" and str(error).split(":")[1].isdecimal()
        except Exception as error:
            error.add_note(ascii(text))
            raise
    assert min(outcomes[True], outcomes[False]) >= 10
