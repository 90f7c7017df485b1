"""Look-ups, undo and the replay in a game of ten times the usual length. Their floor is the same in a usual game."""

import asyncio
import gc
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.onebot import orders_for, running, timed
from benchmarks.rows import Row
from benchmarks.seeding import seed, user_of
from moonwarden.adapters.replay import attachment, verdict
from moonwarden.engine.service.archive import Archive
from moonwarden.engine.service.records import Match
from tests.standins.onebot import Gateway
from tests.standins.process import BotProcess

USUAL, LONG = 7, 70
LABEL = f"Day {LONG} beside day {USUAL}"


class Game:
    """Each piece of work gives its milliseconds."""

    def __init__(self, folder: Path, match: Match, gateway: Gateway, archive: Archive) -> None:
        self.folder, self.match, self.gateway, self.archive = folder, match, gateway, archive
        self.file = folder / "replay.html"
        self.player = user_of(match.id, next(seat.number for seat in match.state.living() if seat.skills))
        self.director = user_of(match.id, 0)

    async def status(self) -> float:
        return await timed(self.gateway.asks(self.player, "状态", "📋"))

    async def history(self) -> float:
        return await timed(self.gateway.asks(self.player, "记录", "更早的"))

    async def undo(self) -> float:
        await self.gateway.asks(*orders_for([self.match])[0], "✅")
        await self.gateway.asks(self.director, "撤销", "要撤销哪一步")
        return await timed(self.gateway.asks(self.director, "撤销 1", "已撤销"))

    async def command(self, *words: str) -> float:
        process = await BotProcess(self.folder, data_dir=self.folder).spawn(*words)
        took = await timed(process.wait())
        assert process.returncode == 0
        return took

    async def draw(self) -> float:
        return await timed(attachment(self.archive, self.match.id))

    async def check(self) -> float:
        return await timed(asyncio.to_thread(lambda: verdict.judge(verdict.read(self.file))))


@asynccontextmanager
async def _game(day: int) -> AsyncIterator[Game]:
    with TemporaryDirectory() as name:
        [match] = await seed(folder := Path(name), "bloodmoon", 14, day, "dusk")
        async with running(folder) as bot, Archive.open(folder) as archive:
            yield Game(folder, match, bot.gateway, archive)


async def measure() -> list[Row]:
    async with _game(LONG) as long, _game(USUAL) as usual:

        async def row(what: str, work: Callable[[Game], Awaitable[float]], rounds: int) -> Row:
            """In turns, so that both meet the same machine."""
            ours, floor = zip(*[(await work(long), await work(usual)) for _ in range(rounds)], strict=True)
            return f"{LABEL}, {what}", median(ours), median(floor), "ms"

        rows = [
            await row("状态", Game.status, 100),
            await row("记录", Game.history, 100),
            await row("撤销", Game.undo, 50),
        ]
        for game in (long, usual):
            await game.gateway.asks(game.director, "流局", "已办")
            await game.gateway.until(lambda game=game: game.gateway.files)
        gc.freeze()  # As the bot does once it is up. Otherwise the long game pays for scanning the benchmark's heap.
        return [
            *rows,
            await row("`moonwarden replay`", lambda game: game.command("replay", "--out", game.file.name), 1),
            await row("`moonwarden verify`", lambda game: game.command("verify", game.file.name), 1),
            await row("the replay without start-up", Game.draw, 9),
            await row("its check without start-up", Game.check, 9),
            (f"{LABEL}, its size", long.file.stat().st_size / 1000, usual.file.stat().st_size / 1000, "kB"),
        ]
