"""Follows each seat through the ledger: its role, its side, and its going out and coming back."""

from dataclasses import dataclass, field
from typing import Final

from moonwarden.adapters.replay.record import Record
from moonwarden.adapters.replay.segments import Segment, When
from moonwarden.adapters.text import catalogue
from moonwarden.adapters.text.kinds import LineKind
from moonwarden.adapters.text.ledger import readable
from moonwarden.engine.core.actions import Amend
from moonwarden.engine.core.notices import Line
from moonwarden.engine.games import rules_of

Period = tuple[int, bool]  # A day's number, and whether it is its night.
AMENDED: Final = "replay.amended"
TURNS: Final = (LineKind.OUT, LineKind.BACK, LineKind.ROLE, LineKind.FACTION, LineKind.FATE)


@dataclass(slots=True)
class Turn:
    """A change in one seat's fortunes."""

    when: When
    seat: int
    kind: str  # out, back, role, faction or fate
    value: str = ""  # The new role, faction or fate.
    why: str = ""  # A catalogue key, if the ledger gives a reason.
    killer: int = 0
    night: bool = False

    @property
    def period(self) -> Period:
        return self.when[0], self.night


@dataclass(slots=True)
class Life:
    seat: int
    names: list[str]  # More than one after a substitution.
    role: str = ""
    faction: str = ""
    clan: str = ""
    out: bool = False
    dealt: tuple[str, str] = ("", "")  # Role and faction.
    turns: list[Turn] = field(default_factory=list)


def period_key(period: Period) -> str:
    return "replay.night" if period[1] else "replay.day"


class Cast:
    def __init__(self, record: Record) -> None:
        self.lives = [Life(seat, [name]) for seat, name in enumerate(record.names, 1)]
        self.names = list(record.names)  # As they stand.
        self.turns: list[Turn] = []
        self.nights = {stage.id for stage in rules_of(record.game).stages if stage.night}
        self._record = record
        self._skill = ""  # The skill whose use the ledger is explaining,
        self._touched: set[int] = set()  # and the seats that it has reached.

    def follow(self, segment: Segment) -> None:
        self._skill = ""
        for each in self._record.of_kind(segment.public, LineKind.SUBSTITUTION):
            seat, name = each.values["number"], each.values["new"]
            self.names[seat - 1] = name
            self.lives[seat - 1].names.append(name)
        # Not every rule set writes a correction in its ledger.
        if isinstance(amendment := segment.action, Amend) and not segment.step.undone:
            kind, value = str(amendment.field), amendment.value
            if kind == "status":
                kind, value = "out" if value == "out" else "back", ""
            self._turn(Turn(segment.when, amendment.seat, kind, value, AMENDED))
        for kind, each in readable(catalogue(self._record.game), segment.ledger):
            self._read(segment.when, kind, each)

    def _read(self, when: When, kind: LineKind, said: Line) -> None:
        values = said.values
        self._touched.update(values.get("seats", ()))  # A skill may be turned on others than it named.
        if kind is LineKind.DEALT:
            life = self.lives[values["seat"] - 1]
            life.role, life.faction = life.dealt = values["role"], values["faction"]
        elif kind is LineKind.HOME:
            self.lives[values["seat"] - 1].clan = values["clan"]
        elif kind is LineKind.DEED:
            self._skill = values["order"]["skill"]
            self._touched = {values["seat"], *values["order"].get("targets", ())}
        elif kind is LineKind.OUTCOME and self._skill:  # That use may set off another skill.
            self._skill = values["skill"]
        elif kind is LineKind.PLAIN:  # An event of its own ends that use.
            self._skill = ""
        elif kind is LineKind.KILLER and self.turns and self.turns[-1].kind == LineKind.OUT:
            self.turns[-1].killer = values["seat"]
        elif kind in TURNS:
            if kind is LineKind.BACK:
                self._skill = ""
            why = f"cause.{values['cause']}" if kind is LineKind.OUT else values.get("why", "")
            if not why and kind is LineKind.FACTION and self._skill and values["seat"] in self._touched:
                why = f"skill.{self._skill}"
            self._turn(Turn(when, values["seat"], kind, values.get(kind, ""), why, values.get("killer", 0)))

    def _turn(self, turn: Turn) -> None:
        life = self.lives[turn.seat - 1]
        match turn.kind:
            case "out" | "back" if life.out != (turn.kind == "out"):
                life.out = not life.out
            case "role" if life.role != turn.value:
                life.role = turn.value
            case "faction" if life.faction != turn.value:
                life.faction = turn.value
            case "fate":
                pass
            case _:
                return
        turn.night = turn.when[1] in self.nights
        life.turns.append(turn)
        self.turns.append(turn)
