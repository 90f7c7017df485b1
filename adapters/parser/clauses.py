"""A clause: one skill with its arguments, as it was typed."""

from dataclasses import dataclass, field

from moonwarden.adapters.parser.tokens import Token
from moonwarden.engine.core.ruleset import AnyRules


@dataclass(slots=True)
class Clause:
    """One skill with its arguments. With no skill, it is a bare answer or a bare 撤回."""

    skills: tuple[str, ...] = ()  # Those that its verb may mean.
    named: str = ""
    set_off: bool = False  # A blank follows its verb.
    targets: list[Token] = field(default_factory=list)
    words: tuple[str, ...] = ()  # Those that its one word may mean.
    via: str = ""
    standing: bool = False
    negated: bool = False
    withdraws: bool = False
    passes: bool = False
    fronted: bool = False  # Its arguments came before the verb.
    resolute: bool = False  # After 把 or 就, 了 is no past tense.
    takes_no_target: bool = False  # `撤回 刀5` may be two orders.
    needs_target: bool = False  # Left bare, it may have lost its target to a neighbour.

    @property
    def filled(self) -> bool:
        return bool(self.targets or self.words)

    @property
    def seats(self) -> tuple[int, ...]:
        return tuple(token.seats[0] for token in self.targets)


def slots(rules: AnyRules, skills: tuple[str, ...]) -> set[str]:
    return {rules.skills[skill].slot for skill in skills}


def contradicts(denied: Clause, clause: Clause) -> bool:
    """As in `毒不毒3` and `毒3，别毒了`."""
    if not clause.skills:
        return True
    if set(denied.skills).isdisjoint(clause.skills):
        return False
    differ = denied.filled and clause.filled and set(denied.seats).isdisjoint(clause.seats)
    return not differ or (bool(denied.words) and denied.words == clause.words)
