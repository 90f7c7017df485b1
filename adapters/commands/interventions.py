"""The commands with which a director changes the game. The final reveal lists each use."""

from collections.abc import Sequence
from typing import Any, Final

from moonwarden.adapters.commands import hearing
from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.commands.correspondence import own_words, post
from moonwarden.adapters.commands.registry import Who, command
from moonwarden.adapters.parser import find_term, fold, split_term
from moonwarden.engine.core.actions import Abort, Amend, Expel, Order, Withdraw
from moonwarden.engine.core.notices import PUBLIC, Line, Refusal, line, refusal
from moonwarden.engine.service import play

_FIELDS: Final = ("field.status", "field.role", "field.faction")
_TERMS: Final = {"status": "health", "role": "role", "faction": "faction", "grant": "skill", "revoke": "skill"}


@command("abort", Who.HOST, group=True)
def abort(context: CommandContext) -> None:
    match = context.match
    if match.phase == "lobby":
        play.end(context.work, match)
        context.work.tell(match, PUBLIC, line("lobby.closed"))
    else:
        play.act(context.work, match, Abort(), context.did("abort"))
    context.confirm()


@command("announce", Who.DIRECTOR, text=True, verbatim=True)
def announce(context: CommandContext) -> None:
    """公告."""
    match, text = context.match, own_words(context, "announce")
    if match.phase == "playing":
        play.intervene(context.work, match, context.did("announce"))
    post(context, PUBLIC, line("director.announcement", text=text))
    context.confirm()


@command("proxy", Who.DIRECTOR, seat=True, text=True, verbatim=True)
def proxy(context: CommandContext) -> None:
    """代行."""
    try:
        orders = hearing.sure_orders(context.text, context.scene(context.seat))
    except Refusal as refused:
        raise _not_proxied(context.seat, refused.lines[:1], line("hint.usage", command="proxy")) from None
    act_for(context, orders)


def act_for(context: CommandContext, orders: Sequence[Order | Withdraw]) -> None:
    """The director is shown all that the seat is told."""
    if len(orders) != 1:
        raise refusal("why.proxy_one")
    work, match, [order] = context.work, context.dealt, orders
    if isinstance(order, Order):
        note = context.did("proxy", seat=order.seat, order=order)
    else:
        note = context.did("proxy_withdraw", seat=order.seat)
    try:
        play.act(work, match, order, note)
    except Refusal as refused:
        raise _not_proxied(order.seat, refused.lines[:1]) from None
    told = [each for message in work.changes.messages if message.audience == order.seat for each in message.lines]
    work.tell(match, order.seat, line("director.acted_for_you"))
    context.reply(line("done"), note, line("director.to_seat", seat=order.seat), *told)


def _not_proxied(seat: int, causes: Sequence[Line], *hints: Line) -> Refusal:
    """The rules address the seat, and their hints are of no use to a director."""
    return Refusal(line("director.proxy_refused", seat=seat), *causes, *hints, line("hint.inspect", seat=seat))


@command("amend", Who.DIRECTOR, seat=True, text=True)
def amend(context: CommandContext) -> None:
    """修正 3 存活, 修正 3 女巫, 修正 3 阵营 狼人阵营, 修正 3 +解药."""
    match, rules = context.dealt, context.dealt.rules
    named, text = split_term(context.text, _FIELDS)
    fields: list[Any] = [(named or key).partition(".")[2] for key in _FIELDS]
    if (sign := fold(text)[:1]) in ("+", "-"):
        fields, text = ["grant" if sign == "+" else "revoke"], text[1:]
    for field in fields:
        if key := find_term(text, [f"{_TERMS[field]}.{value}" for value in rules.amendable(field)], match.game):
            note = context.did("revoke" if field == "revoke" else "amend", seat=context.seat, value=key)
            play.act(context.work, match, Amend(context.seat, field, key.partition(".")[2]), note)
            context.reply(line("done"), note)
            return
    examples = {field: f"{_TERMS[field]}.{next(iter(rules.amendable(field)))}" for field in _TERMS}
    causes = [line("why.not_amendable", word=text)] if text else []
    raise Refusal(*causes, line("hint.amend", seat=context.seat, **examples))


@command("warn", Who.DIRECTOR, seat=True, text=True)
def warn(context: CommandContext) -> None:
    """黄牌."""
    match = context.match
    play.require_playing(match)
    play.intervene(context.work, match, context.did("warn", seat=context.seat))
    count = sum(note.key == "did.warn" and note.values["seat"] == context.seat for note in match.interventions)
    context.work.tell(match, PUBLIC, line("director.yellow_card", seat=context.seat, count=count), *_reason(context))
    context.confirm()


@command("expel", Who.DIRECTOR, seat=True, text=True)
def expel(context: CommandContext) -> None:
    """红牌."""
    play.act(context.work, context.match, Expel(context.seat), context.did("expel", seat=context.seat))
    if context.text:
        context.work.tell(context.match, PUBLIC, *_reason(context))
    context.confirm()


def _reason(context: CommandContext) -> list[Line]:
    return [line("director.reason", text=context.text)] if context.text else []
