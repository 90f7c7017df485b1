"""Runs the checks of whatever is turned on, and ends with what to do next."""

from moonwarden.adapters.cards.fonts import NO_FONT, chinese_font
from moonwarden.bot.doctor import database, qq
from moonwarden.bot.doctor.findings import FAULT, NEXT, NOTE, OK, Finding
from moonwarden.bot.settings import Settings


async def examine(settings: Settings) -> list[Finding]:
    running = database.is_running(settings.data_dir)
    findings = [(OK, "Settings are valid."), database.check(settings.data_dir, running)]
    routes: list[Finding] = []
    if settings.qq_token:
        routes += qq.onebot(settings, settings.qq_token.get_secret_value(), running)
    if settings.milky_url:
        routes += await qq.milky(settings)
    if settings.qqbot_id:
        routes += await qq.official(settings)
    if settings.discord_token:
        from moonwarden.bot.doctor import discord

        routes += await discord.check(settings.discord_token.get_secret_value(), settings.discord_proxy)
    findings += routes or [(NOTE, "No chat platform is on, so games are in the browser. `moonwarden init` adds one.")]
    if routes and not chinese_font():
        findings.append((NOTE, NO_FONT))
    if settings.web_url:
        findings.append(await _site(settings.web_url, running))
    if any(verdict == FAULT for verdict, _ in findings):
        return [*findings, (NEXT, "Mend each FAULT, and run `moonwarden doctor` again.")]
    play = "In the group, an admin sends /创建 狼人杀." if routes else "Open the link that it prints."
    return [*findings, (NEXT, play if running else f"Run `moonwarden`. {play}")]


async def _site(url: str, running: bool) -> Finding:
    if not running:
        return NOTE, f"{url} can be tested only while the bot runs. Start it, and run `moonwarden doctor` again."
    try:
        status, words = await qq.ask("GET", f"{url}/words/en")
    except qq.UNREACHABLE as error:
        return FAULT, f"{url} cannot be reached ({type(error).__name__}). Check its DNS name, certificate and proxy."
    if status != 200 or not words:
        return FAULT, f"{url} answers {status}, and not with this site. Point its proxy at MOONWARDEN_LOCAL_PORT."
    return OK, f"The site answers at {url}."
