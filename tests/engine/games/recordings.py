"""Journals, each with a digest of all that it told. After raising a rule set's version, record them anew:

uv run python -m tests.engine.games.recordings GAME
"""

import asyncio
import gzip
import sys
from collections import Counter
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import msgspec
from msgspec.structs import replace

from moonwarden.adapters.replay.audit import ADVICE
from moonwarden.adapters.text import catalogue
from moonwarden.engine.core import reducer
from moonwarden.engine.core.actions import Action, Say
from moonwarden.engine.core.state import GameState
from moonwarden.engine.games import rules_of
from moonwarden.engine.games.editions import edition_of
from moonwarden.engine.service.cache import Cache
from moonwarden.engine.service.records import Setup
from moonwarden.engine.service.store import Store
from tests.engine.unruly import UnrulyGame

CANDIDATES = 250
OF_EACH_DRAW = 4  # One draw among few candidates may come out the same by chance.


class Recording(msgspec.Struct):
    seed: str
    players: int
    setup: Setup
    actions: list[Action]
    digest: str = ""

    def notices(self, game):
        rules = rules_of(self.setup.edition.id if self.setup.edition else game)
        state = reducer.new_state(rules, self.seed, self.setup.options, self.setup.variants, self.setup.cast)
        rules.deal(state, self.players)
        told = [reducer.start(rules, state), *(reducer.apply(rules, state, action) for action in self.actions)]
        words = catalogue(rules.id)
        return [notice for notices in told for notice in notices if words.kind(notice.key) not in ADVICE]


def digest(notices):
    return sha256(msgspec.json.encode(notices)).hexdigest()


def file_of(game):
    return Path(__file__).parents[2] / "fixtures" / f"{game}-journals-v{rules_of(game).version}.json.gz"


def recorded(game):
    return msgspec.json.decode(gzip.decompress(file_of(game).read_bytes()), type=list[Recording])


async def _candidate(game, number, store, cache):
    """An unruly game, and the draws and messages that are in it."""
    await (unruly := UnrulyGame(game, number, Counter())).play(store, cache)
    entries = await (await unruly.work.archive()).entries(number)
    actions = [each.action for each in entries if each.action and not each.undone and not isinstance(each.action, Say)]
    setup = replace(unruly.match.setup, edition=edition_of(unruly.rules.id))
    recording = Recording(str(number), len(unruly.seats), setup, actions)
    with patch.object(GameState, "lot", autospec=True, side_effect=GameState.lot) as lot:
        notices = recording.notices(game)
    recording.digest = digest(notices)
    return recording, {("draw", call.args[1]) for call in lot.call_args_list} | {("key", each.key) for each in notices}


async def record(game):
    """Keep the shortest games that have every draw and message between them."""
    with TemporaryDirectory() as folder:
        async with Store.open(Path(folder), durable=False) as store:
            cache = Cache()
            games = [await _candidate(game, number, store, cache) for number in range(1, CANDIDATES)]
    wanted = Counter({each: OF_EACH_DRAW if each[0] == "draw" else 1 for _, found in games for each in found})
    kept = []
    while games := [(recording, found & wanted.keys()) for recording, found in games if found & wanted.keys()]:
        games.sort(key=lambda each: len(each[1]) / (len(each[0].actions) + 100))
        recording, found = games.pop()
        kept.append(recording)
        wanted -= Counter(found)
    file_of(game).write_bytes(gzip.compress(msgspec.json.encode(kept), mtime=0))


if __name__ == "__main__":
    asyncio.run(record(sys.argv[1]))
