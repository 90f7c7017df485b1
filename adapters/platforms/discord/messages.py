"""Typed messages. Without a privileged intent, a server's come with no text unless they mention the bot."""

import re
from typing import Final

import discord

from moonwarden.adapters.commands.inbound import Inbound
from moonwarden.adapters.platforms.discord import addresses, permissions

LARGEST_DOWNLOAD: Final = 2**20  # Above any board, so that the loader can say when one is too large.
_MENTION: Final = re.compile(r"<@!?(\d+)>")


def to_inbound(message: discord.Message, bot: int) -> Inbound | None:
    author = message.author
    if author.bot or message.is_system():
        return None
    aloud = getattr(message.channel, "type", None) is not discord.ChannelType.private
    names = {str(person.id): f"@{person.display_name}" for person in message.mentions if person.id != bot}
    # A reply mentions the bot too, but not in its text: whoever replies to an announcement is talking to the group.
    calls_bot = str(bot) in _MENTION.findall(message.content)
    shown = {str(bot): " "} | {id_: f" {name} " for id_, name in names.items()}
    return Inbound(
        key=f"{addresses.PLATFORM}:{message.id}",
        account=addresses.user(author.id),
        name=author.display_name,
        text=_MENTION.sub(lambda found: shown.get(found[1], found[0]), message.content).strip(),
        room=addresses.channel(message.channel.id) if aloud else "",
        addressed=calls_bot or not aloud,
        admin=isinstance(author, discord.Member) and permissions.is_admin(author.guild_permissions),
        title=getattr(message.channel, "name", ""),
        mentions={name: addresses.user(id_) for id_, name in names.items()},
        sent_at=int(message.created_at.timestamp()),
        media=bool(message.attachments or message.stickers) and not board_file(message),
    )


def board_file(message: discord.Message) -> discord.Attachment | None:
    files = (each for each in message.attachments if each.filename.lower().endswith((".toml", ".txt")))
    return next((each for each in files if each.size <= LARGEST_DOWNLOAD), None)
