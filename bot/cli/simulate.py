from pathlib import Path
from typing import Annotated

import typer


def command(
    game: Annotated[
        str, typer.Argument(help="The rule set, such as classic, bloodmoon or warriors.", show_default=False)
    ],
    players: Annotated[int | None, typer.Option(help="Seats in each game.", show_default="the cast's")] = None,
    cast: Annotated[str, typer.Option(help='A cast, such as "狼人3 预言家 平民5", or a board\'s name.')] = "",
    board: Annotated[Path | None, typer.Option(metavar="FILE", help="A board file.", show_default=False)] = None,
    random: Annotated[
        list[str] | None,
        typer.Option(metavar="FACTION", help="Seats dealt to it, or `all`, play silently and by chance. May repeat."),
    ] = None,
    games: Annotated[int, typer.Option(help="How many games to play.")] = 1000,
    variant: Annotated[list[str] | None, typer.Option(help="A variant to turn on. May repeat.")] = None,
    option: Annotated[list[str] | None, typer.Option(metavar="K=V", help="A house option. May repeat.")] = None,
    seed: Annotated[str | None, typer.Option(help="The same seed plays the same games.", show_default="random")] = None,
    jobs: Annotated[int | None, typer.Option(help="Processes to play on.", show_default="one a core")] = None,
    failures: Annotated[Path, typer.Option(help="The folder for the scripts of failed games.")] = Path("failed-games"),
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as one JSON object.")] = False,
) -> None:
    """Play many games between computer players, and report who wins."""
    from moonwarden.bot.simulation import arguments, batch, report, scripts

    wanted = arguments.Wanted(game, players, variant or [], option or [], cast, board, random or [], seed)
    plan = arguments.read_plan(wanted)
    results = batch.play_all(plan, arguments.read_games(games), arguments.read_jobs(jobs))
    saved = [scripts.name_in(failures, plan, failure) for failure in results.failures]
    (report.print_json if as_json else report.print_tables)(plan, results, saved)
    for path, failure in zip(saved, results.failures, strict=True):
        scripts.save(path, plan, failure)
    if results.errors:
        raise typer.Exit(1)
