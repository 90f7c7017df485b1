"""What a block is, and how the rules reach the hooks of the blocks that a seat holds."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Final, Literal, NamedTuple, get_args

from moonwarden.engine.core.actions import Order, Use
from moonwarden.engine.core.notices import Line
from moonwarden.engine.core.ruleset import Ruleset
from moonwarden.engine.core.skills import NOTHING, Form
from moonwarden.engine.games.classic.records import Ability, Role, When
from moonwarden.engine.games.classic.state import ClassicState, Player

# Tags, for whoever plays a role that it has never met.
HARMS: Final = "harms"
HELPS: Final = "helps"

Hook = Literal["at_nightfall", "at_witching", "spares", "on_death", "at_dawn"]


class Power(NamedTuple):
    """One ability in the hands of one seat: what each of a block's hooks is given."""

    rules: "ClassicRules"
    state: ClassicState
    seat: Player
    ability: Ability

    def learn(self, result: Line) -> None:
        self.seat.learned.append(result)
        self.state.tell_lines(self.seat.number, [result])


@dataclass(frozen=True, kw_only=True)
class Block:
    """A reusable piece of a role. cycle.py prints the order in which the hooks run."""

    id: str
    whens: tuple[When, ...] = ("always",)  # The first is the usual one.
    settings: tuple[str, ...] = ()  # The fields of an Ability that a board may set.
    causes: tuple[str, ...] = ()  # Those that `Ability.causes` may hold.
    form: Form = NOTHING
    tag: str = ""

    # These answer the holder, so they read only what the holder has been told.
    narrow: Callable[[Power], Form] | None = None
    complete: Callable[[Power, Order], Order] | None = None
    why_not: Callable[[Power], Line | None] | None = None
    why_not_target: Callable[[Power, Player], Line | None] | None = None

    effect: Callable[[Power, Use], None] | None = None
    at_nightfall: Callable[[Power], None] | None = None
    at_witching: Callable[[Power], None] | None = None  # The wolves have chosen, and the witch's stage opens.
    spares: Callable[[Power, str], bool] | None = None  # Whether the holder survives a cause of death.
    on_death: Callable[[Power], None] | None = None
    at_dawn: Callable[[list[Power]], None] | None = None  # Once for all of an ability's holders, the dead included.


def holders(state: ClassicState, skills: set[str]) -> list[Player]:
    return [seat for seat in state.seats if seat.skills and not skills.isdisjoint(seat.skills)]


class ClassicRules(Ruleset[ClassicState, Player]):
    records: Mapping[str, Role]
    abilities: Mapping[str, Ability]
    blocks: Mapping[str, Block]  # By the ability that is made of it.

    def powers(self, state: ClassicState, seat: Player, hook: Hook) -> Iterator[tuple[Block, Power]]:
        """Each of a seat's powers whose block has the hook, the spent included."""
        for skill in seat.skills:
            if skill in self._by_hook[hook]:
                yield self.blocks[skill], Power(self, state, seat, self.abilities[skill])

    def hooked(self, state: ClassicState, hook: Hook) -> Iterator[tuple[Block, Power]]:
        """In seat order, each unspent power whose block has the hook. The dead's are among them."""
        skills = self._by_hook[hook]
        for seat in holders(state, skills):
            for skill, left in seat.skills.items():
                if left and skill in skills:
                    yield self.blocks[skill], Power(self, state, seat, self.abilities[skill])

    @cached_property
    def _by_hook(self) -> dict[str, set[str]]:
        return {
            hook: {skill for skill, block in self.blocks.items() if getattr(block, hook)} for hook in get_args(Hook)
        }

    @cached_property
    def compulsory(self) -> set[str]:
        return {skill for skill, ability in self.abilities.items() if ability.must}

    @cached_property
    def gods(self) -> set[str]:
        return {name for name, role in self.records.items() if role.god}

    @cached_property
    def armed_roles(self) -> set[str]:
        """Those that can act as they die."""
        return {name for name, role in self.records.items() if any(each.when == "death" for each in role.abilities)}

    @cached_property
    def blocks_in_use(self) -> set[str]:
        return {block.id for block in self.blocks.values()}

    def held(self, seat: Player, block: str) -> list[Ability]:
        return [
            self.abilities[skill] for skill in seat.skills if skill in self.blocks and self.blocks[skill].id == block
        ]

    def looks_like_wolf(self, seat: Player) -> bool:
        return seat.wolf != bool(self.held(seat, "disguise"))

    def in_pack(self, seat: Player) -> bool:
        return seat.wolf and self.records[seat.role].pack == "member"

    def pack(self, state: ClassicState) -> list[int]:
        return [seat.number for seat in state.seats if seat.wolf and not seat.announced_out and self.in_pack(seat)]
