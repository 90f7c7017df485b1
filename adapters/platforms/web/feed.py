"""Messages as the page's chat shows them."""

from itertools import groupby
from typing import Any, Final

from moonwarden.adapters.platforms.web.addresses import ROOM
from moonwarden.adapters.text import LineKind, Renderer
from moonwarden.engine.core.notices import Line
from moonwarden.engine.service.records import REPLY, OutboxMessage

GROUP: Final = "group"
DM: Final = "dm"

_UNSHOWN: Final = (LineKind.SIGNUP_OPEN, LineKind.SIGNED_UP, LineKind.LOBBY, LineKind.ROUTINE)
# The page gets a style, never a key: two keys may be worded alike so that a player cannot tell them apart.
_STYLES: Final = {
    LineKind.STAGE: "stage",
    LineKind.VERDICT: "result",
    LineKind.PROMPT: "prompt",
    LineKind.OFFER: "prompt",
    LineKind.CHAT: "said",
    LineKind.SPEECH: "said",
}


def posts(message: OutboxMessage, renderer: Renderer) -> list[dict[str, Any]]:
    kind = renderer.catalogue.kind
    opening = kind(message.lines[0].key) if message.lines else LineKind.PLAIN
    if opening in _UNSHOWN or (message.audience != REPLY and not message.entry):
        return []
    tab = GROUP if message.address == ROOM else DM
    usual = "refusal" if opening is LineKind.REFUSAL else "reply" if message.audience == REPLY else "notice"
    if message.audience == REPLY or opening is LineKind.QUOTE:
        return [{"tab": tab, "style": usual, "text": renderer.render_lines(message.lines)}]
    shown: list[dict[str, Any]] = []
    for style, lines in groupby(message.lines, lambda each: _STYLES.get(kind(each.key), usual)):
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
