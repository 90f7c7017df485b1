"""The least of a nonebot host, for when Moonwarden runs by itself."""

import logging
import os
from typing import Final

import nonebot
from nonebot.config import Config

log = logging.getLogger(__name__)

API_TIMEOUT: Final = 30.0  # NapCat gives up on a send after 10 s, plus an allowance for a picture's size.


def start_nonebot() -> Config:
    # nonebot's log prints what players send. Only its warnings are kept, without their tracebacks.
    nonebot.logger.remove()
    nonebot.logger.add(lambda message: log.warning("%s", message.record["message"]), level="WARNING")
    nonebot.init(_env_file=(os.devnull,), driver="~none", api_timeout=API_TIMEOUT)
    return nonebot.get_driver().config
