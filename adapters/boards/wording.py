"""A director's own words for the game's announcements."""

import re
from string import Formatter
from typing import Any, Final

from moonwarden.adapters.boards.document import Node
from moonwarden.adapters.parser import find_term
from moonwarden.adapters.text import LANGUAGES, catalogue
from moonwarden.engine.core.notices import line
from moonwarden.engine.core.ruleset import AnyRules

LONGEST_WORDING: Final = 300
NAME_THE_DEAD: Final = ("deaths", "exile")
_FIELD: Final = re.compile(r"[{｛]\s*([^{}｛｝]*?)\s*[}｝]")


def literal(text: str) -> str:
    """A template that gives exactly this text."""
    return text.replace("{", "{{").replace("}", "}}")


def read_wording(rules: AnyRules, section: Node) -> dict[str, dict[str, Any]]:
    """Catalogue entries by key. Her words replace a plain announcement, and go before one that carries facts."""
    slots = {"opening": ("game.dealt",), **rules.wording}
    nodes, original = section.fields([f"wording.{slot}" for slot in slots]), catalogue(rules.id).entries
    entries: dict[str, dict[str, Any]] = {}
    for slot in sorted(nodes, key=lambda slot: len(slots[slot])):  # Words put before several come after theirs.
        for key in slots[slot]:
            entry = entries.get(key, original[key])
            fields = [name for _, name, _, _ in Formatter().parse(entry[LANGUAGES[0]]) if name]
            template = _template(nodes[slot], fields[0] if slot in NAME_THE_DEAD else "")
            replaces = slot in NAME_THE_DEAD or (not fields and len(slots[slot]) == 1)
            entries[key] = {each: template if replaces else f"{template}\n{entry[each]}" for each in LANGUAGES}
    return entries


def _template(node: Node, dead: str) -> str:
    """`dead` is the value that holds the seats, in a wording that must name them."""
    pieces = _FIELD.split(node.text(LONGEST_WORDING))
    for word in pieces[1::2]:
        if not dead or not find_term(word, ["boardfile.dead"]):
            raise node.error(line("boardfile.bad_field", word=word))
    if dead and len(pieces) == 1:
        raise node.error(line("boardfile.no_dead"))
    return f"{{{dead}:seat}}".join(map(literal, pieces[::2]))
