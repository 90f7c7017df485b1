"""Text as Discord shows it."""

import re
from dataclasses import replace
from typing import Final

import discord

from moonwarden.adapters.delivery.rendering import renderer_for
from moonwarden.adapters.text import LineKind, Renderer, catalogue
from moonwarden.engine.service.records import Match, OutboxMessage
from moonwarden.engine.service.runner import Service

LONGEST_CONTENT: Final = 2000
LONGEST_DESCRIPTION: Final = 4096
LONGEST_LABEL: Final = 100  # Of a choice, and of a command's description.
MOST_CHOICES: Final = 25
MOONLIGHT: Final = discord.Colour(0xE8C872)
# discord.py's own escaping leaves timestamps, and the second of two masked links, alive.
_MARKUP: Final = re.compile(r"[\\*_~`|\[<>#]|(?<!\S)-")


def escape(text: str) -> str:
    """Mentions are broken as well as turned off, since one in a private thread may add its target."""
    return _MARKUP.sub(r"\\\g<0>", text).replace("@", "@\u200b")


def style(renderer: Renderer) -> None:
    renderer.escape, renderer.clock = escape, lambda moment: f"<t:{moment}:f> (<t:{moment}:R>)"


def plain(renderer: Renderer) -> Renderer:
    """For labels and choices, in which Discord reads no markup."""
    return replace(renderer, escape=str, clock=None)


def renderer_of(service: Service, account: str, match: Match | None) -> Renderer:
    message = OutboxMessage(0, 0, account, [], game=match.game if match else "", match=match.id if match else 0)
    renderer = renderer_for(service.cache, message, service.clock())
    style(renderer)
    return renderer


def kinds_in(message: OutboxMessage) -> list[LineKind]:
    return [catalogue(message.game).kind(each.key) for each in message.lines]


def clip(text: str, longest: int = LONGEST_LABEL) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def announcement(text: str) -> discord.Embed:
    return discord.Embed(description=clip(text, LONGEST_DESCRIPTION), colour=MOONLIGHT)
