from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from moonwarden.adapters.parser import Orders, Request, Scene, Unclear, read, reader
from moonwarden.adapters.parser.lexicon import lexicon
from moonwarden.adapters.text import catalogue
from tests.adapters.parser.scenes import NAMES, PLAYS, heard, play_of, scene_of, village
from tests.sizes import size

fuzz = settings(derandomize=True, database=None, deadline=None, max_examples=size(quick=250, full=20_000))


def with_seven_named(name, play="dawn", seat=5):
    return scene_of(play, seat, names=("A1", "A2", "A3", "A4", "A5", "A6", name))


@pytest.mark.parametrize("name", ["3", "3号", "毒药", "毒药 3", "3 太可疑", "投票", "三", "。", "\u200b"])
def test_no_name_captures_an_exact_form(name):
    assert heard("毒药 3", with_seven_named(name)) == "poison 3"
    assert heard("投票 3 太可疑", with_seven_named(name, "day")) == "vote 3 <太可疑>"


@pytest.mark.parametrize(
    ("name", "text", "reading"),
    [
        ("十三", "毒十三", "~ poison 13 | poison 7"),
        ("十三", "毒 @十三", "poison 7"),
        ("自己", "救自己", "~ antidote 5 | antidote 7"),
        ("谢谢", "毒3 谢谢", "poison 3"),
        ("谢谢", "毒 谢谢", "~ poison 7"),
        ("谢谢", "救 谢谢", "~ antidote | antidote 7"),
        ("别", "别救", "~ antidote 7"),
        ("吗", "毒3吗", "~ poison 3 | poison 7"),
        ("不知道", "毒不知道", "poison 7"),
        ("20240101", "毒 20240101", "poison 7"),
        ("Ann", "poison Anna", "? count"),
    ],
)
def test_a_name_that_reads_as_something_else_is_never_taken_on_trust(name, text, reading):
    assert heard(text, with_seven_named(name)) == reading


@pytest.mark.parametrize("text", ["占仆7", "验ali", "yan 7", "验上家"])
def test_a_loose_reading_never_replaces_an_order(text):
    play = village()
    assert heard(text, scene_of(play, 3)).startswith("divine")
    play.order(3, "divine", 9)
    assert heard(text, scene_of(play, 3)).startswith("~ divine")
    assert heard("验7", scene_of(play, 3)) == "divine 7"


@pytest.mark.parametrize("text", ["9", "9号", "达9", "打月下", "战豆 9", "打下家"])
def test_a_loose_reading_never_fires_what_cannot_be_withdrawn(text):
    assert heard(text, scene_of("forest_day", 3)).startswith("~ fight")


@pytest.mark.parametrize("nod", ["1", "11", "6", "６！"])
def test_a_nod_is_always_confirmed(nod):
    assert heard(nod, scene_of("day", 3)).startswith("~ vote")


@pytest.mark.parametrize("text", ["吃了没", "奶", "杀", "占仆", "毒谁啊啊", "他说救3"])
def test_a_hint_shows_only_the_seats_own_skills_and_no_seat(text):
    play = play_of("dawn")
    reading = read(text, scene_of(play, 3))
    if isinstance(reading, Unclear):
        assert play.read(reading.lines).splitlines()[-1] == "现在可以发：占卜 座位号"
    else:
        assert heard(text, scene_of(play, 3)) in ("divine", "~ divine", "asks rule")


def test_a_bare_number_only_proposes_to_change_an_earlier_answer():
    play = village("day")
    play.order(3, "vote", 5)
    assert heard("4", scene_of(play, 3)) == "~ vote 4"


def test_outside_a_game_only_commands_are_read():
    assert read("/报名", Scene()) == Request("join")
    assert heard("红牌 3", Scene()) == "? no_table"
    assert heard("杀人 3", Scene()) == "? no_order"


def test_the_skills_of_an_unclear_message_do_not_depend_on_who_typed_it():
    assert {read("他昨晚验3", scene_of("dawn", seat)).skills for seat in range(15)} == {("sorcery", "divine")}


@pytest.mark.parametrize("play", ["early", "dawn", "day", "sorcery"])
@pytest.mark.parametrize("text", ["3", "验3", "救", "刀12", "投3", "能奶3吗", "女巫毒3", "带3 验4"])
def test_in_the_group_every_role_is_read_alike(play, text):
    scenes = [replace(scene_of(play, seat), in_group=True) for seat in range(1, 15)]
    assert len({heard(text, scene) for scene in scenes}) == 1


def test_a_reading_does_not_depend_on_the_secrets_of_others():
    quiet, bloody = village(), village()
    bloody.order(2, "infect", 9)
    bloody.order(5, "poison", 8)
    for play in (quiet, bloody):
        play.until("shot")
    for text in ("8", "9", "验8", "救", "带9", "刀小名", "接种89"):
        for seat in (3, 4, 6, 8):
            assert read(text, scene_of(quiet, seat)) == read(text, scene_of(bloody, seat))


@pytest.mark.parametrize(
    "unit", ["9", "九", "刀", "刀3", "3 ", "不", "吧", "我", "㍿", "\ufdfa", "a", "小明", "，", "选择"]
)
@pytest.mark.parametrize("opening", ["", "杀人 ", "投票 3 ", "红牌 "])
def test_a_message_of_the_greatest_length_is_read(opening, unit):
    assert heard(opening + unit * (1990 // len(unit)), scene_of("day", 1))


@st.composite
def babble(draw):
    """A seat at some table, and a string of the words that mean something there."""
    play = play_of(draw(st.sampled_from(sorted(PLAYS))))
    known = [spelling for group in lexicon(play.rules).by_initial.values() for spelling, _ in group]
    word = st.sampled_from(known) | st.sampled_from([*NAMES, *"0135 ，三", "12", "十二号"]) | st.text(max_size=2)
    return "".join(draw(st.lists(word, max_size=6))), scene_of(play, draw(st.integers(0, len(play.state.seats))))


@pytest.mark.long
@fuzz
@given(babble())
def test_any_message_gets_a_reading_that_the_catalogue_can_word(case):
    text, scene = case
    assert heard(text, scene)
    if isinstance(reading := read(text, scene), Request):
        assert 0 <= reading.seat <= len(scene.names)


@pytest.mark.long
@fuzz
@given(
    st.sampled_from(
        ["{}吗", "{}？", "如果{}", "别{}", "不要{}", "他说{}", "昨晚{}", "{}，算了", "{}不", "{}的人", "can i {}"]
    ),
    st.sampled_from(["毒{}", "毒药 {}", "把{}毒了", "救{}", "poison {}", "对{}用毒药", "{}", "预设带{}", "撤回毒{}"]),
    st.sampled_from(["3", "三号", "小明", "@Alice", "自己"]),
)
def test_a_question_negation_or_report_is_never_an_order(frame, order, target):
    assert not isinstance(read(frame.format(order.format(target)), scene_of("dawn", 5)), Orders)


@pytest.mark.long
@fuzz
@given(st.text(max_size=12), st.sampled_from(["遗言 ", "\ufeff遺言：", "／ＬＡＳＴ　words\u200b "]))
def test_free_text_is_kept_as_typed(text, opening):
    words = f"我{text}刀３"
    reading = read(opening + words, scene_of("hunter_out", 6))
    assert isinstance(reading, Orders)
    assert [(order.skill, order.text) for order in reading.orders] == [("last_words", words)]


@pytest.mark.parametrize("play", PLAYS)
def test_the_short_cut_for_an_exact_order_reads_it_as_the_ranking_does(play, monkeypatch):
    seats = play_of(play).state.seats[:14]
    scenes = [scene_of(play, seat.number) for seat in seats]
    names = catalogue(scenes[0].rules.id).text
    cases = [
        (f"{names(f'skill.{skill}', 'zh')} {targets}", scene)
        for scene in scenes
        for skill in {*scene.view.skills, *(offer.skill.id for offer in scene.view.offers)}
        for targets in ("1", "12 3号")
    ]
    quick = [read(*case) for case in cases]
    monkeypatch.setattr(reader, "_plain_order", lambda _: None)
    assert quick == [read(*case) for case in cases]
