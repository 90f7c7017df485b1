"""What `moonwarden doctor` checks. It sends no message, and is safe beside a running bot."""

import asyncio
import os
import socket
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Final

from moonwarden.bot.settings import Settings
from moonwarden.engine.errors import OperatorError
from moonwarden.engine.service import datafile

OK: Final = "ok"
NOTE: Final = "note"
FAULT: Final = "FAULT"
SHORTEST_SECRET: Final = 16
PATIENCE: Final = 20

Finding = tuple[str, str]


async def examine(settings: Settings) -> list[Finding]:
    running = _is_running(settings.data_dir)
    findings = [(OK, "Settings are valid."), _database(settings.data_dir, running), *_qq(settings, running)]
    if not settings.discord_token:
        return [*findings, (NOTE, "Discord is off. Set MOONWARDEN_DISCORD_TOKEN to turn it on.")]
    return findings + await _discord(settings.discord_token.get_secret_value())


def _is_running(folder: Path) -> bool:
    database = folder / datafile.FILE_NAME
    if database.is_file() and os.access(database, os.W_OK) and os.access(folder, os.W_OK):
        try:
            datafile.claim(folder).release()
        except OperatorError:
            return True
    return False


def _database(folder: Path, running: bool) -> Finding:
    database = folder / datafile.FILE_NAME
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not nearest.is_dir() or not all(os.access(path, os.W_OK) for path in (nearest, database) if path.exists()):
        return FAULT, f"Cannot write in {folder}. Set MOONWARDEN_DATA_DIR to a folder of your own."
    if not database.is_file():
        return NOTE, f"There is no database yet. The first start makes {database}."
    try:
        revision = datafile.revision_of(database)
        with closing(sqlite3.connect(database)) as connection:
            [health] = connection.execute("PRAGMA quick_check(1)").fetchone()
    except OperatorError as error:
        return FAULT, str(error)
    except sqlite3.DatabaseError as error:
        health = str(error)
    if health != "ok":
        return FAULT, f"{database} is damaged ({' '.join(health.split())}). Restore it from a backup."
    if revision not in (None, *datafile.revisions()):
        return FAULT, f"{database} was written by a newer Moonwarden (format {revision}). Upgrade to open it."
    if revision != datafile.revisions()[-1]:
        return NOTE, f"{database} has an older format. The next start backs it up and upgrades it."
    return OK, f"{database} is sound{', and a bot is running on it' if running else ''}."


def _qq(settings: Settings, running: bool) -> Iterator[Finding]:
    if not settings.qq_token:
        yield NOTE, "QQ is off. Set MOONWARDEN_QQ_TOKEN to turn it on."
        return
    if len(settings.qq_token.get_secret_value()) < SHORTEST_SECRET:
        yield NOTE, f"MOONWARDEN_QQ_TOKEN is easy to guess. Use {SHORTEST_SECRET} characters or more."
    host, port = settings.qq_host, settings.qq_port
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        if not running:
            yield FAULT, f"Cannot listen on {host}:{port} ({error.strerror}). Set MOONWARDEN_QQ_PORT to a free port."
            return
    yield OK, f"QQ: the gateway dials ws://{host}:{port}/onebot/v11/ws with the token. It needs no admin rights."


async def _discord(token: str) -> list[Finding]:
    from discord import Permissions

    from moonwarden.adapters.platforms.discord.link import FAILURES, Link
    from moonwarden.adapters.platforms.discord.permissions import TO_KEEP_THREADS, TO_PLAY, invitation, lacking

    try:
        async with Link() as link, asyncio.timeout(PATIENCE):
            await link.sign_in(token)
            application, servers = await link.application_info(), await link.http.get_guilds(limit=200)
    except OperatorError as error:
        return [(FAULT, str(error))]
    except FAILURES as error:
        return [(FAULT, f"Discord cannot be reached ({type(error).__name__}). Check this machine's network.")]
    findings = [(OK, f"Discord accepts the token of {link.user}.")]
    if application.interactions_endpoint_url:
        findings.append(
            (FAULT, "Slash commands go elsewhere. Clear Interactions Endpoint URL in the Developer Portal.")
        )
    if application.bot_require_code_grant:
        findings.append((FAULT, "No invite link works. Turn off Requires OAuth2 Code Grant in the Developer Portal."))
    for server in servers:
        name, held = server["name"], Permissions(int(server["permissions"]))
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
