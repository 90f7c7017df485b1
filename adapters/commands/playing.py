"""A player's orders and commands."""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.commands.registry import Who, command
from moonwarden.adapters.commands.setup import LANGUAGE_KEYS, SWITCH, choose
from moonwarden.adapters.delivery.receipts import answer_aloud
from moonwarden.adapters.parser import read_number, split_term
from moonwarden.engine.core import screens
from moonwarden.engine.core.actions import Order, Withdraw
from moonwarden.engine.core.channels import LONGEST_MESSAGE
from moonwarden.engine.core.notices import PUBLIC, Line, Refusal, line, refusal
from moonwarden.engine.core.skills import ALOUD, BALLOT, IN_GROUP
from moonwarden.engine.service import play
from moonwarden.engine.service.records import Match, Member

PAGE: Final = 20  # Messages on a page of 记录.


def newly_active(match: Match, member: Member | None, by_account: bool = False) -> bool:
    """Whether a public act would be the player's first today. Under aliases, talk by account is not the seat's."""
    if match.phase != "playing" or not member or not member.seat or (by_account and match.setup.aliases):
        return False
    return bool(member.active_day < match.public_view.day)


def _note_public_act(context: CommandContext) -> None:
    if context.member and newly_active(context.match, context.member):
        play.note_activity(context.work, context.match, context.member)


def submit(context: CommandContext, orders: Sequence[Order | Withdraw]) -> bool:
    """Each order stands or falls by itself. Returns whether all were taken."""
    match, accepted = context.dealt, True
    if match.held:
        raise refusal("why.held")
    for order in orders:
        if not context.own_seat or order.seat != context.own_seat:
            raise refusal("why.no_seat")
        try:
            play.act(context.work, match, order)
        except Refusal as refused:
            if len(orders) == 1:
                raise
            accepted = False
            context.reply(line("refused.one"), *refused.lines)
            continue
        tags = match.rules.skills[order.skill].tags if isinstance(order, Order) else frozenset()
        aloud = IN_GROUP in tags and (context.inbound.room or BALLOT in tags or ALOUD in tags)
        if aloud and not match.public_view.why_not_in_group:
            _note_public_act(context)
    if context.inbound.room:
        answer_aloud(context.work, context.inbound.account)
    return accepted


@command("withdraw", Who.PLAYER, text=True)
def withdraw(context: CommandContext) -> None:
    """A menu's 撤回. A typed one is read as an order."""
    submit(context, [Withdraw(context.own_seat)])


@command("status", Who.PLAYER, looks_up=True)
def status(context: CommandContext) -> None:
    context.reply(*screens.status(context.dealt.seat_view(context.own_seat)))


async def show_page(context: CommandContext, audience: int, command: str, text: str) -> None:
    """The newest messages of an audience are page 1."""
    page = read_number(text) if text else 1
    if not page or page > 100_000:
        raise refusal("why.bad_page", command=command)
    messages = await (await context.work.archive()).page(context.dealt.id, audience, (page - 1) * PAGE, PAGE + 1)
    lines: list[Line] = []
    for message in messages[-PAGE:]:
        lines += [line("history.at", at=message.at), *message.lines]
    if len(messages) > PAGE:
        lines.append(
            line("history.more_public" if audience == PUBLIC else "history.more", command=command, page=page + 1)
        )
    context.reply(*lines or [line("history.empty")])


@command("history", Who.PLAYER, text=True, looks_up=True)
async def history(context: CommandContext) -> None:
    public, rest = split_term(context.text, ["word.public"])
    await show_page(context, PUBLIC if public else context.own_seat, "history", rest)


@command("speak", Who.PLAYER, text=True, verbatim=True)
def speak(context: CommandContext) -> None:
    """发言: wherever talk in the group would not do, or would not be heard by all."""
    match = context.match
    play.require_playing(match)
    elsewhere = len(match.rooms) > 1 or "local" in match.platforms or context.inbound.replies is not None
    if not (elsewhere or match.setup.aliases or match.public_view.turns or any(m.computer for m in match.members)):
        raise refusal("why.speak_in_group")
    if why := match.seat_view(context.own_seat).why_not_speech:
        raise Refusal(why)
    if not 0 < len(context.text) <= LONGEST_MESSAGE:
        raise refusal("why.text_length", command="speak", most=LONGEST_MESSAGE)
    context.work.record(match)
    context.work.tell(match, PUBLIC, line("speech", seat=context.own_seat, text=context.text))
    _note_public_act(context)
    context.reply(line("speech_sent"))


@command("reminders", Who.PLAYER, text=True, needs_match=False)
def reminders(context: CommandContext) -> None:
    wanted = choose(context.text, SWITCH) == "on"
    context.work.save_person(replace(context.work.cache.person(context.inbound.account), reminders=wanted))
    context.reply(line("prefs.reminders", value=SWITCH[not wanted]))


@command("language", Who.ANYONE, group=True, text=True, needs_match=False)
def language(context: CommandContext) -> None:
    chosen = choose(context.text, LANGUAGE_KEYS)
    context.work.save_person(replace(context.work.cache.person(context.inbound.account), language=chosen))
    context.reply(line("prefs.language", value=f"language.{chosen}"))
