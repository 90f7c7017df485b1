"""Letters as the page's chat shows them."""

from itertools import groupby
from typing import Any, Final

from adapters.catalogue import Voice
from adapters.local.addresses import ROOM
from engine.core.notices import Line
from engine.service.records import REPLY, Letter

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


def posts(letter: Letter, voice: Voice) -> list[dict[str, Any]]:
    opening = letter.lines[0].key if letter.lines else ""
    if opening.startswith(_UNSHOWN) or (letter.audience != REPLY and not letter.entry):
        return []
    tab = GROUP if letter.address == ROOM else DM
    usual = "refusal" if opening.startswith("refused.") else "reply" if letter.audience == REPLY else "notice"
    if letter.audience == REPLY or opening.startswith(("undo.", "director.")):  # These quote other letters.
        return [{"tab": tab, "style": usual, "text": voice.read(letter.lines)}]
    shown: list[dict[str, Any]] = []
    for style, lines in groupby(letter.lines, lambda each: _STYLES.get(each.key, usual)):
        if style == "said":
            shown += [_said(each, voice) for each in lines]
        else:
            shown.append({"tab": tab, "style": style, "text": voice.read(lines)})
    return shown


def _said(line: Line, voice: Voice) -> dict[str, Any]:
    channel, seat = line.values.get("channel"), line.values["seat"]
    return {
        "tab": channel or GROUP,
        "title": voice.say(f"channel.{channel}") if channel else "",
        "style": "said",
        "seat": seat,
        "who": voice.say("local.format.seat", seat=seat),
        "text": line.values["text"],
    }
