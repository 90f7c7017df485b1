"""The transport: where on Discord each part goes, and what each failure means."""

import asyncio
import hmac
import io
from typing import Any, Final
from zipfile import ZIP_DEFLATED, ZipFile

import discord

from moonwarden.adapters.delivery.calls import called_accounts
from moonwarden.adapters.delivery.transport import MessagePart, Offline, Rejected, Unknown
from moonwarden.adapters.platforms.discord import addresses, markup, menus
from moonwarden.adapters.platforms.discord.direct import DirectChannels
from moonwarden.adapters.platforms.discord.link import FAILURES, Link, is_passing
from moonwarden.adapters.platforms.discord.permissions import TO_PLAY
from moonwarden.adapters.platforms.discord.replies import Reply
from moonwarden.adapters.platforms.discord.tally import Tallies
from moonwarden.adapters.platforms.discord.threads import Threads
from moonwarden.adapters.text import LineKind, Renderer
from moonwarden.adapters.text.rewording import changes_under, reworded
from moonwarden.engine.core.notices import PUBLIC, Line
from moonwarden.engine.service.records import Match, OutboxMessage
from moonwarden.engine.service.runner import Service

LONGEST_NONCE: Final = 25
LARGEST_UPLOAD: Final = 10 * 2**20  # In a server with no boosts.
MOST_TRIES: Final = 30  # About a quarter of an hour.


class DiscordTransport:
    platform = addresses.PLATFORM
    longest = markup.LONGEST_CONTENT
    pace = 0.0  # discord.py follows the limits that Discord sends.
    idempotent = True

    def __init__(self, link: Link, service: Service, token: str, threads: Threads, retry_delay: float) -> None:
        self.replies: dict[str, Reply] = {}  # The live interactions, by the key of their message.
        self.direct = DirectChannels(link, service, retry_delay)
        self._link, self._service, self._threads, self._retry_delay = link, service, threads, retry_delay
        self._secret = token.encode()
        self._tallies = Tallies(link, service)
        self._failures: dict[str, int] = {}  # In a row, by recipient.

    def style(self, renderer: Renderer, address: str) -> None:
        markup.style(renderer)
        renderer.catalogue = reworded(renderer.catalogue, changes_under("rewording.by_button"))

    def instead_of_replay(self, match: int) -> list[Line]:
        return []

    def merges(self, outgoing: OutboxMessage) -> bool:
        """A channel takes about a message a second, and sixty sign-ups must not hold up the deal."""
        return markup.kinds_in(outgoing)[0] is LineKind.SIGNED_UP

    def _nonce(self, *of: object) -> str:
        """Keyed, since a recipient can read it, and a message's id counts everybody's messages."""
        return hmac.new(self._secret, repr(of).encode(), "sha256").hexdigest()[:LONGEST_NONCE]

    async def send(self, part: MessagePart) -> None:
        outgoing = part.message
        failures = self._failures.pop(outgoing.address, 0) + 1
        try:
            await self._route(part)
        except FAILURES as error:
            if not is_passing(error):
                raise Rejected from None
            # It says nothing of the recipient, so the message waits. The worker hears of it once, to know an outage.
            self._failures[outgoing.address] = failures
            has_retries = outgoing.kind not in ("signup", "replay") and outgoing.id in self._service.cache.outbox
            if (failures == 1 and has_retries) or failures > MOST_TRIES:
                raise Unknown from None
            await asyncio.sleep(self._retry_delay * failures)
            raise Offline from None

    async def _route(self, part: MessagePart) -> None:
        outgoing = part.message
        match = self._service.cache.matches.get(outgoing.match)
        view = menus.under(outgoing, match, part.renderer) if part.last else None
        reply = self.replies.get(outgoing.answers)
        if reply and reply.takes(outgoing) and not part.file and await reply.say(part.text, view):
            return
        if match and await self._threads.carry(match, outgoing, self._nonce) and not _is_own(outgoing):
            return
        # With the text, since after a restart other messages may share this one's message.
        nonce = self._nonce(outgoing.id, outgoing.at, outgoing.address, part.index, part.text)
        message: dict[str, Any] = {"nonce": nonce, "view": view}
        if addresses.is_user(outgoing.address):
            chat = self._link.get_partial_messageable(await self.direct.open(outgoing.address))
            await _send(chat, part.picture, content=part.text, suppress_embeds=True, **message)
        else:
            await self._announce(part, match, message)

    async def _announce(self, part: MessagePart, match: Match | None, message: dict[str, Any]) -> None:
        outgoing, id_ = part.message, addresses.id_of(part.message.address)
        known = self._link.get_channel(id_)
        chat = self._link.get_partial_messageable(id_)
        may = known.permissions_for(known.guild.me) if isinstance(known, discord.TextChannel) else TO_PLAY
        if part.file and may.attach_files and (upload := await asyncio.to_thread(_fitted, *part.file)):
            message["file"] = upload
        picture = part.picture if may.attach_files and not part.file else None
        if called := _called(part, match):
            message["content"] = " ".join(f"<@{user}>" for user in called)
            message["allowed_mentions"] = discord.AllowedMentions(users=[discord.Object(user) for user in called])
        if not may.embed_links:
            message["content"] = markup.clip(f"{message.get('content', '')} {part.text}".lstrip(), self.longest)
            await _send(chat, picture, **message)
        elif match and self._tallies.counts(outgoing, match):
            await self._tallies.show(outgoing.address, match, part.renderer, message["nonce"])
        else:
            await _send(chat, picture, embed=markup.announcement(part.text), **message)
            if match and outgoing.audience == PUBLIC and part.last:
                await self._tallies.refresh(outgoing.address, match, part.renderer)
        if part.file and "file" not in message:
            apology = part.renderer.render("delivery.no_attachment", match=outgoing.match)
            await chat.send(apology, nonce=self._nonce(message["nonce"]))


async def _send(chat: discord.PartialMessageable, picture: bytes | None, **message: Any) -> None:
    """With the picture if Discord takes it. The text alone is enough."""
    if picture:
        try:
            await chat.send(file=discord.File(io.BytesIO(picture), "moonwarden.png"), **message)
            return
        except discord.HTTPException as error:
            if is_passing(error):
                raise
    await chat.send(**message)


def _called(part: MessagePart, match: Match | None) -> list[int]:
    return [addresses.id_of(each) for each in called_accounts(part, match) if addresses.is_user(each)]


def _fitted(name: str, contents: bytes) -> discord.File | None:
    """A file that is too large for Discord goes zipped, if that is enough."""
    if len(contents) > LARGEST_UPLOAD:
        with ZipFile(packed := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
            archive.writestr(name, contents)
        name, contents = f"{name}.zip", packed.getvalue()
    return discord.File(io.BytesIO(contents), name) if len(contents) <= LARGEST_UPLOAD else None


def _is_own(outgoing: OutboxMessage) -> bool:
    """A speaker's copy of a chat message is also the receipt."""
    return bool(outgoing.lines[0].values["seat"] == outgoing.audience)
