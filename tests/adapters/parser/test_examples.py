"""Whatever the bot shows as an example reads back as itself."""

import pytest

from moonwarden.adapters.parser import Orders, Request, read
from moonwarden.adapters.parser.commands import COMMANDS
from moonwarden.adapters.text import LANGUAGES, Renderer, catalogue
from moonwarden.engine.core import menus
from moonwarden.engine.core.actions import Withdraw
from tests.adapters.parser.scenes import PLAYS, play_of, scene_of

GAMES = ["day", "forest_day"]


def typed(renderer, order):
    return renderer.render("parser.can", examples=order).replace("：", ": ", 1).partition(": ")[2]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("play", GAMES)
def test_the_usage_of_every_skill_is_an_order_for_it(play, language):
    scene = scene_of(play, 1)
    words = catalogue(scene.rules.id)
    renderer = Renderer(words, language, scene.names)
    for skill in scene.rules.skills.values():
        for aspect in ["usage"] * bool(skill.stages) + ["preset_usage"] * bool(skill.standing):
            usage = words.text(f"skill.{skill.id}.{aspect}", language)
            reading = read(usage, scene)
            assert isinstance(reading, Orders), usage
            (order,) = reading.orders
            assert (order.via or order.skill, order.standing) == (skill.id, aspect == "preset_usage")
            assert typed(renderer, order).lower() == usage.lower()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("play", GAMES)
def test_the_usage_of_every_command_is_a_request_for_it(play, language):
    words = catalogue(play_of(play).rules.id)
    for command in COMMANDS:
        usage = words.text(f"command.{command}.usage", language)
        for seat in (0, 1):
            reading = read(usage, scene_of(play, seat))
            if command == "withdraw" and seat:
                assert reading == Orders((Withdraw(seat),))
                continue
            assert isinstance(reading, Request), usage
            parts = [words.text(f"command.{reading.command}", language), reading.seat, reading.text]
            assert " ".join(str(part) for part in parts if part) == usage


@pytest.mark.parametrize("name", PLAYS)
def test_every_offer_of_a_menu_reads_back_with_each_of_its_words(name):
    play = play_of(name)
    examples = [
        offer.order(example.targets, word, example.text)
        for seat in play.state.seats
        for offer in menus.menu(play.rules, play.state, seat)
        if (example := offer.example())
        for word in offer.form.words or ("",)
    ]
    assert examples
    for example in examples:
        for renderer in play.renderers:
            assert read(typed(renderer, example), scene_of(play, example.seat)) == Orders((example,))
