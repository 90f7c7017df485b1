"""A role as data. The built-in roles and a board's home-made ones are the same kind of record."""

from typing import Literal

from msgspec import Struct

from moonwarden.engine.core.state import UNLIMITED

When = Literal["night", "first_night", "witch", "day", "death", "always"]


class Ability(Struct, frozen=True, omit_defaults=True):
    """A skill, made of one block and its settings. Each block says which of the settings it reads."""

    id: str
    block: str
    when: When
    uses: int = UNLIMITED
    on_self: bool = True
    twice_running: bool = True  # The same target may be named two nights in a row.
    must: bool = False  # With no order, a lot picks the target.
    slot: str = ""  # Abilities that share one exclude each other in a night.
    causes: tuple[str, ...] = ()  # The causes of death that it stops, or that set it off.
    reveals: Literal["side", "role"] = "side"
    mark: Literal["votes", "silence", "no_vote"] = "votes"
    days: int = 1
    amount: float = 1
    costs_vote: bool = False


class Role(Struct, frozen=True, omit_defaults=True):
    id: str
    side: Literal["village", "wolf"]
    abilities: tuple[Ability, ...] = ()
    pack: Literal["member", "knows", "outside"] = "member"  # For a wolf.

    @property
    def god(self) -> bool:
        """神."""
        return self.side == "village" and bool(self.abilities)
