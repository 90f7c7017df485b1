"""Speaking in a secret chat: line by line (群聊), or by entering it (进入)."""

from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.commands.registry import Who, command
from moonwarden.adapters.parser import Orders, Reading, Request, find_term, fold, is_exact_order, read, split_term
from moonwarden.adapters.parser.commands import COMMANDS
from moonwarden.adapters.text import catalogue
from moonwarden.engine.core.actions import Say, Withdraw
from moonwarden.engine.core.notices import line, refusal
from moonwarden.engine.service import play


def _named_channel(context: CommandContext) -> tuple[str, str]:
    """The chat that the text opens with, and the rest. In `StarClan wind should…` the chat is the sender's StarClan."""
    match = context.dealt
    own = [channel.id for channel in match.seat_view(context.own_seat).channels]
    for channels in (own, match.rules.channel_ids):
        key, text = split_term(context.text, [f"channel.{id_}" for id_ in channels], match.game, shortest=True)
        if key:
            return key.partition(".")[2], text
    return "", context.text


@command("chat", Who.PLAYER, text=True, verbatim=True)
def chat(context: CommandContext) -> None:
    channel, text = _named_channel(context)
    entered = context.member.in_channel if context.member else ""
    play.act(context.work, context.dealt, Say(context.own_seat, text, channel or entered))


@command("enter", Who.PLAYER, text=True)
def enter(context: CommandContext) -> None:
    match = context.dealt
    play.require_playing(match)
    own = match.seat_view(context.own_seat).channels
    key = find_term(context.text, [f"channel.{id_}" for id_ in match.rules.channel_ids], match.game) or ""
    named = key.partition(".")[2]
    joined = [channel for channel in own if named in ("", channel.id)]
    if not joined:
        raise refusal("why.not_in_channel" if named else "why.no_channel", channel=named)
    open_ = [channel.id for channel in joined if not channel.muted]
    if not open_:
        raise refusal("why.channel_muted", channel=joined[0].id)
    if len(open_) > 1 or (context.text and not named):
        raise refusal("chatting.which", channels=open_, channel=open_[0])
    _stay_in(context, open_[0])
    context.reply(line("chatting.entered", channel=open_[0]))


@command("leave_chat", Who.PLAYER)
def leave_chat(context: CommandContext) -> None:
    _stay_in(context, "")
    context.reply(line("chatting.left"))


def _stay_in(context: CommandContext, channel: str) -> None:
    assert context.member
    context.work.touch(context.match)
    context.member.in_channel = channel


def read_in_chat(context: CommandContext, channel: str) -> Reading:
    """A plain line is for the chat. One that was meant for a chat now closed must not run as an order."""
    match, text, scene = context.match, context.inbound.text, context.scene(context.own_seat)
    usable = (
        match.phase == "playing" and scene.view and any(c.id == channel and not c.muted for c in scene.view.channels)
    )
    if not usable:
        _stay_in(context, "")
    reading = read(text, scene)
    if fold(text).startswith(("/", "、")) or _is_exact(context, reading):
        return reading
    if not usable:
        raise refusal("chatting.closed", channel=channel)
    return Request("chat", text=f"{channel} {text}")


def _is_exact(context: CommandContext, reading: Reading) -> bool:
    text = context.inbound.text
    if isinstance(reading, Orders):
        withdraws = reading.orders == (Withdraw(context.own_seat),) and _opens_with_name(text, "withdraw")
        return withdraws or is_exact_order(text, context.scene(context.own_seat))
    if not isinstance(reading, Request):
        return False
    # 继续 and 退出 are everyday words in a chat.
    asked = COMMANDS[reading.command]
    return (asked.who is Who.PLAYER or asked.looks_up) and _opens_with_name(text, asked.id)


def _opens_with_name(text: str, command: str) -> bool:
    spellings = (
        catalogue().spellings(f"command.{command}")
        if command == "leave_chat"
        else catalogue().entries[f"command.{command}"].values()
    )
    return any(f"{fold(text)} ".startswith(f"{fold(name)} ") for name in spellings)
