"""撤销 takes back the step that the director names, and no reader learns more from it."""

from random import Random

from moonwarden.adapters.commands.inbound import Inbound
from moonwarden.adapters.players.computers import Computers
from moonwarden.adapters.replay import record
from moonwarden.engine.core.actions import Close, Force, Order
from moonwarden.engine.service import play, upkeep
from moonwarden.engine.service.changes import encode
from tests.computers import script_computers
from tests.hall import DIRECTOR, ROOM
from tests.standins.onebot import DIRECTOR as QQ_DIRECTOR
from tests.standins.onebot import GROUP, by_role


def text(sent, address):
    return "\n".join(sent[address])


async def unsent(hall, account, message, **where):
    """Its replies stay in the outbox, as they do behind a slow account."""
    return await hall.dispatcher.dispatch(Inbound(f"unsent {message}", account, account, message, **where)).done


async def test_a_bare_undo_changes_nothing_and_lists_what_each_step_would_take(night):
    seer, patient = night.seat_of("seer"), night.seat_of("patient")
    await night.direct(f"红牌 {patient}")
    await night.plays(seer, f"占卜 {night.seat_of('werewolf')}")
    before = encode(night.match)
    listed = await night.direct("撤销")
    assert encode(night.match) == before
    assert f"红牌 {patient}号 test:user:{patient}\n　连同 1 条指令（{seer}号）" in listed
    assert "截止和结算" in listed


async def test_a_red_card_is_undone_behind_any_number_of_orders(night):
    seer, patient = night.seat_of("seer"), night.seat_of("patient")
    await night.direct(f"红牌 {patient}")
    for _ in range(10):
        await night.plays(seer, f"占卜 {night.seat_of('werewolf')}")
        await night.plays(seer, "撤回")
    sent = await night.undo("红牌")
    assert patient in night.match.public_view.present
    assert f"已撤销：\n· 第1夜·深夜：红牌 {patient}号" in text(sent, DIRECTOR)
    assert "不再算数" in text(sent, ROOM)


async def test_undoing_a_yellow_card_takes_nothing_else(night):
    await night.direct("黄牌 3 刷屏")
    await night.plays(night.seat_of("seer"), f"占卜 {night.seat_of('werewolf')}")
    state = encode(night.match.state)
    assert "被黄牌警告" in text(await night.undo("黄牌"), ROOM)
    assert encode(night.match.state) == state
    assert "第 1 张" in text(await night.send(DIRECTOR, "黄牌 3"), ROOM)


async def test_a_double_click_takes_one_step(night):
    seer = night.seat_of("seer")
    first, second = night.seat_of("werewolf"), night.seat_of("patient")
    for target in (first, second):
        await night.plays(seer, f"占卜 {target}")
    for message in ("撤销", "撤销", "撤销 1"):
        await night.direct(message)
    assert "请先发送「撤销」" in await night.direct("撤销 1")
    assert [order.targets for order in night.match.state.orders] == [(first,)]
    await night.direct("撤销 阶段")
    assert "需要你确认" in await night.direct("撤销 阶段")
    assert (night.match.state.stage, night.match.state.orders) == ("deep", [])


async def test_a_list_from_before_a_stage_closed_undoes_nothing(night):
    await night.direct("撤销")
    assert "1 到 " in await night.direct("撤销 9")
    await night.direct("推进")
    stage = night.match.state.stage
    assert "已经过时" in await night.direct("撤销 1")
    assert night.match.state.stage == stage


async def test_a_whole_warriors_night_is_one_step(hall):
    await hall.deal("猫武士", 24)
    await hall.until("night")
    opened = encode(hall.match.state)
    for seat in range(1, 25):
        await hall.plays(seat, hall.something_to_send(seat, Random(seat)))
    await hall.direct("推进")
    await hall.undo("夜.*整个阶段重来")
    assert encode(hall.match.state) == opened


async def test_undoing_an_order_tells_only_those_who_knew_of_it(night):
    seer = night.seat_of("seer")
    await night.plays(seer, f"占卜 {night.seat_of('werewolf')}")
    sent = await night.undo("占卜")
    assert sent.keys() == {DIRECTOR, night.match.holder(seer).account}
    assert "占卜 →" in text(sent, night.match.holder(seer).account)


async def test_an_announcement_that_was_stopped_is_never_posted(night):
    await night.plays(night.seat_of("werewolf"), f"杀人 {night.seat_of('patient')}")
    await night.until("shot")
    waiting = await unsent(night, DIRECTOR, "推进")
    waiting += await unsent(night, "test:user:99", "/座位", room=ROOM)
    assert night.seat_of("patient") not in night.match.public_view.present
    sent = await night.undo("截止和结算")
    assert {message.outcome for message in waiting if message.address == ROOM} == {"void"}
    assert [each.partition("，")[0] for each in sent[ROOM]] == ["回到第1夜·破晓"]
    assert "已经拦下" in text(sent, DIRECTOR)


async def test_an_announcement_on_its_way_is_called_void_and_not_quoted(night):
    waiting = await unsent(night, DIRECTOR, "红牌 " + str(night.seat_of("patient")))
    next(message for message in waiting if message.address == ROOM).outcome = "unknown"
    said = text(await night.undo("红牌"), ROOM)
    assert "不再算数" in said
    assert "红牌" not in said


async def test_the_closing_list_says_what_was_undone(night):
    for act, what in (("黄牌 3", "黄牌"), (f"红牌 {night.seat_of('patient')}", "红牌"), ("推进", "截止")):
        await night.direct(act)
        await night.undo(what)
    await night.direct("黄牌 4")
    closing = text(await night.send(DIRECTOR, "流局"), ROOM).partition("导演的操作：")[2].splitlines()
    assert [each.endswith("（已撤销）") for each in closing if "牌 " in each] == [True, True, False]
    assert "· 提前结束阶段 1 次" in closing


async def test_undoing_a_resolution_lists_the_secrets_that_went_out_and_draws_the_same_again(club, qq):
    roles = by_role(await qq.gather(14))
    seer, wolf = roles["占卜师"], roles["狼人"]
    await qq.asks(seer.user, f"占卜 {wolf.seat}")
    await club.until("election")
    moon = (club.match().state.moon, club.match().state.event)
    await club.undo("凌晨：截止")
    assert f"玩家{wolf.user} 是非村民阵营" in qq.everything(QQ_DIRECTOR).partition("收不回来")[2]
    assert club.match().state.stage == "dawn"
    assert "非村民阵营" not in qq.everything(GROUP)
    await qq.asks(seer.user, "撤回", "已撤回")
    await club.until("election")
    assert (club.match().state.moon, club.match().state.event) == moon


async def test_an_undo_stops_a_dm_that_has_not_arrived(club, qq):
    roles = await club.blood_moon("快速")
    wolf, father = roles["狼人"], roles["父狼"]
    qq.strangers.add(father.user)
    await qq.asks(wolf.user, f"杀人 {roles['病人'].seat}")
    await club.undo("杀人")
    qq.strangers.clear()
    await qq.asks(father.user, "状态", "你是")
    assert "提交了" not in qq.everything(father.user)


async def test_a_blow_struck_under_earlier_rules_is_never_played_again_under_new_ones(hall):
    await hall.deal("猫武士", 24)
    await hall.until("day")
    leader, warrior = hall.seat_of("leader"), hall.seat_of("warrior")
    await hall.direct(f"修正 {leader} +善战")
    await hall.plays(leader, f"善战 {warrior}")
    await hall.direct(f"修正 {leader} +善战")
    hall.match.rules_version -= 1
    await hall.service.run(upkeep.run)
    upgraded = encode(hall.match.state)
    await hall.direct(f"红牌 {leader}")
    await hall.undo("红牌")
    assert encode(hall.match.state) == upgraded
    assert hall.match.state.seat(warrior).status == "injured"
    assert "连同 1 条指令" in text(await hall.undo("修正"), DIRECTOR)
    assert hall.match.state.seat(warrior).status == "healthy"
    await hall.direct(f"红牌 {leader}")
    await hall.undo("红牌")
    assert hall.match.state.seat(warrior).status == "healthy"


async def test_a_speaking_turn_is_given_back_with_its_time_and_its_speaker_is_called(hall):
    await hall.deal("狼人杀", 9)
    while len(hall.match.public_view.turns) < 2:
        await hall.direct("推进")
    view = hall.match.public_view
    speaker, left = view.speaker, hall.match.deadline - hall.now
    hall.now += 10
    await hall.plays(speaker, "过")
    sent = await hall.undo("过")
    assert (hall.match.public_view.speaker, hall.match.deadline - hall.now) == (speaker, left)
    assert text(sent, ROOM).endswith(f"请 {speaker}号 test:user:{speaker} 发言。")


async def test_the_director_is_warned_of_a_revived_player_who_has_read_the_graveyard(hall):
    await hall.deal("狼人杀", 9)
    first, second, _ = [seat.number for seat in hall.match.director_view.seats if seat.role == "villager"]
    for seat in (first, second):
        await hall.direct(f"红牌 {seat}")
    await hall.plays(first, "群聊 我知道谁是狼")
    report = text(await hall.undo(f"红牌 {second}"), DIRECTOR)
    assert report.count("现在不在") == 1
    assert f"⚠️ {second}号" in report


async def test_computers_act_afresh_in_a_restarted_stage_and_never_resend_an_order_that_was_undone(hall, monkeypatch):
    script_computers(monkeypatch, {"day": [Order(seat, "vote", (1,)) for seat in range(2, 13)]})
    async with Computers(hall.dispatcher, patience=0).playing() as computers:

        async def voters():
            await computers.finished(hall.match.id)
            return {order.seat for order in hall.match.public_view.ballots}

        for message in ("/创建 血月", "/补位", "/开始"):
            await hall.send(DIRECTOR, message, room=ROOM, admin=True)
        await hall.run(play.act, Force(("moon", "eclipse")))
        while hall.match.state.stage != "day":
            await hall.run(play.act, Close())
        everybody = await voters()
        assert len(everybody) == 11
        await hall.direct("撤销 阶段")
        assert await voters() == everybody
        await hall.undo("投票")
        assert len(await voters()) == 10
        await hall.direct(f"代行 {min(await voters())} 撤回")
        await hall.direct("黄牌 1")
        await hall.undo("黄牌")
        assert len(await voters()) == 9


async def test_only_undo_with_a_number_confirms_and_the_closing_list_names_the_step(night):
    await night.direct("红牌 3")
    assert "要撤销哪一步" in await night.direct("撤销 红牌")
    assert "请发「撤销 1」" in await night.direct("1")
    assert 3 not in night.match.public_view.present
    assert "已撤销" in await night.direct("撤销 第1步。")
    await night.undo("截止和结算")
    closing = text(await night.send(DIRECTOR, "流局"), ROOM)
    assert "最早的是\n　· 第1夜·早夜：截止和结算（之前交的指令保留）（已撤销）" in closing


async def test_a_double_click_seats_one_substitute(night):
    await night.direct("替补 3")
    holder = night.match.holder(3)
    assert "刚换成" in await night.direct("替补 3")
    assert night.match.holder(3) is holder
    await night.direct("替补 3 1")
    assert night.match.holder(3) is not holder


async def test_nothing_sent_after_the_end_changes_the_record_whose_fingerprint_was_posted(night):
    await night.direct("流局")
    posted = await record.load(night.service.archive, night.match.id)
    assert "申诉：不服" in text(await night.send(night.match.holder(3).account, "申诉 不服"), DIRECTOR)
    assert "看过了" in text(await night.send(DIRECTOR, "回复 3 看过了"), night.match.holder(3).account)
    for message in ("公告 散场", "上帝视角", "查看座位 3", "预审 开", "导出", "黄牌 3", "替补 3"):
        await night.direct(message)
    assert await record.load(night.service.archive, night.match.id) == posted
