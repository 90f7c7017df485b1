"""The transport: where on Discord each parcel goes, and what each failure means."""

import asyncio
import hmac
import io
from typing import Any, Final
from zipfile import ZIP_DEFLATED, ZipFile

import discord

from adapters.catalogue import Voice
from adapters.discord import addresses, markup, menus
from adapters.discord.direct import DirectChannels
from adapters.discord.link import FAILURES, Link, is_passing
from adapters.discord.permissions import TO_PLAY
from adapters.discord.replies import Reply
from adapters.discord.tally import Tallies
from adapters.discord.threads import Threads
from adapters.transport import Offline, Parcel, Rejected, Unknown
from engine.core.notices import PUBLIC
from engine.service.records import Letter, Match
from engine.service.runner import Service

LONGEST_NONCE: Final = 25
LARGEST_UPLOAD: Final = 10 * 2**20  # In a server with no boosts.
MOST_TRIES: Final = 30  # About a quarter of an hour.


class Post:
    platform = addresses.PLATFORM
    longest = markup.LONGEST_CONTENT
    pace = 0.0  # discord.py follows the limits that Discord sends.
    idempotent = True
    attaches = True

    def __init__(self, link: Link, service: Service, token: str, threads: Threads, retry_delay: float) -> None:
        self.replies: dict[str, Reply] = {}  # The live interactions, by the key of their message.
        self.direct = DirectChannels(link, service, retry_delay)
        self._link, self._service, self._threads, self._retry_delay = link, service, threads, retry_delay
        self._secret = token.encode()
        self._tallies = Tallies(link, service)
        self._failures: dict[str, int] = {}  # In a row, by recipient.

    def style(self, voice: Voice) -> None:
        markup.style(voice)

    def merges(self, letter: Letter) -> bool:
        """A channel takes about a message a second, and sixty sign-ups must not hold up the deal."""
        return letter.lines[0].key in ("lobby.joined", "lobby.waiting")

    def _nonce(self, *of: object) -> str:
        """Keyed, since a recipient can read it, and a letter's id counts everybody's letters."""
        return hmac.new(self._secret, repr(of).encode(), "sha256").hexdigest()[:LONGEST_NONCE]

    async def send(self, parcel: Parcel) -> None:
        letter = parcel.letter
        failures = self._failures.pop(letter.address, 0) + 1
        try:
            await self._route(parcel)
        except FAILURES as error:
            if not is_passing(error):
                raise Rejected from None
            # It says nothing of the recipient, so the letter waits. The courier hears of it once, to know an outage.
            self._failures[letter.address] = failures
            has_retries = not letter.purpose and letter.id in self._service.state.outbox
            if (failures == 1 and has_retries) or failures > MOST_TRIES:
                raise Unknown from None
            await asyncio.sleep(self._retry_delay * failures)
            raise Offline from None

    async def _route(self, parcel: Parcel) -> None:
        letter = parcel.letter
        match = self._service.state.matches.get(letter.match)
        view = menus.under(letter, match, parcel.voice) if parcel.last else None
        reply = self.replies.get(letter.answers)
        if reply and reply.takes(letter) and not parcel.file and await reply.say(parcel.text, view):
            return
        if match and await self._threads.carry(match, letter, self._nonce) and not _is_own(letter):
            return
        # With the text, since after a restart other letters may share this one's message.
        nonce = self._nonce(letter.id, letter.at, letter.address, parcel.part, parcel.text)
        message: dict[str, Any] = {"nonce": nonce, "view": view}
        if addresses.is_user(letter.address):
            chat = self._link.get_partial_messageable(await self.direct.open(letter.address))
            await chat.send(parcel.text, suppress_embeds=True, **message)
        else:
            await self._announce(parcel, match, message)

    async def _announce(self, parcel: Parcel, match: Match | None, message: dict[str, Any]) -> None:
        letter, id_ = parcel.letter, addresses.id_of(parcel.letter.address)
        known = self._link.get_channel(id_)
        chat = self._link.get_partial_messageable(id_)
        may = known.permissions_for(known.guild.me) if isinstance(known, discord.TextChannel) else TO_PLAY
        if parcel.file and may.attach_files and (upload := await asyncio.to_thread(_fitted, *parcel.file)):
            message["file"] = upload
        if not may.embed_links:
            await chat.send(parcel.text, **message)
        elif match and self._tallies.counts(letter, match):
            await self._tallies.show(letter.address, match, parcel.voice, message["nonce"])
        else:
            await chat.send(embed=markup.announcement(parcel.text), **message)
            if match and letter.audience == PUBLIC and parcel.last:
                await self._tallies.refresh(letter.address, match, parcel.voice)
        if parcel.file and "file" not in message:
            apology = parcel.voice.say("delivery.no_attachment", match=letter.match)
            await chat.send(apology, nonce=self._nonce(message["nonce"]))


def _fitted(name: str, contents: bytes) -> discord.File | None:
    """A file that is too large for Discord goes zipped, if that is enough."""
    if len(contents) > LARGEST_UPLOAD:
        with ZipFile(packed := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
            archive.writestr(name, contents)
        name, contents = f"{name}.zip", packed.getvalue()
    return discord.File(io.BytesIO(contents), name) if len(contents) <= LARGEST_UPLOAD else None


def _is_own(letter: Letter) -> bool:
    """A speaker's copy of a chat message is also the receipt."""
    return bool(letter.lines[0].values["seat"] == letter.audience)
