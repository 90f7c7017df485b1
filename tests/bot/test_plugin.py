"""The plugin inside a host bot that has matchers of its own, as a real process."""

import json
import re
import shutil
import sys
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import aiohttp
from websockets.asyncio.server import serve

from tests.adapters.qq.test_lending import SPARE, lend
from tests.standins import qq_official
from tests.standins.milky import MilkyGateway
from tests.standins.onebot import DIRECTOR, GROUP, TOKEN, Gateway, by_role
from tests.standins.process import BotProcess, free_port

HOST_BOT = Path(__file__).parents[1] / "standins" / "host_bot.py"


def host_bot(folder, *settings):
    shutil.copy(HOST_BOT, folder / "bot.py")
    bot = BotProcess(folder, (sys.executable, "bot.py"))
    bot.port = free_port()
    common = [f"PORT={bot.port}", f"ONEBOT_ACCESS_TOKEN={TOKEN}", "LOCALSTORE_USE_CWD=true", "MOONWARDEN_QQ_PACE=0"]
    (folder / ".env").write_text("\n".join([*common, *settings]), encoding="utf-8")
    return bot


@asynccontextmanager
async def hosted(folder, *settings):
    async with host_bot(folder, *settings) as bot, Gateway(bot.port) as qq:
        yield bot, qq


def text(words):
    return {"type": "text", "data": {"text": words}}


async def test_a_game_runs_beside_the_hosts_matchers_and_none_of_its_secrets_reach_the_host(tmp_path):
    async with hosted(tmp_path, "MOONWARDEN_OPERATORS=777") as (bot, qq), Gateway(bot.port, self_id=43) as other:
        await lend(qq)
        roles = by_role(await qq.gather(14))
        wolf, father = roles["狼人"], roles["父狼"]

        assert await qq.asks(5, "你好") == "宿主的闲聊：你好"
        assert await qq.asks(wolf.user, "/天气 北京", "宿主") == "宿主的命令：/天气 北京"
        assert await qq.tells_group(wolf.user, "/帮助", "宿主") == "宿主的命令：/帮助"
        assert await other.asks(wolf.user, "状态") == "宿主的闲聊：状态", "the host's other account is its own"
        assert "📖" not in qq.everything(GROUP)
        await qq.tells_group(wolf.user, [{"type": "at", "data": {"qq": "42"}}, text(" /帮助")], "📖")

        # nonebot looks a quoted message up before it goes on, and the next message would overtake this one.
        await qq.dm(wolf.user, [{"type": "reply", "data": {"id": "1"}}, text("群聊 暗号甲")])
        await qq.dm(wolf.user, "群聊 暗号乙")
        await qq.dm(wolf.user, "/群聊 暗号丙")
        await qq.dm(wolf.user, "/沙仁 暗号戊")
        await qq.dm(42, "身份：暗号丁", post_type="message_sent", target_id=wolf.user)
        await qq.hears(father.user, "暗号丙")
        heard = qq.everything(father.user)
        assert heard.index("暗号甲") < heard.index("暗号乙") < heard.index("暗号丙")

        await qq.until(lambda: str(SPARE) in qq.everything(wolf.user))
        await qq.apply(wolf.user, SPARE)
        await qq.until(lambda: not qq.applicants)
        await qq.say(wolf.user, "暗号己", SPARE)
        await qq.hears(father.user, "暗号己")

        forged = await Gateway(0).dm(DIRECTOR, "公告 伪造的公告")
        async with aiohttp.ClientSession(headers={"X-Self-ID": "42"}) as http:
            await http.post(f"http://127.0.0.1:{bot.port}/onebot/v11/http", json=forged)
        await qq.hears(DIRECTOR, "宿主的闲聊：公告")

        for each in (wolf, father):
            await qq.dm(DIRECTOR, f"红牌 {each.seat}")
        await qq.hears(GROUP, "本局种子")
        assert "伪造" not in qq.everything(GROUP)
        await bot.stop()
    assert "你好" in bot.log, "the host's own logging is as it was"
    assert "Application shutdown complete" in bot.log
    assert not [each for each in bot.log.splitlines() if str(SPARE) in each and str(wolf.user) in each]
    assert not [each for each in ("暗号", "红牌", "Traceback") if each in bot.log]
    assert list((tmp_path / "data" / "nonebot_plugin_moonwarden").glob("*.db"))


async def test_with_no_token_only_a_local_gateway_is_used_and_an_own_prefix_leaves_the_slash_to_the_host(tmp_path):
    async with host_bot(tmp_path, 'MOONWARDEN_PREFIX="#"', "ONEBOT_ACCESS_TOKEN=") as bot, AsyncExitStack() as stack:
        proxied = Gateway(bot.port, self_id=43)
        proxied.headers["X-Real-IP"] = "192.0.2.1"
        await stack.enter_async_context(proxied)
        await proxied.asks(5, "你好", "宿主")
        assert "43 is not used" in bot.log
        qq = await stack.enter_async_context(Gateway(bot.port))
        await qq.say(DIRECTOR, "/创建 猫武士")
        assert "#创建" in await qq.tells_group(DIRECTOR, "＃帮助", "📖")
        opened = await qq.tells_group(DIRECTOR, "#创建 血月", "#报名")
        assert "血月" in opened and "/报名" not in opened
        await qq.tells_group(1001, "#报名", "报名成功")


async def test_a_host_may_dial_its_gateways_and_one_that_anybody_could_pose_as_is_not_used(tmp_path):
    qq = Gateway(0)
    async with serve(qq.dialled, "127.0.0.1", 0) as onebot:
        await (milky := MilkyGateway(qq)).start()  # Only now, or the other server might be given its port.
        await milky.stop()
        settings = (
            "HOST=0.0.0.0",  # As in a container. The stand-in host listens on loopback whatever this says.
            "ONEBOT_ACCESS_TOKEN=",
            "DRIVER=~fastapi+~websockets+~aiohttp",
            f'ONEBOT_WS_URLS=["ws://127.0.0.1:{onebot.sockets[0].getsockname()[1]}"]',
            f'MILKY_CLIENTS=[{{"host": "127.0.0.1", "port": {milky.port}, "access_token": "{TOKEN}"}}]',
        )
        async with host_bot(tmp_path, *settings) as bot:
            await qq.until(lambda: qq.calls)
            wolf = by_role(await qq.gather(14))["狼人"]
            async with Gateway(bot.port, self_id=43) as unguarded:
                await unguarded.asks(5, "你好", "宿主")
            onebot.close()
            await onebot.wait_closed()
            async with milky:
                await qq.asks(wolf.user, "群聊 暗号", "暗号")
                await qq.asks(wolf.user, "群聊 暗号乙", "暗号乙")
    assert "43 is not used: anybody could pose as it" in bot.log
    assert "暗号" not in bot.log


async def test_a_misspelled_setting_stops_the_host_with_its_name(tmp_path):
    async with host_bot(tmp_path, "MOONWARDEN_QQ_PASE=2") as bot:
        await bot.process.wait()
    assert "MOONWARDEN_QQ_PASE is not a setting" in bot.log


async def test_on_the_official_api_a_game_is_dealt_beside_the_hosts_matcher(tmp_path):
    async with qq_official.Official() as api:
        account = {"id": qq_official.APP_ID, "secret": qq_official.SECRET, "intent": qq_official.INTENTS}
        settings = (
            "DRIVER=~fastapi+~websockets+~aiohttp",
            f"QQ_BOTS={json.dumps([account])}",
            f"QQ_API_BASE={api.url}",
            f"QQ_AUTH_BASE={api.url}/app/getAppAccessToken",
        )
        async with host_bot(tmp_path, *settings) as bot:
            await api.until(lambda: api.socket)
            await api.tells_group(5, "早上好", "宿主的回答：早上好")
            await api.asks(5, "你好", "宿主的回答：你好")
            await api.tells_group(100, "/创建 狼人杀", "私聊我「配对」", role="owner")
            code = re.search(r"配对码：(\w+)", await api.asks(1, "配对", "配对码"))[1]
            await api.tells_group(1, f"/报名 {code}", "报名成功")
            await api.tells_group(100, "/补位 5", "电脑", role="owner")
            await api.tells_group(100, "/开始", "开局", role="owner")
            await api.hears("PRIVATE1", "你的身份牌")
            await api.asks(1, "群聊 暗号", "")
            await bot.stop()
    assert "早上好" in bot.log
    assert not [each for each in (code, "暗号", "身份", "Traceback") if each in bot.log]
