"""The three routes to QQ."""

import asyncio
import socket
from typing import Any, Final

import aiohttp

from moonwarden.bot.doctor.findings import FAULT, NOTE, OK, PATIENCE, Finding
from moonwarden.bot.settings import Settings

SHORTEST_SECRET: Final = 16
UNREACHABLE: Final = (aiohttp.ClientError, OSError, ValueError)


def why_not_listen(host: str, port: int) -> str:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        return f"Cannot listen on {host}:{port} ({error.strerror})."
    return ""


async def ask(method: str, url: str, **request: Any) -> tuple[int, dict[str, Any]]:
    """The status, and the body if it is a JSON object."""
    async with asyncio.timeout(PATIENCE), aiohttp.request(method, url, **request) as response:
        body = await response.json() if response.content_type == "application/json" else {}
        return response.status, body if isinstance(body, dict) else {}


def onebot(settings: Settings, token: str, running: bool) -> list[Finding]:
    host, port = settings.qq_host, settings.qq_port
    weak = [(NOTE, f"MOONWARDEN_QQ_TOKEN is easy to guess. Use {SHORTEST_SECRET} characters or more.")]
    findings = weak if len(token) < SHORTEST_SECRET else []
    if not running and (why := why_not_listen(host, port)):
        return [*findings, (FAULT, f"{why} Set MOONWARDEN_QQ_PORT to a free port.")]
    dial = f"In the gateway, add a reverse WebSocket to ws://{host}:{port}/onebot/v11/ws with MOONWARDEN_QQ_TOKEN."
    return [*findings, (OK, f"OneBot: the port is {'taken by the running bot' if running else 'free'}. {dial}")]


async def milky(settings: Settings) -> list[Finding]:
    from moonwarden.adapters.platforms.milky.connection import client_at

    token = settings.milky_token.get_secret_value() if settings.milky_token else ""
    url = str(client_at(settings.milky_url, None).get_url("get_login_info"))
    try:
        status, body = await ask("POST", url, json={}, headers={"Authorization": f"Bearer {token}"} if token else {})
    except UNREACHABLE:
        return [
            (FAULT, f"Milky: nothing answers at {settings.milky_url}. Start the gateway, with its Milky server on.")
        ]
    if status in (401, 403):
        return [(FAULT, "Milky: the gateway refuses the token. Copy its access token to MOONWARDEN_MILKY_TOKEN.")]
    if "retcode" not in body:
        return [(FAULT, f"Milky: {settings.milky_url} is no Milky server. Check the port in MOONWARDEN_MILKY_URL.")]
    if body["retcode"]:
        return [(FAULT, "Milky: the gateway is running, but no account is logged in. Log in there.")]
    return [(OK, f"Milky: logged in as {body['data']['nickname']} ({body['data']['uin']}).")]


async def official(settings: Settings) -> list[Finding]:
    if not settings.qqbot_secret:
        return [(FAULT, "Official QQ: copy the bot's AppSecret from q.qq.com to MOONWARDEN_QQBOT_SECRET.")]
    base = settings.qqbot_url.rstrip("/")
    credentials = {"appId": settings.qqbot_id, "clientSecret": settings.qqbot_secret.get_secret_value()}
    try:
        _, granted = await ask("POST", f"{base}/app/getAppAccessToken", json=credentials)
        if "access_token" not in granted:
            return [(FAULT, "Official QQ: the AppID or AppSecret is refused. Copy both again from q.qq.com.")]
        status, body = await ask(
            "GET", f"{base}/gateway/bot", headers={"Authorization": f"QQBot {granted['access_token']}"}
        )
    except UNREACHABLE:
        return [(FAULT, f"Official QQ: {base} cannot be reached. Check this machine's network.")]
    if status != 200:
        remedy = "Add this machine's public address to the bot's IP allow-list on q.qq.com."
        return [(FAULT, f"Official QQ: the gateway is refused (code {body.get('code', status)}). {remedy}")]
    findings = [(OK, "Official QQ: the AppID and AppSecret are accepted.")]
    if not settings.web_url:
        most = settings.qqbot_limits.private_users
        limit = f"Without web pages, roles reach only the {most} people whom the bot may chat with."
        findings.append((NOTE if most else FAULT, f"{limit} Set MOONWARDEN_WEB_URL."))
    return findings
