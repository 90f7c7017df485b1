"""The open vote's count: one message in each channel, edited as ballots come in."""

from contextlib import suppress

import discord

from moonwarden.adapters.platforms.discord import addresses
from moonwarden.adapters.platforms.discord.link import FAILURES, Link
from moonwarden.adapters.platforms.discord.markup import announcement, kinds_in
from moonwarden.adapters.text import LineKind, Renderer
from moonwarden.engine.core.notices import PUBLIC
from moonwarden.engine.service.records import Match, OutboxMessage
from moonwarden.engine.service.runner import JobError, Service
from moonwarden.engine.service.store import StoreError


class Tallies:
    def __init__(self, link: Link, service: Service) -> None:
        self._link, self._service = link, service
        self._shown: dict[str, tuple[int, str]] = {}  # Ballots that queue up share one edit.

    def counts(self, outgoing: OutboxMessage, match: Match) -> bool:
        """A ballot that is delivered after its stage has closed is posted as it is."""
        current = match.phase == "playing" and outgoing.entry > match.stage_entry
        return current and outgoing.audience == PUBLIC and set(kinds_in(outgoing)) == {LineKind.BALLOT}

    def _message(self, room: str, match: Match) -> int:
        stage, _, message = self._service.cache.notes.get(_key(room), "").partition(" ")
        return int(message) if stage == _stage(match) else 0

    async def show(self, room: str, match: Match, renderer: Renderer, nonce: str) -> None:
        stage, text = _stage(match), renderer.render_lines(match.public_view.tally)
        if message := self._message(room, match):
            with suppress(discord.NotFound):  # Deleted by a moderator.
                await self._edit(room, message, text)
                return
        chat = self._link.get_partial_messageable(addresses.id_of(room))
        sent = await chat.send(embed=announcement(text), nonce=nonce)
        with suppress(StoreError, JobError):
            await self._service.run(lambda work: work.note(_key(room), f"{stage} {sent.id}"))

    async def refresh(self, room: str, match: Match, renderer: Renderer) -> None:
        """An undo or a red card changes the count without a ballot."""
        if message := self._message(room, match):
            with suppress(*FAILURES):
                await self._edit(room, message, renderer.render_lines(match.public_view.tally))

    async def _edit(self, room: str, message: int, text: str) -> None:
        if self._shown.get(room) != (message, text):
            chat = self._link.get_partial_messageable(addresses.id_of(room))
            await chat.get_partial_message(message).edit(embed=announcement(text))
            self._shown[room] = (message, text)


def _key(room: str) -> str:
    return f"discord:tally:{addresses.id_of(room)}"


def _stage(match: Match) -> str:
    return f"{match.id}:{match.stage_entry}"
