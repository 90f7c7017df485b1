"""Which private threads a match should have, and who should be in each. No request is made here.

A thread shows two things that the relay does not: its history, and its members.
"""

from typing import Literal

from msgspec import Struct

from moonwarden.adapters.platforms.discord import addresses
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


class Layout(Struct):
    mode: Literal["unchecked", "threads", "relay"] = "unchecked"
    rooms: list[Room] = []
    founders: dict[str, list[int]] = {}  # Of each chat of the living.
    relayed: set[int] = set()  # The seats whose chats of the living have moved to the relay for good.

    def open_room(self, channel: str) -> Room | None:
        return next((room for room in self.rooms if room.channel == channel and not room.retired), None)

    def follow(self, match: Match) -> None:
        """Call it after every change of the game."""
        channels = match.director_view.channels if match.phase == "playing" else []
        self.founders = {
            each.id: self.founders.get(each.id) or list(each.members) for each in channels if each.of_living
        }
        for channel in channels:
            if channel.of_living and self._would_tell(channel, match.public_view.present):
                self.relayed |= {*channel.members, *self.founders[channel.id]}
        housed = [each for each in channels if not each.of_living or self.relayed.isdisjoint(each.members)]
        for room in self.rooms:
            room.retired = room.retired or all(room.channel != channel.id for channel in housed)
        for channel in housed:
            self._house(channel, match)

    def _would_tell(self, channel: Channel, present: list[int]) -> bool:
        """One who was recruited can be taken out again in secret, and a member list would show it.

        So the chat leaves its thread when the recruit arrives, which its members know of anyway.
        """
        founders = set(self.founders[channel.id])
        missing = founders.difference(channel.members)
        return not founders.issuperset(channel.members) or not missing.isdisjoint(present)

    def _house(self, channel: Channel, match: Match) -> None:
        # Among the dead, one whose death has not been announced waits outside.
        present = match.public_view.present
        seats = [seat for seat in channel.members if channel.of_living or seat not in present]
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
