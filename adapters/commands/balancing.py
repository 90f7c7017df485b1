"""平衡: computers play a board many times, and the answer follows when they are done."""

from contextlib import suppress
from subprocess import SubprocessError

from msgspec.structs import replace

from moonwarden.adapters.commands import gathering
from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.commands.registry import Who, command
from moonwarden.adapters.commands.setup import read_setup
from moonwarden.adapters.parser import read_number
from moonwarden.adapters.players import balance
from moonwarden.engine.core.notices import Refusal, line, refusal
from moonwarden.engine.games import rules_of
from moonwarden.engine.service import lobby
from moonwarden.engine.service.records import Setup
from moonwarden.engine.service.runner import JobError, Service, log_fault
from moonwarden.engine.service.store import StoreError
from moonwarden.engine.service.work import UnitOfWork


@command("balance", Who.ANYONE, group=True, text=True, joined=True, on_page=False)
def weigh(context: CommandContext) -> None:
    """The match's board, or one that the text gives, which changes no setting. `9人` or a lone number is the size."""
    if not context.admin and not (context.member and context.member.directs):
        raise refusal("balance.why.who")
    words = context.text.split()
    sized = [word for word in words if word.endswith("人") and read_number(word[:-1])]
    sized = sized or [word for word in words[-1:] if word.isdecimal() and (len(words) == 1 or _is_game(context, words))]
    text = " ".join(word for word in words if word not in sized)
    match = context.found
    if not (chosen := gathering.choose_game(context, text) or (match and (match.game, match.setup, text))):
        raise Refusal(line("balance.why.which"))
    game, setup, rest = chosen
    context.wording, rules = game, rules_of(game)
    setup = read_setup(rules, setup, rest)
    sizes = rules.seat_range(setup.variants, setup.cast)
    present = (len(match.names) or len(match.signed_up())) if match else 0
    players = read_number(sized[0].rstrip("人")) if sized else min(max(present, sizes[0]), sizes[-1])
    if players is None or players not in sizes:
        raise refusal("balance.why.size", least=sizes[0], most=sizes[-1])
    if balance.is_busy():
        raise refusal("balance.why.busy")
    context.reply(line("balance.started", players=players))
    setup = replace(setup, options=lobby.options_of(rules, setup))
    address, dispatcher = context.inbound.room or context.inbound.account, context.dispatcher
    dispatcher.background.spawn(_answer(dispatcher.service, address, match.id if match else 0, game, setup, players))


def _is_game(context: CommandContext, words: list[str]) -> bool:
    """In `狼人杀 9` the number is a size, and in `狼人 2 平民 3` it is a count."""
    chosen = gathering.choose_game(context, " ".join(words[:-1]))
    return bool(chosen and not chosen[2])


async def _answer(service: Service, address: str, match: int, game: str, setup: Setup, players: int) -> None:
    try:
        lines = await balance.balance_lines(game, setup, players)
    except Refusal as refused:
        lines = list(refused.lines)
    except (SubprocessError, OSError) as error:
        log_fault("A board could not be simulated", error)
        lines = [line("balance.why.failed")]

    def reply(work: UnitOfWork) -> None:
        work.reply(address, work.cache.matches.get(match), *lines, kind="lookup").game = game

    with suppress(StoreError, JobError):
        await service.run(reply)
