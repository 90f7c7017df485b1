"""The director's commands."""

from collections.abc import Callable
from typing import Any, Final

from adapters.desk import playing
from adapters.desk.call import Call, tidy_name
from adapters.desk.setup import SWITCH, choose, describe
from adapters.parser import Orders, Unclear, find_term, fold, read, read_duration, read_number, split_term
from engine.core import views
from engine.core.actions import Abort, Amend, Expel, Order
from engine.core.channels import LONGEST_MESSAGE
from engine.core.notices import LEDGER, PUBLIC, Line, Refusal, line, refusal
from engine.service import pace, play, staffing
from engine.service.records import Match, Member
from engine.service.undo import undo as take_back
from engine.service.work import Work

_FIELDS: Final = ("field.status", "field.role", "field.faction")
_TERMS: Final = {"status": "health", "role": "role", "faction": "faction", "grant": "skill", "revoke": "skill"}


def _pacing(change: Callable[[Work, Match], None]) -> Callable[[Call], None]:
    def handle(call: Call) -> None:
        change(call.work, call.match)
        call.confirm()

    return handle


def extend(call: Call) -> None:
    pace.extend(call.work, call.match, read_duration(call.text) or 0)
    call.confirm()


def abort(call: Call) -> None:
    match = call.match
    if match.phase == "lobby":
        play.end(call.work, match)
        call.work.tell(match, PUBLIC, line("lobby.closed"))
    else:
        play.act(call.work, match, Abort(), _did("abort", call))
    call.confirm()


def _did(what: str, call: Call, **values: Any) -> Line:
    return line(f"did.{what}", when=call.dealt.table.when, **values)


def _appoint(call: Call, instead: bool) -> None:
    if len(call.inbound.mentions) != 1:
        raise refusal("why.mention_one", command="handover" if instead else "codirector")
    [(mention, account)] = call.inbound.mentions.items()
    known = call.match.member(account)
    staffing.appoint(call.work, call.match, account, known.name if known else tidy_name(mention.lstrip("@")), instead)


def _truth(call: Call) -> list[Line]:
    match = call.dealt
    if call.member:
        call.work.touch(match)
        call.member.saw_secrets = True
    table = match.table
    heading = (
        line("status.over") if match.phase == "ended" else line("status.heading", when=table.when, due=table.stage)
    )
    return [heading, *views.everything(match.rules, table)]


async def overview(call: Call) -> None:
    match = call.dealt
    undelivered = await (await call.work.archive()).undelivered(match.id)
    lines = _truth(call)
    if match.setup.aliases:
        lines += [line("reveal.alias", seat=member.seat, name=member.name) for member in match.members if member.seat]
    lines.append(line("director.waiting", names=[member.name for member in _substitutes(match)]))
    seats = sorted({letter.audience for letter in undelivered if letter.audience > PUBLIC})
    call.reply(*lines, line("director.undelivered", count=len(undelivered), seats=seats))


async def export(call: Call) -> None:
    """Enough to finish the game by hand."""
    match = call.dealt
    ledger = await (await call.work.archive()).story(match.id, [LEDGER])
    holders = [line("director.holder", seat=m.seat, account=m.account) for m in match.members if m.seat]
    public = [*describe(match.rules, match.setup), *match.rules.seating(match.table), *match.rules.tally(match.table)]
    past = [each for letter in ledger for each in letter.lines]
    call.reply(*_truth(call), *holders, *public, line("director.to_ledger"), *past)


def hold(call: Call) -> None:
    match, wanted = call.match, choose(call.text, SWITCH) == "on"
    call.work.touch(match)
    match.previews = wanted
    if match.phase == "playing":
        play.intervene(call.work, match, _did("hold", call, value=SWITCH[not wanted]))
    call.reply(line("director.previews_on" if wanted else "director.previews_off"))


async def undo(call: Call) -> None:
    await take_back(call.work, call.match, whole_stage=bool(call.text and choose(call.text, ["word.stage"])))


def announce(call: Call) -> None:
    match = call.match
    if not 0 < len(call.text) <= LONGEST_MESSAGE:
        raise refusal("why.text_length", command="announce", most=LONGEST_MESSAGE)
    if match.phase == "playing":
        play.intervene(call.work, match, _did("announce", call))
    post = call.work.tell if match.phase == "playing" else call.work.mention
    post(match, PUBLIC, line("director.announcement", text=call.text))
    call.confirm()


def proxy(call: Call) -> None:
    """代行."""
    match = call.dealt
    reading = read(call.text, call.scene(call.seat))
    if not isinstance(reading, Orders) or len(reading.orders) != 1:
        causes = reading.lines[:1] if isinstance(reading, Unclear) else ()
        raise Refusal(*causes, line("hint.usage", command="proxy"))
    [order] = reading.orders
    if isinstance(order, Order):
        note = _did("proxy", call, seat=call.seat, order=order)
    else:
        note = _did("proxy_withdraw", call, seat=call.seat)
    play.act(call.work, match, order, note)
    call.work.tell(match, call.seat, line("director.acted_for_you"))
    call.reply(line("done"), note)


def amend(call: Call) -> None:
    """修正 3 存活, 修正 3 女巫, 修正 3 阵营 狼人阵营, 修正 3 +解药."""
    match, rules = call.dealt, call.dealt.rules
    named, text = split_term(call.text, _FIELDS)
    fields: list[Any] = [(named or key).partition(".")[2] for key in _FIELDS]
    if (sign := fold(text)[:1]) in ("+", "-"):
        fields, text = ["grant" if sign == "+" else "revoke"], text[1:]
    for field in fields:
        if key := find_term(text, [f"{_TERMS[field]}.{value}" for value in rules.amendable(field)], match.game):
            note = _did("revoke" if field == "revoke" else "amend", call, seat=call.seat, value=key)
            play.act(call.work, match, Amend(call.seat, field, key.partition(".")[2]), note)
            call.reply(line("done"), note)
            return
    raise refusal("why.bad_amendment", word=text)


def _substitutes(match: Match) -> list[Member]:
    return [member for member in match.signed_up() if not member.directs and not member.saw_secrets]


async def substitute(call: Call) -> None:
    """替补 3 takes the first who waits; a name or a place on the list takes another."""
    await call.work.archive()  # So that every letter to the old account is in the outbox, and can be stopped.
    match = call.dealt
    if not (waiting := _substitutes(match)):
        raise refusal("why.nobody_waits")
    named = [member for member in waiting if fold(member.name) == fold(call.text).lstrip("@")]
    place = read_number(call.text) if call.text else 1
    chosen = named or (waiting[place - 1 : place] if place else [])
    if len(chosen) != 1:
        raise refusal("why.which_substitute", names=[member.name for member in waiting])
    staffing.substitute(call.work, match, call.seat, chosen[0])
    call.reply(line("done"), match.interventions[-1])


def warn(call: Call) -> None:
    """黄牌."""
    match = call.match
    play.require_playing(match)
    play.intervene(call.work, match, _did("warn", call, seat=call.seat))
    count = sum(note.key == "did.warn" and note.values["seat"] == call.seat for note in match.interventions)
    call.work.tell(match, PUBLIC, line("director.yellow_card", seat=call.seat, count=count), *_reason(call))
    call.confirm()


def expel(call: Call) -> None:
    """红牌."""
    play.act(call.work, call.match, Expel(call.seat), _did("expel", call, seat=call.seat))
    if call.text:
        call.work.tell(call.match, PUBLIC, *_reason(call))
    call.confirm()


def _reason(call: Call) -> list[Line]:
    return [line("director.reason", text=call.text)] if call.text else []


HANDLERS: Final = {
    "advance": _pacing(pace.advance),
    "pause": _pacing(pace.pause),
    "resume": _pacing(pace.resume),
    "extend": extend,
    "abort": abort,
    "codirector": lambda call: _appoint(call, instead=False),
    "handover": lambda call: _appoint(call, instead=True),
    "overview": overview,
    "explain": lambda call: playing.show_page(call, LEDGER, "explain", call.text),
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
