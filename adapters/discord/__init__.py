"""Discord, through discord.py: slash commands, menus, DMs, and private threads for secret chats."""

from adapters.discord.gateway import serve

__all__ = ["serve"]
