"""`rooms=threads`: a thread may show nothing that the rules keep secret."""

import pytest
from discord import Permissions

from moonwarden.adapters.platforms.discord import reconciler
from moonwarden.engine.core.actions import Amend, Expel
from tests.standins.discord_gateway import BOT, BOT_ROLE, CHANNEL, GUILD, MEMBERS_MAY, MODERATORS, OWNER
from tests.standins.discord_server import text_of


async def thread_with(server, *cards, locked=False):
    members = {BOT, *(card.user for card in cards)}
    threads = server.threads.values()
    return await server.until(lambda: next((t for t in threads if (t.members, t.locked) == (members, locked)), None))


async def den(guild, moon="eclipse"):
    roles = await guild.blood_moon("rooms=threads", moon)
    return roles, await thread_with(guild.server, roles["狼人"], roles["父狼"])


async def test_the_pack_talks_in_its_thread_which_follows_deaths_and_substitutes(guild, server):
    roles, thread = await den(guild)
    wolf, father = roles["狼人"], roles["父狼"]
    await server.hears(CHANNEL, "私密子区")
    await server.asks(wolf.user, f"群聊 叫上 <@{roles['女巫'].user}>", "叫上")
    await guild.quiet()
    assert len(server.seen(thread.id)) == 1
    assert "叫上" not in server.everything(father.user)
    assert thread.members == {BOT, wolf.user, father.user}
    await server.say(wolf.user, f"<@{BOT}> 杀人 {roles['花匠'].seat}", thread.id, [BOT])
    await server.hears(wolf.user, "已记下：杀人")

    await guild.close()
    thread.archived = True
    await guild.open()
    await server.slash(2050, "join")
    await server.hears(CHANNEL, "候补第 1 位")
    await server.slash(OWNER, "substitute", seat=wolf.seat)
    await server.until(lambda: thread.members == {BOT, 2050, father.user})
    await guild.act(Expel(wolf.seat))
    assert await thread_with(server, father) is thread
    assert len(server.threads) == 1


async def test_fire_locks_the_pack_until_morning(guild, server):
    roles, thread = await den(guild, "fire")
    await guild.until("early")
    await server.until(lambda: thread.locked)
    await guild.until("day")
    assert await thread_with(server, roles["狼人"], roles["父狼"]) is thread


async def test_a_flood_gives_each_bank_its_own_thread_for_the_night(guild, server):
    roles, thread = await den(guild)
    wolves = roles["狼人"], roles["父狼"]

    def flood_between_them(work):
        work.touch(guild.match)
        guild.match.state.event, guild.match.state.night.upstream = "flood", [wolves[0].seat]

    await guild.service.run(flood_between_them)
    banks = [await thread_with(server, wolf) for wolf in wolves]
    assert [bank.name[:4] for bank in banks] == ["上游狼群", "下游狼群"]
    assert thread.locked
    await guild.until("day")
    await server.until(lambda: all(bank.locked for bank in banks))
    assert await thread_with(server, *wolves) is thread


async def test_the_pack_leaves_its_thread_when_it_recruits_so_that_a_cure_stays_secret(guild, server):
    roles, thread = await den(guild, "backlash")
    wolf, father, victim = roles["狼人"], roles["父狼"], roles["花匠"]
    await guild.until("early")
    await server.asks(father.user, f"感染 {victim.seat}", "已记下")
    await guild.until("dawn")
    await server.hears(victim.user, "不用子区")
    assert await thread_with(server, wolf, father, locked=True) is thread
    await server.dm(wolf.user, "群聊 欢迎")
    await server.hears(victim.user, "欢迎")

    await guild.quiet()
    told, requests = len(server.seen(wolf.user)), len(server.requests)
    await guild.act(Amend(victim.seat, "faction", "village"))
    assert not guild.match.state.seat(victim.seat).in_pack
    assert len(server.seen(wolf.user)) == told
    assert {route for _, route, _ in server.requests[requests:]} == {"/channels/{channel}/messages"}
    assert (list(server.threads), server.seen(thread.id)) == ([thread.id], [])
    assert "不用子区" not in server.everything(CHANNEL)


async def test_a_newcomer_to_starclan_sees_no_history(guild, server):
    cards = (await server.gather(16, "猫武士", "子区")).values()
    state = guild.match.state
    first, second, third = [card for card in cards if state.seat(card.seat).faction == "thunder"][:3]
    for card in (first, second):
        await guild.act(Amend(card.seat, "status", "out"))
    await guild.advance()
    await server.until(lambda: sum(len(thread.members) == 3 for thread in server.threads.values()) == 2)
    old = await thread_with(server, first, second)
    await server.asks(first.user, "群聊 星族 旧话", "旧话")
    await guild.act(Amend(third.seat, "status", "out"))
    await guild.advance()
    new = await thread_with(server, first, second, third)
    assert old.members == {BOT, first.user, second.user}
    await server.until(lambda: old.locked)
    assert "旧话" not in server.everything(new.id) + server.everything(third.user)

    await guild.undo()
    await server.until(lambda: all(third.user not in t.members for t in server.threads.values() if not t.locked))


@pytest.mark.parametrize(
    ("options", "role", "permissions", "why"),
    [
        ("马甲", GUILD, MEMBERS_MAY, "马甲背后"),
        ("", MODERATORS, Permissions(administrator=True), "有玩家是服主"),
        ("", MODERATORS, Permissions(view_audit_log=True), "有玩家是服主"),
        ("", BOT_ROLE, Permissions(send_messages=True, embed_links=True), "我缺少"),
    ],
)
async def test_a_game_that_threads_would_betray_says_so_at_the_deal(guild, server, options, role, permissions, why):
    server.holders[2003] = [MODERATORS]
    await server.set_role(MODERATORS, Permissions.none())
    await server.set_role(role, permissions)
    await server.gather(12, options=f"rooms=threads {options}")
    assert why in text_of(await server.hears(CHANNEL, "本局不用子区"))
    assert server.threads == {}


@pytest.mark.parametrize("announced", [True, False])
async def test_threads_are_deleted_once_a_player_can_see_them(guild, server, monkeypatch, announced):
    if not announced:
        monkeypatch.setattr(reconciler, "PATROL", 0.05)
    roles, _ = await den(guild)
    if announced:
        await server.set_role(GUILD, MEMBERS_MAY | Permissions(manage_threads=True))
    else:
        server.holders[roles["女巫"].user] = [MODERATORS]
    await server.hears(CHANNEL, "子区从现在起停用")
    await server.until(lambda: not server.threads)
    await server.dm(roles["狼人"].user, "群聊 换地方")
    await server.hears(roles["父狼"].user, "换地方")


async def test_a_thread_that_is_tampered_with_is_put_right(guild, server, monkeypatch):
    monkeypatch.setattr(reconciler, "PATROL", 0.05)
    roles, thread = await den(guild)
    thread.members.add(roles["女巫"].user)
    await server.hears(OWNER, f"玩家{roles['女巫'].user} 被人拉进了")
    await thread_with(server, roles["狼人"], roles["父狼"])
    del server.threads[thread.id]
    assert await thread_with(server, roles["狼人"], roles["父狼"]) is not thread
