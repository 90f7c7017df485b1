"""Letters as the page's chat shows them."""

from itertools import groupby
from typing import Any, Final

from moonwarden.adapters.platforms.web.addresses import ROOM
from moonwarden.adapters.text import Renderer
from moonwarden.engine.core.notices import Line
from moonwarden.engine.service.records import REPLY, OutboxMessage

GROUP: Final = "group"
DM: Final = "dm"

# Sign-ups, who has been idle and that the stage was closed by hand are no news at this table.
_UNSHOWN: Final = ("lobby.", "director.idle", "director.host", "director.welcome", "pace.advanced", "speech_sent")
# The page gets a style, never a key: two keys may be worded alike so that a player cannot tell them apart.
_STYLES: Final = {
    "game.stage": "stage",
    **dict.fromkeys(("game.won", "game.won_alone", "game.drawn", "game.void"), "result"),
    **dict.fromkeys(("prompt", "offer.now", "offer.standing"), "prompt"),
    **dict.fromkeys(("chat", "speech"), "said"),
}


def posts(message: OutboxMessage, renderer: Renderer) -> list[dict[str, Any]]:
    opening = message.lines[0].key if message.lines else ""
    if opening.startswith(_UNSHOWN) or (message.audience != REPLY and not message.entry):
        return []
    tab = GROUP if message.address == ROOM else DM
    usual = "refusal" if opening.startswith("refused.") else "reply" if message.audience == REPLY else "notice"
    if message.audience == REPLY or opening.startswith(("undo.", "director.")):  # These quote other letters.
        return [{"tab": tab, "style": usual, "text": renderer.render_lines(message.lines)}]
    shown: list[dict[str, Any]] = []
    for style, lines in groupby(message.lines, lambda each: _STYLES.get(each.key, usual)):
        if style == "said":
            shown += [_said(each, renderer) for each in lines]
        else:
            shown.append({"tab": tab, "style": style, "text": renderer.render_lines(lines)})
    return shown


def _said(line: Line, renderer: Renderer) -> dict[str, Any]:
    channel, seat = line.values.get("channel"), line.values["seat"]
    return {
        "tab": channel or GROUP,
        "title": renderer.render(f"channel.{channel}") if channel else "",
        "style": "said",
        "seat": seat,
        "who": renderer.render("local.format.seat", seat=seat),
        "text": line.values["text"],
    }
