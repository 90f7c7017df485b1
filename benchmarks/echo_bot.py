"""The floor: a bare nonebot2 bot that echoes DMs, with its logging off. Takes its port and token as arguments."""

import sys

import nonebot
from nonebot.adapters.onebot.v11 import Adapter, Bot, Message, MessageSegment, PrivateMessageEvent

nonebot.logger.remove()
nonebot.init(driver="~fastapi", host="127.0.0.1", port=int(sys.argv[1]), onebot_access_token=sys.argv[2])
nonebot.get_driver().register_adapter(Adapter)


@nonebot.on_message().handle()
async def echo(bot: Bot, event: PrivateMessageEvent) -> None:
    await bot.send_private_msg(user_id=event.user_id, message=Message(MessageSegment.text(event.get_plaintext())))


nonebot.run()
