"""A player's orders and commands."""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from adapters.desk.call import Call
from adapters.desk.setup import LANGUAGE_KEYS, SWITCH, choose
from adapters.parser import read_number, split_term
from engine.core import views
from engine.core.actions import Order, Say, Withdraw
from engine.core.channels import LONGEST_MESSAGE
from engine.core.notices import DIRECTOR, PUBLIC, Line, Refusal, line, refusal
from engine.core.skills import IN_GROUP
from engine.service import play
from engine.service.records import Match, Member

PAGE: Final = 20  # Messages on a page of 记录.
APPEAL_CONTEXT: Final = 3  # The appellant's last messages, shown to the director.


def newly_active(match: Match, member: Member | None, by_account: bool = False) -> bool:
    """Whether a public act would be the player's first today. Under aliases, talk by account is not the seat's."""
    if match.phase != "playing" or not member or not member.seat or (by_account and match.setup.aliases):
        return False
    return bool(member.active_day < match.table.day)


def _note_public_act(call: Call) -> None:
    if call.member and newly_active(call.match, call.member):
        play.note_activity(call.work, call.match, call.member)


def submit(call: Call, orders: Sequence[Order | Withdraw]) -> bool:
    """Each order stands or falls by itself. Returns whether all were taken."""
    match, accepted = call.dealt, True
    if match.held:
        raise refusal("why.held")
    for order in orders:
        if not call.own_seat or order.seat != call.own_seat:
            raise refusal("why.no_seat")
        try:
            play.act(call.work, match, order)
        except Refusal as refused:
            if len(orders) == 1:
                raise
            accepted = False
            call.reply(line("refused.one"), *refused.lines)
            continue
        aloud = isinstance(order, Order) and IN_GROUP in match.rules.skills[order.skill].tags
        if aloud and not match.rules.bar_in_group(match.table):
            _note_public_act(call)
    return accepted


def withdraw(call: Call) -> None:
    """A menu's 撤回. A typed one is read as an order."""
    submit(call, [Withdraw(call.own_seat)])


def status(call: Call) -> None:
    match = call.dealt
    call.reply(*views.status(match.rules, match.table, match.table.seat(call.own_seat)))


async def show_page(call: Call, audience: int, command: str, text: str) -> None:
    """The newest messages of an audience are page 1."""
    page = read_number(text) if text else 1
    if not page or page > 100_000:
        raise refusal("why.bad_page", command=command)
    letters = await (await call.work.archive()).page(call.dealt.id, audience, (page - 1) * PAGE, PAGE + 1)
    lines: list[Line] = []
    for letter in letters[-PAGE:]:
        lines += [line("history.at", at=letter.at), *letter.lines]
    if len(letters) > PAGE:
        lines.append(
            line("history.more_public" if audience == PUBLIC else "history.more", command=command, page=page + 1)
        )
    call.reply(*lines or [line("history.empty")])


async def history(call: Call) -> None:
    public, rest = split_term(call.text, ["word.public"])
    await show_page(call, PUBLIC if public else call.own_seat, "history", rest)


def chat(call: Call) -> None:
    match = call.dealt
    key, text = split_term(call.text, [f"channel.{id_}" for id_ in match.rules.channel_ids], match.game)
    play.act(call.work, match, Say(call.own_seat, text, key.partition(".")[2] if key else ""))


def speak(call: Call) -> None:
    """发言: under aliases, to reach every room of a linked game, or at the local table, which has no other chat."""
    match = call.match
    play.require_playing(match)
    if not match.setup.aliases and len(match.rooms) == 1 and "local" not in match.platforms:
        raise refusal("why.speak_in_group")
    if why := match.rules.bar_speech(match.table, match.table.seat(call.own_seat)):
        raise Refusal(why)
    if not 0 < len(call.text) <= LONGEST_MESSAGE:
        raise refusal("why.text_length", command="speak", most=LONGEST_MESSAGE)
    call.work.record(match)
    call.work.tell(match, PUBLIC, line("speech", seat=call.own_seat, text=call.text))
    _note_public_act(call)
    call.reply(line("speech_sent"))


async def appeal(call: Call) -> None:
    match = call.dealt
    if not call.text:
        raise refusal("why.text_length", command="appeal", most=LONGEST_MESSAGE)
    if not any(member.impartial for member in match.members):
        raise refusal("why.no_director")
    lines = [line("appeal.heading", seat=call.own_seat, text=call.text)]
    for heard, answers in await (await call.work.archive()).exchanges(match.id, call.inbound.account, APPEAL_CONTEXT):
        lines += [line("appeal.typed", at=heard.at, text=heard.text), *(each for a in answers for each in a.lines[:4])]
    call.work.record(match)
    call.work.tell(match, DIRECTOR, *lines)
    call.reply(line("appeal.sent", count=APPEAL_CONTEXT))


def reminders(call: Call) -> None:
    wanted = choose(call.text, SWITCH) == "on"
    call.work.save_person(replace(call.work.state.person(call.inbound.account), reminders=wanted))
    call.reply(line("prefs.reminders", value=SWITCH[not wanted]))


def language(call: Call) -> None:
    chosen = choose(call.text, LANGUAGE_KEYS)
    call.work.save_person(replace(call.work.state.person(call.inbound.account), language=chosen))
    call.reply(line("prefs.language", value=f"language.{chosen}"))


HANDLERS: Final = {
    "status": status,
    "history": history,
    "withdraw": withdraw,
    "chat": chat,
    "speak": speak,
    "appeal": appeal,
    "reminders": reminders,
    "language": language,
}
