"""What players say in their QQ or Discord group, for the members who follow the game on a page."""

from collections import defaultdict
from typing import Final

from moonwarden.adapters.commands.inbound import Inbound
from moonwarden.adapters.platforms.web import feed
from moonwarden.engine.core.channels import LONGEST_MESSAGE
from moonwarden.engine.core.notices import PUBLIC, line
from moonwarden.engine.service.cache import Cache
from moonwarden.engine.service.records import OutboxMessage

MOST_KEPT: Final = 1000  # Lines of one match.


class GroupTalk:
    """It is kept in memory alone: talk is no part of the game's record, and the group has its own history."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._posts: dict[int, dict[str, feed.Post]] = defaultdict(dict)  # By match, then by the message's key.

    def hear(self, inbound: Inbound, now: int) -> feed.Post | None:
        """Under aliases, talk by account is not the seat's. Talk by the dead is not passed on."""
        match, text = self._cache.match_in(inbound.room), inbound.text[:LONGEST_MESSAGE].strip()
        if not match or match.phase != "playing" or match.setup.aliases or not text:
            return None
        member, kept = match.member(inbound.account), self._posts[match.id]
        if not member or not member.seat or member.seat in match.public_view.silenced or inbound.key in kept:
            return None
        said = line("speech", seat=member.seat, text=text.encode(errors="replace").decode())
        # The last message's id puts it in its place among the announcements.
        message = OutboxMessage(self._cache.last_message, now, inbound.room, [said], PUBLIC, match.game, match.id)
        [kept[inbound.key]] = feed.posts_of(message)
        if len(kept) > MOST_KEPT:
            del kept[next(iter(kept))]
        return kept[inbound.key]

    def of(self, match: int) -> list[feed.Post]:
        return list(self._posts.get(match, {}).values())

    def forget_past_games(self) -> None:
        for match in self._posts.keys() - self._cache.matches.keys():
            del self._posts[match]
