"""Declares the commands of `lookup` and `playing`, until each stands beside its handler."""

from moonwarden.adapters.commands import lookup, playing
from moonwarden.adapters.commands.registry import HANDLERS, Who, command

for id_, who, traits in (
    ("tally", Who.ANYONE, {"group": True, "looks_up": True}),
    ("seats", Who.ANYONE, {"group": True, "looks_up": True}),
    ("rules", Who.ANYONE, {"group": True, "text": True, "verbatim": True, "looks_up": True, "needs_match": False}),
    ("help", Who.ANYONE, {"group": True, "looks_up": True, "needs_match": False}),
    ("record", Who.ANYONE, {"group": True, "looks_up": True, "needs_match": False}),
    ("language", Who.ANYONE, {"group": True, "text": True, "needs_match": False}),
    ("status", Who.PLAYER, {"looks_up": True}),
    ("history", Who.PLAYER, {"text": True, "looks_up": True}),
    ("withdraw", Who.PLAYER, {"text": True}),
    ("chat", Who.PLAYER, {"text": True, "verbatim": True}),
    ("speak", Who.PLAYER, {"text": True, "verbatim": True}),
    ("appeal", Who.PLAYER, {"text": True, "verbatim": True}),
    ("reminders", Who.PLAYER, {"text": True, "needs_match": False}),
):
    if id_ not in HANDLERS:
        command(id_, who, **traits)((getattr(lookup, "HANDLERS", {}) | getattr(playing, "HANDLERS", {}))[id_])
