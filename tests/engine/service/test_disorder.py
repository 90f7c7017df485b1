"""Random games through the dispatcher, with nonsense, silence, red cards, substitutes and undo. LONG=1 plays 2,000."""

import random
import secrets

import pytest

from moonwarden.adapters.replay import audit, record
from moonwarden.engine.core.actions import Say
from moonwarden.engine.games import GAMES
from moonwarden.engine.service.changes import StoredMatch
from tests.hall import DIRECTOR, Hall
from tests.plays import replay_journal
from tests.sizes import size

MEDDLING = (
    "撤销",
    "撤销",
    "撤销 阶段",
    "红牌 {}",
    "替补 {}",
    "黄牌 {}",
    "暂停",
    "继续",
    "延长 5",
    "预审 开",
    "预审 关",
)
MEDDLING += ("导出", "上帝视角", "结算", "修正 {} 出局", "修正 {} 存活", "代行 {} 撤回")


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(size(quick=2, full=1000)))
async def test_no_disorder_raises_or_keeps_a_game_from_ending(tmp_path, monkeypatch, game, seed):
    rng, seats = random.Random(seed), range(1, 13 + seed % 3)
    monkeypatch.setattr(secrets, "token_hex", lambda length: str(seed))
    async with Hall.open(tmp_path) as hall:
        await hall.deal(f"{game} day_limit=6", len(seats))
        for _ in range(300):
            if (match := hall.match).phase == "ended":
                break
            hall.now += 60
            for seat in rng.sample(seats, rng.choice([0, 3, len(seats) // 2])):
                await hall.send(match.holder(seat).account, hall.something_to_send(seat, rng))
            if rng.random() < 0.5 and "哪一步" in await hall.direct(rng.choice(MEDDLING).format(rng.choice(seats))):
                await hall.direct(f"撤销 {rng.randint(1, 5)}")
            await hall.send(DIRECTOR, "推进")

        assert match.phase == "ended"
        assert sorted(member.seat for member in match.members if member.seat) == list(seats)
        stored = await hall.service.archive.match(match.id)
        assert StoredMatch.of(stored) == StoredMatch.of(match)
        # Talk outlives an undo of its stage, and changes nothing.
        entries = [each for each in await hall.service.archive.entries(match.id) if not isinstance(each.action, Say)]
        assert replay_journal(match.rules, entries) == stored.state
        assert list(audit.differences(await record.load(hall.service.archive, match.id))) == []
