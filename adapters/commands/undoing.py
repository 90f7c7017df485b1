"""撤销 shows the last steps, and 撤销 N confirms one. A list is good once, so a double click takes one step."""

from typing import Final

import msgspec
from msgspec import Struct

from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.commands.registry import Who, command
from moonwarden.adapters.parser import find_term, fold, read_number
from moonwarden.engine.core.notices import Line, Refusal, line, refusal
from moonwarden.engine.service import play
from moonwarden.engine.service.records import Match
from moonwarden.engine.service.undo import take_back
from moonwarden.engine.service.undo_steps import Journal, Step

_BY_ID: Final = "#"  # A web page shows the steps and asks by itself.
_AROUND_A_PLACE: Final = "第步项条个.。!()#· "


class _Shown(Struct):
    """The list that a director was last shown."""

    match: int
    mark: tuple[int, int]
    ids: list[str]


def _mark(match: Match) -> tuple[int, int]:
    """It changes when a stage opens or a director acts. A later order is merely one more that goes with a step."""
    return match.stage_entry, len(match.interventions)


def _key(context: CommandContext) -> str:
    return f"undo:{context.inbound.account}"


@command("undo", Who.DIRECTOR, text=True)
async def undo(context: CommandContext) -> None:
    work, match, text = context.work, context.match, context.text
    play.require_playing(match)
    journal = await Journal.read(await work.archive(), match)
    if not text:
        step, preface = None, []
    elif find_term(text, ["word.stage"]):
        step, preface = await journal.this_stage(), [line("undo.stage_is_empty")]
    elif text.startswith(_BY_ID) and context.inbound.replies is not None:
        step, preface = await journal.step(text.removeprefix(_BY_ID)), [line("undo.moved_on")]
    elif (place := read_number(fold(text).strip(_AROUND_A_PLACE))) is not None:
        step, preface = await _confirmed(context, journal, place), [line("undo.moved_on")]
    else:  # 撤销 红牌 and 撤销 上一步 ask for the list as well.
        step, preface = None, []
    if step:
        work.note(_key(context), None)
        await take_back(work, match, journal, step)
    else:
        _offer(context, await journal.offered(), preface)


def _shown(context: CommandContext) -> _Shown | None:
    stored = context.work.cache.notes.get(_key(context))
    shown = msgspec.json.decode(stored, type=_Shown) if stored else None
    return shown if shown and shown.match == context.match.id else None


def refuse_bare_number(context: CommandContext) -> None:
    """On QQ a bare 1 also means "got it", so a number in answer to the list confirms nothing."""
    if context.inbound.room or not (context.member and context.member.impartial):
        return
    shown, place = _shown(context), read_number(context.inbound.text)
    if shown and place and place <= len(shown.ids) and shown.mark == _mark(context.match):
        raise refusal("why.undo_by_number", place=place)


async def _confirmed(context: CommandContext, journal: Journal, place: int) -> Step | None:
    """None if the game has moved on since the list was shown."""
    if not (shown := _shown(context)):
        raise refusal("why.undo_list_first")
    if not 0 < place <= len(shown.ids):
        raise refusal("why.undo_which", most=len(shown.ids))
    return await journal.step(shown.ids[place - 1]) if shown.mark == _mark(context.match) else None


def _offer(context: CommandContext, steps: list[Step], preface: list[Line]) -> None:
    if not steps:
        raise Refusal(line("why.nothing_to_undo"))
    shown = _Shown(context.match.id, _mark(context.match), [step.id for step in steps])
    context.work.note(_key(context), msgspec.json.encode(shown).decode())
    lines = [*preface, line("undo.which")]
    for place, step in enumerate(steps, 1):
        lines += [line("undo.choice", place=place, what=step.what), *step.consequences]
    context.reply(*lines, line("undo.how"))
