"""Discord's ids as the service's addresses, and back."""

from typing import Final

PLATFORM: Final = "discord"


def user(id_: int | str) -> str:
    return f"{PLATFORM}:user:{id_}"


def channel(id_: int | str) -> str:
    return f"{PLATFORM}:channel:{id_}"


def is_user(address: str) -> bool:
    return address.startswith(user(""))


def id_of(address: str) -> int:
    return int(address.rpartition(":")[2])
