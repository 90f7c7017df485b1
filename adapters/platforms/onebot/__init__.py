"""QQ, through nonebot2 and a OneBot 11 gateway that dials in over a WebSocket."""

from moonwarden.adapters.platforms.onebot.gateway import serve

__all__ = ["serve"]
