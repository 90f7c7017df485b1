import asyncio

import typer


def command() -> None:
    """Check the settings, the database and each platform, and print Discord's invite link."""
    from moonwarden.bot.doctor import FAULT, examine
    from moonwarden.bot.settings import load_settings

    findings = asyncio.run(examine(load_settings()))
    for verdict, text in findings:
        print(f"{verdict:5} {text}")
    raise typer.Exit(any(verdict == FAULT for verdict, _ in findings))
