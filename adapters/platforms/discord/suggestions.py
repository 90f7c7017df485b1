"""Autocomplete. Like a menu, it shows only what the player could be told by 状态."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice, zip_longest
from typing import Final

from moonwarden.adapters.commands.setup import GAME_KEYS, LANGUAGE_KEYS, SWITCH
from moonwarden.adapters.parser import fold
from moonwarden.adapters.platforms.discord.markup import LONGEST_LABEL, MOST_CHOICES, clip
from moonwarden.adapters.platforms.discord.menus import offers_of
from moonwarden.adapters.platforms.discord.slash import Slash
from moonwarden.adapters.text import Renderer, catalogue, rulebook
from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.menus import Offer
from moonwarden.engine.games import GAMES
from moonwarden.engine.service.records import Match

Choices = dict[str, str]  # What is sent, to what is shown.

_SETTINGS: Final = ("pace.quick", "pace.daily", "rooms.threads", "rooms.relay", "setting.aliases", *LANGUAGE_KEYS)


def suggest(slash: Slash, option: str, typed: str, match: Match | None, account: str, renderer: Renderer) -> Choices:
    """An option that takes several words keeps those before the last."""
    if option == "order":
        return dict(islice(_orders(renderer, offers_of(match, account), typed), MOST_CHOICES))
    before, _, last = typed.rpartition(" ") if option in ("targets", "options") else ("", "", typed)
    fitting = {
        f"{before} {value}".strip(): clip(f"{before} {label}".strip())
        for value, label in _choices(slash, option, match, account, renderer).items()
        if fold(last) in fold(label) and value not in before.split()
    }
    return dict([choice for choice in fitting.items() if len(choice[0]) <= LONGEST_LABEL][:MOST_CHOICES])


def _choices(slash: Slash, option: str, match: Match | None, account: str, renderer: Renderer) -> Choices:
    match option:
        case "game":
            return _terms(renderer, GAME_KEYS)
        case "options":
            variants = [f"variant.{variant}" for variant in match.rules.variants] if match else []
            return _terms(renderer, [*_SETTINGS, *variants])
        case "topic":
            return _topics(renderer, [match.game] if match else GAMES)
        case "choice" if slash.command:
            return _terms(renderer, LANGUAGE_KEYS if slash.command.id == "language" else SWITCH)
        case "targets":
            ballots = [offer for offer in offers_of(match, account) if offer.skill.id == "vote" and not offer.via]
            return _seats(renderer, sorted(ballots[0].targets()) if ballots else ())
        case "seat":
            return _seats(renderer, range(1, len(renderer.names) + 1))
    return {}


def _terms(renderer: Renderer, keys: Iterable[str]) -> Choices:
    return {word: word for word in (renderer.render("discord.term", term=key) for key in keys)}


def _seats(renderer: Renderer, seats: Iterable[int]) -> Choices:
    return {str(seat): renderer.render("discord.seat", seat=seat) for seat in seats}


def _topics(renderer: Renderer, games: Iterable[str]) -> Choices:
    found: Choices = {}
    for game in games:
        keys = [key for chapter in rulebook.chapters(game).values() for key in chapter]
        found |= _terms(replace(renderer, catalogue=catalogue(game)), keys)
    return found


def _orders(renderer: Renderer, offers: list[Offer], typed: str) -> Iterator[tuple[str, str]]:
    """The seat's orders that fit what is typed. The skills take turns, so that each shows among the first."""
    words = fold(typed).split()
    in_turns = chain.from_iterable(zip_longest(*(_completions(offer, typed) for offer in offers)))
    for order in filter(None, in_turns):
        value, label = (renderer.render(key, order=order) for key in ("discord.typed", "discord.deed"))
        if all(word in fold(label) for word in words):
            yield clip(value), clip(label)


def _completions(offer: Offer, typed: str) -> list[Order]:
    """With the seats that are typed in full, and one more."""
    form, legal = offer.form, sorted(offer.targets())
    named = [int(number) for number in re.findall(r"(\d{1,3}) ", typed)]
    chosen = tuple(seat for seat in dict.fromkeys(named) if seat in legal)[: form.most]
    longer = [(*chosen, seat) for seat in legal if seat not in chosen and len(chosen) < form.most]
    return [offer.order(seats, word) for seats in longer or [chosen] for word in form.words or ("",)]
