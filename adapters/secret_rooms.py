"""Which secret chats may live in a platform's own room, such as a thread or a group, where members see each other."""

from msgspec import Struct

from moonwarden.engine.core.ruleset import Channel
from moonwarden.engine.service.records import Match


class Housing(Struct):
    founders: dict[str, list[int]] = {}  # Of each chat of the living.
    relayed: set[int] = set()  # The seats whose chats of the living have moved to the relay for good.

    def housed(self, match: Match) -> list[Channel]:
        """The chats whose member list shows nothing secret, each with the seats that may be seen in it.

        Call it after every change of the game.
        """
        if match.phase != "playing":
            return []
        channels, present = match.director_view.channels, match.public_view.present
        self.founders = {
            each.id: self.founders.get(each.id) or list(each.members) for each in channels if each.of_living
        }
        for channel in channels:
            if channel.of_living and self._would_tell(channel, present):
                self.relayed |= {*channel.members, *self.founders[channel.id]}
        # Among the dead, one whose death has not been announced waits outside.
        return [
            each if each.of_living else Channel(each.id, [n for n in each.members if n not in present], each.muted)
            for each in channels
            if not each.of_living or self.relayed.isdisjoint(each.members)
        ]

    def _would_tell(self, channel: Channel, present: list[int]) -> bool:
        """A recruit can be taken out again in secret, and a member list would show it.

        So the chat leaves its room when the recruit arrives, which its members know of anyway.
        """
        founders = set(self.founders[channel.id])
        missing = founders.difference(channel.members)
        return not founders.issuperset(channel.members) or not missing.isdisjoint(present)
