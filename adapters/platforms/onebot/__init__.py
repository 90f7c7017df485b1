"""QQ through OneBot 11, on nonebot's adapter."""

from moonwarden.adapters.platforms.onebot.connection import attach, listen

__all__ = ["attach", "listen"]
