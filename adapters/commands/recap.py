"""Looking back: past votes (票型 2), a day's digest (日报), and what a seat has done."""

from itertools import takewhile
from typing import Final

from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.commands.registry import Who, command
from moonwarden.adapters.parser.numerals import read_day
from moonwarden.adapters.text import catalogue
from moonwarden.adapters.text.kinds import LineKind
from moonwarden.engine.core.notices import PUBLIC, Line, line, refusal
from moonwarden.engine.core.skills import BALLOT, COMMON
from moonwarden.engine.service.chronicle import Chronicle, Told

_MOST_DEEDS: Final = 8
_NO_NEWS: Final = frozenset(
    {
        LineKind.DEAL,
        LineKind.STAGE,
        LineKind.CALL,
        LineKind.PROCEDURE,
        LineKind.BALLOT,
        LineKind.SPEECH,
        LineKind.ROUTINE,
    }
)
_NO_RESULT: Final = _NO_NEWS | {LineKind.PROMPT, LineKind.OFFER, LineKind.RECEIPT, LineKind.ROLE_CARD}


async def _chronicle(context: CommandContext) -> Chronicle:
    return await Chronicle.read(await context.work.archive(), context.dealt)


async def _told(context: CommandContext, audience: int) -> list[Told]:
    """Less what is only quoted, such as the announcements that an undo made void."""
    kind = catalogue(context.game).kind
    story = await (await _chronicle(context)).told(audience)
    for told in story:
        told.lines = list(takewhile(lambda each: kind(each.key) is not LineKind.QUOTE, told.lines))
    return story


def _of_kinds(context: CommandContext, lines: list[Line], *kinds: LineKind) -> list[Line]:
    return [each for each in lines if catalogue(context.game).kind(each.key) in kinds]


def _without(context: CommandContext, lines: list[Line], kinds: frozenset[LineKind]) -> list[Line]:
    return _of_kinds(context, lines, *set(LineKind) - kinds)


def _day_asked(context: CommandContext, command: str) -> int:
    today = context.dealt.public_view.day
    day = read_day(context.text, today, whole=True)
    if day is None or not 1 <= day <= today:
        raise refusal("digest.which_day", day=today, command=command)
    return day


async def votes_of(context: CommandContext, day: int) -> list[Line]:
    """The counts as they were announced, so that a secret ballot stays as secret as it was."""
    lines = []
    for told in await _told(context, PUBLIC):
        if told.when[0] == day and _of_kinds(context, told.lines, LineKind.COUNT):
            news = _without(context, told.lines, _NO_NEWS | {LineKind.OMEN, LineKind.DAYBREAK, LineKind.REVEAL})
            lines += news if "when" in news[0].values else [line("digest.votes", when=told.when), *news]
    view = context.dealt.public_view
    if day == view.day and view.ballots:
        lines += view.tally
    return lines or [line("digest.no_votes", day=day)]


@command("tally", Who.ANYONE, group=True, text=True, looks_up=True)
async def tally(context: CommandContext) -> None:
    past = await votes_of(context, _day_asked(context, "tally")) if context.text else []
    context.reply(*past or context.dealt.public_view.tally)


@command("digest", Who.ANYONE, group=True, text=True, looks_up=True)
async def digest(context: CommandContext) -> None:
    """By default, of the latest day that has any news."""
    news: dict[int, list[Line]] = {}
    for told in await _told(context, PUBLIC):
        if lines := _without(context, told.lines, _NO_NEWS):
            news.setdefault(told.day, []).extend(lines)
    day = _day_asked(context, "digest") if context.text else max(news, default=1)
    context.reply(line("digest.heading", day=day), *news.get(day, [line("digest.nothing")]))


async def night_deaths(context: CommandContext, day: int | None) -> list[Line]:
    """Those announced on that day; by default, of the last night that has ended."""
    view = context.dealt.public_view
    daybreaks = {
        told.day: lines
        for told in await _told(context, PUBLIC)
        if (lines := _of_kinds(context, told.lines, LineKind.DAYBREAK))
    }
    day = day or (max(daybreaks, default=0) if view.night or view.over else view.day)
    if day not in daybreaks:
        return [line("answer.no_night")]
    return daybreaks[day] if day == view.day else [line("digest.heading", day=day), *daybreaks[day]]


async def told_tonight(context: CommandContext) -> list[Line]:
    """What the seat was told as this stage opened, such as the witch's news of the victim."""
    told = await _told(context, context.own_seat)
    lines = [each for one in told if one.entry == context.match.stage_entry for each in one.lines]
    return _without(context, lines, _NO_RESULT) or [line("answer.not_told")]


async def own_deeds(context: CommandContext, skills: list[str]) -> list[Line]:
    """With the results that the seat was given. By default, of the skills of its role."""
    rules, lines = context.dealt.rules, []
    wanted = skills or [skill.id for skill in rules.skills.values() if COMMON not in skill.tags]
    deeds = [deed for deed in await (await _chronicle(context)).deeds(context.own_seat) if deed.order.skill in wanted]
    for deed in deeds[-_MOST_DEEDS:]:
        results = [] if BALLOT in rules.skills[deed.order.skill].tags else _without(context, deed.told, _NO_RESULT)
        lines += [line("answer.past_order", when=deed.when, order=deed.order), *results]
    return [*lines, line("answer.history")] if len(deeds) > _MOST_DEEDS else lines or [line("answer.no_past_orders")]
