"""Follows each seat through the ledger: its role, its side, and its going out and coming back."""

from dataclasses import dataclass, field
from typing import Final

from moonwarden.adapters.replay.beats import Beat, When
from moonwarden.adapters.replay.record import Record
from moonwarden.engine.core.actions import Amend
from moonwarden.engine.core.notices import Line

AMENDED: Final = "replay.amended"
TURNS: Final = ("trace.out", "trace.back", "trace.role", "trace.faction", "trace.fate")


@dataclass(slots=True)
class Turn:
    """A change in one seat's fortunes."""

    when: When
    seat: int
    kind: str  # out, back, role, faction or fate
    value: str = ""  # The new role, faction or fate.
    why: str = ""  # A catalogue key, if the ledger gives a reason.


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


class Cast:
    def __init__(self, record: Record) -> None:
        self.lives = [Life(seat, [name]) for seat, name in enumerate(record.names, 1)]
        self.names = list(record.names)  # As they stand.
        self.turns: list[Turn] = []
        self._skill = ""  # The one whose use the ledger is explaining.
        self._touched: set[int] = set()

    def follow(self, beat: Beat) -> None:
        self._skill = ""
        for each in beat.public:
            if each.key == "substitute.public":
                seat, name = each.values["number"], each.values["new"]
                self.names[seat - 1] = name
                self.lives[seat - 1].names.append(name)
        # Not every rule set writes a correction in its ledger.
        if isinstance(amendment := beat.action, Amend) and not beat.step.undone:
            kind, value = str(amendment.field), amendment.value
            if kind == "status":
                kind, value = "out" if value == "out" else "back", ""
            self._turn(Turn(beat.when, amendment.seat, kind, value, AMENDED))
        for each in beat.ledger:
            self._read(beat.when, each)

    def _read(self, when: When, said: Line) -> None:
        values, kind = said.values, said.key.removeprefix("trace.")
        self._touched.update(values.get("seats", ()))  # A skill may be turned on others than it named.
        if kind == "dealt":
            life = self.lives[values["seat"] - 1]
            life.role, life.faction = life.dealt = values["role"], values["faction"]
        elif kind == "clan":
            self.lives[values["seat"] - 1].clan = values["clan"]
        elif kind == "used":
            self._skill = values["order"]["skill"]
            self._touched = {values["seat"], *values["order"].get("targets", ())}
        elif kind == "outcome" and self._skill:  # That use may set off another skill.
            self._skill = values["skill"]
        elif kind == "task":
            self._skill = ""
        elif said.key in TURNS:
            if kind == "back":
                self._skill = ""
            why = f"cause.{values['cause']}" if kind == "out" else ""
            if kind == "faction" and self._skill and values["seat"] in self._touched:
                why = f"skill.{self._skill}"
            self._turn(Turn(when, values["seat"], kind, values.get(kind, ""), why))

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
        life.turns.append(turn)
        self.turns.append(turn)
