import asyncio

import typer


def command() -> None:
    """Test the settings, the database and each route, and name the next step."""
    from moonwarden.bot.doctor.examination import examine
    from moonwarden.bot.doctor.findings import FAULT
    from moonwarden.bot.settings import load_settings

    findings = asyncio.run(examine(load_settings()))
    for verdict, text in findings:
        print(f"{verdict:5} {text}")
    raise typer.Exit(any(verdict == FAULT for verdict, _ in findings))
