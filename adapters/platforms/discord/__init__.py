"""Discord, through discord.py: slash commands, menus, DMs, and private threads for secret chats."""

from moonwarden.adapters.platforms.discord.gateway import serve

__all__ = ["serve"]
