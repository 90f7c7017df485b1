"""The time to draw each picture, beside the time to encode a blank one of a phone's size."""

import io
import random
import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

from PIL import Image

from benchmarks.rows import Row
from moonwarden.adapters.cards import layouts, scenes
from moonwarden.adapters.text import Renderer, catalogue
from moonwarden.engine.core import reducer
from moonwarden.engine.core.actions import Abort
from moonwarden.engine.core.notices import line
from moonwarden.engine.core.views import PublicView, SeatView
from moonwarden.engine.games import rules_of


def samples(game: str, players: int, language: str = "zh") -> Iterator[tuple[str, scenes.Scene, Renderer]]:
    rules, rng = rules_of(game), random.Random(players)
    state = reducer.new_state(rules, "pictures", {})
    rules.deal(state, players)
    reducer.start(rules, state)
    names = ["".join(rng.choices("月影星河松风白羽小鱼阿狸Ab", k=rng.randint(2, 7))) for _ in range(players)]
    renderer, view = Renderer(catalogue(game), language, names, now=time.time()), PublicView(rules, state)
    yield "the deal", scenes.deal(view, line("game.dealt", seal="0f" * 32)), renderer
    yield "a role card", scenes.role_card(SeatView(rules, state, 1)), renderer
    for seat in rng.sample(state.seats, players // 4):
        seat.announced_out = True
    yield "daybreak", scenes.daybreak(view, int(time.time()) + 3600, list(range(1, players // 2))), renderer
    voters = [list(range(first, players + 1, step)) for first, step in ((1, 2), (2, 4), (4, 4))]
    yield "a vote", scenes.Vote([scenes.Count(at + 2, len(each), each) for at, each in enumerate(voters)]), renderer
    reducer.apply(rules, state, Abort())
    yield "the end", scenes.ending(view, [line("game.void")]), renderer


def _milliseconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(7):
        began = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - began))
    return median(times)


async def measure() -> list[Row]:
    floor = _milliseconds(lambda: Image.new("RGB", (900, 1200)).save(io.BytesIO(), "PNG", compress_level=1))
    return [
        (f"Picture of {what}, {players} seats", _milliseconds(partial(layouts.draw, scene, renderer)), floor, "ms")
        for game, players in (("bloodmoon", 14), ("warriors", 60))
        for what, scene, renderer in samples(game, players)
    ]
