"""A board file that a director sends to the bot. QQ gives only its name, so the contents have to be downloaded."""

from typing import Final

from moonwarden.adapters.delivery.transport import Unknown
from moonwarden.adapters.qq.events import Message, Segment
from moonwarden.adapters.qq.gateway import Gateway

MOST_BYTES: Final = 64 * 1024  # More than a board may have, so that the command refuses a longer one itself.
PATIENCE: Final = 20


def board_file(message: Message) -> Segment | None:
    return next((each for each in message.segments if each.ticket and each.text.lower().endswith(".toml")), None)


async def download(gateway: Gateway, message: Message, file: Segment) -> bytes:
    import aiohttp

    url, contents = await gateway.file_url(message.chat, file.ticket), b""
    try:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(PATIENCE), raise_for_status=True) as http,
            http.get(url) as response,
        ):
            while chunk := await response.content.read(MOST_BYTES - len(contents)):
                contents += chunk
    except (aiohttp.ClientError, TimeoutError):
        raise Unknown from None
    return contents
