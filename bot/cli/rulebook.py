from typing import Annotated

import typer

from moonwarden.engine.errors import OperatorError


def command(
    game: Annotated[str, typer.Argument(help="bloodmoon or warriors.")],
    english: Annotated[bool, typer.Option("--english", help="In English, not Chinese.")] = False,
) -> None:
    """Print a game's rules as Markdown."""
    from moonwarden.adapters.text.rulebook import book
    from moonwarden.engine.games import GAMES

    if game not in GAMES:
        raise OperatorError(f"There is no game {game!r}. The games are: {', '.join(GAMES)}.")
    print(book(game, "en" if english else "zh"), end="")
