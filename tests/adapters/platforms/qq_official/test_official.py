"""nonebot's QQ adapter against a stand-in that enforces Tencent's limits."""

import re
import time
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

import pytest

from moonwarden.adapters.cards.illustrator import Illustrator
from moonwarden.adapters.commands.dispatcher import Dispatcher
from moonwarden.adapters.platforms.qq_official import session as official
from moonwarden.adapters.platforms.qq_official.budget import Budget
from moonwarden.adapters.platforms.qq_official.connection import dial
from moonwarden.adapters.platforms.qq_official.limits import Limits
from moonwarden.engine.service import deadlines, outages
from moonwarden.engine.service.runner import Service
from tests.adapters.platforms.web.pages import Site
from tests.club import RETRY_DELAYS, eventually
from tests.standins.process import BotProcess, free_port
from tests.standins.qq_official import APP_ID, GROUP, SECRET, Official

DIRECTOR, PLAYERS = 100, range(1, 7)


class Group:
    """The bot in this process, with a clock that the test moves."""

    def __init__(self):
        self.now = int(time.time())
        self.api = Official(lambda: self.now)

    @property
    def match(self):
        return self.service.cache.match_in(f"qqbot:group:{GROUP}")

    async def create(self, game="狼人杀"):
        opening = await self.api.tells_group(DIRECTOR, f"/创建 {game}", "开始报名", role="owner")
        self.path = next(iter(re.findall(r"http://[\d.:]+(/\S+)", opening)), "")

    async def code_from_page(self):
        browser = await self.site.browser()
        return browser, (await browser.post(f"{self.path}pairing"))[1]["code"]

    async def join_by_page(self, person):
        browser, code = await self.code_from_page()
        await self.api.tells_group(person, f"/报名 {code.lower()}", f"玩家{person} 报名成功")
        return await browser.open(self.path)

    async def code_from_chat(self, person):
        return re.search(r"配对码：(\w+)", await self.api.asks(person, "配对", "配对码"))[1]

    async def join_by_chat(self, person):
        await self.api.tells_group(person, f"/报名 {await self.code_from_chat(person)}", f"玩家{person} 报名成功")

    async def let_deadline_pass(self):
        self.now = self.match.deadline
        await self.service.run(partial(lambda work: deadlines.wake(work, self.match)))


@asynccontextmanager
async def running(folder, site=True, **limits):
    group = Group()
    async with group.api, Service.open(folder, lambda: group.now, durable=False) as service, AsyncExitStack() as stack:
        group.service = service
        outages.start_offline(service.cache, ["qqbot"])
        dispatcher = Dispatcher(service, web_url=f"http://127.0.0.1:{free_port()}" if site else "")
        dispatcher.hooks.illustrate = Illustrator(service).illustrate
        if site:
            group.site = await Site(stack).start(dispatcher)
        session = await stack.enter_async_context(
            official.OfficialSession(dispatcher, Limits(**limits), 0, RETRY_DELAYS)
        )
        await stack.enter_async_context(dial(session, group.api.url, APP_ID, SECRET))
        await eventually(lambda: "qqbot" not in service.cache.down_since)
        yield group


async def test_a_whole_game_is_played_on_pages_with_no_push_and_no_private_message(tmp_path):
    async with running(tmp_path, private_users=0) as group:
        api = group.api
        await group.create()
        pages = [await group.join_by_page(person) for person in PLAYERS]
        await api.tells_group(DIRECTOR, "/开始", "开局", role="owner")
        for page in pages:
            await page.hears("你的身份牌")
        wolves = [seat.number for seat in group.match.director_view.seats if seat.faction == "wolf"]
        while group.match.phase == "playing":
            view = group.match.public_view
            target = next((seat for seat in wolves if seat in view.present), 0)
            voters = view.present if view.stage == "vote" else []
            for seat in [seat for seat in voters if seat != target]:
                await pages[seat - 1].does("write", tab="dm", text=f"投票 {target}")
            await group.let_deadline_pass()
        assert group.match.public_view.winners == ["village"]
        await pages[0].hears("游戏结束")

        assert not any("游戏结束" in each for each in api.inbox[GROUP])  # Every window has closed by now.
        assert not group.service.cache.down_since
        await api.say(1, "/座位")
        await api.hears(GROUP, "游戏结束")
        assert (list(api.inbox), any(api.pushes.values())) == ([GROUP], False)
        assert set(api.refusals) <= {40034105, 40034128}
        assert api.refusals[40034128] <= 1  # The clock may jump past the windows while one reply is on its way.
        assert api.pictures[GROUP]
        await api.hears(GROUP, f"{group.path}replay")
        told = "".join(api.inbox[GROUP])
        assert "请在网页上行动" in told and "说完 @我 发「过」" in told
        assert not re.search("私聊|好友|附件", told)


async def test_secrets_go_by_private_chat_and_wait_there_for_the_next_reply(tmp_path):
    async with running(tmp_path, site=False) as group:
        api = group.api
        api.takes_pushes = {GROUP, "PRIVATE2"}
        await group.create()
        assert "私聊我「配对」" in await api.tells_group(1, "/报名", "要带上配对码")
        for person in PLAYERS:
            await group.join_by_chat(person)
        group.now += 3600
        await api.tells_group(DIRECTOR, "/开始", "开局", role="owner")
        await api.hears("PRIVATE2", "你的身份牌")
        await api.until(lambda: api.refusals[40034105] == 5)
        assert "座位：1" in await api.asks(1, "状态", "你的身份牌")
        assert not group.service.cache.down_since
        assert "身份牌\n" not in "".join(api.inbox[GROUP])


async def test_with_no_pages_and_no_private_chat_a_game_is_refused_with_the_remedy(tmp_path):
    async with running(tmp_path, site=False, private_users=0) as group:
        await group.api.tells_group(DIRECTOR, "/创建 猫武士", "MOONWARDEN_WEB_URL", role="owner")
        assert group.match is None


async def test_after_the_deal_only_the_director_can_move_a_seat_and_the_old_page_is_cut_off(tmp_path):
    async with running(tmp_path) as group:
        api = group.api
        await group.create()
        pages = [await group.join_by_page(person) for person in PLAYERS]
        await api.tells_group(DIRECTOR, "/开始", "开局", role="owner")
        browser, code = await group.code_from_page()
        for others_code in (code, await group.code_from_chat(99)):
            await api.tells_group(1, f"/配对 {others_code}", "要由导演来办")
        await api.tells_group(2, f"/换设备 1 {code}", "导演")
        assert not (await browser.open(group.path)).me
        await api.tells_group(DIRECTOR, f"/换设备 1号 {code}", "原来的已失效")
        await pages[0].closes()
        assert (await browser.open(group.path)).me["seat"] == 1


async def test_a_repeated_event_runs_once_and_a_tag_stays_text(tmp_path):
    async with running(tmp_path) as group:
        api = group.api
        await group.create()
        await api.tells_group(DIRECTOR, f"/配对 {await group.code_from_chat(DIRECTOR)}", "已配对")
        await api.dm(DIRECTOR, "公告 &lt;qqbot-at-everyone /&gt; 集合")
        await api.repeat_last_event()
        await api.tells_group(1, "/设置", "节奏")
        assert "".join(api.inbox[GROUP]).count("＜qqbot-at-everyone /> 集合") == 1


async def test_a_refused_address_is_left_out_and_logged_for_a_person_to_pin(tmp_path, caplog):
    async with running(tmp_path) as group:
        group.api.takes_links = False
        await group.create()
    assert not group.path
    assert re.search(r"pin game 1's address: http://127\.0\.0\.1:\d+/g/1-", caplog.text)


def test_pushes_stay_within_each_quota():
    now = [0]
    budget = Budget(Limits(chat_per_minute=2, chat_per_day=3, bot_per_minute=3), lambda: now[0])
    assert [budget.take_push(chat) for chat in "aaabb"] == [True, True, False, True, False]
    now[0] = 61
    assert [budget.take_push(chat) for chat in "aab"] == [True, False, True]


@pytest.mark.parametrize("typed", ["group_replies=2,private_users=0", "GROUP_REPLIES = 2 private_users=0"])
def test_limits_are_a_setting(typed):
    assert Limits.read(typed) == Limits(group_replies=2, private_users=0)


async def test_the_real_process_logs_in_and_keeps_its_secret_out_of_the_log(tmp_path):
    async with Official() as api, BotProcess(tmp_path, qqbot_id=APP_ID, qqbot_secret=SECRET, qqbot_url=api.url) as bot:
        await api.until(lambda: api.socket)
        await api.tells_group(DIRECTOR, "/创建 狼人杀", "私聊我「配对」", role="admin")
        code = re.search(r"配对码：(\w+)", await api.asks(1, "你好", "配对码"))[1]
        assert await bot.stop() == 0
    assert SECRET not in bot.log
    assert code not in bot.log
