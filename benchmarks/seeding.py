"""Databases with games already under way, built through the real service."""

import random
from contextlib import suppress
from functools import partial
from pathlib import Path

from moonwarden.engine.core import menus, reducer
from moonwarden.engine.core.actions import Close, Withdraw
from moonwarden.engine.core.notices import Refusal
from moonwarden.engine.core.skills import AT_ONCE
from moonwarden.engine.service import lobby, play
from moonwarden.engine.service.records import Match, Member, Setup
from moonwarden.engine.service.runner import Service
from moonwarden.engine.service.work import UnitOfWork


def user_of(match: int, seat: int) -> int:
    """The QQ number that holds a seat. Seat 0 is the director."""
    return match * 1000 + seat


def _create(game: str, players: int, work: UnitOfWork) -> None:
    number = work.cache.last_match + 1
    director, *members = (Member(f"qq:user:{user_of(number, seat)}", f"玩家{seat}") for seat in range(players + 1))
    # With 探寻 every night, every cat has an order to send.
    options = {"day_limit": 200} | ({"search_every_night": True} if game == "warriors" else {})
    match = lobby.create(work, f"qq:group:{number}", "版杀", game, Setup(options), director)
    for member in members:
        member.signup_status = "signed"
    match.members += members
    state = reducer.new_state(match.rules, f"benchmark {number}", match.setup.options)
    match.rules.deal(state, players)
    play.begin(work, match, state, members, [member.name for member in members])


def queued_offers(match: Match, seat: int) -> list[menus.Offer]:
    offers = match.seat_view(seat).offers
    return [offer for offer in offers if offer.due != AT_ONCE and not offer.standing]


def _play_stage(match: Match, rng: random.Random, work: UnitOfWork) -> None:
    """Every seat sends an order and takes it back, so that the journal grows and the game does not end."""
    for seat in range(1, len(match.names) + 1):
        if (offers := queued_offers(match, seat)) and (order := rng.choice(offers).example()):
            with suppress(Refusal):
                play.act(work, match, order)
                play.act(work, match, Withdraw(seat))
    play.act(work, match, Close())


async def seed(folder: Path, game: str, players: int, day: int, stage: str, games: int = 1) -> list[Match]:
    """Games that have reached a stage of a day, with every message delivered."""
    rng, ready = random.Random(0), []
    async with Service.open(folder, durable=False) as service:
        cache = service.cache
        service.listeners.append(lambda changes: [service.settle(message, "sent") for message in changes.messages])
        while len(ready) < games:
            await service.run(partial(_create, game, players))
            match = cache.matches[cache.last_match]
            while match.phase == "playing" and match.state.when != (day, stage):
                await service.run(partial(_play_stage, match, rng))
            if match.phase == "playing":
                ready.append(match)
    return ready
