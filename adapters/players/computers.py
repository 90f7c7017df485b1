"""Computer players, in every match that has any. Each is an account, and sends its moves to the dispatcher."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Final

from moonwarden.adapters.background import Background
from moonwarden.adapters.commands.dispatcher import Dispatcher
from moonwarden.adapters.commands.inbound import Inbound
from moonwarden.adapters.players.session import Session, computer_seats
from moonwarden.engine.service.changes import Changes
from moonwarden.engine.service.records import Match

if TYPE_CHECKING:
    from moonwarden.adapters.players.model import LanguageModel

_AFTER_THEM: Final = ":after-computers"  # Ends the key of a 推进 that has waited for them.


class Computers:
    def __init__(self, dispatcher: Dispatcher, model: "LanguageModel | None" = None, patience: float = 1) -> None:
        """`patience` scales every wait."""
        self._dispatcher, self._service, self._model, self._patience = dispatcher, dispatcher.service, model, patience
        self._sessions: dict[int, Session] = {}
        self._background = Background()

    @asynccontextmanager
    async def playing(self) -> AsyncIterator["Computers"]:
        self._service.listeners.append(self._on_commit)
        self._dispatcher.overheard.append(self._overhear)
        self._dispatcher.defer_advance.append(self._defer_advance)
        for match in self._service.cache.matches.values():
            self._join(match)
        try:
            yield self
        finally:
            self._service.listeners.remove(self._on_commit)
            self._dispatcher.overheard.remove(self._overhear)
            self._dispatcher.defer_advance.remove(self._defer_advance)
            await self._background.stop()
            if self._model:
                await self._model.close()

    async def finished(self, match: int = 0) -> None:
        """Have them make, without waiting, every move that they have left in the open stage. By default, everywhere."""
        for id_, session in list(self._sessions.items()):
            if match in (0, id_) and self._sessions.get(id_) is session:
                await session.hurry()

    def _on_commit(self, changes: Changes) -> None:
        for id_ in changes.matches:
            if session := self._sessions.get(id_):
                session.on_commit(changes)
            else:
                self._join(self._service.cache.matches[id_])

    def _join(self, match: Match) -> None:
        if match.phase == "playing" and computer_seats(match):
            self._sessions[match.id] = session = Session(self._dispatcher, match.id, self._model, self._patience)
            self._background.spawn(self._run(match.id, session))

    async def _run(self, match: int, session: Session) -> None:
        try:
            await session.run()
        finally:
            del self._sessions[match]

    def _overhear(self, inbound: Inbound) -> None:
        """Under aliases, what an account says in the group is not its seat's."""
        match = self._service.cache.match_in(inbound.room)
        member = match and not match.setup.aliases and match.member(inbound.account)
        if match and member and member.seat and (session := self._sessions.get(match.id)):
            session.overhear(member.seat, inbound.text)

    def _defer_advance(self, match: Match, inbound: Inbound) -> bool:
        """推进 must not close a stage on computers that were only taking their time."""
        session = self._sessions.get(match.id)
        if not session or match.held or inbound.key.endswith(_AFTER_THEM):
            return False
        if deferred := session.pending or session.advancing.locked():
            self._background.spawn(self._advance_after(session, match.id, inbound))
        return deferred

    async def _advance_after(self, session: Session, id_: int, inbound: Inbound) -> None:
        matches = self._service.cache.matches
        async with session.advancing:
            opened = matches[id_].stage_entry
            if self._sessions.get(id_) is session:
                await session.hurry()
            if matches[id_].stage_entry == opened and matches[id_].phase == "playing":  # Or their moves have closed it.
                again = replace(inbound, key=inbound.key + _AFTER_THEM, match=id_, stage_entry=opened)
                if done := self._dispatcher.dispatch(again).done:
                    await done
