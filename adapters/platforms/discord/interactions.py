"""Slash commands and clicks, on their way to the dispatcher."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Final, cast

import discord
from discord import InteractionType
from discord.app_commands import Choice

from moonwarden.adapters.commands.dispatcher import Answer, Dispatcher
from moonwarden.adapters.commands.inbound import Inbound
from moonwarden.adapters.parser import Orders, Request
from moonwarden.adapters.parser.commands import COMMANDS
from moonwarden.adapters.platforms.discord import addresses, permissions
from moonwarden.adapters.platforms.discord.link import FAILURES
from moonwarden.adapters.platforms.discord.markup import plain, renderer_of
from moonwarden.adapters.platforms.discord.menus import Click, Draft, stage_of, turn_of
from moonwarden.adapters.platforms.discord.replies import LIFETIME, Reply
from moonwarden.adapters.platforms.discord.slash import Slash, slashes
from moonwarden.adapters.platforms.discord.suggestions import suggest
from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.notices import Line
from moonwarden.engine.service.records import Match
from moonwarden.engine.service.runner import JobError, log_fault
from moonwarden.engine.service.store import StoreError

LONGEST_SILENCE: Final = 30  # Seconds for which a deferred interaction waits for its message.


class Interactions:
    def __init__(
        self,
        dispatcher: Dispatcher,
        replies: dict[str, Reply],
        hear: Callable[[int, Inbound], asyncio.Future[Answer]],
        unfit_room: Callable[[Inbound], Line | None],
    ) -> None:
        self._unfit_room = unfit_room
        self._service, self._replies, self._hear = dispatcher.service, replies, hear

    async def handle(self, interaction: discord.Interaction) -> None:
        """Nothing is awaited before the dispatcher has the message, so that arrival order holds."""
        try:
            await self._dispatch(interaction, cast(dict[str, Any], interaction.data))
        except FAILURES:
            return  # The user sees that it failed, and nothing was submitted.
        except Exception as error:
            log_fault("An interaction failed", error)
            await self._tell(interaction, None, "refused.fault")

    async def _dispatch(self, interaction: discord.Interaction, data: dict[str, Any]) -> None:
        if interaction.type in (InteractionType.component, InteractionType.modal_submit):
            await self._click(interaction, data)
        elif interaction.type is InteractionType.autocomplete:
            await self._suggest(interaction, data)
        elif slash := slashes().get(data["name"]):
            await self._submit(interaction, self._read_slash(interaction, slash, data))
        else:
            await self._tell(interaction, None, "discord.unknown_command")

    def _match_here(self, interaction: discord.Interaction, public: bool = False) -> Match | None:
        """The game of this channel, or of this thread's channel. A secret command needs its user to be in it."""
        cache, account = self._service.cache, addresses.user(interaction.user.id)
        for id_ in (interaction.channel_id, getattr(interaction.channel, "parent_id", None)):
            if id_ and (match := cache.match_in(addresses.channel(id_))):
                return match if match in cache.matches_of(account) or (public and match.phase != "ended") else None
        return None

    def _inbound(self, interaction: discord.Interaction, text: str, aloud: bool, match: int) -> Inbound:
        in_room = aloud and interaction.guild_id is not None
        return Inbound(
            key=f"{addresses.PLATFORM}:{interaction.id}",
            account=addresses.user(interaction.user.id),
            name=interaction.user.display_name,
            text=text,
            room=addresses.channel(interaction.channel_id or 0) if in_room else "",
            admin=in_room and permissions.is_admin(interaction.permissions),
            title=getattr(interaction.channel, "name", ""),
            match=match,
        )

    def _read_slash(self, interaction: discord.Interaction, slash: Slash, data: dict[str, Any]) -> Inbound:
        values = {option["name"]: str(option["value"]) for option in data.get("options", ())}
        mentions = {}
        if named := values.get("member"):
            person = data["resolved"]["users"][named]
            nickname = data["resolved"].get("members", {}).get(named, {}).get("nick")
            values["member"] = f"@{nickname or person.get('global_name') or person['username']}"
            mentions[values["member"]] = addresses.user(named)
        match = None if slash.aloud else self._match_here(interaction, bool(slash.command and slash.command.group))
        language = renderer_of(self._service, addresses.user(interaction.user.id), match).language
        inbound = self._inbound(interaction, slash.typed(values, language), slash.aloud, match.id if match else 0)
        inbound.mentions = mentions
        if slash.command and not slash.command.seat and slash.command.id != "withdraw":
            inbound.reading = Request(slash.command.id, text=inbound.text.partition(" ")[2].strip())
        return inbound

    async def _suggest(self, interaction: discord.Interaction, data: dict[str, Any]) -> None:
        cache, account = self._service.cache, addresses.user(interaction.user.id)
        own = [match for match in cache.matches_of(account) if match.id == cache.person(account).focus]
        own = own or cache.matches_of(account)
        match = self._match_here(interaction) or (own[0] if len(own) == 1 else None)
        option = next(option for option in data["options"] if option.get("focused"))
        renderer = plain(renderer_of(self._service, account, match))
        slash = slashes().get(data["name"])
        choices = suggest(slash, option["name"], option["value"], match, account, renderer) if slash else {}
        await interaction.response.autocomplete([Choice(name=name, value=value) for value, name in choices.items()])

    async def _click(self, interaction: discord.Interaction, data: dict[str, Any]) -> None:
        click, account = Click.read(data["custom_id"]), addresses.user(interaction.user.id)
        match = self._service.cache.matches.get(click.match)
        if not match or click.stage not in ("", stage_of(match), turn_of(match)):
            await self._tell(interaction, match, "why.stale_menu")
            return
        renderer = renderer_of(self._service, account, match)
        if not click.skill and (command := COMMANDS.get(click.step)):
            inbound = self._inbound(interaction, renderer.render(f"command.{command.id}"), not command.dm, match.id)
            inbound.reading, inbound.stage_entry = Request(command.id), match.stage_entry if click.stage else 0
            await self._submit(interaction, inbound)
        elif click.step == "pass":
            inbound = self._inbound(interaction, renderer.render(f"skill.{click.skill}"), False, match.id)
            seat = member.seat if (member := match.member(account)) else 0
            inbound.reading = Orders((Order(seat, click.skill),)) if seat else None
            inbound.stage_entry = match.stage_entry
            await self._submit(interaction, inbound)
        elif not (draft := Draft.of(click, match, account)):
            await self._tell(interaction, match, "discord.not_offered")
        elif click.step == "send":
            boxes = data.get("components", ())
            order = draft.order(boxes[0]["component"]["value"].strip() if boxes else "")
            inbound = self._inbound(interaction, plain(renderer).render("discord.typed", order=order), False, match.id)
            inbound.reading, inbound.stage_entry = Orders((order,)), match.stage_entry
            if interaction.message:  # A draft is sent once, however many times its button is tapped.
                inbound.key = f"{addresses.PLATFORM}:draft:{interaction.message.id}"
            await self._submit(interaction, inbound, replaces=True)
        elif click.step == "write":
            await interaction.response.send_modal(draft.form(renderer))
        else:
            draft.choose(data.get("values", ()))
            await Reply(interaction, account, False, click.step != "open").say(
                draft.text(renderer), draft.view(renderer)
            )

    async def _tell(self, interaction: discord.Interaction, match: Match | None, key: str) -> None:
        account = addresses.user(interaction.user.id)
        await Reply(interaction, account, False, False).say(renderer_of(self._service, account, match).render(key))

    async def _submit(self, interaction: discord.Interaction, inbound: Inbound, replaces: bool = False) -> None:
        cache = self._service.cache
        if inbound.key in self._replies or inbound.key in cache.heard:
            await self._tell(interaction, cache.matches.get(inbound.match), "discord.already_sent")
            return
        if unfit := self._unfit_room(inbound):
            renderer = renderer_of(self._service, inbound.account, None)
            await Reply(interaction, inbound.account, False, False).say(renderer.render_lines([unfit]))
            return
        reply = self._replies[inbound.key] = Reply(interaction, inbound.account, bool(inbound.room), replaces)
        asyncio.get_running_loop().call_later(LIFETIME, self._replies.pop, inbound.key, None)
        heard = self._hear(interaction.id, inbound)
        await asyncio.gather(reply.defer_when_due(), self._see_answered(reply, inbound, heard))

    async def _see_answered(self, reply: Reply, inbound: Inbound, heard: asyncio.Future[Answer]) -> None:
        answer = await heard
        try:
            outgoing_messages = await answer.done if answer.done else []
        except (StoreError, JobError) as error:
            key = "refused.unsaved" if isinstance(error, StoreError) else "refused.fault"
        else:
            by_dm = any(outgoing.address == inbound.account for outgoing in outgoing_messages)
            key = "discord.see_dms" if by_dm else "done" if answer.accepted else "refused.aloud"
            if any(map(reply.takes, outgoing_messages)):
                with suppress(TimeoutError):
                    async with asyncio.timeout(LONGEST_SILENCE):
                        await reply.given.wait()
        if not reply.given.is_set():
            match = self._service.cache.matches.get(answer.match)
            await reply.say(renderer_of(self._service, inbound.account, match).render(key))
