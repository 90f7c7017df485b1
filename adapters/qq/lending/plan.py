"""Which chat should have a lent group, and who may be in it. No call is made here."""

from collections.abc import Iterable

from moonwarden.adapters.qq.addresses import chat_at
from moonwarden.adapters.qq.lending.records import Room
from moonwarden.adapters.qq.rosters import manages
from moonwarden.adapters.secret_rooms import Housing
from moonwarden.engine.core.ruleset import Channel
from moonwarden.engine.service.records import Match


def numbers(accounts: Iterable[str]) -> set[int]:
    return {chat.number for chat in map(chat_at, accounts) if chat}


def guests(match: Match, channel: Channel) -> set[int]:
    return numbers(match.holder(seat).account for seat in channel.members)


def staff(match: Match) -> set[int]:
    return numbers(member.account for member in match.members if member.impartial)


def new_housing(match: Match) -> Housing:
    """After the first stage a chat of the living may hold a recruit, and nobody has watched it for one."""
    living = (each for each in match.director_view.channels if each.of_living and match.stage_entry > 1)
    return Housing(relayed={seat for each in living for seat in each.members})


def why_not_usable(roles: dict[int, str], account: int, allowed: set[int]) -> str:
    if not manages(roles, account):
        return "not_admin"
    return "occupied" if roles.keys() - allowed - {account} else ""


def next_to_house(match: Match, housed: list[Channel], rooms: list[Room], spare: int) -> Channel | None:
    """The largest chat that has had no group.

    A group cannot change chats, so a pair that forms later must leave one for each chat of the dead, which will grow.
    """
    taken = {room.channel for room in rooms}
    growing = [each for each in match.rules.channels(match.state) if not each.of_living and each.id not in taken]
    placed = {seat for each in housed if each.of_living and each.id in taken for seat in each.members}

    def deserves(channel: Channel) -> bool:
        size = len(guests(match, channel))
        if not channel.of_living:
            return size >= (2 if rooms else 1)
        # A part of a chat that has a group, such as one bank of a flood, lasts only a night.
        return size >= 2 and (match.stage_entry <= 1 or spare > len(growing)) and placed.isdisjoint(channel.members)

    waiting = (each for each in housed if each.id not in taken and deserves(each))
    return max(waiting, key=lambda each: len(each.members), default=None)
