import re
import subprocess
import sys
from pathlib import Path
from random import Random

import msgspec
import pytest

from moonwarden.adapters.boards.files import BoardRefusal, load_board
from moonwarden.adapters.text import LANGUAGES, Renderer, catalogue
from moonwarden.engine.games import rules_of
from tests.hall import DIRECTOR, ROOM, Hall

GUIDE = (Path(__file__).parents[3] / "docs" / "boards.zh-CN.md").read_text(encoding="utf-8")
BOARD = re.search(r"```toml\n(.*?)```", GUIDE, re.DOTALL)[1]
HEAD = '名称 = "试"\n游戏 = "狼人杀"\n'


def complaint(data):
    with pytest.raises(BoardRefusal) as refused:
        load_board(data)
    zh, _ = (Renderer(catalogue(refused.value.game), each).render_lines(refused.value.lines) for each in LANGUAGES)
    return zh


async def test_the_guides_board_is_kept_by_name_and_plays_as_the_guide_says(tmp_path):
    async with Hall.open(tmp_path) as hall:
        await hall.send(DIRECTOR, f"/板子 {BOARD}", room=ROOM, admin=True)
        await hall.deal("长夜", 9)
        nightmare, watchman, seer, wolf = map(hall.seat_of, ("own_role_1", "own_role_2", "seer", "werewolf"))
        assert set(hall.match.names) == set(re.findall('"(.*?)"', re.search("^马甲.*", BOARD, re.MULTILINE)[0]))
        assert "梦魇" in await hall.plays(nightmare, "状态")
        # A later edit changes no running game.
        await hall.send(DIRECTOR, f"/板子 {BOARD.replace('封锁', '查验')}", room=ROOM, admin=True)
        for seat, text in ((nightmare, f"吓 {seer}"), (seer, f"查验 {wolf}"), (watchman, f"提灯 {seer}")):
            assert "已记下" in await hall.plays(seat, text)
        await hall.plays(wolf, f"杀人 {seer}")
        await hall.until("speech")
        assert "没有得到结果" in await hall.plays(seer, "状态")
        assert "已发动" in await hall.plays(watchman, f"鸣枪 {nightmare}")
        await hall.until("night")
        await hall.plays(wolf, f"杀人 {seer}")
        await hall.until("dawn")
        story = await hall.plays(wolf, "记录 公开")
        assert f"钟楼敲了六下。\n{seer}号 {hall.match.names[seer - 1]} 没有来开门。" in story
        assert hall.match.public_view.present == [n for n in range(1, 10) if n not in (nightmare, seer)]


def test_a_stored_setup_brings_its_edition_into_a_new_process():
    board = load_board(BOARD)
    program = (
        "import sys, msgspec; from moonwarden.engine.service.records import Setup; from moonwarden.engine import games;"
        "setup = msgspec.json.decode(sys.stdin.buffer.read(), type=Setup);"
        "print(*games.rules_of(sys.argv[1]).roles['own_role_1'])"
    )
    run = [sys.executable, "-c", program, board.game]
    output = subprocess.run(run, input=msgspec.json.encode(board.setup), capture_output=True, check=True).stdout
    assert output.split() == [b"kill", b"explode", b"own_skill_1"]


def curly(text):
    return re.sub(r'"(.*?)"', r"“\1”", text)


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbf" + BOARD.replace("\n", "\r\n").encode(),
        BOARD.replace("\n", "\r"),
        f"```toml\n{BOARD}```",
        curly(BOARD).translate(str.maketrans("=[], ", "＝【】，\u3000")).replace("\u3000梦", " 梦"),
        curly(BOARD).replace(" = ", "："),
        BOARD.replace('"好人"', "好人 # 注释").replace("false", "False").replace('"45秒"', "４５秒"),
        BOARD.replace("积木", "積木").replace("阵营", "side"),
    ],
    ids=["bom and crlf", "cr", "fenced", "full-width", "colons", "bare words", "traditional and english"],
)
def test_a_file_as_people_save_or_paste_it_is_the_same_board(data):
    loaded, original = load_board(data).setup, load_board(BOARD).setup
    assert msgspec.structs.replace(loaded, edition=None) == msgspec.structs.replace(original, edition=None)
    assert loaded.edition.roles == original.edition.roles


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('游戏 = "狼人杀"', '游戏 = "三国杀"', "「三国杀」不是可选的值"),
        ("狼人2 梦魇", "狼人2 梦魔", "「梦魔」不认识"),
        ("狼人2 梦魇", "平民3", "一开局就是好人阵营获胜"),
        ('"裁缝"', '"铁匠"', "出现了两次"),
        (', "教书先生"', "", "马甲只有 8 个"),
        ('警长 = "关"', '警长 = "也许"', "「也许」不是可选的值"),
        ('警长 = "关"', '女巫自救 = "总能"', "前面已经写过了"),
        ('发言 = "2分钟"', '发呆 = "2分钟"', "没有「发呆」这项设置"),
        ('"钟楼敲了六下。"', '"钟楼敲了六下。', "读不懂"),
        ("{死者} 没有", "有人没有", "要有 {死者}"),
        ("钟楼敲了", "{seed.__class__}", "不能用 {seed.__class__}"),
        ("[自创身份.守夜人.技能.鸣枪]", "[自创身份.守夜人.技能.状态]", "已经是别的"),
        ('积木 = "击杀"', '积木 = "eval"', "「eval」不是可选的值"),
        ("次数 = 1", "次数 = 0", "1 到 99 之间的整数"),
        ("次数 = 1", "天数 = 1", "没有「天数」这一项"),
        ('["狼刀", "毒杀"]', '["狼刀", "放逐"]', "「放逐」不是可选的值"),
    ],
)
def test_an_error_names_its_line_and_its_cause(old, new, cause):
    number = BOARD[: BOARD.index(old)].count("\n") + 1
    text = complaint(BOARD.replace(old, new, 1))
    assert text.startswith(f"板子第 {number} 行") and cause in text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "缺少「名称」"),
        (BOARD.encode("gbk"), "不是 UTF-8"),
        (BOARD.encode("utf-16"), "不是 UTF-8"),
        (HEAD + "#\n" * 9000, "最大 16 KB"),
        (HEAD + "马甲 = " + "[\n" * 5000, "读不懂"),
        ('名称 = "试"\n游戏 = "血月"\n[自创身份.甲乙]', "不能自创身份"),
        (HEAD + '[自创身份.甲乙]\n阵营 = "好人"\n现成技能 = "自爆"', "只属于狼人"),
        (
            HEAD + '身份 = "铁狼 平民5"\n[自创身份.铁狼]\n阵营 = "狼人"\n'
            '技能.铁头 = {积木="免死", 死因="放逐", 次数="不限"}',
            "分不出胜负",
        ),
    ],
    ids=range(8),
)
def test_a_file_that_is_no_playable_board_is_refused_with_the_cause(data, cause):
    assert cause in complaint(data)


def test_a_board_with_nothing_of_its_own_is_the_plain_game_and_any_game_takes_wording():
    assert load_board(HEAD + '身份 = "预女猎守"').game == "classic"
    board = load_board('名称 = "红"\n游戏 = "血月"\n[文案]\n天亮 = "鸡叫了 }{"\n死讯 = "{死者} 走了"')
    assert rules_of(board.game).roles == rules_of("bloodmoon").roles
    renderer = Renderer(catalogue(board.game), names=["甲"])
    assert renderer.render("daybreak.deaths", seats=[1]) == "鸡叫了 }{\n1号 甲 走了"


def test_the_directors_words_stay_text_in_a_platforms_markup():
    board = load_board(HEAD + '[文案]\n天亮 = "<b>早</b>"')
    renderer = Renderer(catalogue(board.game), escape=lambda text: text.replace("<", "&lt;"))
    assert renderer.render("dawn.breaks") == "&lt;b>早&lt;/b>"


def test_every_block_is_in_the_guide():
    names = [catalogue("classic").text(f"block.{block}", "zh") for block in rules_of("classic").kit.blocks]
    assert [name for name in names if f"| `{name}` |" not in GUIDE] == []


def test_a_garbled_file_loads_or_is_refused_in_words():
    chance, loaded = Random(1), 0
    pieces = [
        *re.findall(r"\w+|\S", BOARD),
        *BOARD.splitlines(keepends=True),
        "\ud800",
        "9" * 900,
        "1e9",
        "nan",
        "[[a]]",
    ]
    for _ in range(400):
        at = chance.choice([found.start() for found in re.finditer(r"\b|$", BOARD, re.MULTILINE)])
        text = BOARD[:at] + chance.choice(["", *pieces]) + BOARD[at + chance.choice([0, 1, 2, 4, 30]) :]
        try:
            loaded += bool(load_board(text))
        except BoardRefusal:
            assert complaint(text)
    assert 10 < loaded < 390
