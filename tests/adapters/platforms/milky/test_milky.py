"""The real Milky adapter against a gateway on loopback."""

import logging
from contextlib import asynccontextmanager

import pytest

from moonwarden.adapters.platforms import milky
from tests.adapters.qq.test_lending import starclan_in_a_lent_group
from tests.bot.test_whole_game import advance, vote_out_the_wolves
from tests.club import eventually
from tests.standins.milky import MilkyGateway
from tests.standins.onebot import DIRECTOR, GROUP, TOKEN, Gateway, by_role
from tests.standins.process import BotProcess, free_port


@pytest.fixture
async def gateway(club):
    await club.disconnect()
    async with MilkyGateway(club.qq) as started:
        yield started


@asynccontextmanager
async def dialled(club, gateway):
    async with milky.dial(club.session, gateway.url, TOKEN):
        await eventually(lambda: "qq" not in club.cache.down_since)
        yield
    await eventually(lambda: "qq" in club.cache.down_since)


async def test_a_game_moves_from_onebot_to_milky_and_reaches_its_end(tmp_path):
    qq = Gateway(free_port())
    async with BotProcess(tmp_path, qq_token=TOKEN, qq_port=qq.port, qq_pace=0) as bot, qq:
        cards = await qq.gather(14)
        wolf, victim = by_role(cards)["狼人"], by_role(cards)["花匠"]
        await advance(qq)
        await bot.stop()
    await qq.say(2001, "/报名")
    async with (
        MilkyGateway(qq) as gateway,
        BotProcess(tmp_path, milky_url=gateway.url, milky_token=TOKEN, qq_pace=0) as bot,
    ):
        await qq.hears(GROUP, "玩家2001 排在候补")
        assert qq.everything(GROUP).count("导演提前结束") == 1, "what OneBot carried is not carried out again"
        await qq.asks(wolf.user, f"群聊 今晚刀{victim.seat}", "今晚刀")
        await vote_out_the_wolves(qq, cards)
        await qq.until(lambda: qq.files)
        assert await bot.stop() == 0
    assert "换了账号" not in qq.everything(GROUP)
    assert not [each for each in (TOKEN, "今晚刀", "Traceback") if each in bot.log]


async def test_history_is_read_back_by_pages_and_pending_friend_requests_are_listed(club, qq, gateway):
    async with dialled(club, gateway):
        await qq.tells_group(DIRECTOR, "/创建 血月")
        qq.strangers |= {2001, 2002, 2003}
        for user in (2001, 2002):
            await qq.tells_group(user, "/报名", "还不算数")
    gateway.friend_requests |= {2001, 2003}
    qq.filtered.add(2002)
    await qq.say(1001, "/报名")
    for _ in range(100):
        await qq.say(1002, "哈哈")
    async with dialled(club, gateway):
        await qq.hears(GROUP, "3/14")
    assert qq.strangers == {2003}


async def test_a_lent_group_works_as_it_does_on_onebot(club, qq, gateway):
    async with dialled(club, gateway):
        await starclan_in_a_lent_group(club, qq)


async def test_with_both_gateways_connected_a_message_counts_once(club, qq, gateway):
    await club.connect()
    await qq.tells_group(DIRECTOR, "/创建 血月")
    async with milky.dial(club.session, gateway.url, TOKEN):
        await eventually(lambda: "milky" in club.session.gateway().id_space)
        await qq.tells_group(1001, "/报名", "1/14")
    await qq.tells_group(1002, "/报名", "2/14")
    await club.quiet()
    assert len(qq.inbox[GROUP]) == 3


async def test_a_refused_token_is_logged_without_the_token(club, gateway, caplog):
    caplog.set_level(logging.INFO)
    async with milky.dial(club.session, gateway.url, "a-wrong-secret"):
        await eventually(lambda: "Error while setup" in caplog.text)
    assert "a-wrong-secret" not in caplog.text
