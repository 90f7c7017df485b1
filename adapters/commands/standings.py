"""战绩 and 排行榜. They count finished games only, so they give nothing away."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.commands.registry import Who, command
from moonwarden.adapters.commands.setup import GAME_KEYS, choose
from moonwarden.adapters.text import catalogue
from moonwarden.engine.core.notices import line
from moonwarden.engine.core.state import DRAW, has_won
from moonwarden.engine.games import base_game
from moonwarden.engine.service.records import Match, Member

PLACES: Final = 10


class _Result(NamedTuple):
    member: Member
    game: str  # With its edition, which may have roles of its own.
    role: str
    outcome: str


def _results(matches: Iterable[Match]) -> Iterator[_Result]:
    """Of the people who held a seat at the end. A void game has no winners, and counts for nobody."""
    for match in matches:
        if match.state is None or not (winners := match.public_view.winners):
            continue
        seats = match.public_view.seats
        for member in match.members:
            if member.seat and not member.computer:
                seat = seats[member.seat - 1]
                won = has_won(winners, seat.faction, seat.number)
                yield _Result(member, match.game, seat.role, "won" if won else "drawn" if DRAW in winners else "lost")


def _score(results: Iterable[_Result]) -> dict[str, int]:
    counts = Counter(result.outcome for result in results)
    return {"won": counts["won"], "lost": counts["lost"], "drawn": counts["drawn"], "played": counts.total()}


@command("record", Who.ANYONE, group=True, text=True, looks_up=True, needs_match=False, on_page=False)
async def record(context: CommandContext) -> None:
    """战绩, by game and by role: one's own, or in this group that of someone who is mentioned."""
    inbound = context.inbound
    other = next((each for each in inbound.mentions.values() if inbound.room and each != inbound.account), "")
    only = choose(context.text, GAME_KEYS) if context.text and not inbound.mentions else ""
    account, name = other or inbound.account, context.name
    language = (not context.inbound.room and context.work.cache.person(account).language) or (
        context.found.setup.language if context.found else "zh"
    )
    by_game: dict[str, dict[str, list[_Result]]] = defaultdict(lambda: defaultdict(list))
    for result in _results(await (await context.work.archive()).ended_matches(account, other and inbound.room)):
        if result.member.account == account and only in ("", base_game(result.game)):
            name = result.member.name if other else name
            # One reply spans several games, so it cannot be worded from one game's catalogue.
            role = catalogue(result.game).text(f"role.{result.role}", language)
            by_game[base_game(result.game)][role].append(result)
    lines = [line("record.heading", name=name)] if by_game and context.inbound.room else []
    for game, by_role in by_game.items():
        lines.append(line("record.game", game=game, **_score(each for results in by_role.values() for each in results)))
        for role, results in sorted(by_role.items(), key=lambda item: -len(item[1])):
            lines.append(line("record.role", role=role, **_score(results)))
    context.reply(*lines or [line("record.none_here" if other else "record.none")])


@command("leaderboard", Who.ANYONE, group=True, dm=False, text=True, looks_up=True, needs_match=False, on_page=False)
async def leaderboard(context: CommandContext) -> None:
    """排行榜: the group's players by wins, and then by the fewest games."""
    game = choose(context.text, GAME_KEYS) if context.text else ""
    matches = await (await context.work.archive()).ended_matches(room=context.inbound.room)
    by_account: dict[str, list[_Result]] = defaultdict(list)
    for result in _results(match for match in matches if game in ("", base_game(match.game))):
        by_account[result.member.account].append(result)
    scores = {account: _score(results) for account, results in by_account.items()}
    merit = {account: (-score["won"], score["played"]) for account, score in scores.items()}
    ranked = sorted(merit, key=merit.__getitem__)
    lines = [line("leaderboard.of_game", game=game) if game else line("leaderboard.heading")]
    for position, account in enumerate(ranked):
        if position < PLACES or account == context.inbound.account:
            place, score = 1 + sum(other < merit[account] for other in merit.values()), scores[account]
            name, rate = by_account[account][-1].member.name, round(100 * score["won"] / score["played"])
            lines.append(line("leaderboard.row", place=place, name=name, rate=rate, **score))
    context.reply(*lines if ranked else [line("leaderboard.none")])
