"""Loads a board file (板子). It is data: nothing in it runs. docs/boards.zh-CN.md gives the format."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Final

from msgspec.structs import replace

from moonwarden.adapters.boards.casts import read_cast
from moonwarden.adapters.boards.document import LONGEST_LINE, MOST_BYTES, Node, read_document
from moonwarden.adapters.boards.roles import RoleReader
from moonwarden.adapters.boards.wording import literal, read_wording
from moonwarden.adapters.commands.setup import choose, read_setup
from moonwarden.adapters.text import LANGUAGES, Renderer, catalogue
from moonwarden.engine.core.notices import Refusal, line
from moonwarden.engine.core.ruleset import AnyRules
from moonwarden.engine.games import GAMES, rules_of
from moonwarden.engine.games.editions import Edition
from moonwarden.engine.service.records import Setup
from moonwarden.engine.service.timetable import Timetable

__all__ = ["MOST_BYTES", "BoardFile", "load_board"]

LONGEST_NAME: Final = 20
MOST_SETTINGS: Final = 100
MOST_ALIASES: Final = 100
_SECTIONS: Final = ("name", "game", "cast", "aliases", "options", "timetable", "wording", "roles")


@dataclass(frozen=True, slots=True)
class BoardFile:
    name: str
    game: str  # An edition's id, if the board has roles or wording of its own.
    setup: Setup


class BoardRefusal(Refusal):
    """Its lines may name terms of the board's game, so that game's catalogue must word them."""

    game = ""


def load_board(data: str | bytes) -> BoardFile:
    """Raises a BoardRefusal that names the line and the cause."""
    loader = _Loader()
    try:
        return loader.load(read_document(data))
    except Refusal as refused:
        error = BoardRefusal(*refused.lines)
        error.game = loader.game
        raise error from None


class _Loader:
    game = ""  # As far as it is known.

    def load(self, root: Node) -> BoardFile:
        fields = root.fields([f"file.{name}" for name in _SECTIONS])
        for required in ("name", "game"):
            if required not in fields:
                raise Refusal(line("boardfile.missing", key=f"file.{required}"), line("boardfile.example"))
        name, word = " ".join(fields["name"].text(LONGEST_NAME).split()), fields["game"].word()
        with fields["game"].blamed():
            self.game = choose(word, [f"ruleset.{game}" for game in GAMES])
        if edition := _edition(rules_of(self.game), name, fields):
            self.game = edition.id
        rules = rules_of(self.game)
        settings = [each for key in ("timetable", "options") if key in fields for each in fields[key].children()]
        setup = _with_settings(rules, Setup(timetable=Timetable(quick=rules.evening)), settings)
        if "cast" in fields:
            setup = _with_cast(rules, setup, fields["cast"])
        if "aliases" in fields:
            setup = _with_aliases(rules, setup, fields["aliases"])
        return BoardFile(name, self.game, replace(setup, board=name, edition=edition))


def _edition(rules: AnyRules, name: str, fields: Mapping[str, Node]) -> Edition | None:
    entries = read_wording(rules, fields["wording"]) if "wording" in fields else {}
    records = []
    if "roles" in fields:
        if not rules.kit:
            raise fields["roles"].error(line("boardfile.no_blocks", game=rules.id))
        (reader := RoleReader(rules, rules.kit)).read(fields["roles"])
        entries, records = entries | reader.entries, reader.records
    if not entries:
        return None
    title = {
        language: literal(Renderer(catalogue(), language).render("boardfile.title", game=rules.id, name=name))
        for language in LANGUAGES
    }
    text: dict[str, Any] = {}
    for key, entry in entries.items():
        table = text
        for part in key.split("."):
            table = table.setdefault(part, {})
        table |= entry
    return Edition(rules.id, title, tuple(records), text)


def _with_settings(rules: AnyRules, setup: Setup, nodes: list[Node]) -> Setup:
    """They are applied together, since hours may be out of order until all have moved."""
    if len(nodes) > MOST_SETTINGS:
        raise nodes[MOST_SETTINGS].error(line("boardfile.too_many", key="file.options", most=MOST_SETTINGS))
    words = [f"{node.name}={node.word()}" for node in nodes]
    try:
        return read_setup(rules, setup, " ".join(words))
    except Refusal as refused:
        for count, node in enumerate(nodes, 1):
            if _fails_as(rules, setup, words[:count], refused):
                raise node.error(*refused.lines) from None
        raise


def _fails_as(rules: AnyRules, setup: Setup, words: list[str], refused: Refusal) -> bool:
    try:
        read_setup(rules, setup, " ".join(words))
    except Refusal as sooner:
        return sooner.lines == refused.lines
    return False


def _with_cast(rules: AnyRules, setup: Setup, node: Node) -> Setup:
    text = " ".join(each.text(LONGEST_LINE) for each in node.items(MOST_ALIASES))
    with node.blamed():
        cast = read_cast(rules, text)
    if why := rules.why_not_cast(cast, setup.options, setup.variants):
        raise node.error(why)
    return replace(setup, cast=cast)


def _with_aliases(rules: AnyRules, setup: Setup, node: Node) -> Setup:
    names = [" ".join(each.text(LONGEST_NAME).split()) for each in node.items(MOST_ALIASES)]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise node.error(line("boardfile.same_alias", word=twice))
    if len(names) < (seats := rules.seat_range(setup.variants, setup.cast)[-1]):
        raise node.error(line("boardfile.few_aliases", count=len(names), least=seats))
    return replace(setup, aliases=True, alias_names=tuple(names))
