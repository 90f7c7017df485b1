"""The dispatcher's edges: what it claims, what it judges once, whom it trusts, and what a flood costs."""

import shutil
from pathlib import Path

import pytest

from moonwarden.adapters.commands import dispatcher, limits
from moonwarden.adapters.commands.inbound import Inbound
from moonwarden.adapters.commands.registry import Who, command
from moonwarden.engine.service import datafile, staffing, upkeep
from moonwarden.engine.service.changes import encode
from moonwarden.engine.service.records import Member
from moonwarden.engine.service.store import StoreError
from moonwarden.engine.service.timetable import DAY, HOUR, MINUTE
from moonwarden.engine.service.undo_steps import Journal
from tests.club import Club
from tests.hall import DIRECTOR, ROOM
from tests.standins import onebot

ADMIN, STRANGER, PLAYER = "test:user:90", "test:user:91", "test:user:1"
FIXTURES = Path(__file__).parents[2] / "fixtures"


async def says(hall, account, text, **where):
    return "\n".join((await hall.send(account, text, room=ROOM, **where))[ROOM])


def claims(hall, account, text, room=""):
    return hall.dispatcher.claims(Inbound("key", account, "", text, room, addressed=not room or text[0] == "/"))


def test_a_command_without_wording_or_declared_twice_fails_at_import():
    for id_, cause in (("dance", "no entry command.dance"), ("board", "twice")):
        with pytest.raises(ValueError, match=cause):
            command(id_, Who.ANYONE)(print)


async def test_before_any_game_only_a_command_that_names_one_is_claimed(hall):
    assert all(claims(hall, STRANGER, text, ROOM) for text in ("/创建 血月", "/创建 预女猎白", "/规则 猫武士", "/板子"))
    assert not any(claims(hall, STRANGER, text, ROOM) for text in ("/帮助", "/创建 相册", "/报名", "/天气", "早"))
    assert not any(claims(hall, STRANGER, text) for text in ("你好", "帮助", "状态"))


async def test_a_sign_up_right_behind_the_creation_is_claimed(hall):
    created = hall.dispatcher.dispatch(Inbound("key", DIRECTOR, "", "/创建 血月", ROOM, admin=True))
    assert claims(hall, STRANGER, "/报名", ROOM)
    await created.done


async def test_in_a_game_its_players_are_claimed_and_other_plugins_keep_their_commands(night):
    assert all(claims(night, PLAYER, text) for text in ("状态", "杀人 3", "今晚刀谁"))
    assert all(claims(night, PLAYER, text, ROOM) for text in ("/帮助", "/投票 3", "/杀人 3"))
    assert claims(night, STRANGER, "/座位", ROOM)
    assert not any(
        [claims(night, STRANGER, "/帮助", ROOM), claims(night, PLAYER, "/天气"), claims(night, STRANGER, "嗨")]
    )


async def test_a_message_dropped_by_the_rate_limit_is_not_run_when_it_comes_again(night, monkeypatch):
    monkeypatch.setattr(dispatcher, "MOST_MESSAGES", 0)
    entries = night.match.entries
    for _ in range(2):
        for key in "abc":
            night.dispatcher.dispatch(Inbound(key, DIRECTOR, "", "推进"))
        await night.service.run(lambda work: None)
        monkeypatch.undo()
    assert night.match.entries == entries


async def test_when_nothing_can_be_saved_look_ups_answer_and_show_no_unsaved_order(club, qq, monkeypatch):
    seer = (await club.blood_moon())["占卜师"]

    async def full_disk(changes):
        raise StoreError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(club.service._store, "commit", full_disk)
        order = await qq.dm(seer.user, "占卜 1")
        assert "⏳" not in await qq.asks(seer.user, "状态", "你是")
        assert "写不进去" in qq.everything(seer.user)
        await qq.asks(onebot.DIRECTOR, "导出", "占卜师")
    await qq.emit(**order)
    await club.quiet()
    assert club.match().state.orders == []


async def test_a_flood_of_look_ups_from_outside_costs_few_sends_and_the_players_nothing(night):
    answers = [await says(night, STRANGER, "/规则") for _ in range(100)]
    assert sum(map(bool, answers)) == limits.MOST_ALOUD + 1
    crowd = [await says(night, f"test:user:{number}", "/推进") for number in range(100, 200)]
    assert sum(map(bool, answers + crowd)) == limits.MOST_IN_A_ROOM + 2
    assert await says(night, PLAYER, "/座位")
    assert "来观战了" in await says(night, STRANGER, "/观战")
    night.now += MINUTE
    assert await says(night, STRANGER, "/规则")


async def test_everyone_is_no_director_and_a_database_that_has_it_is_healed(night):
    everyone = {"@全体成员": "test:user:all"}
    for mentions in (everyone, {}):
        assert "不能是全体成员" in await says(night, DIRECTOR, "/副导演 @全体成员", mentions=mentions)
    assert not upkeep.is_due(night.cache)
    await night.run(staffing.appoint, "test:user:all", "全体成员", True)
    assert upkeep.is_due(night.cache)
    await night.service.run(upkeep.run)
    assert not night.match.member("test:user:all")
    await says(night, ADMIN, "/移交 @我", admin=True, mentions={"@我": ADMIN})
    assert night.match.member(ADMIN).impartial


async def test_nobody_is_signed_up_by_a_message_that_names_others(night):
    assert "不能替别人" in await says(night, STRANGER, "/报名 @a @b", mentions={"@a": ADMIN, "@b": "test:user:92"})
    assert not night.match.member(STRANGER)


@pytest.mark.parametrize(
    ("account", "text"), [(DIRECTOR, "公告 看图"), (DIRECTOR, "回复 1 看图"), (PLAYER, "发言 看图")]
)
async def test_words_that_came_with_a_picture_are_not_sent_without_it(night, account, text):
    sent = await night.send(account, text, media=True)
    assert list(sent) == [account]
    assert "转发不了" in sent[account][0]


async def test_a_nickname_is_learnt_in_the_group_and_an_invisible_one_is_not(night):
    await says(night, PLAYER, "早", name="老王", addressed=False)
    for name in ("\u3164", "\u2800\u200b", "\ufe0f"):
        await says(night, PLAYER, "早", name=name, addressed=False)
    await night.send(PLAYER, "状态", name="私聊里的昵称")
    assert night.match.names[0] == "老王"
    await says(night, STRANGER, "/观战", name="\u3164")
    await says(night, ADMIN, "/观战", name="🤖小明")
    assert [night.match.member(each).name for each in (STRANGER, ADMIN)] == ["91", "小明"]


async def test_a_new_nickname_does_not_show_through_an_alias(hall):
    await hall.deal("狼人杀 马甲", 6)
    names = list(hall.match.names)
    await says(hall, PLAYER, "早", name="老王", addressed=False)
    assert (hall.match.names, hall.match.member(PLAYER).name) == (names, "老王")


async def test_an_admin_sees_no_secret_without_consent_until_the_director_has_been_silent_for_a_day(night):
    async def takes_over():
        await says(night, ADMIN, "/移交 @我", admin=True, mentions={"@我": ADMIN})
        return "狼人" in (await night.send(ADMIN, "上帝视角"))[ADMIN][0]

    assert not await takes_over()
    assert "暂停" in await says(night, ADMIN, "/暂停")
    await says(night, ADMIN, "/副导演 @友", mentions={"@友": STRANGER})
    assert [member.account for member in night.match.members if member.impartial] == [DIRECTOR]
    night.now += DAY - HOUR
    await says(night, DIRECTOR, "我还在", addressed=False)
    night.now += DAY - HOUR
    assert not await takes_over()
    night.now += HOUR
    assert await takes_over()


async def test_the_directors_word_turns_an_admins_host_into_a_director(night):
    for sender in (ADMIN, DIRECTOR):
        await says(night, sender, "/副导演 @他", admin=True, mentions={"@他": ADMIN})
    assert night.match.member(ADMIN) == Member(ADMIN, ADMIN, directs=True, saw_secrets=True)


async def test_a_proxy_shows_its_result_and_is_refused_in_the_directors_terms(night):
    seer = night.seat_of("seer")
    assert "已记下：占卜" in await night.direct(f"代行 {seer} 占卜 {night.seat_of('werewolf')}")
    for order in ("毒药 1", "哈哈"):
        refused = await night.direct(f"代行 {seer} {order}")
        assert ("状态" in refused, f"查看座位 {seer}" in refused) == (False, True)


@pytest.mark.parametrize("game", ["bloodmoon", "warriors"])
async def test_a_game_of_earlier_rules_is_told_once_and_every_step_can_still_be_undone(tmp_path, game):
    shutil.copy(FIXTURES / f"{game}-0001.db", tmp_path / datafile.FILE_NAME)
    told = 0
    for restart in range(2):
        club = Club(tmp_path)
        club.now += restart * MINUTE  # Or its messages would have the keys of the first run's.
        await club.open()
        try:
            await club.quiet()
            told += club.qq.everything(onebot.GROUP).count("规则更新了")
            match = club.match()
            assert match.setup.options == match.state.options
            before = encode(match.state)
            await club.direct("修正 1 出局" if 1 in match.public_view.present else "修正 1 存活")
            await club.undo("修正")
            assert encode(match.state) == before
            steps = await (await Journal.read(club.service.archive, match)).offered()
            await club.direct("撤销", "哪一步")
            await club.direct(f"撤销 {len(steps)}", "已撤销")
        finally:
            await club.close()
    assert told == 1


async def test_an_exact_ballot_in_the_group_counts_with_no_slash_and_is_claimed(night):
    await night.until("day")
    voter, target = night.match.public_view.present[:2]
    inbound = Inbound("key", night.match.holder(voter).account, "", f"投票 {target}", ROOM, addressed=False)
    assert night.dispatcher.claims(inbound)
    await night.dispatcher.dispatch(inbound).done
    assert [(order.seat, order.targets) for order in night.match.public_view.ballots] == [(voter, (target,))]
