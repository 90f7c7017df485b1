from typing import Annotated

import typer


def command(english: Annotated[bool, typer.Option("--english", help="Ask in English, not Chinese.")] = False) -> None:
    """Ask a few questions, and write .env."""
    from moonwarden.bot.wizard import Wizard

    Wizard("en" if english else "zh").run()
