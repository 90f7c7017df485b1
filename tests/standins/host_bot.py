"""Somebody's own nonebot bot, with matchers of its own. Tests copy it to a folder as `bot.py`."""

import nonebot
from nonebot.adapters.onebot.v11 import Adapter, MessageEvent, PrivateMessageEvent

nonebot.init()
nonebot.get_driver().register_adapter(Adapter)
if "milky_clients" in nonebot.get_driver().config.model_extra:
    from nonebot.adapters import milky

    nonebot.get_driver().register_adapter(milky.Adapter)
if "qq_bots" in nonebot.get_driver().config.model_extra:
    from nonebot.adapters import qq

    nonebot.get_driver().register_adapter(qq.Adapter)

    @nonebot.on_message(priority=99).handle()
    async def official(bot: qq.Bot, event: qq.QQMessageEvent):
        await bot.send(event, f"宿主的回答：{event.get_plaintext().strip()}")


@nonebot.on_command("帮助", aliases={"天气"}, block=True).handle()
async def command(bot: nonebot.adapters.Bot, event: MessageEvent):
    await bot.send(event, f"宿主的命令：{event.get_plaintext()}")


@nonebot.on_message(priority=99).handle()
async def chat(bot: nonebot.adapters.Bot, event: PrivateMessageEvent):
    await bot.send(event, f"宿主的闲聊：{event.get_plaintext()}")


plugin = nonebot.load_plugin("nonebot_plugin_moonwarden")
assert plugin.metadata.type == "application"
nonebot.run(host="127.0.0.1")
