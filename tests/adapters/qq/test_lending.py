"""借群: real QQ groups as the secret chats."""

from unittest.mock import patch

import pytest

from tests.club import eventually
from tests.standins.onebot import DIRECTOR, GROUP

SPARE = 900_777


async def lend(qq, group=SPARE):
    await qq.promote(qq.self_id, group)
    await qq.tells_group(DIRECTOR, "/借群", "不能查看历史消息", group)
    await qq.tells_group(DIRECTOR, "/借群 确认", "借到了", group)


def players_in(qq, group=SPARE):
    return qq.members[group].keys() - {DIRECTOR, qq.self_id}


async def applies(club, user, group=SPARE):
    """Returns whether the user was let in."""
    qq = club.qq
    number = await qq.apply(user, group)
    await qq.until(lambda: number not in qq.applicants)
    if admitted := user in qq.members[group]:
        await eventually(lambda: user in club.session.lent.rooms[group].inside)
    return admitted


async def move_in(club, *cards):
    for card in cards:
        await club.qq.hears(card.user, str(SPARE))
        assert await applies(club, card.user)
    await club.quiet()


@pytest.fixture
async def roles(club, qq):
    """Blood Moon, with the pack in the lent group."""
    await lend(qq)
    roles = await club.blood_moon()
    await move_in(club, roles["狼人"], roles["父狼"])
    return roles


async def starclan_in_a_lent_group(club, qq):
    await lend(qq)
    with patch("secrets.token_hex", return_value="1"):  # A seed whose first cats are no loners.
        cards = list((await qq.gather(26, "/创建 猫武士")).values())
    await club.force("victory stars")
    dark = [card for card in cards if "阵营：黑森林" in card.text]
    reborn, twin, talker, outsider, living = [card for card in cards if card not in dark and card.role != "族长"][:5]
    for card in (reborn, twin, talker, outsider):
        await club.direct(f"修正 {card.seat} 死亡", "")
    await club.until("night")
    await move_in(club, reborn, talker)
    assert not await applies(club, living.user)

    assert await club.unheard_by([SPARE, reborn.user, talker.user], qq.say(talker.user, "是风族干的", SPARE))
    await qq.hears(outsider.user, "是风族干的")
    await qq.asks(reborn.user, "记录", "是风族干的")
    assert await club.unheard_by([reborn.user, talker.user], qq.asks(outsider.user, "群聊 星族 我在外面", "我在外面"))
    assert qq.everything(SPARE).count("我在外面") == 1

    # With the Dark Forest wiped out, StarClan sends two of its own back as kits.
    while not club.match().public_view.victory:
        await club.until("night")
    for card in dark:
        await club.direct(f"修正 {card.seat} 死亡", "")
    while "recall" not in club.match().state.polls:
        await club.until("night" if club.match().state.stage == "day" else "day")
    await qq.asks(talker.user, f"recall {reborn.seat} {twin.seat}", "已记下")
    while reborn.seat not in club.match().public_view.present:
        await club.until("night" if club.match().state.stage == "day" else "day")
    await qq.until(lambda: players_in(qq) == {talker.user})
    assert not await applies(club, reborn.user)
    assert await club.unheard_by([reborn.user], qq.say(talker.user, "它转生了", SPARE))

    await qq.enter(living.user, SPARE)
    await qq.hears(DIRECTOR, "不该在的人")
    await qq.hears(talker.user, "已停用")
    await qq.until(lambda: not players_in(qq))
    await qq.dm(outsider.user, "群聊 星族 回到私聊")
    await qq.hears(talker.user, "回到私聊")
    assert "回到私聊" not in qq.everything(SPARE)
    assert str(SPARE) not in qq.everything(GROUP) + qq.everything(living.user)

    await qq.dm(DIRECTOR, "流局")
    await qq.until(lambda: qq.files)
    assert "是风族干的" in next(iter(qq.files.values())).decode()


async def test_starclan_lives_in_a_lent_group_through_a_rebirth_and_an_intruder(club, qq):
    await starclan_in_a_lent_group(club, qq)


async def test_the_pack_talks_and_gives_orders_there_and_the_end_empties_it_for_the_next_game(club, qq, roles):
    wolf, father = roles["狼人"], roles["父狼"]
    await qq.say(wolf.user, f"/杀人 {roles['花匠'].seat}", SPARE)
    await qq.hears(wolf.user, "已记下")
    await club.close()
    await qq.say(wolf.user, "断线时说的", SPARE)
    await club.open()
    await club.quiet()
    await qq.asks(father.user, "记录", "断线时说的")
    await club.direct("流局", "")
    await qq.until(lambda: not players_in(qq) and not qq.muted[SPARE])
    await move_in(club, (await club.blood_moon(first=3001))["狼人"])


async def test_in_classic_the_pack_gets_the_one_group_at_the_deal(club, qq):
    await lend(qq)
    await move_in(club, *(card for card in (await qq.gather(6, "/创建 狼人杀")).values() if card.role == "狼人"))
    assert len(players_in(qq)) == 2


async def test_the_group_is_muted_while_the_rules_silence_its_chat(club, qq, roles):
    await club.force("moon fire")
    await club.until("early")
    await qq.until(lambda: qq.muted[SPARE] == {"all"})
    await club.force("moon eclipse")
    await club.until("early")
    await qq.until(lambda: not qq.muted[SPARE])


async def test_a_substitute_takes_the_place_of_the_one_replaced(club, qq, roles):
    await qq.tells_group(2001, "/报名", "候补")
    await club.direct(f"替补 {roles['狼人'].seat}", "")
    await qq.hears(2001, str(SPARE))
    assert players_in(qq) == {roles["父狼"].user}


async def test_one_who_cannot_be_removed_hears_nothing_more(club, qq, roles):
    wolf, father = roles["狼人"], roles["父狼"]
    qq.failing.add("set_group_kick")
    await club.direct(f"红牌 {wolf.seat}", "")
    await qq.until(lambda: qq.muted[SPARE] == {"all"})
    qq.failing.clear()
    await qq.until(lambda: players_in(qq) == {father.user} and not qq.muted[SPARE])


async def test_a_recruit_moves_the_pack_back_to_the_relay_since_a_cure_would_show_in_the_list(club, qq, roles):
    await club.direct(f"修正 {roles['花匠'].seat} 狼人", "")
    await qq.hears(roles["狼人"].user, "已停用")
    await qq.until(lambda: not players_in(qq))
    assert str(SPARE) not in qq.everything(roles["花匠"].user)


async def test_an_intruder_who_came_while_the_bot_was_down_closes_it_too(club, qq, roles):
    await club.close()
    await qq.enter(roles["花匠"].user, SPARE)
    await club.open()
    await qq.hears(roles["狼人"].user, "已停用")
    await qq.until(lambda: not players_in(qq))


async def test_a_group_whose_members_cannot_be_listed_is_given_up(club, qq, roles):
    qq.failing.add("get_group_member_list")
    await club.disconnect()
    await club.connect()
    await qq.hears(roles["狼人"].user, "已停用")


async def test_a_group_that_is_taken_back_is_emptied_first(club, qq, roles):
    assert f"还群 {SPARE}" in await qq.asks(DIRECTOR, "还群", "❌")
    await qq.asks(roles["狼人"].user, f"还群 {SPARE}", "❌")
    await qq.dm(DIRECTOR, f"还群 {SPARE}")
    await qq.hears(roles["狼人"].user, "已停用")
    await qq.until(lambda: not players_in(qq))


async def test_only_a_spare_group_can_be_lent_and_only_by_its_admin(qq):
    await qq.tells_group(DIRECTOR, "/借群 确认", "我不是那个群的管理员", SPARE)
    await qq.promote(qq.self_id, SPARE)
    await qq.tells_group(5, "/借群 确认", "只有群主或管理员", SPARE)
    await qq.tells_group(DIRECTOR, "/借群 确认", "还有别人", SPARE)
    assert players_in(qq) == {5}


@pytest.mark.parametrize(("settings", "why"), [("", "还有别人"), ("马甲=开", "马甲")])
async def test_a_group_that_would_leak_is_not_used(club, qq, settings, why):
    await lend(qq)
    if not settings:
        await qq.enter(1001, SPARE)
        await qq.promote(1001, SPARE, "owner")
    roles = await club.blood_moon(settings)
    await qq.hears(DIRECTOR, why)
    assert str(SPARE) not in qq.everything(roles["狼人"].user)


async def test_a_lender_who_plays_is_told_only_that(club, qq):
    await lend(qq)
    await club.blood_moon(first=DIRECTOR)
    await qq.hears(DIRECTOR, "你自己也在场上")
    assert not club.session.lent.rooms


async def test_a_win_empties_the_packs_group_and_the_graveyard(club, qq):
    for group in (SPARE, SPARE + 1):
        await lend(qq, group)
    cards = list((await qq.gather(9, "/创建 狼人杀")).values())
    wolves = [card for card in cards if card.role == "狼人"]
    await move_in(club, *wolves)
    for wolf in wolves:
        await club.until("vote")
        if wolf is wolves[-1]:
            for dead in wolves[:-1]:
                await qq.hears(dead.user, str(SPARE + 1))
                assert await applies(club, dead.user, SPARE + 1)
        await qq.asks(wolf.user, f"投票 {wolf.seat}", "已记下")
    await club.until("night")
    assert club.match().public_view.winners == ["village"]
    await qq.until(lambda: not any(players_in(qq, group) or qq.muted[group] for group in (SPARE, SPARE + 1)))
    await eventually(lambda: not club.session.lent.rooms)
