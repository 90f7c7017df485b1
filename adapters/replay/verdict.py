"""Checks a replay file: its seed, its game, and the page that people see."""

import re
import unicodedata
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import islice
from pathlib import Path
from typing import Final

import msgspec

from moonwarden.adapters.replay import page
from moonwarden.adapters.replay.audit import differences, first_divergence
from moonwarden.adapters.replay.record import FINGERPRINT_DIGITS, FORMAT, Record, fingerprint
from moonwarden.adapters.text import LANGUAGES, Renderer, catalogue
from moonwarden.adapters.text.kinds import LineKind
from moonwarden.engine.core.draws import seal
from moonwarden.engine.core.notices import PUBLIC
from moonwarden.engine.core.validation import RulesetError
from moonwarden.engine.errors import OperatorError
from moonwarden.engine.games import GAMES, base_game, rules_of

LARGEST_FILE: Final = 128 * 2**20
MOST_DIFFERENCES: Final = 10
_SEAL_DIGITS: Final = 64
_HOLDER: Final = re.compile(
    r'<script id="record" type="application/json" data-format="(\d{1,9})" data-edition="(\w{1,64})" '
    r'data-language="(\w{1,9})">([^<]*)</script>'
)
# A record that has the right types may still hold anything in its lines.
_NONSENSE: Final = (ArithmeticError, AttributeError, LookupError, OSError, RecursionError, TypeError, ValueError)


class Outcome(IntEnum):
    """The exit code. 2 is for a file that cannot be read at all."""

    VERIFIED = 0
    REJECTED = 1
    OTHER_RULES = 3
    OTHER_EDITION = 4


@dataclass(slots=True)
class Replay:
    record: Record
    fingerprint: str
    language: str
    edition: str
    html: str


@dataclass(slots=True)
class Verdict:
    facts: list[str] = field(default_factory=list)  # For people to compare with what the group was told.
    faults: list[str] = field(default_factory=list)
    outcome: Outcome = Outcome.VERIFIED
    summary: str = "Verified: the seed matches its hash, the game plays out as recorded, and the page shows the record."


def read(path: Path) -> Replay:
    example = "Give the HTML file that the bot sent, or that `moonwarden replay` wrote."
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise OperatorError(f"{path} is over {LARGEST_FILE >> 20} MB, the limit for a replay. {example}")
        html = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise OperatorError(f"Cannot read {path}: {error.strerror}. {example}") from None
    except UnicodeDecodeError:
        raise OperatorError(f"{path} is not UTF-8 text. {example}") from None
    if not (found := _HOLDER.search(html)):
        raise OperatorError(f"{path} holds no record: it is not a replay page, or it is cut short. {example}")
    if int(found[1]) != FORMAT:
        raise OperatorError(f"{path} has a record of format {found[1]}. This Moonwarden reads {FORMAT}: upgrade it.")
    try:
        record = msgspec.json.decode(found[4], type=Record)
    except (msgspec.DecodeError, RecursionError) as error:
        raise OperatorError(f"The record in {path} is damaged ({error}). {example}") from None
    if not record.steps or found[3] not in LANGUAGES:
        raise OperatorError(f"The record in {path} is damaged (no steps, or an unknown language). {example}")
    if base_game(record.game) not in GAMES or record.game != (
        record.setup.edition.id if record.setup.edition else base_game(record.game)
    ):
        raise OperatorError(f"{path} is of the game {record.game!r}. This Moonwarden has: {', '.join(GAMES)}.")
    try:
        rules_of(record.game), catalogue(record.game)
    except (*_NONSENSE, RulesetError):
        raise OperatorError(f"The record in {path} is damaged (its board makes no game). {example}") from None
    return Replay(record, fingerprint(found[4]), found[3], found[2], html)


def _pasted(text: str, digits: int, option: str) -> str:
    """A hash as it is copied from a chat: in either case or width, wrapped, or with its label."""
    folded = unicodedata.normalize("NFKC", text).lower().rpartition(":")[2]
    if not re.fullmatch(f"[0-9a-f]{{{digits}}}", hashed := "".join(folded.split())):
        raise OperatorError(f"{option} takes the {digits} characters, 0-9 and a-f, that the bot posted in the group.")
    return hashed


def judge(replay: Replay, known_seal: str | None = None, known_fingerprint: str | None = None) -> Verdict:
    record, verdict = replay.record, Verdict()
    if known_seal is not None and _pasted(known_seal, _SEAL_DIGITS, "--seal") != seal(record.seed):
        verdict.faults.append("seed: it does not have the hash that you gave")
    if known_fingerprint is not None and replay.fingerprint != _pasted(
        known_fingerprint, FINGERPRINT_DIGITS, "--fingerprint"
    ):
        verdict.faults.append("record: it does not have the fingerprint that you gave")
    version = rules_of(record.game).version
    same_rules, same_edition = record.rules_version == version, replay.edition == page.edition(record.game)
    replayed = "The game was not played again: upgrade Moonwarden to do that."
    try:
        verdict.facts = _facts(replay)
        if seal(record.seed) != record.seal:
            verdict.faults.append("seed: it does not have the hash that was published at the deal")
        if same_rules:
            verdict.faults += islice(differences(record), MOST_DIFFERENCES)
        elif record.rules_version < version:
            replayed = _under_todays_rules(record)
    except _NONSENSE as error:
        verdict.faults.append(f"record: it holds values that no game gives ({type(error).__name__})")
    faithful = _shows_its_record(replay)
    if not faithful and same_edition:
        verdict.faults.append("page: it is not what its record draws. Was it edited, or saved again by a browser?")

    if verdict.faults:
        verdict.outcome, verdict.summary = Outcome.REJECTED, "Rejected: this is not the replay as it was written."
    elif not same_rules:
        verdict.outcome = Outcome.OTHER_RULES
        verdict.summary = (
            f"Partly verified: the game was dealt under rules version {record.rules_version}, and this Moonwarden has "
            f"version {version}. The seed matches its hash. {replayed} "
            + (
                "The page shows the record."
                if faithful
                else "The page was not checked: --redraw NEW.html draws it anew."
            )
        )
    elif not faithful:
        verdict.outcome = Outcome.OTHER_EDITION
        verdict.summary = (
            "Page not verified: the seed and the game check out, but the page says that another version of Moonwarden "
            "drew it, so it may not show its record. Add --redraw NEW.html to get one that does."
        )
    return verdict


def _under_todays_rules(record: Record) -> str:
    same = "Under today's rules its journal gives the same deal, deaths, roles"
    if divergence := first_divergence(record):
        return f"{same} and sides only until this, and nothing later was checked: {divergence}."
    return f"{same}, sides and winners. Private results and other notices were not compared."


def _shows_its_record(replay: Replay) -> bool:
    try:
        drawn = page.draw(replay.record, replay.language)
    except _NONSENSE:
        return False
    return drawn.replace(page.edition(replay.record.game), replay.edition).strip() == replay.html.strip()


def _facts(replay: Replay) -> list[str]:
    record = replay.record
    renderer = Renderer(catalogue(record.game), "en", record.names)
    return [
        f"Game:        {renderer.render(f'ruleset.{record.game}')}, {len(record.names)} players, "
        f"{len(record.steps)} steps",
        f"Result:      {renderer.render_lines(record.said(PUBLIC, LineKind.VERDICT))}",
        f"Seed hash:   {seal(record.seed)}",
        f"Fingerprint: {replay.fingerprint}",
    ]
