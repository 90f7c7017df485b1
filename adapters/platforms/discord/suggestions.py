"""Autocomplete. Like a menu, it shows only what the player could be told by 状态."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Final

from moonwarden.adapters.commands.gathering import GAME_KEYS
from moonwarden.adapters.commands.setup import LANGUAGE_KEYS, SWITCH
from moonwarden.adapters.parser import fold
from moonwarden.adapters.platforms.discord.markup import LONGEST_LABEL, MOST_CHOICES, clip
from moonwarden.adapters.platforms.discord.menus import offers_of
from moonwarden.adapters.platforms.discord.slash import Slash
from moonwarden.adapters.text import Renderer, catalogue, rulebook
from moonwarden.engine.core.menus import Offer
from moonwarden.engine.games import GAMES
from moonwarden.engine.service.records import Match

Choices = dict[str, str]  # What is sent, to what is shown.

_SETTINGS: Final = ("pace.quick", "pace.daily", "rooms.threads", "rooms.relay", "setting.aliases", *LANGUAGE_KEYS)


def suggest(slash: Slash, option: str, typed: str, match: Match | None, account: str, renderer: Renderer) -> Choices:
    """An option that takes several words keeps those before the last."""
    before, _, last = typed.rpartition(" ") if option in ("targets", "options") else ("", "", typed)
    fitting = {
        f"{before} {value}".strip(): clip(f"{before} {label}".strip())
        for value, label in _choices(slash, option, match, account, renderer).items()
        if fold(last) in fold(label) and value not in before.split()
    }
    return dict([choice for choice in fitting.items() if len(choice[0]) <= LONGEST_LABEL][:MOST_CHOICES])


def _choices(slash: Slash, option: str, match: Match | None, account: str, renderer: Renderer) -> Choices:
    offers = offers_of(match, account)
    own = [offer for offer in offers if slash.key == f"skill.{offer.skill.id}" and not offer.standing]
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
        case "choice":
            return _terms(renderer, own[0].form.words if own else ())
        case "seat":
            return _seats(renderer, range(1, len(renderer.names) + 1))
        case "targets":
            return _seats(renderer, sorted(own[0].targets()) if own else ())
    if slash.game:
        offers = [offer.unwrapped() for offer in offers if slash.key == f"skill.{offer.via}"]
    return {value: label for offer in offers for value, label in _orders(renderer, offer).items()}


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


def _orders(renderer: Renderer, offer: Offer) -> Choices:
    """Whole orders, for the forms that one choice fills."""
    form = offer.form
    if form.least > 1 or (form.text and not form.text_optional):
        return {}
    targets: list[tuple[int, ...]] = [(seat,) for seat in sorted(offer.targets())]
    orders = [offer.order(seats, word) for seats in targets or [()] for word in form.words or ("",)]
    return {
        renderer.render("discord.typed", order=order): renderer.render("discord.deed", order=order) for order in orders
    }
