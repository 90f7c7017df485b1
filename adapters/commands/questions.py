"""Answers a question from the public view, the asker's own view, and the rulebook."""

from collections.abc import Awaitable, Callable
from typing import Final

from moonwarden.adapters.commands import recap
from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.parser import Question, find_term, fold
from moonwarden.adapters.parser.numerals import read_day
from moonwarden.adapters.text import catalogue, rulebook
from moonwarden.engine.core import screens
from moonwarden.engine.core.notices import Line, line, refusal
from moonwarden.engine.core.skills import BALLOT, COMMON
from moonwarden.engine.core.views import SeatView

Answerer = Callable[[CommandContext, Question], list[Line] | Awaitable[list[Line]]]

_MOST_PARAGRAPHS: Final = 2


async def answer(context: CommandContext, question: Question) -> None:
    context.looks_up = True
    lines = _ANSWERERS[question.topic](context, question)
    context.reply(*(lines if isinstance(lines, list) else await lines))


def _own_view(context: CommandContext) -> SeatView:
    match = context.dealt
    if context.inbound.room:
        raise refusal("answer.by_dm")
    if not context.own_seat:
        raise refusal("why.no_seat")
    return match.seat_view(context.own_seat)


def _day_in(context: CommandContext, question: Question) -> int | None:
    return read_day(question.text, context.dealt.public_view.day)


def _explain(context: CommandContext, keys: list[str], asked: str) -> list[Line]:
    """The paragraphs of these rulebook entries that share the most words with the question."""
    if not keys:
        return [line("answer.no_rule")]
    chosen = "" if context.inbound.room else context.work.cache.person(context.inbound.account).language
    words, language = catalogue(context.game), chosen or context.match.setup.language
    paragraphs = [(key, text) for key in keys for text in words.text(f"{key}.about", language).splitlines()]
    pairs = {asked[at : at + 2] for at in range(len(asked) - 1)}
    best = sorted(paragraphs, key=lambda each: -sum(pair in fold(each[1]) for pair in pairs))[:_MOST_PARAGRAPHS]
    (key, first), *rest = (each for each in paragraphs if each in best)
    lines = [line("answer.excerpt", term=key, text=first), *(line("answer.paragraph", text=text) for _, text in rest)]
    return [*lines, line("answer.more", term=best[0][0])] if len(paragraphs) > len(best) else lines


def _entry_named(game: str, word: str) -> list[str]:
    return [key for keys in rulebook.chapters(game).values() for key in keys if find_term(word, [key], game)][:1]


def _rule(context: CommandContext, question: Question) -> list[Line]:
    """Slang that fits several skills means the asker's own. A role stands for its skills too."""
    rules = context.match.rules
    private = context.own_seat and not context.inbound.room
    own = {f"skill.{skill}" for skill in _own_view(context).skills} if private else set()
    first = next((key for key in question.terms if key in own), question.terms[0])
    kind, _, name = first.partition(".")
    if kind == "jargon":
        return [line("answer.jargon", word=name)]
    skills = [f"skill.{skill}" for skill in rules.roles.get(name, ())] if kind == "role" else []
    named = [key for key in skills if key in question.terms]
    if skills and not named:
        return [*_explain(context, [first], ""), *(line("answer.skill", skill=skill) for skill in rules.roles[name])]
    return _explain(context, named[:1] or [first], question.text)


def _tie(context: CommandContext, question: Question) -> list[Line]:
    return _explain(context, _entry_named(context.match.game, "tie"), "平票 tie")


def _victory(context: CommandContext, question: Question) -> list[Line]:
    match = context.match
    lines, tasks = [], "answer.victory"
    if context.own_seat and not context.inbound.room:
        faction = _own_view(context).faction
        has_goal = f"faction.{faction}.goal" in catalogue(match.game).entries
        if f"answer.goals.{faction}" in catalogue(match.game).entries:  # A side that the general rule leaves out.
            return [line(f"answer.goals.{faction}")]
        lines.append(line("answer.goal" if has_goal else "answer.side", faction=faction))
        if f"answer.tasks.{faction}" in catalogue(match.game).entries:
            tasks = f"answer.tasks.{faction}"
    if match.names and (drawn := match.public_view.victory):
        return [*lines, line(tasks, victory=drawn), line("answer.more", term=f"victory.{drawn}")]
    return [*lines, *_explain(context, _entry_named(match.game, "victory"), "")[: 1 if lines else None]]


def _death(context: CommandContext, question: Question) -> list[Line]:
    game = context.match.game
    return _explain(context, _entry_named(game, "亡者") or _entry_named(game, "死亡"), question.text)


def _board(context: CommandContext, question: Question) -> list[Line]:
    match = context.match
    if match.names and (roles := match.public_view.board):
        return [line("answer.board", roles=roles)]
    return _explain(context, _entry_named(match.game, "配置") or _entry_named(match.game, "intro"), question.text)


def _turns(context: CommandContext, _: Question) -> list[Line]:
    turns = context.dealt.public_view.turns
    return [line("answer.turns", seats=turns) if turns else line("answer.no_turns")]


def _chats(context: CommandContext, _: Question) -> list[Line]:
    channels = [channel.id for channel in _own_view(context).channels]
    return [line("answer.chats", channels=channels) if channels else line("answer.no_chats")]


async def _deaths(context: CommandContext, question: Question) -> list[Line]:
    out = [seat.number for seat in context.dealt.public_view.seats if seat.announced_out]
    so_far = [line("answer.out", seats=out) if out else line("answer.nobody_out")]
    if not any(word in question.text for word in catalogue().also["parser.night"]):
        return so_far
    day = read_day(question.text, today=0)
    return await recap.night_deaths(context, day if day and day > 0 else None)


async def _tonight(context: CommandContext, question: Question) -> list[Line]:
    if not context.dealt.public_view.night:
        return await _deaths(context, question)
    if context.inbound.room or not context.own_seat:
        return [line("answer.no_night")]
    return await recap.told_tonight(context)


def _alive(context: CommandContext, _: Question) -> list[Line]:
    present = context.dealt.public_view.present
    return [line("answer.alive", count=len(present), seats=present)]


def _seat(context: CommandContext, question: Question) -> list[Line]:
    seats = [seat for seat in context.dealt.public_view.seats if seat.number in question.seats]
    lines = [line("answer.seat_out" if seat.announced_out else "answer.seat_in", seat=seat.number) for seat in seats]
    return lines or _alive(context, question)


def _deadline(context: CommandContext, _: Question) -> list[Line]:
    match = context.dealt
    view = match.public_view
    if view.over or not match.deadline:
        return [screens.heading(view)]
    left = max(match.deadline - context.work.now, 0) / 60
    return [line("answer.deadline", when=view.when, due=view.stage, left=left)]


def _unvoted(context: CommandContext, _: Question) -> list[Line]:
    view = context.dealt.public_view
    if not any({BALLOT, COMMON} <= skill.tags and view.stage in skill.stages for skill in view.rules.skills.values()):
        return [line("answer.no_vote")]
    if not view.ballots:
        return view.tally  # Nobody has voted, or the ballot is secret: the game says which.
    waiting = sorted(set(view.present) - {ballot.seat for ballot in view.ballots})
    return [line("answer.unvoted", seats=waiting) if waiting else line("answer.all_voted")]


async def _votes(context: CommandContext, question: Question) -> list[Line]:
    day = _day_in(context, question)
    return await recap.votes_of(context, day) if day else context.dealt.public_view.tally


def _omens(context: CommandContext, question: Question) -> list[Line]:
    omens = context.dealt.public_view.omens
    return [omen.line for omen in omens] or [line("answer.no_omens")]


def _badges(context: CommandContext, _: Question) -> list[Line]:
    seats = context.dealt.public_view.seats
    lines = [line("answer.badge", badge=badge, seat=seat.number) for seat in seats for badge in seat.badges]
    return lines or [line("answer.no_badges")]


def _secret(context: CommandContext, question: Question) -> list[Line]:
    shown = [
        line("answer.shown", seat=seat.number, role=seat.role)
        for seat in context.dealt.public_view.seats
        if seat.role and (seat.number in question.seats or f"role.{seat.role}" in question.terms)
    ]
    return shown or [line("answer.secret")]


async def _past_orders(context: CommandContext, question: Question) -> list[Line]:
    view = _own_view(context)
    named = [skill for skill in view.rules.skills.values() if f"skill.{skill.id}" in question.terms]
    return await recap.own_deeds(context, [s.id for s in named if s.id in view.skills or COMMON in s.tags])


async def _orders(context: CommandContext, question: Question) -> list[Line]:
    waiting = [screens.order_line(order) for order in _own_view(context).orders]
    return waiting or [line("answer.no_orders"), *(await _past_orders(context, question) if question.terms else [])]


def _skills(context: CommandContext, _: Question) -> list[Line]:
    return [line("answer.skills", skills=_own_view(context).skills)]


def _identity(context: CommandContext, _: Question) -> list[Line]:
    view = _own_view(context)
    return [screens.identity(view), *view.facts]


def _todo(context: CommandContext, _: Question) -> list[Line]:
    return screens.status(_own_view(context))


_ANSWERERS: Final[dict[str, Answerer]] = {
    "rule": _rule,
    "tie": _tie,
    "victory": _victory,
    "death": _death,
    "board": _board,
    "turns": _turns,
    "chats": _chats,
    "changes": lambda *_: [line("answer.changes")],
    "deaths": _deaths,
    "tonight": _tonight,
    "alive": _alive,
    "seat": _seat,
    "deadline": _deadline,
    "unvoted": _unvoted,
    "votes": _votes,
    "omens": _omens,
    "badges": _badges,
    "secret": _secret,
    "past_orders": _past_orders,
    "orders": _orders,
    "skills": _skills,
    "identity": _identity,
    "todo": _todo,
}
