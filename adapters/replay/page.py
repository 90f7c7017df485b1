"""Draws a record as one HTML page, or as plain text. Both are functions of the record and the language alone."""

from base64 import b64encode
from dataclasses import dataclass, field
from functools import cache
from hashlib import sha256
from html import escape
from pathlib import Path
from typing import Any, Final

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape
from markupsafe import Markup

from moonwarden.adapters.replay.cast import Life
from moonwarden.adapters.replay.narrator import Narrator
from moonwarden.adapters.replay.record import FORMAT, Record, fingerprint
from moonwarden.adapters.replay.report import Report
from moonwarden.adapters.text import Catalogue, Renderer, catalogue
from moonwarden.engine.games import rules_of

_HERE: Final = Path(__file__).parent
_TEMPLATES: Final = Environment(
    loader=FileSystemLoader(_HERE / "templates"),
    autoescape=select_autoescape(),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)


@cache
def edition(game: str) -> str:
    """Changes with anything that could draw the same record differently."""
    sources = sorted([*_HERE.glob("*.py"), *_HERE.glob("templates/*"), *_HERE.parent.glob("text/*.py")])
    texts = [repr(catalogue(game).entries), *(path.read_text(encoding="utf-8") for path in sources)]
    return sha256("".join(texts).encode()).hexdigest()[:12]


@cache
def _escaped(game: str) -> Catalogue:
    entries = catalogue(game).entries.items()
    return Catalogue({key: {language: escape(text) for language, text in texts.items()} for key, texts in entries})


@dataclass(slots=True)
class _PageRenderer(Renderer):
    """Gives HTML, in which each seat wears the colour of its side."""

    lives: list[Life] = field(default_factory=list)
    colours: dict[str, str] = field(default_factory=dict)

    def render(self, key: str, /, **values: Any) -> str:
        if key not in ("format.seat", "format.number"):
            return Renderer.render(self, key, **values)
        life = self.lives[values["number"] - 1]
        name = escape(values.get("name", ""))
        return f'<b class="seat {self.colours.get(life.faction, "")}"><i>{life.seat}</i>{name}</b>'


class _PageNarrator(Narrator):
    def __init__(self, record: Record, language: str, colours: dict[str, str]) -> None:
        super().__init__(record, language)
        self._renderer = _PageRenderer(_escaped(record.game), language, self.cast.names, escape=escape, clock=self.time)
        self._renderer.lives, self._renderer.colours = self.cast.lives, colours

    def say(self, key: str, /, **values: Any) -> str:
        return Markup(self._renderer.render(key, **values).strip())


def _render(template: str, narrator: Narrator, **more: Any) -> str:
    record = narrator.record
    data = record.as_json()
    drawn = _TEMPLATES.get_template(template).render(
        record=record,
        report=Report(narrator),
        say=narrator.plain.render,
        time=narrator.time,
        data=Markup(data),
        fingerprint=fingerprint(data),
        **more,
    )
    return drawn.replace("\r\n", "\n").replace("\r", "\n")  # As a player's own line ends will be read back.


def draw(record: Record, language: str) -> str:
    colours = {faction: f"f{at % 8}" for at, faction in enumerate(rules_of(record.game).factions)}
    script = (_HERE / "templates" / "page.js").read_text(encoding="utf-8")
    return _render(
        "page.html",
        _PageNarrator(record, language, colours),
        language=language,
        colours=colours,
        format=FORMAT,
        edition=edition(record.game),
        script=Markup(script),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def write_out(record: Record, language: str) -> str:
    """For a forum post."""
    return _render("post.txt", Narrator(record, language))
