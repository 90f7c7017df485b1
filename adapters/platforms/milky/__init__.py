"""QQ through Milky, on nonebot's adapter."""

from moonwarden.adapters.platforms.milky.connection import attach, dial

__all__ = ["attach", "dial"]
