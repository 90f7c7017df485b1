"""The local table: a page on loopback, with computer players in the empty seats."""

from adapters.local.server import serve

__all__ = ["serve"]
