"""平衡: computers play a board many times, and the answer follows when they are done."""

from contextlib import suppress
from subprocess import SubprocessError

from msgspec.structs import replace

from moonwarden.adapters.commands import choosing, shelf
from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.commands.registry import Who, command
from moonwarden.adapters.commands.setup import read_setup
from moonwarden.adapters.commands.words import HEAD_COUNT
from moonwarden.adapters.parser import fold, read_number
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
    size, text = _split_size(context)
    match = context.found
    chosen = choosing.by_name(context, text) or (match and (match.game, match.setup, text)) or choosing.by_cast(text)
    if not chosen:
        raise refusal("balance.why.which")
    game, setup, rest = chosen
    context.wording, rules = game, rules_of(game)
    setup = read_setup(rules, setup, rest)
    sizes = rules.seat_range(setup.variants, setup.cast)
    present = (len(match.names) or len(match.signed_up())) if match else 0
    players = size or min(max(present, sizes[0]), sizes[-1])
    if players not in sizes:
        raise refusal("balance.why.size", least=sizes[0], most=sizes[-1])
    if balance.is_busy():
        raise refusal("balance.why.busy")
    context.reply(line("balance.started", players=players))
    setup = replace(setup, options=lobby.options_of(rules, setup))
    address, dispatcher = context.inbound.room or context.inbound.account, context.dispatcher
    dispatcher.background.spawn(_answer(dispatcher.service, address, match.id if match else 0, game, setup, players))


def _split_size(context: CommandContext) -> tuple[int | None, str]:
    """In `狼人杀 9` the number is a size, and in `狼人 2 平民 3` it is a count."""
    text = fold(context.text)
    board = shelf.name_in(context.work.cache, shelf.room_of(context), text)
    if found := HEAD_COUNT.search(text, len(board)):
        return read_number(found[1]), f"{text[: found.start()]} {text[found.end() :]}".strip()
    before, _, last = text.rpartition(" ")
    if last.isdecimal() and (not before or ((chosen := choosing.by_name(context, before)) and not chosen.rest)):
        return read_number(last), before
    return None, text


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
