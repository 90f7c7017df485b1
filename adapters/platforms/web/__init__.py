"""The local table: a page on loopback, with computer players in the empty seats."""

from moonwarden.adapters.platforms.web.server import serve

__all__ = ["serve"]
