import pytest

from moonwarden.adapters.text import Renderer, catalogue
from tests.adapters.commands.test_hearing import classic, forest, village  # noqa: F401
from tests.hall import ROOM


@pytest.fixture
async def second_day(village):  # noqa: F811
    """The wolves killed the baker, the seer checked a wolf, and the florist was voted out."""
    seer, wolf, baker, florist = map(village.seat_of, ("seer", "werewolf", "baker", "florist"))
    await village.dm(seer, f"占卜 {baker}")
    await village.dm(seer, f"占卜 {wolf}")
    await village.dm(wolf, f"杀人 {baker}")
    await village.until("day")
    await village.dm(seer, f"投票 {florist}")
    await village.until("day")
    return village


async def asked_aloud(table, text, account="test:user:999"):
    table.hall.now += 60
    return "\n".join((await table.hall.send(account, text, room=ROOM))[ROOM])


async def test_a_player_is_answered_from_what_that_seat_knows(second_day):
    seer, wolf, baker, florist, witch = map(second_day.seat_of, ("seer", "werewolf", "baker", "florist", "witch"))
    checked = await second_day.dm(seer, "我都验过谁？")
    assert f"占卜 → {wolf}号" in checked and "非村民阵营" in checked and f"→ {baker}号" not in checked
    for seat, question, answer in (
        (seer, "昨晚谁死了", "昨夜无人出局"),
        (seer, "第一晚死的是谁", f"昨夜出局：{baker}号"),
        (seer, "还有谁活着啊", "在场 12 人"),
        (seer, f"{florist}号还活着吗", "已出局"),
        (seer, "我昨天投了谁", f"投票 → {florist}号"),
        (seer, "还有多久截止", "分钟"),
        (seer, "平票怎么办", "替罪羊"),
        (seer, "狼嗥是什么意思", "被感染者"),
        (seer, "今天什么月相", "月蚀"),
        (seer, f"{wolf}号是狼吗", "不能说"),
        (seer, "我前两晚验的都是谁", f"占卜 → {wolf}号"),
        (seer, "金水是什么意思", "查验为好人"),
        (seer, "能改目标吗", "重发"),
        (seer, "怎么跟队友说话", "不在任何"),
        (wolf, "怎么跟队友说话", "狼群"),
        (wolf, "我怎么赢", "狼人阵营"),
        (wolf, "我的队友是谁", "狼群"),
        (witch, "我还有几瓶药", "毒药（剩 1 次）"),
        (witch, "who is still alive?", "在场 12 人"),
    ):
        assert answer in await second_day.dm(seat, question), question


async def test_anyone_may_ask_the_group_what_is_public_and_nothing_else(second_day):
    seer, baker, florist = map(second_day.seat_of, ("seer", "baker", "florist"))
    await second_day.dm(seer, f"投票 {seer}")
    unvoted = await asked_aloud(second_day, "/谁还没投票")
    assert unvoted.count("号") == 11 and f"、{seer}号" not in unvoted
    for text in ("/票型 1", "/票型 昨天", "/票型昨天", "/票型 第一天", "/tally day 1", "/昨天谁投了谁"):
        assert f"1 票 ← {seer}号" in await asked_aloud(second_day, text), text
        assert "被投票出局" in await asked_aloud(second_day, text), text
    digest = await asked_aloud(second_day, "/日报 昨天")
    assert f"昨夜出局：{baker}号" in digest and f"⚖️ {florist}号" in digest and "占卜 →" not in digest
    assert "现在是第 2 天" in await asked_aloud(second_day, "/票型 3")
    for text in ("/我验过谁", "/我还有几瓶药", "/我是什么身份"):
        assert "私聊" in await asked_aloud(second_day, text, second_day.hall.match.holder(seer).account)


async def test_a_vote_that_was_undone_is_not_recalled(village):  # noqa: F811
    await village.until("day")
    await village.dm(3, f"投票 {village.seat_of('florist')}")
    await village.until("dusk")
    assert "被投票出局" in await asked_aloud(village, "/票型 1")
    await village.hall.undo()
    assert "被投票出局" not in await asked_aloud(village, "/日报 1") + await asked_aloud(village, "/票型 1")


async def test_night_deaths_that_wait_for_the_election_are_not_told(classic):  # noqa: F811
    victim = classic.seat_of("villager")
    await classic.dm(classic.seat_of("werewolf"), f"刀{victim}")
    await classic.until("witch")
    assert f"{victim}号" in await classic.dm(classic.seat_of("witch"), "今晚谁被刀了")
    assert "等天亮" in await classic.dm(classic.seat_of("seer"), "今晚谁被刀了")
    await classic.until("candidacy")
    assert "还没有公布" in await asked_aloud(classic, "/昨晚谁死了")
    await classic.until("speech")
    assert f"{victim}号" in await asked_aloud(classic, "/昨晚谁死了")
    assert f"发言顺序：{classic.hall.match.public_view.speaker}号" in await asked_aloud(classic, "/轮到谁发言了")
    assert "狼人×4" in await asked_aloud(classic, "/这局什么板子")
    assert "板子" not in await asked_aloud(classic, "/日报")
    assert "再投一次" in await asked_aloud(classic, "/平票怎么办")


async def test_a_cat_is_reminded_of_what_starclan_told_it(forest):  # noqa: F811
    healer = forest.seat_of("medicine_cat")
    await forest.until("night")
    result = (await forest.dm(healer, f"星语者 {forest.others(healer)[0]}")).splitlines()[-1]
    assert result in await forest.dm(healer, "我查过谁")
    assert "河族" in await forest.dm(healer, "暴雨是什么效果")


async def test_a_dark_forest_cat_is_told_its_own_tasks_and_not_the_clans(forest):  # noqa: F811
    while not forest.hall.match.public_view.victory:
        await forest.until("morning")
    dark = next(seat.number for seat in forest.hall.match.director_view.seats if seat.faction == "dark_forest")
    answer = await forest.dm(dark, "我怎么赢")
    assert "】黑森林：" in answer and "泼皮猫：" not in answer


@pytest.mark.parametrize(
    ("minutes", "said"),
    [(0.5, "30 秒"), (1.5, "1 分钟 30 秒"), (90.2, "1 小时 30 分钟"), (1440, "1 天"), (1560, "1 天 2 小时")],
)
def test_a_duration_reads_as_people_say_it(minutes, said):
    answer = Renderer(catalogue("bloodmoon")).render("answer.deadline", when=(1, "day"), due=None, left=minutes)
    assert answer.endswith(f"还有 {said}。")
