"""Autocomplete. Like a menu, it shows only what the player could be told by 状态."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Final

from adapters import rulebook
from adapters.catalogue import Voice, catalogue
from adapters.desk.gathering import GAME_KEYS
from adapters.desk.setup import LANGUAGE_KEYS, SWITCH
from adapters.discord.markup import LONGEST_LABEL, MOST_CHOICES, clip
from adapters.discord.menus import offers_of
from adapters.discord.slash import Slash
from adapters.parser import fold
from engine.core.menus import Offer
from engine.games import GAMES
from engine.service.records import Match

Choices = dict[str, str]  # What is sent, to what is shown.

_SETTINGS: Final = ("pace.quick", "pace.daily", "rooms.threads", "rooms.relay", "setting.aliases", *LANGUAGE_KEYS)


def suggest(slash: Slash, option: str, typed: str, match: Match | None, account: str, voice: Voice) -> Choices:
    """An option that takes several words keeps those before the last."""
    before, _, last = typed.rpartition(" ") if option in ("targets", "options") else ("", "", typed)
    fitting = {
        f"{before} {value}".strip(): clip(f"{before} {label}".strip())
        for value, label in _choices(slash, option, match, account, voice).items()
        if fold(last) in fold(label) and value not in before.split()
    }
    return dict([choice for choice in fitting.items() if len(choice[0]) <= LONGEST_LABEL][:MOST_CHOICES])


def _choices(slash: Slash, option: str, match: Match | None, account: str, voice: Voice) -> Choices:
    offers = offers_of(match, account)
    own = [offer for offer in offers if slash.key == f"skill.{offer.skill.id}" and not offer.standing]
    match option:
        case "game":
            return _terms(voice, GAME_KEYS)
        case "options":
            variants = [f"variant.{variant}" for variant in match.rules.variants] if match else []
            return _terms(voice, [*_SETTINGS, *variants])
        case "topic":
            return _topics(voice, [match.game] if match else GAMES)
        case "choice" if slash.command:
            return _terms(voice, LANGUAGE_KEYS if slash.command.id == "language" else SWITCH)
        case "choice":
            return _terms(voice, own[0].form.words if own else ())
        case "seat":
            return _seats(voice, range(1, len(voice.names) + 1))
        case "targets":
            return _seats(voice, sorted(own[0].targets()) if own else ())
    if slash.game:
        offers = [replace(offer, via="") for offer in offers if slash.key == f"skill.{offer.via}"]
    return {value: label for offer in offers for value, label in _orders(voice, offer).items()}


def _terms(voice: Voice, keys: Iterable[str]) -> Choices:
    return {word: word for word in (voice.say("discord.term", term=key) for key in keys)}


def _seats(voice: Voice, seats: Iterable[int]) -> Choices:
    return {str(seat): voice.say("discord.seat", seat=seat) for seat in seats}


def _topics(voice: Voice, games: Iterable[str]) -> Choices:
    found: Choices = {}
    for game in games:
        keys = [key for chapter in rulebook.chapters(game).values() for key in chapter]
        found |= _terms(replace(voice, catalogue=catalogue(game)), keys)
    return found


def _orders(voice: Voice, offer: Offer) -> Choices:
    """Whole orders, for the forms that one choice fills."""
    form = offer.form
    if form.least > 1 or (form.text and not form.text_optional):
        return {}
    targets: list[tuple[int, ...]] = [(seat,) for seat in sorted(offer.targets())]
    orders = [offer.order(seats, word) for seats in targets or [()] for word in form.words or ("",)]
    return {voice.say("discord.typed", order=order): voice.say("discord.deed", order=order) for order in orders}
