"""Commands as QQ's clients really send them."""

import pytest
from aiohttp import web

from moonwarden.adapters.platforms.onebot.events import read
from moonwarden.adapters.qq.reading import Reader
from tests.standins.onebot import DIRECTOR, GROUP

QUOTE, PICTURE = "[CQ:reply,id=1]", "[CQ:image,file=a.png]"
BOT, OTHER = "[CQ:at,qq=42]", "[CQ:at,qq=7]"


def heard(message, prefix="/", **fields):
    reader = Reader(prefix)
    reader.own_names = {"守月 人"}
    return reader.read(
        42, "42", read({"message_type": "group", "group_id": 1, "user_id": 5, "message": message, **fields})
    )


@pytest.mark.parametrize(
    ("message", "text"),
    [
        ("／报名", "/报名"),
        ("、报名", "/报名"),
        (" / 报名", "/报名"),
        (f"{BOT} 报名", "报名"),
        (f"{BOT} {OTHER} 投票", "@7  投票"),
        (f"报名 {BOT}", "报名"),
        ("@随便什么名字 /报名", "/报名"),
        ("@守月 人\u2005报名", "报名"),
        ("＠守月 人/报名", "/报名"),
        ("@42 报名", "报名"),
        (f"{QUOTE}{OTHER} /投票 7", "/投票 7"),
        (f"{QUOTE}{OTHER} {OTHER} /报名", "/报名"),
        ("\u200b/报名", "/报名"),
        (f"{QUOTE}{BOT} /投票 7", "/投票 7"),
        (f"{QUOTE}{OTHER} {BOT} 投票 7", "投票 7"),
        (f"{OTHER} /报名", "/报名 @7"),
        (f"{PICTURE}/报名", "/报名"),
        ("/副导演 [CQ:at,qq=all]", "/副导演  @全体成员"),
    ],
)
def test_these_are_said_to_the_bot(message, text):
    inbound = heard(message)
    assert (inbound.addressed, inbound.text) == (True, text)
    assert set(inbound.mentions.values()) <= {"qq:user:7"}


@pytest.mark.parametrize(
    "message", ["、、、", "@张三 你是狼 /笑哭", "@420 报名", "预言家/女巫", f"{OTHER} 报名", f"{QUOTE}{BOT} 说得对"]
)
def test_these_are_talk(message):
    assert not heard(message).addressed


def test_a_prefix_of_its_own_replaces_the_slash():
    assert [heard(each, "狼").addressed for each in ("狼报名", "/报名", "、报名")] == [True, False, False]


@pytest.mark.parametrize(
    ("card", "nickname", "name"), [("甲", "乙", "甲"), ("\u3164\u200b", "乙", "乙"), ("", "\u2800", "5")]
)
def test_a_name_that_shows_as_a_blank_gives_way_to_the_next(card, nickname, name):
    assert heard("你好", sender={"card": card, "nickname": nickname}).name == name


async def test_a_pasted_at_may_use_the_bots_nickname_or_its_card_in_the_group(club, qq):
    await qq.tells_group(DIRECTOR, "/创建 血月")
    await qq.until(lambda: any(call["action"] == "get_group_member_list" for call in qq.calls))
    await club.quiet()
    await qq.tells_group(1001, "@守月 人 报名", "1/14")
    await qq.tells_group(1002, "@法官 报名", "2/14")


async def test_an_announcement_with_a_picture_is_refused_and_not_sent_without_it(club, qq):
    await club.blood_moon()
    picture = [{"type": "text", "data": {"text": "公告 看图"}}, {"type": "image", "data": {"file": "a.png"}}]
    assert "图片" in await qq.asks(DIRECTOR, picture, "❌")
    assert "看图" not in qq.everything(GROUP)


async def test_a_directors_board_file_is_downloaded_and_anybody_elses_is_not(club, qq, monkeypatch):
    async def board(_):
        return web.Response(body=b"#" * 100_000)

    (app := web.Application()).add_routes([web.get("/board", board)])
    await (runner := web.AppRunner(app)).setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    qq.file_urls = {name: f"http://127.0.0.1:{runner.addresses[0][1]}/{name}" for name in ("board", "gone")}
    await qq.tells_group(DIRECTOR, "/创建 血月")
    dispatched, dispatch = [], club.dispatcher.dispatch
    monkeypatch.setattr(club.dispatcher, "dispatch", lambda inbound: dispatched.append(inbound) or dispatch(inbound))

    def file(id_):
        return [{"type": "file", "data": {"file": "我的板子.toml", "file_id": id_}}]

    await qq.say(1001, file("board"))
    await qq.tells_group(DIRECTOR, file("board"), "❌")
    await qq.tells_group(DIRECTOR, file("gone"), "没能下载「我的板子.toml」")
    await runner.cleanup()
    assert [(each.account, len(each.attachment)) for each in dispatched if each.attachment] == [("qq:user:1000", 65536)]
