"""Proposals, talk in the group that is meant for the bot, and secret chats that one can enter."""

import pytest

from moonwarden.adapters.commands.proposals import WAIT_IN_GROUP
from moonwarden.engine.core.actions import Force
from moonwarden.engine.service import play
from tests.hall import ROOM, Hall
from tests.standins.onebot import GROUP


class Table:
    """A dealt game, and short ways to speak at it."""

    def __init__(self, hall):
        self.hall, self.dm, self.seat_of, self.until = hall, hall.plays, hall.seat_of, hall.until

    async def says(self, seat, text):
        """What the group and the speaker are sent, as a platform would hand the line over."""
        account = self.hall.match.holder(seat).account
        sent = await self.hall.send(account, text, room=ROOM, addressed=text.startswith("/"))
        return "\n".join(sent[ROOM]), "\n".join(sent[account])

    def orders(self, seat):
        return [(order.skill, *order.targets) for order in self.hall.match.seat_view(seat).orders]

    def others(self, *seats):
        return [seat for seat in self.hall.match.public_view.present if seat not in (*seats, 1, 6, 11)]


@pytest.fixture
async def village(tmp_path):
    async with Hall.open(tmp_path) as hall:
        await hall.deal("bloodmoon", 14)
        await hall.run(play.act, Force(("moon", "eclipse")))
        yield Table(hall)


@pytest.fixture
async def forest(tmp_path):
    async with Hall.open(tmp_path) as hall:
        await hall.deal("warriors", 24)
        yield Table(hall)


@pytest.fixture
async def classic(tmp_path):
    async with Hall.open(tmp_path) as hall:
        await hall.deal("classic sheriff=true", 12)
        yield Table(hall)


@pytest.mark.parametrize("answer", ["对", "對的！", "嗯嗯", "是的，没错", "1", "YES", "{target}号"])
async def test_a_proposal_is_carried_out_once_it_is_confirmed(village, answer):
    seer = village.seat_of("seer")
    target = village.others(seer)[0]
    assert f"你是要「占卜 → {target}号" in await village.dm(seer, f"能验{target}吗")
    assert village.orders(seer) == []
    assert "✅" in await village.dm(seer, answer.format(target=target))
    assert village.orders(seer) == [("divine", target)]


@pytest.mark.parametrize("between", ["不对", "状态", "今天真冷"])
async def test_any_other_message_ends_a_proposal(village, between):
    seer = village.seat_of("seer")
    for text in ("能验3吗", between, "对"):
        await village.dm(seer, text)
    assert village.orders(seer) == []


async def test_a_proposal_lapses_with_its_stage(village):
    seer = village.seat_of("seer")
    await village.dm(seer, "能验3吗")
    await village.until("deep")
    assert "过时" in await village.dm(seer, "对")
    assert village.orders(seer) == []


async def test_a_number_picks_one_of_several_readings(village):
    witch = village.seat_of("witch")
    await village.until("dawn")
    asked = await village.dm(witch, "3号")
    assert "1. 解药 → 3号" in asked and "2. 毒药 → 3号" in asked
    await village.dm(witch, "2")
    assert village.orders(witch) == [("poison", 3)]


async def test_nodding_twice_strikes_nobody(forest):
    warrior = next(s.number for s in forest.hall.match.director_view.seats if "fight" in s.skills and s.number > 1)
    for _ in range(2):
        asked = await forest.dm(warrior, "1")
        assert "还没有提交" in asked and "不能撤回" in asked


async def test_denying_an_order_proposes_to_withdraw_it(village):
    seer = village.seat_of("seer")
    await village.dm(seer, "验3")
    assert "撤回「占卜 → 3号" in await village.dm(seer, "不验了")
    await village.dm(seer, "对")
    assert village.orders(seer) == []


@pytest.mark.parametrize("text", ["投票 7", "投票　７　太可疑", "、投票 7", "、投7"])
async def test_a_vote_in_the_group_counts_without_its_slash(village, text):
    await village.until("day")
    await village.says(3, text)
    assert village.orders(3) == [("vote", 7)]


@pytest.mark.parametrize("text", ["投7", "我想投票 7", "投票 7 的都是狼", "投票了", "7", "对", "、、、", "杀人 7"])
async def test_talk_in_the_group_is_left_alone(village, text):
    await village.until("day")
    assert await village.says(3, text) == ("", "")
    assert village.orders(3) == []


async def test_the_talk_of_the_dead_is_no_vote(village):
    await village.until("day")
    await village.hall.direct(f"修正 {(dead := village.seat_of('baker'))} 出局")
    assert await village.says(dead, f"投票 {village.others(dead)[0]}") == ("", "")


@pytest.mark.parametrize(("seconds", "orders"), [(5, [("vote", 7)]), (WAIT_IN_GROUP + 1, [])])
async def test_a_yes_in_the_group_confirms_only_what_was_just_said_there(village, seconds, orders):
    await village.until("day")
    await village.dm(3, "能投5吗")
    await village.says(3, "对")
    assert village.orders(3) == []
    await village.says(3, "/能投7吗")
    village.hall.now += seconds
    await village.says(3, "对")
    assert village.orders(3) == orders


async def test_an_election_is_run_in_the_group_in_plain_words(classic):
    await classic.until("candidacy")
    assert "上警" in (await classic.says(2, "上警"))[0]
    assert "上警" in (await classic.says(3, "我要上警！"))[0]
    await classic.until("campaign")
    first, second = classic.hall.match.public_view.turns
    assert await classic.says(second, "过") == ("", "")
    assert await classic.says(first, "这个我想过") == ("", "")
    await classic.says(first, "我是预言家，过")
    assert classic.hall.match.public_view.speaker == second
    await classic.says(second, "过")
    await classic.says(5, "投票 2")
    assert classic.orders(5) == [("vote", 2)]


async def test_the_group_cannot_tell_whether_a_loose_vote_would_replace_a_hidden_one(classic):
    await classic.until("vote")
    await classic.dm(2, "投票 5")
    (aloud, asked), (aloud_too, noted) = await classic.says(2, "/头 7"), await classic.says(3, "/头 7")
    assert (aloud, aloud_too) == ("", "")
    assert "取代" in asked and "已记下" in noted


async def test_an_explosion_in_the_group_is_confirmed_by_dm_so_that_saying_it_proves_nothing(classic):
    await classic.until("speech")
    wolf, villager = classic.seat_of("werewolf"), classic.seat_of("villager")
    for seat in (villager, wolf):
        aloud, private = await classic.says(seat, "自爆")
        assert not aloud and "要私聊" in private
    await classic.says(wolf, "对")
    assert wolf in classic.hall.match.public_view.present
    await classic.dm(wolf, "对")
    assert wolf not in classic.hall.match.public_view.present


async def test_in_a_chat_plain_lines_are_talk_and_exact_orders_are_orders(village):
    wolf, father = village.seat_of("werewolf"), village.seat_of("wolf_father")
    first, second = village.others(wolf, father)[:2]
    await village.dm(wolf, "进入 狼群")
    for text in (f"刀{first}", "继续", "退出", ":)", "昨晚谁死了", f"{first}"):
        sent = await village.hall.send(village.hall.match.holder(wolf).account, text)
        assert sent[village.hall.match.holder(father).account][0].endswith(f"：{text}")
    assert village.orders(wolf) == []
    await village.dm(wolf, f"杀人 {first}")
    assert village.orders(wolf) == [("kill", first)]
    assert "你是" in await village.dm(wolf, "状态")
    await village.dm(wolf, "退出群聊")
    await village.dm(wolf, f"刀{second}")
    assert village.orders(wolf) == [("kill", second)]


async def test_a_line_for_a_chat_that_has_closed_is_no_order(village):
    wolf = village.seat_of("werewolf")
    await village.dm(wolf, "进入")
    await village.hall.direct(f"修正 {wolf} 出局")
    assert "已替你退出" in await village.dm(wolf, "刀3")
    assert not village.hall.match.holder(wolf).in_channel


async def test_only_a_member_enters_a_chat(village):
    assert "你不在「狼群」里" in await village.dm(village.seat_of("seer"), "进入 狼群")


@pytest.mark.parametrize("text", [":)", "：）", ";-)", ":D 好", "。。。", "？", "狼 来了"])
async def test_chat_arrives_unchanged(village, text):
    for opening in ("群聊 ", "群聊 狼群 ", "群聊："):
        assert (await village.dm(village.seat_of("werewolf"), opening + text)).endswith(f"：{text}")


async def test_the_first_word_that_names_an_own_chat_picks_it(forest):
    cat = next(
        s.number for s in forest.hall.match.director_view.seats if (s.faction, s.role) == ("wind", "medicine_cat")
    )
    await forest.hall.direct(f"修正 {cat} 出局")
    await forest.until("night")
    said = await forest.dm(cat, "群聊 StarClan wind should vote 7")
    assert "【星族】" in said and said.endswith("：wind should vote 7")


async def test_a_conversation_over_qq(club, qq):
    roles = await club.blood_moon()
    seer, wolf = roles["占卜师"], roles["狼人"]
    await qq.asks(seer.user, f"能帮我看下{wolf.seat}号吗", "你是要「占卜")
    await qq.asks(seer.user, "对", "已记下")
    await qq.asks(wolf.user, "进入 狼群", "已进入")
    await qq.asks(wolf.user, "今晚空刀吧 :)", "：今晚空刀吧 :)")
    await club.until("day")
    await qq.asks(seer.user, "我验过谁？", "占卜结果")
    await qq.say(seer.user, f"投票 {wolf.seat}")
    await qq.tells_group(2001, "、票型", "1 票")
    await club.until("dusk")
    assert "被投票出局" in await qq.tells_group(2001, "/日报", "第 1 天")
    await qq.say(2001, "/票型 1")
    await qq.hears(GROUP, "投票结果")


async def test_a_plain_vote_in_the_group_may_name_its_target_by_mention(village):
    await village.until("day")
    voter, target = (village.hall.match.holder(seat).account for seat in (2, 5))
    await village.hall.send(voter, "投票 @张三", room=ROOM, addressed=False, mentions={"@张三": target})
    assert village.orders(2) == [("vote", 5)]


async def test_a_speech_that_is_addressed_to_the_bot_ends_with_its_pass(classic):
    await classic.until("speech")
    speaker = classic.hall.match.public_view.speaker
    await classic.hall.send(classic.hall.match.holder(speaker).account, "我是好人，3号是狼，过", room=ROOM)
    assert classic.hall.match.public_view.speaker != speaker


async def test_a_mistyped_command_is_answered_with_no_match_running(tmp_path):
    async with Hall.open(tmp_path) as hall:
        assert "排行榜" in "".join((await hall.send("test:user:1", "/排行榜x", room=ROOM))[ROOM])
