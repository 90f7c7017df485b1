"""The director's commands."""

from collections.abc import Callable
from typing import Any, Final

from moonwarden.adapters.commands import playing
from moonwarden.adapters.commands.context import CommandContext, tidy_name
from moonwarden.adapters.commands.setup import SWITCH, choose, describe
from moonwarden.adapters.parser import Orders, Unclear, find_term, fold, read, read_duration, read_number, split_term
from moonwarden.engine.core import views
from moonwarden.engine.core.actions import Abort, Amend, Expel, Order
from moonwarden.engine.core.channels import LONGEST_MESSAGE
from moonwarden.engine.core.notices import LEDGER, PUBLIC, Line, Refusal, line, refusal
from moonwarden.engine.service import deadlines, play, staffing
from moonwarden.engine.service.records import Match, Member
from moonwarden.engine.service.undo import undo as take_back
from moonwarden.engine.service.work import UnitOfWork

_FIELDS: Final = ("field.status", "field.role", "field.faction")
_TERMS: Final = {"status": "health", "role": "role", "faction": "faction", "grant": "skill", "revoke": "skill"}


def _pacing(change: Callable[[UnitOfWork, Match], None]) -> Callable[[CommandContext], None]:
    def handle(context: CommandContext) -> None:
        change(context.work, context.match)
        context.confirm()

    return handle


def extend(context: CommandContext) -> None:
    deadlines.extend(context.work, context.match, read_duration(context.text) or 0)
    context.confirm()


def abort(context: CommandContext) -> None:
    match = context.match
    if match.phase == "lobby":
        play.end(context.work, match)
        context.work.tell(match, PUBLIC, line("lobby.closed"))
    else:
        play.act(context.work, match, Abort(), _did("abort", context))
    context.confirm()


def _did(what: str, context: CommandContext, **values: Any) -> Line:
    return line(f"did.{what}", when=context.dealt.state.when, **values)


def _appoint(context: CommandContext, instead: bool) -> None:
    if len(context.inbound.mentions) != 1:
        raise refusal("why.mention_one", command="handover" if instead else "codirector")
    [(mention, account)] = context.inbound.mentions.items()
    known = context.match.member(account)
    staffing.appoint(
        context.work, context.match, account, known.name if known else tidy_name(mention.lstrip("@")), instead
    )


def _truth(context: CommandContext) -> list[Line]:
    match = context.dealt
    if context.member:
        context.work.touch(match)
        context.member.saw_secrets = True
    state = match.state
    heading = (
        line("status.over") if match.phase == "ended" else line("status.heading", when=state.when, due=state.stage)
    )
    return [heading, *views.everything(match.rules, state)]


async def overview(context: CommandContext) -> None:
    match = context.dealt
    undelivered = await (await context.work.archive()).undelivered(match.id)
    lines = _truth(context)
    if match.setup.aliases:
        lines += [line("reveal.alias", seat=member.seat, name=member.name) for member in match.members if member.seat]
    lines.append(line("director.waiting", names=[member.name for member in _substitutes(match)]))
    seats = sorted({message.audience for message in undelivered if message.audience > PUBLIC})
    context.reply(*lines, line("director.undelivered", count=len(undelivered), seats=seats))


async def export(context: CommandContext) -> None:
    """Enough to finish the game by hand."""
    match = context.dealt
    ledger = await (await context.work.archive()).story(match.id, [LEDGER])
    holders = [line("director.holder", seat=m.seat, account=m.account) for m in match.members if m.seat]
    public = [*describe(match.rules, match.setup), *match.rules.seating(match.state), *match.rules.tally(match.state)]
    past = [each for message in ledger for each in message.lines]
    context.reply(*_truth(context), *holders, *public, line("director.to_ledger"), *past)


def hold(context: CommandContext) -> None:
    match, wanted = context.match, choose(context.text, SWITCH) == "on"
    context.work.touch(match)
    match.previews = wanted
    if match.phase == "playing":
        play.intervene(context.work, match, _did("hold", context, value=SWITCH[not wanted]))
    context.reply(line("director.previews_on" if wanted else "director.previews_off"))


async def undo(context: CommandContext) -> None:
    await take_back(
        context.work, context.match, whole_stage=bool(context.text and choose(context.text, ["word.stage"]))
    )


def announce(context: CommandContext) -> None:
    match = context.match
    if not 0 < len(context.text) <= LONGEST_MESSAGE:
        raise refusal("why.text_length", command="announce", most=LONGEST_MESSAGE)
    if match.phase == "playing":
        play.intervene(context.work, match, _did("announce", context))
    post = context.work.tell if match.phase == "playing" else context.work.mention
    post(match, PUBLIC, line("director.announcement", text=context.text))
    context.confirm()


def proxy(context: CommandContext) -> None:
    """代行."""
    match = context.dealt
    reading = read(context.text, context.scene(context.seat))
    if not isinstance(reading, Orders) or len(reading.orders) != 1:
        causes = reading.lines[:1] if isinstance(reading, Unclear) else ()
        raise Refusal(*causes, line("hint.usage", command="proxy"))
    [order] = reading.orders
    if isinstance(order, Order):
        note = _did("proxy", context, seat=context.seat, order=order)
    else:
        note = _did("proxy_withdraw", context, seat=context.seat)
    play.act(context.work, match, order, note)
    context.work.tell(match, context.seat, line("director.acted_for_you"))
    context.reply(line("done"), note)


def amend(context: CommandContext) -> None:
    """修正 3 存活, 修正 3 女巫, 修正 3 阵营 狼人阵营, 修正 3 +解药."""
    match, rules = context.dealt, context.dealt.rules
    named, text = split_term(context.text, _FIELDS)
    fields: list[Any] = [(named or key).partition(".")[2] for key in _FIELDS]
    if (sign := fold(text)[:1]) in ("+", "-"):
        fields, text = ["grant" if sign == "+" else "revoke"], text[1:]
    for field in fields:
        if key := find_term(text, [f"{_TERMS[field]}.{value}" for value in rules.amendable(field)], match.game):
            note = _did("revoke" if field == "revoke" else "amend", context, seat=context.seat, value=key)
            play.act(context.work, match, Amend(context.seat, field, key.partition(".")[2]), note)
            context.reply(line("done"), note)
            return
    raise refusal("why.bad_amendment", word=text)


def _substitutes(match: Match) -> list[Member]:
    return [member for member in match.signed_up() if not member.directs and not member.saw_secrets]


async def substitute(context: CommandContext) -> None:
    """替补 3 takes the first who waits; a name or a place on the list takes another."""
    await context.work.archive()  # So that every letter to the old account is in the outbox, and can be stopped.
    match = context.dealt
    if not (waiting := _substitutes(match)):
        raise refusal("why.nobody_waits")
    named = [member for member in waiting if fold(member.name) == fold(context.text).lstrip("@")]
    place = read_number(context.text) if context.text else 1
    chosen = named or (waiting[place - 1 : place] if place else [])
    if len(chosen) != 1:
        raise refusal("why.which_substitute", names=[member.name for member in waiting])
    staffing.substitute(context.work, match, context.seat, chosen[0])
    context.reply(line("done"), match.interventions[-1])


def warn(context: CommandContext) -> None:
    """黄牌."""
    match = context.match
    play.require_playing(match)
    play.intervene(context.work, match, _did("warn", context, seat=context.seat))
    count = sum(note.key == "did.warn" and note.values["seat"] == context.seat for note in match.interventions)
    context.work.tell(match, PUBLIC, line("director.yellow_card", seat=context.seat, count=count), *_reason(context))
    context.confirm()


def expel(context: CommandContext) -> None:
    """红牌."""
    play.act(context.work, context.match, Expel(context.seat), _did("expel", context, seat=context.seat))
    if context.text:
        context.work.tell(context.match, PUBLIC, *_reason(context))
    context.confirm()


def _reason(context: CommandContext) -> list[Line]:
    return [line("director.reason", text=context.text)] if context.text else []


HANDLERS: Final = {
    "advance": _pacing(deadlines.advance),
    "pause": _pacing(deadlines.pause),
    "resume": _pacing(deadlines.resume),
    "extend": extend,
    "abort": abort,
    "codirector": lambda context: _appoint(context, instead=False),
    "handover": lambda context: _appoint(context, instead=True),
    "overview": overview,
    "explain": lambda context: playing.show_page(context, LEDGER, "explain", context.text),
    "export": export,
    "hold": hold,
    "undo": undo,
    "announce": announce,
    "proxy": proxy,
    "amend": amend,
    "substitute": substitute,
    "warn": warn,
    "expel": expel,
}
