"""The least of a nonebot host, for when Moonwarden runs by itself."""

import logging
import os
import re
from typing import Any, Final

import nonebot
from nonebot.config import Config

log = logging.getLogger(__name__)

API_TIMEOUT: Final = 30.0  # NapCat gives up on a send after 10 s, plus an allowance for a picture's size.
_TOKEN: Final = re.compile(r"access_token=\S*")  # The Milky adapter logs its address whole.


class _Warnings:
    """Passes nonebot's warnings on, without their tracebacks. One that repeats, as a failed dial does, goes once."""

    def __init__(self) -> None:
        self._last = ""

    def __call__(self, message: Any) -> None:
        if (text := _TOKEN.sub("access_token=...", message.record["message"])) != self._last:
            self._last = text
            log.warning("%s", text)


def start_nonebot() -> Config:
    # nonebot's log prints what players send.
    nonebot.logger.remove()
    nonebot.logger.add(_Warnings(), level="WARNING")
    nonebot.init(_env_file=(os.devnull,), driver="~none", api_timeout=API_TIMEOUT)
    return nonebot.get_driver().config
