"""Secret chats. A channel keeps no history, so a new member cannot read what was said before."""

from typing import Final

from moonwarden.engine.core.actions import Say
from moonwarden.engine.core.notices import refusal
from moonwarden.engine.core.ruleset import AnyRules, Channel
from moonwarden.engine.core.state import AnyState

LONGEST_MESSAGE: Final = 1000


def channels_of(rules: AnyRules, state: AnyState, seat: int) -> list[Channel]:
    return [channel for channel in rules.channels(state) if seat in channel.members]


def say(rules: AnyRules, state: AnyState, action: Say) -> None:
    joined = [c for c in channels_of(rules, state, action.seat) if action.channel in ("", c.id)]
    if not joined:
        raise refusal("why.not_in_channel" if action.channel else "why.no_channel", channel=action.channel)
    open_ = [channel for channel in joined if not channel.muted and not state.seat(action.seat).knows_out]
    if not open_:
        raise refusal("why.channel_muted", channel=joined[0].id)
    if len(open_) > 1:
        raise refusal("why.which_channel", channels=[channel.id for channel in open_], channel=open_[0].id)
    if not 0 < len(action.text) <= LONGEST_MESSAGE:
        raise refusal("why.chat_length", most=LONGEST_MESSAGE, length=len(action.text))
    state.tell_each(open_[0].members, "chat", channel=open_[0].id, seat=action.seat, text=action.text)
