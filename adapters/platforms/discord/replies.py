"""Answering interactions: within Discord's three seconds, and for the user's eyes only."""

import asyncio
from contextlib import suppress
from typing import Any, Final

import discord

from moonwarden.adapters.platforms.discord.link import FAILURES
from moonwarden.adapters.platforms.discord.markup import kinds_in
from moonwarden.adapters.text import LineKind
from moonwarden.engine.service.records import REPLY, OutboxMessage

DEFER_AFTER: Final = 1.0
LIFETIME: Final = 600  # Seconds for which messages may answer an interaction. Its token lasts 900.


class Reply:
    """One interaction. Its first answer may take the place of the menu that it came from."""

    def __init__(self, interaction: discord.Interaction, account: str, aloud: bool, replaces: bool) -> None:
        self.given = asyncio.Event()
        self._interaction, self._account, self._aloud, self._replaces = interaction, account, aloud, replaces
        self._turn = asyncio.Lock()

    def takes(self, outgoing: OutboxMessage) -> bool:
        """A sign-up has to prove that DMs arrive, and a role card has to stay: both go by DM."""
        if outgoing.kind in ("signup", "replay"):
            return False
        if self._aloud:
            return outgoing.audience == REPLY and kinds_in(outgoing)[0] is LineKind.REFUSAL
        return outgoing.address == self._account

    async def defer_when_due(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(DEFER_AFTER):
                await self.given.wait()
        async with self._turn:
            if not (response := self._interaction.response).is_done():
                with suppress(*FAILURES):
                    await response.defer(ephemeral=self._hidden, thinking=not self._replaces)

    @property
    def _hidden(self) -> bool:
        return self._interaction.guild_id is not None

    async def say(self, text: str, view: discord.ui.View | None = None) -> bool:
        """Returns whether Discord took it."""
        interaction = self._interaction
        message: dict[str, Any] = {"content": text, "view": view or discord.utils.MISSING}
        async with self._turn:
            try:
                if self._replaces and not self.given.is_set():
                    deferred = interaction.response.is_done()
                    edit = interaction.edit_original_response if deferred else interaction.response.edit_message
                    await edit(content=text, view=view)
                elif interaction.response.is_done():
                    await interaction.followup.send(**message, ephemeral=self._hidden, suppress_embeds=True)
                else:
                    await interaction.response.send_message(**message, ephemeral=self._hidden, suppress_embeds=True)
            except FAILURES:
                return False
            self.given.set()
        return True
