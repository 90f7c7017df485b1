"""What players send, in the group and by DM."""

from moonwarden.adapters.commands import dispatcher
from moonwarden.engine.service.timetable import MINUTE
from tests.standins.onebot import DIRECTOR, GROUP


async def test_a_skill_typed_in_the_group_is_never_run_and_everyone_gets_the_same_hint(club, qq):
    roles = await club.blood_moon()
    await club.until("deep")
    senders = [roles["狼人"].user, roles["女巫"].user, roles["硬汉"].user, DIRECTOR, 2001]
    for message in ("/杀人 3", "/刀3", "/毒药 3", "/3", "/撤回", "/空刀", "/状态", "/群聊 你好", "/救"):
        assert len({await qq.tells_group(user, message) for user in senders}) == 1, message
    assert "私聊" in await qq.tells_group(senders[0], "/杀人 3")
    assert club.match().state.orders == []


async def test_a_vote_may_be_cast_in_the_group_with_any_reason(club, qq):
    await club.blood_moon()
    await qq.tells_group(1001, "/投票 3", "可提交的阶段")
    await club.until("day")
    await qq.tells_group(1001, "/投票 3 他昨晚想杀人", "1号 玩家1001 投票 → 3号")
    await qq.mention(1002, "/投票 ", 1003)
    await qq.hears(GROUP, "2号 玩家1002 投票 → 3号")
    await qq.tells_group(2001, "/投票 3", "没有座位")
    await qq.tells_group(2001, "/票型", "3号 玩家1003：2 票")


async def test_a_hidden_vote_is_taken_by_dm_only_and_shows_nowhere(club, qq):
    await club.blood_moon()
    await club.force("moon wrath")
    await club.until("day")
    voter = club.match().holder(club.match().state.living()[0].number)
    user = int(voter.account.rpartition(":")[2])
    await qq.tells_group(user, f"/投票 {voter.seat}", "暗票")
    assert await club.unheard_by([GROUP], qq.asks(user, f"投票 {voter.seat}", "已记下"))


async def test_an_order_that_comes_late_is_told_so(club, qq):
    wolf = (await club.blood_moon())["狼人"]
    await club.until("dawn")
    assert "没有提交" in await qq.asks(wolf.user, f"杀人 {wolf.seat % 14 + 1}", "来晚了")


async def test_a_bare_number_answers_the_prompt_and_can_be_withdrawn(club, qq):
    seer = (await club.blood_moon())["占卜师"]
    await club.until("dawn")
    await qq.asks(seer.user, "７", "占卜 → 7号")
    await qq.asks(seer.user, "状态", "⏳ 占卜 → 7号")
    await qq.asks(seer.user, "撤回", "已撤回")
    assert club.match().state.orders == []


async def test_history_holds_a_players_own_messages_in_pages_and_the_announcements(club, qq):
    roles = await club.blood_moon()
    seer = roles["占卜师"]
    await qq.asks(roles["狼人"].user, "群聊 别让他看见")
    await qq.asks(seer.user, "记录", "身份：占卜师")
    for turn in range(20):
        await qq.asks(seer.user, f"占卜 {turn % 14 + 1}")
    await qq.asks(seer.user, "记录", "发送「记录 2」")
    await qq.asks(seer.user, "记录 2", "身份：占卜师")
    await qq.asks(seer.user, "记录 公告", "种子指纹")
    assert "别让他看见" not in qq.everything(seer.user)


async def test_rules_and_help_answer_anyone(qq):
    assert "【解药】" in await qq.asks(5, "规则 女巫", "【女巫】")
    await qq.tells_group(5, "/规则 巫医", "【巫医】")
    await qq.asks(5, "规则 女乌", "女巫")
    await qq.asks(5, "规则 血月", "规则 词条")
    assert "上帝视角" not in await qq.asks(5, "帮助")
    await qq.asks(5, "杀人 3", "没有参加任何对局")


async def test_a_player_in_two_games_is_asked_which_one_is_meant(club, qq):
    await club.blood_moon()
    await club.blood_moon(group=2)
    await club.until("day")
    await qq.asks(1001, "投票 3", "是发给哪一局的")
    assert club.match().state.orders == club.match(2).state.orders == []
    await club.close()
    await club.open()
    assert "〔第 2 局" in await qq.asks(1001, "2", "已记下：投票 → 3号")
    assert (len(club.match().state.orders), len(club.match(2).state.orders)) == (0, 1)
    await qq.asks(1001, "切换 1", "都算第 1 局")
    assert "〔第 1 局" in await qq.asks(1001, "投票 4", "已记下")


async def test_a_reminder_goes_to_whoever_has_not_answered_and_has_not_muted_it(club, qq):
    await club.blood_moon("快速")
    await club.until("day")
    await qq.asks(1001, "投票 3")
    await qq.asks(1002, "提醒 关", "提醒：关")
    club.now = club.match().deadline - 3 * MINUTE
    await club.wake()
    await club.quiet()
    assert [user for user in range(1001, 1015) if "⏰" not in qq.inbox[user][-1]] == [1001, 1002]
    assert club.match().state.stage == "day"


async def test_idle_players_are_reported_by_public_activity_only(club, qq):
    roles = await club.blood_moon()
    seer = roles["占卜师"]
    talker, voter = roles["硬汉"], roles["病人"]
    await qq.asks(seer.user, "占卜 1")
    await club.until("day")
    await qq.say(talker.user, "大家好")
    await qq.asks(voter.user, "弃票")
    await club.until("early")
    report = await qq.hears(DIRECTOR, "没有公开发言")
    assert [card for card in roles.values() if f"玩家{card.user}" not in report] in ([talker, voter], [voter, talker])


async def test_a_message_too_long_or_too_many_is_refused_and_others_play_on(club, qq, monkeypatch):
    wolf = (await club.blood_moon())["狼人"]
    await qq.asks(wolf.user, "群聊 " + "嗷" * 50_000, "最多 2000 字")
    monkeypatch.setattr(dispatcher, "MOST_MESSAGES", 20)
    for _ in range(30):
        await qq.dm(5, "战绩")
    await club.quiet()
    assert len(qq.inbox[5]) == 21
    assert "发得太快" in qq.inbox[5][-1]
    club.now += dispatcher.WINDOW
    await qq.asks(5, "战绩", "还没有打完")


async def test_a_finished_game_counts_in_the_record(club, qq):
    roles = await club.blood_moon()
    for role in ("狼人", "父狼"):
        await club.direct(f"红牌 {roles[role].seat}")
    await qq.asks(roles["狼人"].user, "战绩", "0 胜 1 负")
    await qq.asks(roles["女巫"].user, "战绩", "1 胜 0 负")
    await qq.asks(roles["女巫"].user, "毒药 1", "已经结束")


async def test_under_aliases_nothing_links_an_account_to_a_seat_before_the_end(club, qq):
    roles = await club.blood_moon("马甲")
    speaker, dead = roles["硬汉"], roles["病人"]
    await qq.tells_group(2001, "/报名", "候补")
    opened = max(at for at, text in enumerate(qq.inbox[GROUP]) if "种子指纹" in text)
    assert [card.user for card in sorted(roles.values(), key=lambda card: card.seat)] != list(range(1001, 1015))
    await qq.asks(speaker.user, "发言 我是好人", "早夜不能公开发言")
    await club.until("day")
    await qq.asks(speaker.user, "发言 我是好人", "已替你发到群里")
    await qq.hears(GROUP, f"🗣 {speaker.seat}号 {club.match().names[speaker.seat - 1]}：我是好人")
    await qq.tells_group(speaker.user, "/投票 3", "请私聊")
    await qq.tells_group(speaker.user, "/座位", "电梯楼")
    assert await club.unheard_by([GROUP], club.direct(f"替补 {roles['花匠'].seat}"))
    await club.direct(f"红牌 {dead.seat}")
    await qq.asks(dead.user, "发言 我冤", "你已出局")
    assert not any("玩家10" in text for text in qq.inbox[GROUP][opened:])
    await club.direct("流局")
    assert f"{club.match().names[speaker.seat - 1]} 是 玩家{speaker.user}" in qq.everything(GROUP)


async def test_nobody_speaks_through_the_bot_in_a_second_vote(club, qq):
    roles = await club.blood_moon("马甲")
    await club.force("moon fervor")
    await club.until("day")
    await qq.asks(roles["硬汉"].user, f"投票 {roles['狼人'].seat}")
    await club.until("revote")
    await qq.asks(roles["硬汉"].user, "发言 再投一个", "第二轮投票不能公开发言")


async def test_loose_typing_runs_and_a_doubt_or_a_question_submits_nothing(club, qq):
    doctor = (await club.blood_moon())["医生"]
    for message in ("接种12", "接种 玩家100", "能接种3吗", "别接种3", "昨晚我接种了3", "接种3，接种4", "今天真冷"):
        await qq.asks(doctor.user, message, "没有提交")
    assert club.match().state.orders == []
    await qq.asks(doctor.user, "麻煩給③號和玩家1005接種，謝謝", "接种 → 3号 玩家1003、5号 玩家1005")
    await qq.asks(doctor.user, "Vaccinate 3, no wait, 4", "接种 → 4号")


async def test_an_open_choice_earns_a_reminder_and_an_unused_skill_does_not(club, qq):
    cards = await qq.gather(24, "/创建 猫武士")
    hurt, idle = [card for card in cards.values() if card.role == "巫医"][:2]
    await club.direct(f"修正 {hurt.seat} 受伤")
    club.now = club.match().remind_at
    await club.wake()
    assert "禁用" in await qq.hears(hurt.user, "⏰")
    await club.quiet()
    assert "⏰" not in qq.everything(idle.user)
