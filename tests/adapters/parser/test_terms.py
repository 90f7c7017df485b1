import pytest

from moonwarden.adapters.parser import find_term, fold, near_terms, read_duration, read_number, split_term

ROLES = ["role.witch", "role.wolf_father", "role.werewolf", "role.seer"]


def test_folding_evens_out_width_script_case_and_blanks():
    assert fold("\ufeff ／驗\u200b　 ＡＢＣ１２\r\n Cafe\u0301 ") == "/验 abc12\ncafé"


def test_circled_numerals_stay_apart():
    assert fold("①②") == "1 2"


@pytest.mark.parametrize(
    ("text", "number"),
    {"12": 12, "１２號": 12, "十二楼": 12, "⑫ 号": 12, "#3": 3, "二十一": 21, "0": 0}.items(),
)
def test_a_number_is_the_whole_text(text, number):
    assert read_number(text) == number


@pytest.mark.parametrize("text", ["", "三五", "3 5", "-3", "3.5", "3号吗", "9" * 5000], ids=len)
def test_anything_else_is_no_number(text):
    assert read_number(text) is None


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("30", 30),
        ("三十", 30),
        ("30 分鐘", 30),
        ("半小时", 30),
        ("半个小时", 30),
        ("1.5小时", 90),
        ("一个半小时", 90),
        ("两小时", 120),
        ("2H", 120),
        ("90s", 1.5),
        ("1天", 1440),
        ("一天半", 2160),
        ("1h 30m", 90),
        ("1小时30", 90),
        ("一个半钟头", 90),
        ("俩小时", 120),
        ("一刻钟", 15),
        ("两小时零五分", 125),
        ("一周", 10080),
        ("half an hour", 30),
        ("an hour and 10 minutes", 70),
    ],
)
def test_a_duration_is_in_minutes_unless_it_says_otherwise(text, minutes):
    assert read_duration(text) == minutes * 60


@pytest.mark.parametrize(
    "text", ["", "分钟", "-5", "1天30", "三五分钟", "1.2.3", "明天", "2 months", "9" * 400], ids=len
)
def test_anything_else_is_no_duration(text):
    assert read_duration(text) is None


def test_a_term_is_found_by_any_spelling():
    for text in ("父狼", " Wolf  Father", "wolf_father", "ＷＯＬＦＦＡＴＨＥＲ"):
        assert find_term(text, ROLES, "bloodmoon") == "role.wolf_father"
    assert find_term("預言家", ROLES, "bloodmoon") == "role.seer"
    assert find_term("女巫吗", ROLES, "bloodmoon") is None


def test_the_earlier_key_wins():
    assert find_term("陷阱", ["event.trap", "skill.trap"], "bloodmoon") == "event.trap"
    assert find_term("陷阱", ["skill.trap", "event.trap"], "bloodmoon") == "skill.trap"


def test_a_near_miss_is_suggested_and_a_far_one_is_not():
    assert near_terms("女乌", ROLES, "bloodmoon") == ["role.witch"]
    assert near_terms("warewolf", ROLES, "bloodmoon") == ["role.werewolf"]
    assert near_terms("你好", ROLES, "bloodmoon") == []


@pytest.mark.parametrize(
    ("text", "split"),
    [
        ("狼群 大家好，Ａ①", ("channel.pack", "大家好，Ａ①")),
        ("\u200b狼群：刀３", ("channel.pack", "刀３")),
        ("PACK", ("channel.pack", "")),
        ("狼群里有谁", (None, "狼群里有谁")),
        ("packed house", (None, "packed house")),
    ],
)
def test_a_leading_term_needs_a_blank_or_colon_after_it(text, split):
    assert split_term(text, ["channel.pack"], "bloodmoon") == split
