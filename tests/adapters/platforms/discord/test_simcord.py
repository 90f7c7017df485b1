"""The adapter against simcord, a model of Discord that others wrote."""

from contextlib import asynccontextmanager
from contextvars import copy_context
from functools import partial

import discord
import simcord

from moonwarden.adapters.commands.dispatcher import Dispatcher
from moonwarden.adapters.platforms.discord.gateway import Gateway
from moonwarden.engine.service.runner import Service
from tests.club import RETRY_DELAYS, eventually


def said(chat):
    return "\n".join(each.content + "".join(embed.description for embed in each.embeds) for each in chat.history())


@asynccontextmanager
async def world(tmp_path):
    async with Service.open(tmp_path, durable=False) as service:
        gateway = Gateway(Dispatcher(service), "token", RETRY_DELAYS)
        async with simcord.run(gateway) as env, gateway.delivery:
            gateway.threads.start()
            await gateway.declare_commands()
            await gateway.on_connect()
            # simcord answers interactions through a context variable, which the service's older task lacks.
            listeners = list(service.listeners)
            service.listeners[:] = [partial(copy_context().run, each) for each in listeners]
            await eventually(lambda: gateway.online)
            yield env, service.cache
            service.listeners[:] = listeners
            await gateway.threads.stop()
            gateway.go_offline()
        await gateway.release()


async def test_a_game_is_gathered_dealt_ordered_and_ended_with_its_chat_in_a_thread(tmp_path):
    async with world(tmp_path) as (env, cache):
        await play(env, cache)


async def play(env, cache):
    guild = env.create_guild()
    channel = guild.create_text_channel("moon")
    staff = guild.create_role("staff", permissions=discord.Permissions(manage_guild=True))
    director = guild.add_member(env.create_user("director"), roles=[staff])
    players = [guild.add_member(env.create_user(f"player{number}")) for number in range(14)]
    await director.slash(channel, "create", game="血月", options="子区")
    await eventually(lambda: "开始报名" in said(channel))
    lobby = channel.last_message
    for player in players:
        await player.click(lobby, label="报名")
    await eventually(lambda: "14/" in said(channel))
    await director.slash(channel, "start")
    await eventually(lambda: all("你的身份牌" in said(player.user.dm_channel) for player in players))
    wolf = next(player for player in players if "身份：狼人" in said(player.user.dm_channel))
    await eventually(lambda: channel.threads)
    answer = await wolf.slash(channel, "status")
    await eventually(lambda: not cache.outbox)
    assert answer.response.ephemeral
    assert await wolf.autocomplete(channel, "act", "order", "杀")
    await wolf.send_dm("杀人 1")
    await eventually(lambda: "已记下" in said(wolf.user.dm_channel))
    await wolf.send_dm("群聊 今晚刀谁")
    await eventually(lambda: "今晚刀谁" in said(channel.threads[0]))
    assert "今晚刀谁" not in said(channel)
    await director.slash(channel, "abort")
    await eventually(lambda: any(each.filename.endswith(".html") for m in channel.history() for each in m.attachments))
