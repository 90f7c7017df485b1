"""A QQ message as the dispatcher takes it: whether it is said to the bot, and what it says."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Final, NamedTuple

from moonwarden.adapters.commands.inbound import Inbound
from moonwarden.adapters.qq import addresses
from moonwarden.adapters.qq.events import Message, Segment

SLASH: Final = "/"
AUTO_REPLY: Final = "[自动回复]"  # Answering an away message would start a loop.
_BLANK_LETTERS: Final = (
    "\u115f\u1160\u2800\u3164\uffa0"  # Unicode calls them letters or symbols, but they draw nothing.
)
_ZERO_WIDTH: Final = "\u200b\u200e\u200f\u2060\ufeff"  # Copied text may begin with one.
_KEY: Final = re.compile(rf"{addresses.PLATFORM}:([^:]+):(\d*):(\d+):.*:(\d+)")
_PASTED_AT: Final = re.compile(r"[@＠]\S+\s+")


class Key(NamedTuple):
    """A message's key without its id, which differs between gateways."""

    id_space: str
    group: int
    user: str
    time: int


def key_of(id_space: str, message: Message) -> str:
    """A message id is a short hash that may repeat, so the key holds the chat, the sender and the time too."""
    room = message.chat.number if message.chat.is_group else ""
    return f"{addresses.PLATFORM}:{id_space}:{room}:{message.user}:{message.id}:{message.time}"


def split_key(key: str) -> Key | None:
    """None for another platform's key."""
    found = _KEY.fullmatch(key)
    return Key(found[1], int(found[2] or 0), found[3], int(found[4])) if found else None


def _shows(name: str) -> bool:
    return any(unicodedata.category(char)[0] not in "CMZ" and char not in _BLANK_LETTERS for char in name)


class Reader:
    def __init__(self, prefix: str) -> None:
        self.prefix = prefix
        self.own_names: set[str] = set()  # What a pasted @ of the bot may call it.

    def read(self, account: int, id_space: str, message: Message) -> Inbound | None:
        if message.user == account:
            return None
        segments = list(message.segments)
        quotes = any(each.kind == "quote" for each in message.segments)
        leading = _leading(segments)
        if leading and leading.kind == "at" and (quotes or leading.user != account):
            # An @ before the text would hide a command. QQ adds one to a quote by itself, so that one means nothing.
            segments.remove(leading)
            segments += [] if quotes else [leading]
            if quotes and leading.user != account and _leading(segments) == leading:  # Some clients add two.
                segments.remove(leading)
        text, pasted = self._unpasted(_words(each for each in segments if each.user != account), account)
        if text.startswith(AUTO_REPLY):
            return None
        command = self._after_prefix(text)
        aloud = message.chat.is_group
        if command is None and leading and leading.kind == "at" and not quotes:
            text = self._unpasted(_words(each for each in message.segments if each.user != account), account)[0]
        return Inbound(
            key=key_of(id_space, message),
            account=addresses.user(message.user),
            name=next(filter(_shows, message.names), str(message.user)),
            text=text if command is None else SLASH + command,
            room=message.chat.address if aloud else "",
            addressed=not aloud or command is not None or pasted or any(each.user == account for each in segments),
            admin=aloud and message.admin,
            title=message.title,
            sent_at=message.time,
            media=any(each.kind == "media" for each in message.segments),
            mentions={_mention(each): addresses.user(each.user) for each in segments if each.user not in (0, account)},
        )

    def is_prefixed(self, message: Message) -> bool:
        return self._after_prefix(_words(message.segments)) is not None

    def _after_prefix(self, text: str) -> str | None:
        head, rest = text[: len(self.prefix)], text[len(self.prefix) :]
        if unicodedata.normalize("NFKC", head).lower() == self.prefix.lower():
            return rest.lstrip()
        # Under a Chinese keyboard, the slash key types 、.
        return rest if (self.prefix, head) == (SLASH, "、") and rest[:1].isalpha() else None

    def _unpasted(self, text: str, account: int) -> tuple[str, bool]:
        """An @ that was copied from another message arrives as plain text. Returns the rest, and whether it had one."""
        if not text.startswith(("@", "＠")):
            return text, False
        for name in sorted({str(account), *self.own_names} - {""}, key=len, reverse=True):
            rest = text[1 + len(name) :]
            if text.startswith(name, 1) and (not rest or rest[0].isspace() or self._after_prefix(rest) is not None):
                return rest.lstrip(), True
        if (at := _PASTED_AT.match(text)) and self._after_prefix(text[at.end() :]) is not None:
            return text[at.end() :], True
        return text, False


def _leading(segments: list[Segment]) -> Segment | None:
    return next((each for each in segments if _words([each])), None)


def _mention(at: Segment) -> str:
    return f"@{at.text.lstrip('@') or at.user}"


def _words(segments: Iterable[Segment]) -> str:
    """What a message quotes, shows or forwards is never part of an order."""
    pieces = (
        f" {_mention(each)} " if each.kind == "at" else each.text if each.kind == "text" else " " for each in segments
    )
    return "".join(pieces).strip().lstrip(_ZERO_WIDTH).strip()
