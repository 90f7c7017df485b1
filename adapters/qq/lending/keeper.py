"""Keeps each lent group's members and mute as its chat has them, for as long as nobody else is in it."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Final

import msgspec

from moonwarden.adapters.delivery.transport import Rejected, Unknown
from moonwarden.adapters.qq import addresses, events
from moonwarden.adapters.qq.gateway import Gateway
from moonwarden.adapters.qq.keeper import Keeper, Turn
from moonwarden.adapters.qq.lending import plan, records
from moonwarden.adapters.qq.lending.admissions import Admissions
from moonwarden.adapters.qq.lending.records import LOANS, ROOMS, Loan, Room
from moonwarden.adapters.qq.rosters import Rosters, manages
from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.core.ruleset import Channel
from moonwarden.engine.service.changes import Changes
from moonwarden.engine.service.records import Match
from moonwarden.engine.service.runner import Service
from moonwarden.engine.service.store import StoreError
from moonwarden.engine.service.work import UnitOfWork

MOST_FAILED_LISTS: Final = 5  # In a row. The bot has then probably been put out of the group.


class LentGroups(Keeper):
    """It tells only a chat's members and the directors who do not play, and never the game's group."""

    def __init__(self, service: Service, gateway: Callable[[], Gateway], turn: Turn, retry_delay: float) -> None:
        super().__init__(service, gateway, turn, retry_delay)
        self._cache = service.cache
        self._loans, self._rooms = records.loans(self._cache), records.rooms(self._cache)
        self._rosters = Rosters()
        self._admissions = Admissions(self._cache, self._verdict)
        self._failed_lists: Counter[int] = Counter()
        for room in self.rooms.values():
            room.muted = None  # A crash may have come between a mute and its record.
        self._checked: set[int] = set()

    @property
    def rooms(self) -> dict[int, Room]:
        return self._rooms.by_group

    def is_lent(self, group: int) -> bool:
        return group in self._loans or group in self.rooms

    def has_news(self, group: int) -> bool:
        """Whether somebody may have come in since the group's members were last checked."""
        return group not in self._checked

    def channel_of(self, room: Room) -> Channel | None:
        """The room's chat as it may be seen there, or None if the room must not be used."""
        match, housing = self._cache.matches.get(room.match), self._rooms.housing.get(room.match)
        housed = housing.housed(match) if match and housing and not room.closed else []
        return next((each for each in housed if each.id == room.channel), None)

    def _forget(self) -> None:
        self._rosters.forget()
        self._checked.clear()
        self._admissions.listed = False

    def notice(self, event: events.GroupEvent) -> None:
        if self.is_lent(event.group):
            if isinstance(event, events.JoinRequest):
                self._admissions.add(event)
            elif isinstance(event, events.Joined):
                self._checked.discard(event.group)
            elif isinstance(event, events.Left) and event.group in self.rooms:
                self.rooms[event.group].inside.discard(event.user)
            self._rosters.notice(event)
            self._wanted.set()

    def on_commit(self, changes: Changes) -> None:
        if LOANS in changes.notes:
            self._loans = records.loans(self._cache)
            self.look_again()
        if self._loans or self.rooms:
            for id_ in changes.matches.keys() & self._rooms.housing.keys():
                self._rooms.housing[id_].housed(self._cache.matches[id_])
            if changes.matches or self._admissions.waiting:
                self._wanted.set()

    async def _step(self) -> bool:
        if not (self._loans or self.rooms):
            return False
        gateway = self._gateway()
        more = [await self._try(self._tend(gateway, group, room)) for group, room in list(self.rooms.items())]
        for group in [group for group, loan in self._loans.items() if not loan.vetted]:
            await self._try(self._vet(gateway, group, self._loans[group].lender))
        for match in [each for each in self._cache.matches.values() if each.phase == "playing"]:
            more.append(await self._try(self._assign(gateway, match)))
        await self._try(self._admissions.answer(gateway, self.rooms))
        await self._save()
        return any(more)

    async def _save(self, match: Match | None = None, *told: tuple[set[int], Line]) -> None:
        playing = {each.id for each in self._cache.matches.values() if each.phase == "playing"}
        self._rooms.housing = {id_: each for id_, each in self._rooms.housing.items() if id_ in playing}
        stored = msgspec.json.encode(self._rooms).decode()

        def job(work: UnitOfWork) -> None:
            work.note(ROOMS, stored)
            for users, said in told:
                for user in sorted(users):
                    work.reply(addresses.user(user), match, said, kind="notice")

        try:
            if told or stored != self._cache.notes.get(ROOMS):
                await self._service.run(job)
        except StoreError:
            self._rooms = records.rooms(self._cache)
            raise

    def _staff_of(self, lender: str) -> set[int]:
        """The lender, and whoever directs beside the lender without playing."""
        matches = (each for each in self._cache.matches_of(lender) if each.phase != "ended")
        own = plan.numbers([lender])
        return own.union(*(plan.staff(each) for each in matches if own <= plan.staff(each)))

    async def _vet(self, gateway: Gateway, group: int, lender: str) -> None:
        why = plan.why_not_usable(await self._rosters.roles(gateway, group), gateway.account, self._staff_of(lender))

        def job(work: UnitOfWork) -> None:
            if group in records.loans(work.cache):
                records.set_loan(work, group, None if why else Loan(lender, vetted=True))
                said = line("qq.lent.refused", why=f"qq.lent.why.{why}") if why else line("qq.lent.accepted")
                work.reply(addresses.group(group), None, said)

        await self._service.run(job)

    async def _assign(self, gateway: Gateway, match: Match) -> bool:
        directors = {each.account for each in match.members if each.directs}
        offered = [group for group, loan in self._loans.items() if loan.vetted and loan.lender in directors]
        if not offered:
            return False
        if match.id not in self._rooms.housing:
            self._rooms.housing[match.id] = plan.new_housing(match)
        spare = [
            group
            for group in offered
            if group not in self.rooms and await self._try(self._is_usable(gateway, match, group))
        ]
        housed = self._rooms.housing[match.id].housed(match)
        rooms = [room for room in self.rooms.values() if room.match == match.id]
        if not spare or not (channel := plan.next_to_house(match, housed, rooms, len(spare))):
            return False
        self.rooms[spare[0]] = Room(match.id, channel.id)
        await self._save(match, (plan.staff(match), line("qq.lent.assigned", channel=channel.id, group=str(spare[0]))))
        return True

    async def _is_usable(self, gateway: Gateway, match: Match, group: int) -> bool:
        lender, game_here = plan.numbers([self._loans[group].lender]), self._cache.match_in(addresses.group(group))
        if match.setup.aliases:
            why = "aliases"
        elif not lender <= plan.staff(match):
            why = "lender_plays"
        elif game_here and game_here.phase != "ended":
            why = "has_game"
        else:
            why = plan.why_not_usable(await self._rosters.roles(gateway, group), gateway.account, plan.staff(match))
        if why and self._rooms.complaints.get(group) != (complaint := f"{match.id}:{why}"):
            self._rooms.complaints[group] = complaint
            await self._save(match, (lender, line("qq.lent.unused", group=str(group), why=f"qq.lent.why.{why}")))
        return not why

    async def _tend(self, gateway: Gateway, group: int, room: Room) -> bool:
        match = self._cache.matches.get(room.match)
        try:
            roles = await self._rosters.roles(gateway, group)
        except (Rejected, Unknown):
            room.inside.clear()  # Nobody is known to read it, so the relay serves them all meanwhile.
            self._failed_lists[group] += 1
            if self._failed_lists[group] < MOST_FAILED_LISTS:
                raise
            roles = {}
        else:
            del self._failed_lists[group]
        channel = self.channel_of(room)
        if not match or match.phase == "ended":
            room.closed = True
        elif not room.closed:
            others = roles.keys() - plan.staff(match) - {gateway.account}
            if not manages(roles, gateway.account):
                await self._close(group, room, match, "not_admin")
            elif others - room.invited.keys() or any(manages(roles, user) for user in others):
                with suppress(Rejected, Unknown):  # Before anything else, so that the intruder reads no more.
                    await self._mute(gateway, group, room, True)
                await self._close(group, room, match, "intruder")
            elif group not in self._loans:
                await self._close(group, room, match, "returned")
            elif channel:
                await self._settle(gateway, group, room, match, channel, others)
            elif room.channel in (each.id for each in match.rules.channels(match.state) if not each.of_living):
                await self._settle(gateway, group, room, match, Channel(room.channel, []), others)  # It may fill again.
            else:
                await self._close(group, room, match, "changed")
        return room.closed and await self._empty(gateway, group, room, match, roles)

    async def _settle(
        self, gateway: Gateway, group: int, room: Room, match: Match, channel: Channel, present: set[int]
    ) -> None:
        """Removals come first, so that nobody who has lost a place hears another word."""
        guests = plan.guests(match, channel)
        room.inside = set(present)
        self._checked.add(group)
        try:
            for user in present - guests:
                await self._remove(gateway, group, user)
        except (Rejected, Unknown):
            self._rosters.forget()
            await self._mute(gateway, group, room, True)
            raise
        await self._mute(gateway, group, room, channel.muted)
        newcomers, now = guests - room.invited.keys(), int(self._service.clock())
        room.invited = {user: room.invited.get(user, now) for user in guests}
        if newcomers:
            await self._save(match, (newcomers, line("qq.lent.invitation", channel=room.channel, group=str(group))))

    async def _close(self, group: int, room: Room, match: Match, why: str) -> None:
        """Only those who are still in the chat hear of it: to one who has left, it would be news."""
        seats = (seat for each in match.director_view.channels if each.id == room.channel for seat in each.members)
        members = plan.numbers(match.holder(seat).account for seat in seats) & room.invited.keys()
        room.closed, room.inside = True, set()
        to_staff = line("qq.lent.closed", channel=room.channel, group=str(group), why=f"qq.lent.why.{why}")
        await self._save(match, (members, line("qq.lent.moved", channel=room.channel)), (plan.staff(match), to_staff))

    async def _empty(
        self, gateway: Gateway, group: int, room: Room, match: Match | None, roles: dict[int, str]
    ) -> bool:
        """One member at a time. An admin cannot be removed, and keeps the group from being used again."""
        playing = bool(match and match.phase == "playing")
        if manages(roles, gateway.account):
            lender = [self._loans[group].lender] if group in self._loans else []
            kept = (plan.staff(match) if match else set()) | plan.numbers(lender)
            if others := [user for user, role in roles.items() if role == "member" and user not in kept]:
                await self._mute(gateway, group, room, True)
                if self._owes_turn:
                    return False
                await self._remove(gateway, group, min(others, key=lambda user: user in room.invited))
                return True
            await self._mute(gateway, group, room, False)
        if not playing:
            del self.rooms[group]
        return not playing

    async def _remove(self, gateway: Gateway, group: int, user: int) -> None:
        await gateway.remove(group, user)
        self.notice(events.Left(group, user))

    async def _mute(self, gateway: Gateway, group: int, room: Room, muted: bool) -> None:
        if room.muted != muted:
            room.muted = None
            await gateway.mute_all(group, muted)
            room.muted = muted

    def _verdict(self, request: events.JoinRequest) -> bool | None:
        """An outsider is refused whether or not the group is in use. With no game on, the lender decides."""
        room, loan = self.rooms.get(request.group), self._loans.get(request.group)
        if room and (channel := self.channel_of(room)):
            match = self._cache.matches[room.match]
            return request.user in plan.staff(match) | (plan.guests(match, channel) & room.invited.keys())
        if loan and loan.vetted and any(each.phase == "playing" for each in self._cache.matches_of(loan.lender)):
            return request.user in self._staff_of(loan.lender)
        return None
