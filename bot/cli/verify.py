from pathlib import Path
from typing import Annotated

import typer

from moonwarden.bot.cli.replay import save


def command(
    file: Annotated[Path, typer.Argument(help="A replay's HTML file.", show_default=False)],
    seal: Annotated[str | None, typer.Option(metavar="HASH", help="The seed hash posted at the deal.")] = None,
    fingerprint: Annotated[str | None, typer.Option(metavar="HASH", help="The one posted with the recap.")] = None,
    redraw: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw the page again from its record.")] = None,
) -> None:
    """Check a replay by playing its game again from the seed.

    Exit codes: 0 verified, 1 rejected, 2 unreadable, 3 partly verified (other rules), 4 page from another version.
    """
    from moonwarden.adapters.replay.page import draw
    from moonwarden.adapters.replay.verdict import Outcome, judge, read

    replay = read(file)
    verdict = judge(replay, seal, fingerprint)
    print(*verdict.facts, *(f"- {fault}" for fault in verdict.faults), verdict.summary, sep="\n")
    if verdict.outcome is not Outcome.REJECTED and None in (seal, fingerprint):
        print("Compare both hashes with those posted in the group, or pass them as --seal and --fingerprint.")
    if redraw and verdict.outcome is not Outcome.REJECTED:
        save(redraw, draw(replay.record, replay.language))
    raise typer.Exit(verdict.outcome)
