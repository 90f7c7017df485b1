"""Every name and example that the bot prints about settings is accepted where it is printed."""

import re

import pytest

from moonwarden.adapters.commands.setup import read_setup, setting_names
from moonwarden.adapters.commands.setup_lines import describe
from moonwarden.adapters.text import LANGUAGES, Renderer, catalogue
from moonwarden.engine.core.notices import Refusal
from moonwarden.engine.games import GAMES, rules_of
from moonwarden.engine.service.lobby import first_setup

EXAMPLE = re.compile(r"(?:例如：|For example: )(?:/设置 )?(.+)|[「“](?:/设置 |/settings )?([^」”]+=[^」”]+)[」”]")


@pytest.fixture(params=[(game, language) for game in GAMES for language in LANGUAGES], ids="-".join)
def bot(request):
    return Bot(*request.param)


class Bot:
    def __init__(self, game, language):
        self.rules, self.renderer = rules_of(game), Renderer(catalogue(game), language)
        self.word = self.renderer.render

    def set(self, text):
        return read_setup(self.rules, first_setup(self.rules), text)

    def refusal(self, text):
        try:
            self.set(text)
        except Refusal as refused:
            return refused.lines
        return ()

    def examples(self, text):
        said = self.renderer.render_lines(self.refusal(text))
        return [plain or quoted for plain, quoted in EXAMPLE.findall(said)]


def test_each_listed_name_stands_alone_or_comes_with_an_example_that_works(bot):
    [listed, *_] = bot.refusal("zzz")
    for key in listed.values["known"]:
        if bot.refusal(bot.word(key)):
            examples = bot.examples(bot.word(key))
            assert examples, key
            assert not any(map(bot.refusal, examples)), examples


def test_the_examples_and_choices_in_every_error_are_accepted(bot):
    for name in ["zzz", *map(bot.word, setting_names(bot.rules))]:
        lines = bot.refusal(f"{name}=zzz")
        for example in bot.examples(f"{name}=zzz"):
            # An hour that is right by itself may still be out of order with the other stages' hours.
            assert [each.key for each in bot.refusal(example)] in ([], ["why.hours_out_of_order"]), example
        for choice in lines[0].values["known"] if lines[0].key == "why.bad_value" else ():
            assert not bot.refusal(f"{name}={bot.word(choice)}"), (name, choice)


def test_each_name_sets_what_it_names(bot):
    for stage in bot.rules.stages:
        assert bot.set(f"{bot.word(f'stage.{stage.id}')}=3m").timetable.seconds == {stage.id: 180}
    for variant in bot.rules.variants:
        assert bot.set(bot.word(f"variant.{variant}")).variants == bot.set(variant).variants == (variant,)
    for key in bot.rules.switches:
        assert bot.set(f"{bot.word(key)}={bot.word('word.off')}").options == {key: False}
    for board, cast in bot.rules.boards.items():
        assert bot.set(bot.word(f"board.{board}")).cast == cast


def test_no_role_is_taken_for_a_setting(bot, monkeypatch):
    monkeypatch.setattr(bot.rules, "why_not_cast", lambda *_: None)
    for role in bot.rules.roles:
        assert bot.set(f"{bot.word(f'role.{role}')}×2 {bot.word('setting.aliases')}").cast == (role, role)


def test_the_options_and_the_cast_can_be_typed_back_as_they_are_shown(bot):
    setup = bot.set(" ".join([*bot.rules.variants[:2], *list(bot.rules.boards)[:1]]))
    shown = describe(bot.rules, setup)[1 + len(bot.rules.stages) :]
    assert describe(bot.rules, bot.set(bot.renderer.render_lines(shown))) == describe(bot.rules, setup)


@pytest.mark.parametrize("words", ["天数上限15 禁言开 深夜 3 分钟", "天數上限：１５，禁言＝開；深夜=三分钟"])
def test_spacing_and_width_change_nothing(words):
    bot = Bot("bloodmoon", "zh")
    assert bot.set(words) == bot.set("天数上限=15 禁言=开 深夜=3m")


def test_a_choice_may_stand_alone_and_a_word_before_a_name_switches_it():
    bot = Bot("classic", "zh")
    assert bot.set("屠城 无警长 有墓地").options == {"wolves_win": "all", "sheriff": "off", "graveyard": True}
