"""The web pages: a second window on any game, and rooms that need no chat platform."""

from moonwarden.adapters.platforms.web.server import serve

__all__ = ["serve"]
