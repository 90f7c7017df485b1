"""The state of Warriors: its cats, its deaths, and its count of stages and half-days."""

from collections.abc import Iterable
from typing import Final, Literal

from msgspec import Struct

from moonwarden.engine.core.state import UNLIMITED, GameState, Seat, numbers

CLANS: Final = ("thunder", "wind", "shadow", "river")  # 雷族、风族、影族、河族
DARK: Final = "dark_forest"  # 黑森林
ROGUE: Final = "rogue"  # 泼皮猫: a role, and a faction of one.
SOL: Final = "sol"  # 日神: a role, his faction, and the variant.
THREE_POWERS: Final = "three_powers"  # 三力量
FAMINE: Final = "famine"  # 饥荒

MORNING: Final = "morning"
DAY: Final = "day"
NIGHT: Final = "night"
STAGES: Final = (MORNING, DAY, NIGHT)
DAYTIME: Final = (MORNING, DAY)

MEDICINE_CATS: Final = ("medicine_cat", "jayfeather")
WARRIORS: Final = ("warrior", "lionblaze", "dovewing")

Fate = Literal[
    "living",
    "fallen",  # Dead in the night. Only the cat itself has been told.
    "waiting",  # Announced out, and open to a queen's claim.
    "unborn",  # Claimed.
    "starclan",
    "forest",  # Among the Dark Forest's dead.
    "left",  # Has left the game.
]


class Cat(Seat, kw_only=True):
    clan: str = ""  # The home clan (本族). A rogue has none.
    clans: list[str] = []  # Every home clan that it has had, the latest last.
    loner: bool = False  # 独行者
    fate: Fate = "living"
    hurt: bool = False  # Injured, as far as it has been told.
    lost: str = ""  # The skill that its injury has taken.
    blocked: str = ""  # The catalogue key of what stops its skills until morning.
    gifts: int = 0  # Unused gifts of 智慧.
    used: list[str] = []  # Today's skills, once for each use.
    acted: int = 0  # The tick of its latest use of a skill.
    rests: int = 0  # The day on whose night it cannot use 黑化.
    timers: dict[str, int] = {}  # The half at whose opening each is due.
    choices: dict[str, int] = {}  # The tick at whose close each lapses, oldest first.
    watching: list[int] = []  # 星之视者
    followers: list[int] = []  # Those whom Sol has named, whatever became of them.
    nest: str = ""  # The clan that it will be reborn into.
    shown: dict[int, str] | None = None  # Out of play: the cats that it was last shown, with their clans.

    @property
    def knows_out(self) -> bool:
        return self.fate == "fallen"

    def has(self, skill: str) -> bool:
        """Holds it, with a use left, and has not lost it to an injury."""
        return bool(self.skills.get(skill)) and skill != self.lost

    def owns(self, skill: str) -> bool:
        """Holds it without limit, rather than as a gift."""
        return self.skills.get(skill) == UNLIMITED


class Death(Struct, frozen=True, gc=False):
    """Who the cat and its killer were at that moment."""

    seat: int
    day: int
    role: str
    clan: str
    faction: str
    killer: int = 0
    killer_faction: str = ""


class WarriorsState(GameState[Cat], kw_only=True):
    turning: Literal["", "closing", "opening"] = ""  # Where the change of stage has got to.
    sizes: dict[str, int] = {}  # Of each clan at the deal.
    wars: dict[str, list[str]] = {}  # The factions on which each clan has declared war.
    deaths: list[Death] = []
    revealed: dict[int, str] = {}  # Roles made public, as they were then.
    rogues: dict[int, int] = {}  # The day on which each rogue became one.
    healed: list[int] = []  # Cats of a clan's faction that 医者 has healed.
    herbs: list[str] = []  # Tonight's gatherings, by clan.
    dreams: list[str] = []  # The clans whose dead have used 魂守 tonight.
    deck: dict[int, str] = {}  # The undrawn cards, by number.
    omen: str = ""  # Tomorrow's card.
    card: str = ""  # Today's.
    starclan_founded: bool = False
    starclan_swelled: bool = False  # It reached half of the cats before the clans' rival was wiped out.
    hungry: list[int] = []  # Famine will block them tomorrow,
    doomed: list[int] = []  # and take these at the next nightfall.
    victory: str = ""  # Empty until it is announced.
    done: list[str] = []  # Tasks.
    polls: dict[str, int] = {}  # The tick at whose close each reward's poll is counted.
    pairs: dict[str, list[int]] = {}  # The channels that rewards have opened.
    searching: bool | None = None  # Whether the latest night opened with a rogue in play.

    def __post_init__(self) -> None:
        if self.searching is None:  # Rules version 1 did not store it.
            self.note_rogues()

    def note_rogues(self) -> None:
        self.searching = any(cat.role == ROGUE for cat in self.present())

    @property
    def tick(self) -> int:
        """The number of the open stage, counted through the game."""
        return self.day * len(STAGES) + STAGES.index(self.stage)

    @property
    def half(self) -> int:
        """The number of this daytime or night, counted through the game."""
        return self.day * 2 + (self.stage == NIGHT)

    @property
    def deadline(self) -> int:
        """The tick of the next full stage."""
        return self.tick + (self.turning != "opening")

    def after(self, days: int) -> int:
        """The half that opens when so many full game days (完整游戏日) have passed."""
        whole = self.turning == "opening" and self.stage != DAY
        return self.half + 2 * days + (not whole)

    @property
    def rival(self) -> str:
        return rival_in(self.variants)

    def members(self, clan: str, *roles: str) -> list[Cat]:
        """The living cats of a home clan; with `roles`, only those."""
        return [cat for cat in self.seats if cat.clan == clan and cat.alive and (not roles or cat.role in roles)]

    def side(self, faction: str) -> list[Cat]:
        return [cat for cat in self.seats if cat.faction == faction and cat.alive]

    def holders(self, *roles: str) -> list[Cat]:
        return [cat for cat in self.seats if cat.role in roles and cat.alive]

    def fated(self, fate: Fate) -> list[Cat]:
        return [cat for cat in self.seats if cat.fate == fate]

    def lost_leader(self, clan: str) -> bool:
        return any(death.role == "leader" and death.clan == clan for death in self.deaths)

    def hostile(self, clan: str, faction: str) -> bool:
        """敌对. The truth: a clan that has lost a leader is hostile to all others, unannounced."""
        return faction == ROGUE or faction in self.wars.get(clan, ()) or (faction != clan and self.lost_leader(clan))

    def draw(self, cats: Iterable[Cat], *label: str | int) -> Cat | None:
        among = numbers(cats)
        return self.seat(self.lot(*label).pick(among)) if among else None

    def drop_orders(self, cat: Cat, *skills: str) -> None:
        """Void all of the cat's orders, or those for `skills`."""
        for order in [o for o in self.orders if o.seat == cat.number and (not skills or o.skill in skills)]:
            self.orders.remove(order)
            if not order.standing:
                self.trace("trace.dropped" if cat.alive else "trace.void", seat=cat.number, order=order)


def rival_in(variants: tuple[str, ...]) -> str:
    """The faction that the clans' tasks are set against."""
    return SOL if SOL in variants else DARK


def stage_of(tick: int) -> str:
    return STAGES[tick % len(STAGES)]


def opening_of(half: int) -> tuple[int, str]:
    return half // 2, NIGHT if half % 2 else MORNING
