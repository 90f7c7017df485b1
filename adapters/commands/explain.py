"""结算: why each thing happened, stage by stage."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Final

from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.commands.registry import Who, command
from moonwarden.adapters.parser import read_number
from moonwarden.adapters.parser.numerals import read_day
from moonwarden.adapters.text import Catalogue, catalogue
from moonwarden.adapters.text.kinds import OPENERS, LineKind
from moonwarden.adapters.text.ledger import readable
from moonwarden.engine.core.notices import LEDGER, PUBLIC, Line, line, refusal
from moonwarden.engine.service.records import OutboxMessage

PAGE_LINES: Final = 40
_LEFT_OUT: Final = (LineKind.STAGE, LineKind.THOUGHT, LineKind.ROUTINE)


@command("explain", Who.DIRECTOR, text=True, looks_up=True, onlookers=True)
async def explain(context: CommandContext) -> None:
    """A day that is named comes whole. Otherwise the latest stages are page 1."""
    match = context.dealt
    day = read_day(context.text, match.public_view.day)
    number = read_number(context.text) if context.text and day is None else 1
    if not number:
        raise refusal("explain.which")
    story = await (await context.work.archive()).story(match.id, [LEDGER, PUBLIC])
    stages = _stages(catalogue(match.game), story)
    if day is not None:
        of_day = [each for stage in stages[1:] if stage[1:] and stage[0].values["when"][0] == day for each in stage]
        context.reply(*of_day or [line("history.empty")])
        return
    pages = _pages(stages)
    more = [line("explain.more", page=number + 1)] if number < len(pages) else []
    context.reply(*pages[number - 1] if number <= len(pages) else [line("history.empty")], *more)


def _stages(words: Catalogue, story: Iterable[OutboxMessage]) -> list[list[Line]]:
    """The ledger of each stage, under its heading. The group's messages tell when each stage opened."""
    entries: dict[int, dict[int, list[Line]]] = defaultdict(dict)
    for message in story:
        entries[message.entry][message.audience] = message.lines
    stages = [[line("explain.deal")]]
    for _, told in sorted(entries.items()):
        ledger, public = told.get(LEDGER, []), told.get(PUBLIC, [])
        quoted = public and words.kind(public[0].key) is LineKind.QUOTE
        opened = [] if quoted else [each for each in public if words.kind(each.key) is LineKind.STAGE]
        cut = next((at for at, each in enumerate(ledger) if words.kind(each.key) in OPENERS), len(ledger))
        stages[-1] += ledger[:cut]
        stages += [[line("explain.stage", when=each.values["when"])] for each in opened[:1]]
        stages[-1] += ledger[cut:]
    return [[each for kind, each in readable(words, stage) if kind not in _LEFT_OUT] for stage in stages]


def _pages(stages: list[list[Line]]) -> list[list[Line]]:
    """Newest first. A stage too long for one page repeats its heading."""
    parts = [[stage[0], *stage[at : at + PAGE_LINES]] for stage in stages for at in range(1, len(stage), PAGE_LINES)]
    pages: list[list[Line]] = []
    for part in reversed(parts):
        if pages and len(pages[-1]) + len(part) <= PAGE_LINES:
            pages[-1][:0] = part
        else:
            pages.append(part)
    return pages
