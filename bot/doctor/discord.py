"""Discord's token, application and permissions."""

import asyncio

from discord import Permissions

from moonwarden.adapters.platforms.discord.link import FAILURES, Link
from moonwarden.adapters.platforms.discord.permissions import TO_KEEP_THREADS, TO_PLAY, invitation, lacking
from moonwarden.bot.doctor.findings import FAULT, NOTE, OK, PATIENCE, Finding
from moonwarden.engine.errors import OperatorError


async def _permissions(link: Link, server: int) -> Permissions:
    assert link.user
    guild = await link.fetch_guild(server, with_counts=False)
    return (await guild.fetch_member(link.user.id)).guild_permissions


async def check(token: str, proxy: str) -> list[Finding]:
    link = Link(proxy)
    try:
        async with link, asyncio.timeout(PATIENCE):
            await link.sign_in(token)
            application, servers = (
                await link.application_info(),
                [each async for each in link.fetch_guilds(with_counts=False)],
            )
            held_in = {server.id: await _permissions(link, server.id) for server in servers}
    except OperatorError as error:
        return [(FAULT, str(error))]
    except FAILURES as error:
        return [
            (
                FAULT,
                f"Discord cannot be reached ({type(error).__name__}). MOONWARDEN_DISCORD_PROXY may help.",
            )
        ]
    finally:
        await link.release()
    findings = [(OK, f"Discord accepts the token of {link.user}.")]
    if application.interactions_endpoint_url:
        findings.append(
            (FAULT, "Slash commands go elsewhere. Clear Interactions Endpoint URL in the Developer Portal.")
        )
    if application.bot_require_code_grant:
        findings.append((FAULT, "No invite link works. Turn off Requires OAuth2 Code Grant in the Developer Portal."))
    for server in servers:
        name, held = server.name, held_in[server.id]
        if missing := lacking(held, TO_PLAY):
            findings.append((FAULT, f"In {name}, the bot lacks: {', '.join(missing)}. Invite it again."))
        elif missing := lacking(held, TO_KEEP_THREADS):
            findings.append((NOTE, f"In {name}, games work, but rooms=threads needs: {', '.join(missing)}."))
        else:
            findings.append((OK, f"In {name}, the bot has every permission that it can use."))
    if not servers:
        findings.append((NOTE, "The bot is in no server yet."))
    return [
        *findings,
        (OK, f"Invite link: {invitation(application.id, TO_PLAY)}"),
        (OK, f"Invite link, for rooms=threads too: {invitation(application.id, TO_PLAY | TO_KEEP_THREADS)}"),
    ]
