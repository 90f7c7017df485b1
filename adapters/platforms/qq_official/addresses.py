"""Open ids as addresses. An account is a member's id in a group, which need not be that person's private id."""

from typing import Final

PLATFORM: Final = "qqbot"


def user(open_id: str) -> str:
    return f"{PLATFORM}:user:{open_id}"


def group(open_id: str) -> str:
    return f"{PLATFORM}:group:{open_id}"


def id_of(address: str) -> str:
    return address.split(":", 2)[2]
