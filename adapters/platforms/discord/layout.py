"""Which private threads a match should have, and who should be in each. No request is made here.

A thread shows two things that the relay does not: its history, and its members.
"""

from typing import Literal

from msgspec import Struct, field

from moonwarden.adapters.platforms.discord import addresses
from moonwarden.adapters.secret_rooms import Housing
from moonwarden.engine.core.ruleset import Channel
from moonwarden.engine.service.records import Match


class Room(Struct):
    """A chat, for as long as nobody joins it. A newcomer starts the next room, and so sees no history."""

    channel: str
    seats: list[int]
    since: int  # The journal entry from which these seats have all been in the chat.
    day: int
    muted: bool = False
    retired: bool = False
    # As it stands on Discord.
    thread: int = 0
    inside: list[str] = []
    locked: bool = False

    @property
    def silent(self) -> bool:
        return self.muted or self.retired


class Layout(Housing):
    mode: Literal["unchecked", "threads", "relay"] = "unchecked"
    rooms: list[Room] = field(default_factory=list)

    def open_room(self, channel: str) -> Room | None:
        return next((room for room in self.rooms if room.channel == channel and not room.retired), None)

    def follow(self, match: Match) -> None:
        """Call it after every change of the game."""
        housed = self.housed(match)
        for room in self.rooms:
            room.retired = room.retired or all(room.channel != channel.id for channel in housed)
        for channel in housed:
            self._house(channel, match)

    def _house(self, channel: Channel, match: Match) -> None:
        seats = list(channel.members)
        if room := self.open_room(channel.id):
            room.retired = not set(seats) <= set(room.seats)
            room.seats, room.muted = [seat for seat in room.seats if seat in seats], channel.muted
        if seats and not self.open_room(channel.id):
            self.rooms.append(Room(channel.id, seats, match.entries, match.state.day, channel.muted))


def guests(room: Room, match: Match) -> list[str]:
    """At the end, every room is open to every player and director."""
    ended = match.phase == "ended"
    people = [member for member in match.members if addresses.is_user(member.account)]
    return [m.account for m in people if m.seat in room.seats or (ended and (m.seat or m.directs))]


def is_settled(room: Room, match: Match) -> bool:
    if not room.thread:
        return room.retired
    return room.locked == room.silent and set(room.inside) == set(guests(room, match))
