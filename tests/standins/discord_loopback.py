"""Points discord.py at a stand-in. As a script, `discord_loopback.py PORT [ARGUMENTS]` is `moonwarden` so pointed."""

import sys

import discord
import yarl


def point_at(port):
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    discord.Asset.BASE = f"http://127.0.0.1:{port}/cdn"


def command(port):
    return (sys.executable, __file__, str(port))


if __name__ == "__main__":
    from moonwarden.bot.cli.main import app

    point_at(int(sys.argv.pop(1)))
    app()
