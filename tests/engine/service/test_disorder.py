"""Random games through the desk, with nonsense, silence, red cards, substitutes and undo. LONG=1 plays 2,000."""

import itertools
import random
import secrets

import pytest

from adapters.catalogue import Voice, catalogue
from adapters.desk import Desk
from adapters.inbound import Inbound
from adapters.voices import voice_for
from engine.core import menus
from engine.games import GAMES
from engine.service import lobby
from engine.service.changes import Image
from engine.service.runner import Service
from tests.plays import replay_journal
from tests.sizes import size

SEEDS = range(size(quick=2, full=1000))
MEDDLING = [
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
    "导出",
]
MEDDLING += ["上帝视角", "结算", "修正 {} 出局", "修正 {} 存活", "代行 {} 撤回"]
CHATTER = [
    "状态",
    "记录",
    "撤回",
    "群聊 嗨",
    "申诉 不服",
    "票型",
    "座位",
    "{}",
    "投票 {}",
    "杀人 {}",
    "战斗 {}",
    "嗯？",
]


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", SEEDS)
async def test_no_disorder_raises_or_keeps_a_game_from_ending(tmp_path, monkeypatch, game, seed):
    rng, keys, room = random.Random(seed), itertools.count(), "test:room:1"
    monkeypatch.setattr(secrets, "token_hex", lambda length: str(seed))
    async with Service.open(tmp_path, clock=lambda: 1_900_000_000 + next(keys), durable=False) as service:
        state, desk = service.state, Desk(service)

        async def send(account, text, **where):
            for letter in await desk.hear(Inbound(str(next(keys)), account, account, text, **where)).done:
                assert voice_for(state, letter, 0).read(letter.lines)
                service.settle(letter, "sent")

        await send("test:user:0", f"/create {game} day_limit=6", room=room, admin=True)
        for account in (f"test:user:{number}" for number in range(1, 20)):
            await send(account, "/join", room=room)
            await service.run(lambda work, account=account: lobby.confirm(work, state.match_in(room), account, True))
            if account.endswith(f":{12 + seed % 3}"):
                await send("test:user:0", "/start", room=room)

        for _ in range(300):
            if (match := state.match_in(room)).phase == "ended":
                break
            count, voice = len(match.names), Voice(catalogue(game))
            for seat in rng.sample(range(1, count + 1), rng.choice([0, 3, count // 2])):
                offers = menus.menu(match.rules, match.table, match.table.seat(seat))
                if offers and rng.random() < 0.7 and (example := rng.choice(offers).example()):
                    text = voice.say("hint.example", example=example).partition("：")[2]
                else:
                    text = rng.choice(CHATTER).format(rng.randint(0, count + 1))
                await send(match.holder(seat).account, text)
            if rng.random() < 0.5:
                await send("test:user:0", rng.choice(MEDDLING).format(rng.randint(1, count)))
            await send("test:user:0", "推进")

        assert match.phase == "ended"
        assert sorted(member.seat for member in match.members if member.seat) == list(range(1, count + 1))
        stored = await service.archive.match(match.id)
        assert Image.of(stored) == Image.of(match)
        assert replay_journal(match.rules, await service.archive.entries(match.id)) == stored.table
