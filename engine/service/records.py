"""What the service keeps. These are stored formats: a new field needs a default, any other change a migration.

An address is "platform:kind:id", such as "qq:user:10001" or "qq:group:20002".
"""

from typing import Any, Final, Literal

from msgspec import Struct, field

from moonwarden.engine.core.actions import Action, Order, Withdraw
from moonwarden.engine.core.notices import Line
from moonwarden.engine.core.ruleset import AnyRules
from moonwarden.engine.core.state import OptionValue
from moonwarden.engine.core.views import DirectorView, PublicView, SeatView
from moonwarden.engine.games import rules_of
from moonwarden.engine.games.editions import Edition
from moonwarden.engine.service.timetable import Timetable

REPLY: Final = -3  # A message's audience, beside those of a notice: whoever it is addressed to. Not kept for long.

Outcome = Literal["pending", "sent", "failed", "unknown", "void"]
MessageKind = Literal[
    "receipt",  # The answer to what its recipient has just sent.
    "announcement",  # The game's news, to a group.
    "notice",  # A role card, a prompt or a result, to one seat or director.
    "lookup",  # The answer to a question, which changed nothing.
    "chat",  # A secret chat's line, relayed to one member.
    "signup",  # The first DM. A sign-up counts only once it has arrived.
    "replay",  # The recap and the replay file, at the end.
    "ledger",  # Why things happened. It is kept, and sent to nobody.
]


def platform_of(address: str) -> str:
    return address.partition(":")[0]


def is_room(address: str) -> bool:
    return ":user:" not in address


def is_computer(address: str) -> bool:
    """The second form is how stored games of the browser table name their computers."""
    return address.startswith(("computer:", "local:user:computer-"))


class Setup(Struct, frozen=True):
    """Chosen before the deal, then frozen."""

    options: dict[str, OptionValue] = {}
    variants: tuple[str, ...] = ()
    timetable: Timetable = field(default_factory=Timetable)
    language: str = "zh"
    aliases: bool = False  # 马甲
    threads: bool = False  # Secret chats in the platform's own rooms, where it has them.
    mutes: bool = False  # 禁言: the bot mutes the dead and the night, where it is an admin.
    cast: tuple[str, ...] = ()  # Role identifiers. If empty, the game's own for the head count.
    alias_names: tuple[str, ...] = ()  # If empty, the catalogue's.
    board: str = ""  # The name of the board file that it came from.
    edition: Edition | None = None  # A board's home-made roles and wording.


class Proposal(Struct, frozen=True):
    """Readings of a message that wait for its sender's 对."""

    choices: list[list[Order | Withdraw]]
    typed: str
    at: int
    stage_entry: int
    room: str = ""  # Where it was asked; empty in private.


class Member(Struct, gc=False):
    account: str
    name: str
    # "signed" without a seat is the waiting list, once the game has begun.
    signup_status: Literal["none", "applying", "unreached", "signed", "replaced"] = "none"
    seat: int = 0
    directs: bool = False
    saw_secrets: bool = False
    active_day: int = 0  # The last game day on which the member did something in public.
    proposal: Proposal | None = None
    in_channel: str = ""  # 进入: the secret chat that gets the member's plain lines.
    lent_seat: int = 0  # 托管: the seat that a computer holds until the member takes it back.
    host_only: bool = False  # Appointed by an admin without the director's consent, so shown no secret.
    spectates: Literal["", "watching", "asking", "seeing"] = ""  # 观战. "asking" waits for leave to see everything.

    @property
    def computer(self) -> bool:
        return is_computer(self.account)

    @property
    def impartial(self) -> bool:
        """A director who does not play."""
        return self.directs and not (self.seat or self.lent_seat or self.host_only)


class Match(Struct):
    """One game in one group: the lobby and the clock around its state."""

    id: int
    game: str
    rooms: list[str]
    title: str
    setup: Setup
    phase: Literal["lobby", "playing", "ended"] = "lobby"
    start_wanted: bool = False  # 开始 came while sign-ups were still being delivered.
    link_code: str = ""
    names: list[str] = []  # By seat, as players know them.
    rules_version: int = 0  # At the deal.
    deadline: int | None = None  # None while paused.
    paused_with: int = 0  # The seconds that were left.
    remind_at: int | None = None
    counted_from: int = 0  # An outage before this moment has cost the open stage nothing, or has been repaid.
    resume_at: int | None = None  # When a pause ends by itself.
    prompted_by: int = 0  # When every seat's send slot for the open stage will have passed.
    nudged_at: int = 0  # The last 催一下.
    director_seen: int = 0  # When a director last wrote, to the hour.
    previews: bool = False
    held: bool = False  # The stage has closed to players, and awaits the director.
    entries: int = 0  # The length of the journal.
    # The entry that opened the stage. A menu from another is stale. It counts secret orders: show it to nobody.
    stage_entry: int = 0
    advances: int = 0
    interventions: list[Line] = []
    ended_at: int | None = None
    # Stored apart.
    members: list[Member] = []
    state: Any = field(default=None, name="table")

    @property
    def rules(self) -> AnyRules:
        return rules_of(self.game)

    @property
    def public_view(self) -> PublicView:
        return PublicView(self.rules, self.state)

    def seat_view(self, seat: int) -> SeatView:
        return SeatView(self.rules, self.state, seat)

    @property
    def director_view(self) -> DirectorView:
        return DirectorView(self.rules, self.state)

    @property
    def wake_at(self) -> int | None:
        if self.deadline is None:
            return self.resume_at if self.phase == "playing" else None
        return self.remind_at or self.deadline

    @property
    def platforms(self) -> set[str]:
        return {platform_of(room) for room in self.rooms}

    def member(self, account: str) -> Member | None:
        return next((member for member in self.members if member.account == account), None)

    def holder(self, seat: int) -> Member:
        return next(member for member in self.members if member.seat == seat)

    def signed_up(self) -> list[Member]:
        """Those who wait for a seat, in the order in which they asked. Computers give way to people."""
        waiting = [member for member in self.members if member.signup_status == "signed" and not member.seat]
        return sorted(waiting, key=lambda member: member.computer)


class Entry(Struct, gc=False):
    """A line of the journal: the deal, an action, or a director's intervention."""

    match: int
    number: int
    at: int
    actor: str = ""  # An account; empty for the clock.
    typed: str = ""
    action: Action | None = None
    note: Line | None = None  # The intervention.
    snapshot: bytes | None = None  # The state afterwards, when a stage has opened.
    undone: bool = False


class OutboxMessage(Struct, gc=False):
    """What one action tells one recipient: a row of the outbox, and afterwards of the history."""

    id: int  # 0 for one that is not stored.
    at: int
    address: str  # Empty for the ledger.
    lines: list[Line]
    audience: int = REPLY
    game: str = ""  # Whose catalogue words it.
    match: int = 0
    entry: int = 0
    answers: str = ""  # The key of the inbound message that caused it.
    kind: MessageKind = "receipt"
    outcome: Outcome = "pending"


class Person(Struct, frozen=True, gc=False):
    account: str
    language: str = ""  # By default, the game's.
    reminders: bool = True
    only_reminders: bool = False  # They read the rest on their web page.
    focus: int = 0  # The match that their DMs are for, when they are in several.
    pending: str = ""  # A message that waits for them to say which match it is for.


class InboundRecord(Struct, frozen=True, gc=False):
    """An inbound message, kept for a few days to know a repeat, and to show in an appeal."""

    key: str
    at: int
    account: str
    text: str
