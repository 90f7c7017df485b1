"""禁言=开, and the call to the next speaker."""

import pytest

from tests.club import eventually
from tests.standins.onebot import DIRECTOR, GROUP, by_role


@pytest.fixture
async def roles(club, qq):
    """The first night of a classic game, with the wolves' order in."""
    await qq.promote(qq.self_id)
    roles = by_role(await qq.gather(9, "/创建 狼人杀 快速 禁言=开"))
    await qq.asks(roles["狼人"].user, f"杀人 {roles['预言家'].seat}", "已记下")
    await muted(qq, "all")
    return roles


async def muted(qq, *who):
    await qq.until(lambda: qq.muted[GROUP] == set(who))


async def test_the_night_and_the_dead_are_muted_but_for_last_words_and_each_speaker_is_called(club, qq, roles):
    seer = roles["预言家"]
    await club.until("dawn")
    await muted(qq)
    assert qq.inbox[GROUP][-1].endswith(f"@{seer.user}")
    await club.until("speech")
    await muted(qq, seer.user)
    assert qq.inbox[GROUP][-1].endswith(f"@{club.match().holder(club.match().public_view.speaker).account[8:]}")
    await club.until("night")
    await muted(qq, seer.user, "all")
    await qq.dm(DIRECTOR, "流局")
    await muted(qq)


async def test_a_call_that_qq_refuses_goes_without_its_at(club, qq, roles):
    del qq.members[GROUP][roles["预言家"].user]
    await club.until("dawn")
    assert "遗言" in qq.inbox[GROUP][-1] and "@" not in qq.inbox[GROUP][-1]


async def test_a_mute_is_lifted_even_if_the_bot_stops_first_and_no_other_is(club, qq, roles):
    qq.muted[GROUP].add(9999)
    qq.failing.add("set_group_whole_ban")
    await club.direct("流局", "")
    await club.close()
    qq.failing.clear()
    await club.open()
    await muted(qq, 9999)
    await eventually(lambda: "qq:mutes" not in club.cache.notes)


async def test_a_bot_that_is_no_admin_says_so_once_and_catches_up_when_it_is_one_again(club, qq, roles):
    await qq.promote(qq.self_id, role="member")
    await qq.hears(GROUP, "手动解除")
    await club.until("speech")
    assert qq.everything(GROUP).count("手动解除") == 1
    await qq.promote(qq.self_id)
    await muted(qq, roles["预言家"].user)


async def test_under_aliases_no_account_is_called_or_muted(club, qq):
    await qq.promote(qq.self_id)
    roles = by_role(await qq.gather(9, "/创建 狼人杀 快速 禁言=开 马甲=开"))
    await qq.asks(roles["狼人"].user, f"杀人 {roles['预言家'].seat}", "已记下")
    await club.until("speech")
    await club.until("night")
    await muted(qq, "all")
    assert "@" not in qq.everything(GROUP)
    assert "set_group_ban" not in [call["action"] for call in qq.calls]
