"""Opening a game: the same 创建, 报名 and 开始 that a group would send."""

import random
from typing import Any
from zoneinfo import available_timezones

from moonwarden.adapters.commands.dispatcher import Dispatcher
from moonwarden.adapters.commands.inbound import Inbound
from moonwarden.adapters.parser import Request
from moonwarden.adapters.platforms.web.addresses import HOST, ROOM, computer, message, person
from moonwarden.adapters.platforms.web.requests import Open
from moonwarden.adapters.text import Renderer, catalogue
from moonwarden.engine.core.notices import refusal
from moonwarden.engine.games import GAMES, rules_of


def choices(language: str) -> list[dict[str, Any]]:
    """What the form offers."""
    games = []
    for game in GAMES:
        rules, renderer = rules_of(game), Renderer(catalogue(game), language)
        variants = [
            {"id": each, **_described(renderer, f"variant.{each}"), **_sizes(rules.sizes([each]))}
            for each in rules.variants
        ]
        about = "\n".join(renderer.render("topic.overview.about").splitlines()[:2])
        name = renderer.render(f"ruleset.{game}")
        games.append({"id": game, "name": name, "about": about, "variants": variants, **_sizes(rules.sizes(()))})
    return games


def _described(renderer: Renderer, key: str) -> dict[str, str]:
    return {"name": renderer.render(key), "about": renderer.render(f"{key}.about").splitlines()[0]}


def _sizes(sizes: range) -> dict[str, int]:
    return {"least": sizes[0], "most": sizes[-1]}


def _check(wanted: Open) -> None:
    if wanted.game not in GAMES or not set(wanted.variants) <= set(rules_of(wanted.game).variants):
        raise refusal("local.why.bad_request")
    sizes = rules_of(wanted.game).sizes(wanted.variants)
    if wanted.size not in sizes or not 0 <= wanted.seats <= wanted.size:
        raise refusal("local.why.size", **_sizes(sizes))


def _command(account: str, command: str, text: str = "", name: str = "") -> Inbound:
    inbound = message(account, text, Request(command, text=text), ROOM)
    inbound.name, inbound.admin = name, command == "create"
    return inbound


async def open_game(dispatcher: Dispatcher, wanted: Open, language: str) -> None:
    _check(wanted)
    cache, renderer, host = dispatcher.service.cache, Renderer(catalogue(), language), person(HOST)
    name = wanted.name.strip() or renderer.render("local.page.default_name")
    if (unfinished := cache.match_in(ROOM)) and unfinished.phase == "lobby":
        dispatcher.dispatch(_command(host, "abort"))
    zone = f"timezone={wanted.timezone}" if wanted.timezone in available_timezones() else ""
    text = " ".join([wanted.game, "quick", f"language={language}", zone, *wanted.variants, wanted.house_rules])
    create = _command(host, "create", text, name)
    create.title = renderer.render("local.start.title")
    answer = dispatcher.dispatch(create)
    if answer.done:
        await answer.done
    if not answer.accepted or not (match := cache.match_in(ROOM)):
        return
    accounts = [person(chair) for chair in range(HOST, HOST + wanted.seats)]
    accounts += [computer(match.id, number) for number in range(wanted.size - wanted.seats)]
    random.shuffle(accounts)  # Seats go by the order of sign-up.
    names = random.sample(renderer.render("alias.names").split(), k=wanted.size)
    for account, other in zip(accounts, names, strict=True):
        dispatcher.dispatch(_command(account, "join", name=name if account == host else other))
    dispatcher.dispatch(_command(host, "start"))
