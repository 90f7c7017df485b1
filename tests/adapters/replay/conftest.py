import asyncio

import pytest

from .games import dealt


async def _eventful(folder):
    """Blood Moon with each thing that a director can do, and players who write markup and account ids."""
    names = ["<b>阿月</b>", "990099002", "苍耳990099003"]
    async with dealt(folder, size=14, names=names, waiting=["小满"]) as game:
        wolf, father, seer, florist = map(game.seat_of, ("werewolf", "wolf_father", "seer", "florist"))
        await game.says(wolf, "群聊 </script><img src=x onerror=alert(1)> 问问 990099003 和 @123456789")
        await game.says(wolf, f"杀人 {seer}")
        await game.undo()
        await game.says(wolf, f"杀人 {game.seat_of('witch')}")
        await game.says(father, f"感染 {florist}")
        await game.says(seer, f"占卜 {father}")
        await game.says(seer, "撤回")
        await game.says(0, f"代行 {seer} 占卜 {wolf}")
        await game.says(seer, "申诉 我的申诉")
        await game.until("election")
        await game.undo()
        await game.until("day")
        await game.says(0, "替补 2")
        await game.says(0, f"修正 {game.seat_of('idiot')} 出局")
        await game.says(0, f"红牌 {father} 场外")
        for voter in (seer, florist):
            await game.says(voter, f"投票 {wolf}")
        await game.says(wolf, f"投票 {seer}")
        await game.says(0, "推进")
        return await game.record()


@pytest.fixture(scope="session")
def data_dir(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="session")
def record(data_dir):
    return asyncio.run(_eventful(data_dir))
