"""A board file's TOML, as people save or paste it, with the line of every key for errors to name."""

import json
import re
import tomllib
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Final

from moonwarden.adapters.parser import find_term
from moonwarden.engine.core.notices import Line, Refusal, line, refusal

MOST_BYTES: Final = 16 * 1024
LONGEST_LINE: Final = 1000
QUOTED_SOURCE: Final = 40  # Characters of a faulty line that an error repeats.

_PIECES: Final = re.compile(
    r"""(?P<comment>[#＃].*|^[ \t]*```.*)
    |(?P<string>\"\"\"(?s:.*?)\"\"\"|'''(?s:.*?)'''|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')
    |[“”＂"‘’「](?P<curly>.*?)[“”＂"‘’」](?=[^\S\n]*(?:$|[#＃,，、=＝：.．\]］】}｝]))
    |(?P<word>(?:[\w+\-/]|(?<=\d)[.．:：](?=\d))+)
    |(?P<mark>(?s:.))""",
    re.VERBOSE | re.MULTILINE,
)
_LITERAL: Final = re.compile(r"[+-]?(0|[1-9][0-9]*)(\.[0-9]+)?|true|false")
_MARKS: Final = {"【": "[", "】": "]", "、": ",", ":": "=", "。": "."}
_ENDS_KEY: Final = re.compile(r"[^\S\n]*[=＝:：.．。\]］】]")


@dataclass(frozen=True, slots=True)
class Node:
    """A value of the file. Whatever reads it wrongly gets a Refusal that names its line."""

    value: Any
    path: tuple[str, ...]
    source: list[str]
    keys: list[tuple[str, int]]  # Every key of the file, in order, with its line.

    @property
    def name(self) -> str:
        return self.path[-1]

    def error(self, *cause: Line) -> Refusal:
        number, keys = 0, iter(self.keys)
        for part in self.path:
            number = next((at for key, at in keys if key == part), number)
        return _error_at(self.source, number, *cause) if number else Refusal(*cause)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Names this line in a Refusal that comes from elsewhere."""
        try:
            yield
        except Refusal as refused:
            raise self.error(*refused.lines) from None

    def children(self) -> list["Node"]:
        if not isinstance(self.value, dict):
            raise self.error(line("boardfile.want_table", word=self.name))
        return [Node(value, (*self.path, key), self.source, self.keys) for key, value in self.value.items()]

    def fields(self, terms: Sequence[str], game: str = "") -> dict[str, "Node"]:
        """Its children, by the identifier of the term that each one's key spells."""
        found: dict[str, Node] = {}
        for child in self.children():
            if not (term := find_term(child.name, terms, game)):
                raise child.error(line("boardfile.unknown_key", word=child.name[:QUOTED_SOURCE], known=list(terms)))
            if found.setdefault(term.partition(".")[2], child) is not child:
                raise child.error(line("boardfile.repeated"))
        return found

    def items(self, most: int) -> list["Node"]:
        """One value counts as a list of one."""
        values = self.value if isinstance(self.value, list) else [self.value]
        if not 0 < len(values) <= most:
            raise self.error(line("boardfile.want_list", most=most))
        return [Node(value, self.path, self.source, self.keys) for value in values]

    def text(self, most: int) -> str:
        written = str(self.value) if type(self.value) in (str, int) else ""
        text = "".join(c for c in written if c == "\n" or unicodedata.category(c) not in ("Cc", "Cf", "Cs")).strip()
        if not 0 < len(text) <= most:
            raise self.error(line("boardfile.want_text", most=most))
        return text

    def word(self) -> str:
        """A single value, as it would be typed after /设置."""
        if isinstance(self.value, bool):
            return "on" if self.value else "off"
        if not isinstance(self.value, str | int | float) or not str(self.value).strip():
            raise self.error(line("boardfile.want_value"))
        return str(self.value)


def _error_at(source: list[str], number: int, *cause: Line) -> Refusal:
    number = min(number, len(source))
    return Refusal(line("boardfile.at", number=number, source=source[number - 1].strip()[:QUOTED_SOURCE]), *cause)


def _decode(data: str | bytes) -> str:
    raw = data if isinstance(data, bytes) else data[: MOST_BYTES + 1].encode(errors="replace")
    if len(raw) > MOST_BYTES:
        raise refusal("boardfile.too_big", most=MOST_BYTES // 1024)
    try:
        text = raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise refusal("boardfile.not_utf8") from None
    if "\0" in text:
        raise refusal("boardfile.not_utf8")
    return text


def _tidy(text: str) -> tuple[str, list[tuple[str, int]]]:
    """Strict TOML on the same lines: plain punctuation, and quotes around the bare words. Strings stay as written."""
    pieces, keys, number = [], [], 1
    for found in _PIECES.finditer(text):
        piece = found[0]
        if found["comment"]:
            continue
        if found["mark"]:
            plain = unicodedata.normalize("NFKC", piece)
            piece = "" if unicodedata.category(piece) == "Cf" else _MARKS.get(plain, plain)
        elif found["word"]:
            word = unicodedata.normalize("NFKC", piece)
            piece = word.lower() if _LITERAL.fullmatch(word.lower()) else json.dumps(word, ensure_ascii=False)
        elif not found["string"]:
            piece = '"' + found["curly"].replace('"', '\\"') + '"'
        if not found["mark"] and _ENDS_KEY.match(text, found.end()):
            keys.append((piece.strip("\"'"), number))
        pieces.append(piece)
        number += found[0].count("\n")
    return "".join(pieces), keys


def read_document(data: str | bytes) -> Node:
    source = _decode(data).splitlines() or [""]
    for number, each in enumerate(source, 1):
        if len(each) > LONGEST_LINE:
            raise _error_at(source, number, line("boardfile.long_line", most=LONGEST_LINE))
    tidy, keys = _tidy("\n".join(source))
    try:
        return Node(tomllib.loads(tidy), (), source, keys)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        repeated = re.match("Cannot (overwrite|declare|redefine)|Duplicate", str(error))
        cause = line("boardfile.repeated" if repeated else "boardfile.syntax")
        raise _error_at(source, int(place[1]) if place else len(source), cause) from None
