"""Opening a game: the same 创建, 报名 and 开始 that a group would send."""

import random
from typing import Any
from zoneinfo import available_timezones

from adapters.catalogue import Voice, catalogue
from adapters.desk import Desk
from adapters.inbound import Inbound
from adapters.local.addresses import HOST, ROOM, computer, message, person
from adapters.local.requests import Open
from adapters.parser import Request
from engine.core.notices import refusal
from engine.games import GAMES, rules_of


def choices(language: str) -> list[dict[str, Any]]:
    """What the form offers."""
    games = []
    for game in GAMES:
        rules, voice = rules_of(game), Voice(catalogue(game), language)
        variants = [
            {"id": each, **_described(voice, f"variant.{each}"), **_sizes(rules.sizes([each]))}
            for each in rules.variants
        ]
        about = "\n".join(voice.say("topic.overview.about").splitlines()[:2])
        name = voice.say(f"ruleset.{game}")
        games.append({"id": game, "name": name, "about": about, "variants": variants, **_sizes(rules.sizes(()))})
    return games


def _described(voice: Voice, key: str) -> dict[str, str]:
    return {"name": voice.say(key), "about": voice.say(f"{key}.about").splitlines()[0]}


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


async def open_game(desk: Desk, wanted: Open, language: str) -> None:
    _check(wanted)
    state, voice, host = desk.service.state, Voice(catalogue(), language), person(HOST)
    name = wanted.name.strip() or voice.say("local.page.default_name")
    if (unfinished := state.match_in(ROOM)) and unfinished.phase == "lobby":
        desk.hear(_command(host, "abort"))
    zone = f"timezone={wanted.timezone}" if wanted.timezone in available_timezones() else ""
    text = " ".join([wanted.game, "quick", f"language={language}", zone, *wanted.variants, wanted.house_rules])
    create = _command(host, "create", text, name)
    create.title = voice.say("local.start.title")
    answer = desk.hear(create)
    if answer.done:
        await answer.done
    if not answer.accepted or not (match := state.match_in(ROOM)):
        return
    accounts = [person(chair) for chair in range(HOST, HOST + wanted.seats)]
    accounts += [computer(match.id, number) for number in range(wanted.size - wanted.seats)]
    random.shuffle(accounts)  # Seats go by the order of sign-up.
    names = random.sample(voice.say("alias.names").split(), k=wanted.size)
    for account, other in zip(accounts, names, strict=True):
        desk.hear(_command(account, "join", name=name if account == host else other))
    desk.hear(_command(host, "start"))
