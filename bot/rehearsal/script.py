"""Reads a rehearsal script. docs/rehearsal.md gives the format."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final

from moonwarden.adapters.boards.files import BoardRefusal, load_board
from moonwarden.adapters.commands.names import visible_name
from moonwarden.adapters.commands.setup import GAME_KEYS, choose, read_setup
from moonwarden.adapters.parser import find_term, fold, read_number
from moonwarden.adapters.text import Renderer, catalogue
from moonwarden.engine.core import reducer
from moonwarden.engine.core.actions import Force
from moonwarden.engine.core.notices import Refusal
from moonwarden.engine.core.ruleset import AnyRules
from moonwarden.engine.core.state import OVER, AnyState
from moonwarden.engine.errors import OperatorError
from moonwarden.engine.games import rules_of
from moonwarden.engine.service import lobby
from moonwarden.engine.service.records import Setup

LARGEST_FILE: Final = 2**20
MOST_SEATS: Final = 100
DIRECTOR: Final = 0
_DM: Final = re.compile(r"([^\s:：]+)\s*[:：]\s*(.*)")
_FORMS: Final = (
    "`game bloodmoon`, `seed 1`, `cast seer witch`, `players 12`, `names 小明 阿狸`, `force moon fire`, `3: 占卜 5`, "
    "`said 3 我是好人`, `advise 3`, `next`, `next turn`, `until day`"
)


@dataclass(frozen=True, slots=True)
class Step:
    line: int
    source: str
    sender: int | None = None  # A seat, or DIRECTOR.
    text: str = ""
    aloud: bool = False  # The sender writes in the group.
    advised: int = 0  # The seat for which a computer is asked.
    until: str = ""  # With no sender and no `force`, an empty one is `next`.
    one_turn: bool = False  # `next turn`.
    force: Force | None = None


@dataclass(slots=True)
class Script:
    name: str
    rules: AnyRules
    setup: Setup
    seed: str = "rehearsal"
    names: list[str] = field(default_factory=list)  # Of the first seats.
    state: AnyState | None = None  # Seated, and not yet started.
    steps: list[Step] = field(default_factory=list)


def _role_id(rules: AnyRules, word: str) -> str:
    """A role may be given by its name, which is all that a home-made one has."""
    key = find_term(word, [f"role.{role}" for role in rules.roles], rules.id)
    return key.partition(".")[2] if key else word


class _Reader:
    def __init__(self, name: str) -> None:
        self.name = name
        self.script: Script | None = None
        self._seating: list[tuple[int, str, list[str]]] = []  # It waits for the seed, which may come after it.

    @contextmanager
    def at(self, number: int) -> Iterator[None]:
        try:
            yield
        except Refusal as refused:
            renderer = Renderer(catalogue(self.script.rules.id if self.script else ""), "en")
            raise OperatorError(f"{self.name}:{number}: {renderer.render_lines(refused.lines)}") from None
        except ValueError as error:
            raise OperatorError(f"{self.name}:{number}: {error}") from None

    def read(self, number: int, source: str) -> None:
        keyword, *words = fold(source).split()
        if keyword == "game" and words and not self.script:
            rules = rules_of(choose(words[0], GAME_KEYS))
            self.script = Script(self.name, rules, lobby.first_setup(rules))
            self.script.setup = read_setup(rules, self.script.setup, " ".join(words[1:]))
            return
        if keyword == "board" and words and not self.script:
            self.script = self._from_board(Path(self.name).parent / source.split(maxsplit=1)[1])
            return
        if not (script := self.script):
            raise ValueError("a script begins with its game, as in `game bloodmoon`")
        dm = _DM.fullmatch(source)
        if keyword in ("seed", "cast", "players", "names") and words:
            if script.state:
                raise ValueError(f"`{keyword}` must come before the first DM, `next` or `until`")
            if keyword == "seed":
                script.seed = " ".join(words)
            elif keyword == "names":
                script.names += [visible_name(name) or "?" for name in source.split()[1:]]
            else:
                self._seating.append((number, keyword, [_role_id(script.rules, word) for word in words]))
        elif keyword == "force":
            script.rules.force(reducer.new_state(script.rules, "", variants=script.setup.variants), words)
            script.steps.append(Step(number, source, force=Force(tuple(words))))
        elif keyword == "next" and words in ([], ["turn"]):
            self._play(script, Step(number, source, one_turn=bool(words)))
        elif keyword == "until" and words:
            stages = [f"stage.{id_}" for id_ in (*(stage.id for stage in script.rules.stages), OVER)]
            self._play(script, Step(number, source, until=choose(" ".join(words), stages, script.rules.id)))
        elif dm and fold(dm[1]) in ("director", "导演"):
            self._play(script, Step(number, source, DIRECTOR, dm[2]))
        elif dm and (seat := read_number(dm[1])) is not None:
            self._play(script, Step(number, source, seat, dm[2]), seat)
        elif keyword == "said" and len(words) > 1 and (seat := read_number(words[0])) is not None:
            self._play(script, Step(number, source, seat, source.split(maxsplit=2)[-1], aloud=True), seat)
        elif keyword == "advise" and (seat := read_number(" ".join(words))) is not None:
            self._play(script, Step(number, source, advised=seat), seat)
        else:
            raise ValueError(f"cannot read `{source[:80]}`. A line is one of: {_FORMS}")

    def _from_board(self, path: Path) -> Script:
        try:
            with path.open("rb") as file:
                board = load_board(file.read(LARGEST_FILE))
        except OSError as error:
            raise ValueError(f"{path}: {error.strerror}") from None
        except BoardRefusal as refused:
            raise ValueError(f"{path}: {Renderer(catalogue(refused.game), 'en').render_lines(refused.lines)}") from None
        return Script(self.name, rules_of(board.game), board.setup)

    def _play(self, script: Script, step: Step, seat: int = 1) -> None:
        script.state = script.state or self.seat(script)
        count = len(script.state.seats)
        if not 1 <= seat <= count:
            raise ValueError(f"there is no seat {seat}: the seats run from 1 to {count}")
        if len(script.names) > count:
            raise ValueError(f"there are {len(script.names)} names for {count} seats. A name holds no space")
        script.steps.append(step)

    def seat(self, script: Script) -> AnyState:
        rules, setup = script.rules, script.setup
        state: AnyState = reducer.new_state(
            rules, script.seed, lobby.options_of(rules, setup), setup.variants, setup.cast
        )
        sizes = rules.seat_range(setup.variants, setup.cast)
        roles: list[str] = []
        if not self._seating:
            raise ValueError("nobody is seated yet: add `players 12` or `cast ROLE...` above")
        for number, keyword, words in self._seating:
            with self.at(number):
                if keyword == "cast" and len(roles := [*roles, *words]) <= MOST_SEATS:
                    rules.cast(reducer.new_state(rules, "", variants=setup.variants), words)
                elif keyword == "cast":
                    raise ValueError(f"a table seats {MOST_SEATS} at most")
                elif len(self._seating) > 1:
                    raise ValueError("`players` stands in place of `cast`, and only once")
                elif (count := read_number(" ".join(words))) is None or count not in sizes:
                    raise ValueError(f"this game is for {sizes[0]} to {sizes[-1]}, as in `players {sizes[0]}`")
                else:
                    rules.deal(state, count)
        if roles:
            rules.cast(state, roles)
        return state


def parse_script(name: str, text: str) -> Script:
    reader = _Reader(name)
    for number, source in enumerate(map(str.strip, text.split("\n")), 1):
        if fold(source)[:1] not in ("", "#"):
            with reader.at(number):
                reader.read(number, source)
    if not reader.script:
        raise OperatorError(
            f"{name}:{number}: nothing is played. A script needs its game, its seats, and a line such as `next`"
        )
    with reader.at(number):
        reader.script.state = reader.script.state or reader.seat(reader.script)
    return reader.script


def read_script(name: str) -> Script:
    try:
        if Path(name).stat().st_size > LARGEST_FILE:
            raise OperatorError(f"{name}: a script holds {LARGEST_FILE // 2**20} MB at most")
        return parse_script(name, Path(name).read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise OperatorError(f"{name}: {error.strerror}") from None
    except UnicodeDecodeError as error:
        number = error.object.count(b"\n", 0, error.start) + 1
        raise OperatorError(f"{name}:{number}: not UTF-8 text. Save the file again with the encoding UTF-8") from None
