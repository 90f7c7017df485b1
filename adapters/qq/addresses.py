"""QQ numbers as addresses. They are the same on every gateway, so a game can move between gateways."""

from typing import Final, NamedTuple

PLATFORM: Final = "qq"


def user(number: int) -> str:
    return f"{PLATFORM}:user:{number}"


def group(number: int) -> str:
    return f"{PLATFORM}:group:{number}"


class Chat(NamedTuple):
    number: int
    is_group: bool

    @property
    def address(self) -> str:
        return group(self.number) if self.is_group else user(self.number)


def chat_at(address: str) -> Chat | None:
    """None for another platform's address, or one that is no QQ number."""
    platform, kind, number = address.split(":", 2)
    return Chat(int(number), kind == "group") if platform == PLATFORM and number.isdecimal() else None
