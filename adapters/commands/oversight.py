"""What only a director who does not play may read."""

from typing import Final

from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.commands.registry import Who, command
from moonwarden.adapters.commands.setup import SWITCH, choose
from moonwarden.adapters.commands.setup_lines import describe
from moonwarden.adapters.parser import read_number
from moonwarden.engine.core import screens
from moonwarden.engine.core.notices import LEDGER, PUBLIC, Line, Refusal, line
from moonwarden.engine.service import play, staffing

_PAGE: Final = 8
_MOST_PAGES: Final = 100_000


def _note_seen(context: CommandContext) -> None:
    if context.member and not context.member.saw_secrets:
        context.work.touch(context.match)
        context.member.saw_secrets = True


def _truth(context: CommandContext) -> list[Line]:
    view = context.dealt.director_view
    _note_seen(context)
    return [screens.heading(view.public), *screens.overview(view)]


@command("overview", Who.DIRECTOR, looks_up=True, onlookers=True)
async def overview(context: CommandContext) -> None:
    match = context.dealt
    undelivered = await (await context.work.archive()).undelivered(match.id)
    lines = _truth(context)
    if match.setup.aliases:
        lines += [line("reveal.alias", seat=member.seat, name=member.name) for member in match.members if member.seat]
    lines.append(line("director.waiting", names=[member.name for member in staffing.substitutes(match)]))
    if watching := [member for member in match.members if member.spectates]:
        seeing = [member.name for member in watching if member.spectates == "seeing"]
        lines.append(line("spectators.list", names=[member.name for member in watching], seeing=seeing))
    seats = sorted({message.audience for message in undelivered if message.audience > PUBLIC})
    context.reply(*lines, line("director.undelivered", count=len(undelivered), seats=seats))


@command("inspect", Who.DIRECTOR, seat=True, text=True, looks_up=True, onlookers=True)
async def inspect(context: CommandContext) -> None:
    """查看座位 3: the seat's own status, and its last messages. A page number goes further back."""
    match, seat = context.dealt, context.seat
    page = read_number(context.text) if context.text else 1
    if not page or page > _MOST_PAGES:
        raise Refusal(line("hint.usage", command="inspect"))
    messages = await (await context.work.archive()).page(match.id, seat, (page - 1) * _PAGE, _PAGE + 1)
    _note_seen(context)
    lines = screens.status(match.seat_view(seat)) if page == 1 else []
    for message in messages[-_PAGE:]:
        lines += [line("history.at", at=message.at), *message.lines]
    if len(messages) > _PAGE:
        lines.append(line("inspect.more", seat=seat, page=page + 1))
    context.reply(line("inspect.heading", seat=seat), *lines or [line("history.empty")])


@command("export", Who.DIRECTOR, looks_up=True)
async def export(context: CommandContext) -> None:
    """Enough to finish the game by hand."""
    match = context.dealt
    ledger = await (await context.work.archive()).story(match.id, [LEDGER])
    holders = [line("director.holder", seat=m.seat, account=m.account) for m in match.members if m.seat]
    public = [*describe(match.rules, match.setup), *match.public_view.seating, *match.public_view.tally]
    past = [each for message in ledger for each in message.lines]
    context.reply(*_truth(context), *holders, *public, line("director.to_ledger"), *past)


@command("hold", Who.DIRECTOR, text=True)
def hold(context: CommandContext) -> None:
    match, wanted = context.match, choose(context.text, SWITCH) == "on"
    context.work.touch(match)
    match.previews = wanted
    if match.phase == "playing":
        play.intervene(context.work, match, context.did("hold", value=SWITCH[not wanted]))
    context.reply(line("director.previews_on" if wanted else "director.previews_off"))
