"""Who is in a group: the gateway's list, which may be stale, corrected by the events since."""

from collections import defaultdict

from moonwarden.adapters.qq import events
from moonwarden.adapters.qq.gateway import Gateway


class Rosters:
    def __init__(self) -> None:
        self._listed: dict[int, dict[int, str]] = {}
        self._moves: dict[int, dict[int, bool]] = defaultdict(dict)  # Whether each user came or went.

    def forget(self) -> None:
        self._listed.clear()

    def notice(self, event: events.GroupEvent) -> None:
        if isinstance(event, events.Joined | events.Left):
            self._moves[event.group][event.user] = isinstance(event, events.Joined)
        elif isinstance(event, events.AdminsChanged):
            self._listed.pop(event.group, None)

    async def roles(self, gateway: Gateway, group: int) -> dict[int, str]:
        """Each member's role, by QQ number."""
        if group not in self._listed:
            self._moves[group] = {}
            self._listed[group] = {each.user: each.role for each in await gateway.members(group)}
        listed, moves = self._listed[group], self._moves[group]
        return {user: listed.get(user, "member") for user in (*listed, *moves) if moves.get(user, True)}


def manages(roles: dict[int, str], user: int) -> bool:
    return roles.get(user) in ("owner", "admin")
