"""A host's commands for the clock."""

from typing import Final

from msgspec.structs import replace

from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.commands.registry import Who, command
from moonwarden.adapters.commands.setup import read_setup
from moonwarden.adapters.commands.setup_lines import describe
from moonwarden.adapters.parser import fold, read_duration
from moonwarden.adapters.parser.moments import read_end
from moonwarden.engine.core.notices import PUBLIC, Line, line, refusal
from moonwarden.engine.service import deadlines, reminders
from moonwarden.engine.service.records import Match, Setup

_NO_END: Final = ("", "一下", "一下吧", "吧", "一会", "一会儿", "游戏", "计时", "please")


@command("advance", Who.HOST, group=True)
def advance(context: CommandContext) -> None:
    """推进."""
    deadlines.require_current(context.work, context.match, context.inbound.sent_at)
    if any(defers(context.match, context.inbound) for defers in context.dispatcher.defer_advance):
        return
    deadlines.advance(context.work, context.match)
    context.confirm()


@command("pause", Who.HOST, group=True, text=True)
def pause(context: CommandContext) -> None:
    """暂停, until 继续 or for a time."""
    work, match = context.work, context.match
    if fold(context.text).strip("。.!~ ") in _NO_END:
        deadlines.pause(work, match)
    elif end := read_end(context.text, work.now, match.setup.timetable.timezone):
        deadlines.pause_until(work, match, end)
    else:
        raise refusal("timing.why.pause_when")
    context.confirm()


@command("resume", Who.HOST, group=True)
def resume(context: CommandContext) -> None:
    """继续."""
    deadlines.resume(context.work, context.match)
    context.confirm()


@command("extend", Who.HOST, group=True, text=True)
def extend(context: CommandContext) -> None:
    deadlines.extend(context.work, context.match, read_duration(context.text) or 0)
    context.confirm()


@command("nudge", Who.HOST, group=True)
def nudge(context: CommandContext) -> None:
    """催一下."""
    reminders.nudge(context.work, context.match)
    context.confirm()


@command("timetable", Who.ANYONE, group=True, text=True)
def timetable(context: CommandContext) -> None:
    """时间表. Anybody may read it, and a director may change it, in play too."""
    work, match = context.work, context.match
    if not context.text:
        context.looks_up = True
        context.reply(*_times(match, match.setup), *_present(match))
        return
    if not context.member or not context.member.directs:
        raise refusal("why.directors_only")
    setup = read_setup(match.rules, match.setup, context.text)
    if replace(setup, timetable=match.setup.timetable) != match.setup:
        raise refusal("timing.why.only_times")
    if setup == match.setup:
        raise refusal("timing.why.same_times")
    if match.phase == "lobby":
        work.touch(match)
        match.setup = setup
        work.tell(match, PUBLIC, line("timing.retimed"), *_times(match, setup))
    else:
        deadlines.retime(work, match, setup.timetable, _times(match, setup))
    context.confirm()


def _times(match: Match, setup: Setup) -> list[Line]:
    """The description's heading, and its line for each stage."""
    return [each for each in describe(match.rules, setup) if each.values.keys() & {"timezone", "stage"}]


def _present(match: Match) -> list[Line]:
    if match.phase != "playing":
        return []
    if match.resume_at:
        return [line("timing.resumes", until=match.resume_at)]
    return [line("timing.open_stage", when=match.state.when, due=match.state.stage)]
