"""What a computer would do in a person's seat."""

from collections.abc import Sequence

from moonwarden.adapters.players.listening import Listeners
from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.computer import ACT
from moonwarden.engine.core.notices import PUBLIC
from moonwarden.engine.service.records import Match
from moonwarden.engine.service.runner import Service


async def advise(service: Service, match: Match, seat: int, talk: Sequence[tuple[int, str, int]]) -> list[Order]:
    """Its orders, given the seat's history and the group's talk. Nothing is submitted.

    Each piece of `talk` is its speaker, its text, and the id of the last message before it.
    """
    listeners = Listeners(match, [seat], seed=f"advice/{seat}")
    story = await service.archive.story(match.id, [PUBLIC, seat])
    for speaker, text, after in talk:
        listeners.hear(message for message in story if message.id <= after)
        listeners.team.listen(speaker, listeners.read(text, speaker))
    listeners.hear(story)
    return [move for move in listeners.team.players[seat].move(ACT, match.seat_view(seat)) if isinstance(move, Order)]
