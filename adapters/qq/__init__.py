"""QQ, through nonebot2 and a OneBot 11 gateway that dials in over a WebSocket."""

from adapters.qq.gateway import serve

__all__ = ["serve"]
