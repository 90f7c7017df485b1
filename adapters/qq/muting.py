"""禁言: mutes the dead and the night in a game's groups, and lifts every mute that it has set."""

from collections.abc import Callable
from typing import Final

import msgspec
from msgspec import Struct

from moonwarden.adapters.qq import addresses, events
from moonwarden.adapters.qq.addresses import chat_at
from moonwarden.adapters.qq.gateway import Gateway
from moonwarden.adapters.qq.keeper import Keeper, Turn
from moonwarden.adapters.qq.rosters import Rosters, manages
from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.service.changes import Changes
from moonwarden.engine.service.records import Match
from moonwarden.engine.service.runner import Service
from moonwarden.engine.service.timetable import DAY, HOUR
from moonwarden.engine.service.work import UnitOfWork

NOTE: Final = "qq:mutes"
EVERYONE: Final = 0
# A member's mute is renewed for as long as it is needed, so that it ends by itself if the bot never comes back.
LASTS: Final = DAY
RENEW_WITH: Final = HOUR


class Mutes(Struct):
    """What the bot may have set in one group. Each is stored before it is set, so a crash cannot leave one behind."""

    until: dict[int, int] = {}  # By QQ number, or EVERYONE. 0 until the gateway has confirmed it.
    warned: str = ""


def _wanted(match: Match | None) -> set[int]:
    if not match or match.phase != "playing" or not match.setup.mutes:
        return set()
    view = match.public_view
    # Under aliases, muting an account would show which seat it has.
    chats = () if match.setup.aliases else (chat_at(match.holder(seat).account) for seat in view.silenced)
    return {chat.number for chat in chats if chat} | ({EVERYONE} if view.hushed else set())


class Muting(Keeper):
    def __init__(self, service: Service, gateway: Callable[[], Gateway], turn: Turn, retry_delay: float) -> None:
        super().__init__(service, gateway, turn, retry_delay)
        self._rosters = Rosters()

    def _stored(self) -> dict[int, Mutes]:
        return msgspec.json.decode(self._service.cache.notes.get(NOTE) or "{}", type=dict[int, Mutes])

    def _forget(self) -> None:
        self._rosters.forget()

    def on_commit(self, changes: Changes) -> None:
        cache = self._service.cache
        if changes.matches and (NOTE in cache.notes or any(cache.matches[id_].setup.mutes for id_ in changes.matches)):
            self._wanted.set()

    def notice(self, event: events.GroupEvent) -> None:
        if event.group in self._groups():
            self._rosters.notice(event)
            self._wanted.set()

    def _groups(self) -> set[int]:
        matches = (
            each for each in self._service.cache.matches.values() if each.setup.mutes and each.phase == "playing"
        )
        return {*self._stored(), *(chat.number for each in matches for chat in filter(None, map(chat_at, each.rooms)))}

    async def _step(self) -> bool:
        for group in () if self._owes_turn else self._groups():
            if await self._try(self._change_one(group)):
                return True
        return False

    async def _change_one(self, group: int) -> bool:
        gateway = self._gateway()
        roles = await self._rosters.roles(gateway, group)
        match = self._service.cache.match_in(addresses.group(group))
        mutes, wanted, now = self._stored().get(group, Mutes()), _wanted(match), int(self._service.clock())
        playing = bool(match and match.phase == "playing" and match.setup.mutes)
        if not manages(roles, gateway.account):
            warning = "qq.mute.cannot_lift" if mutes.until else "qq.mute.not_admin" if playing else ""
            if mutes.warned != warning:
                mutes.warned = warning
                await self._save(group, mutes, *map(line, filter(None, [warning])))
            return False
        # QQ mutes no admin, and has no call for someone who has left.
        reachable = {EVERYONE, *(user for user, role in roles.items() if role == "member")}
        to_set = {each for each in wanted & reachable if mutes.until.get(each, 0) < now + RENEW_WITH}
        if not (changes := to_set | (mutes.until.keys() - wanted)):
            if mutes.warned:
                await self._save(group, Mutes(mutes.until))
            return False
        # The whole group comes first, then those who may speak again.
        for target in sorted(changes, key=lambda each: (each != EVERYONE, each in wanted)):
            if await self._try(self._change(gateway, group, target, target in wanted, target in reachable)):
                return True
        return False

    async def _change(self, gateway: Gateway, group: int, target: int, muted: bool, reachable: bool) -> bool:
        mutes = self._stored().get(group, Mutes())
        if mutes.until.get(target) != 0:
            mutes.until[target] = 0
            await self._save(group, mutes)
        if target == EVERYONE:
            await gateway.mute_all(group, muted)
        elif reachable:
            await gateway.mute(group, target, LASTS if muted else 0)
        if muted:
            mutes.until[target] = int(self._service.clock()) + LASTS
        else:
            del mutes.until[target]
        await self._save(group, mutes)
        return True

    async def _save(self, group: int, mutes: Mutes, *lines: Line) -> None:
        def job(work: UnitOfWork) -> None:
            kept = {key: each for key, each in (self._stored() | {group: mutes}).items() if each != Mutes()}
            work.note(NOTE, msgspec.json.encode(kept).decode() if kept else None)
            if lines:
                room = addresses.group(group)
                work.reply(room, work.cache.match_in(room), *lines)

        await self._service.run(job)
