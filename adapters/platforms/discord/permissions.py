"""The permissions that the bot and its players need in a server."""

from typing import Final

import discord
from discord import Permissions

TO_POST: Final = Permissions(view_channel=True, send_messages=True)
TO_POST_IN_THREAD: Final = Permissions(view_channel=True, send_messages_in_threads=True)
TO_PLAY: Final = TO_POST | Permissions(embed_links=True, attach_files=True)
TO_TALK_IN_THREADS: Final = TO_POST_IN_THREAD | Permissions(read_message_history=True)
TO_KEEP_THREADS: Final = TO_TALK_IN_THREADS | Permissions(create_private_threads=True, manage_threads=True)


def is_admin(held: Permissions) -> bool:
    return held.administrator or held.manage_guild


def lacking(held: Permissions, needed: Permissions) -> list[str]:
    if held.administrator:
        return []
    names = [name.replace("read_messages", "view_channel") for name, wanted in needed & ~held if wanted]
    return [name.replace("_", " ").title() for name in names]


def invitation(application: int, needed: Permissions) -> str:
    return discord.utils.oauth_url(application, permissions=needed)
