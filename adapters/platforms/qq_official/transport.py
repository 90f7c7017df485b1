"""Sends each message as a reply if it can, then as a push, and otherwise holds it for the next reply."""

import logging
from collections.abc import Callable
from typing import Any, Final

from nonebot.adapters.qq import ActionFailed, AuditException, Bot, RateLimitException
from nonebot.adapters.qq.models import Media

from moonwarden.adapters.delivery.transport import Held, MessagePart, Offline, Rejected, Unknown
from moonwarden.adapters.platforms.qq_official import addresses
from moonwarden.adapters.platforms.qq_official.budget import Budget
from moonwarden.adapters.platforms.qq_official.reach import OfficialReach
from moonwarden.adapters.text import Renderer
from moonwarden.adapters.text.rewording import reworded
from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.service import access
from moonwarden.engine.service.cache import Cache
from moonwarden.engine.service.records import OutboxMessage, is_room

log = logging.getLogger(__name__)

# Tencent's error codes.
WINDOW_CLOSED: Final = frozenset({304027, 304103, 40034005, 40034024, 40034128, 40054005})
PUSH_REFUSED: Final = frozenset({22009, 40034100, 40034102, 40034105})
LINK_REFUSED: Final = frozenset({304003, 40034028, 40054010})
TEXT_MESSAGE: Final = 0
MEDIA_MESSAGE: Final = 7
PICTURE: Final = 1
ABOUT_PRIVATE_CHAT: Final = ("qqbot.", "pairing.", "lobby.unreached.", "command.pair")  # These mean what they say.


class OfficialTransport:
    platform = addresses.PLATFORM
    longest = 1500  # Longer than on a personal account, since each message that is sent allows only a few replies.
    idempotent = False

    def __init__(
        self, cache: Cache, budget: Budget, reach: OfficialReach, pace: float, on_held: Callable[[str], None]
    ) -> None:
        self.pace = pace
        self.bot: Bot | None = None
        self._cache, self._budget, self._reach, self._on_held = cache, budget, reach, on_held

    def style(self, renderer: Renderer, address: str) -> None:
        renderer.escape = lambda text: text.replace("<", "＜")  # A tag in the text would be a mention.
        if is_room(address):
            renderer.catalogue = reworded(renderer.catalogue, self._reach.terms(), ABOUT_PRIVATE_CHAT)

    def instead_of_replay(self, match: int) -> list[Line]:
        """A group takes no file from a bot."""
        url = self._reach.page_of(match)
        return [line("qqbot.replay", url=f"{url}replay") if url else line("qqbot.no_replay", match=match)]

    def merges(self, message: OutboxMessage) -> bool:
        return True

    def is_left_to_page(self, message: OutboxMessage) -> bool:
        """A sign-up still goes through `send`, since its outcome is what confirms it."""
        ours = message.address.startswith(addresses.user("")) and message.kind != "signup"
        return ours and not self._reach.private_id(message.address) and self._is_on_page(message)

    def _is_on_page(self, message: OutboxMessage) -> bool:
        return access.has_page(self._cache, message.match, message.address)

    async def send(self, part: MessagePart) -> None:
        message = part.message
        chat = addresses.id_of(message.address) if is_room(message.address) else self._reach.private_id(message.address)
        if chat and await self._send_within_limits(chat, part):
            return
        if not is_room(message.address) and self._is_on_page(message):
            return
        if message.kind == "signup":
            raise Rejected
        self._on_held(message.address)
        raise Held

    async def _send_within_limits(self, chat: str, part: MessagePart) -> bool:
        if not self.bot:
            raise Offline
        while window := self._budget.take_reply(chat):
            if await self._post(self.bot, chat, part, msg_id=window.message, msg_seq=window.used):
                return True
            window.left = 0
        if not self._budget.take_push(chat):
            return False
        if not (sent := await self._post(self.bot, chat, part)):
            self._budget.bar_pushes(chat)
        return sent

    async def _post(self, bot: Bot, chat: str, part: MessagePart, **reply_to: Any) -> bool:
        """Returns False if a limit turned it down."""
        in_group = is_room(part.message.address)
        # Through the class, since `Bot.call_api` would show every role card to other plugins' hooks.
        upload = Bot.post_group_files if in_group else Bot.post_c2c_files
        post = Bot.post_group_messages if in_group else Bot.post_c2c_messages
        to: dict[str, Any] = {"group_openid" if in_group else "openid": chat}
        media = None
        if part.picture:
            try:
                uploaded = await upload(bot, **to, file_type=PICTURE, file_data=part.picture, srv_send_msg=False)
                media = uploaded.file_info and Media(file_info=uploaded.file_info)
            except Exception:  # The text is enough alone.
                log.info("QQ did not take a picture.")
        try:
            await post(
                bot,
                **to,
                **reply_to,
                content=part.text,
                msg_type=MEDIA_MESSAGE if media else TEXT_MESSAGE,
                media=media or None,
            )
        except AuditException:
            return True  # It shows once it has been reviewed.
        except ActionFailed as error:
            if isinstance(error, RateLimitException) or error.code in WINDOW_CLOSED | PUSH_REFUSED:
                return False
            if error.code in LINK_REFUSED and (game := part.message.match) and (url := self._reach.page_of(game)):
                log.warning("QQ refuses a link. Have a person pin game %s's address: %s", game, url)
            raise (Unknown if error.status_code >= 500 else Rejected) from None
        except Exception:
            raise Unknown from None
        return True
