"""A game, its size and its times, as a director types them. What the bot suggests can be typed back."""

import re

import pytest

from moonwarden.adapters.parser import Request, Scene, read
from moonwarden.adapters.parser.commands import COMMANDS
from moonwarden.adapters.text import LANGUAGES, catalogue
from moonwarden.engine.games import GAMES
from moonwarden.engine.service import lobby
from tests.hall import DIRECTOR, ROOM

BOARD = """/板子
名称 = "6人长夜"
游戏 = "狼人杀"
身份 = "狼人2 预言家 人鱼 平民2"
马甲 = ["甲", "乙", "丙", "丁", "戊", "己"]
[自创身份.人鱼]
阵营 = "好人"
现成技能 = ["查验"]"""


async def says(hall, text):
    return "\n".join((await hall.send(DIRECTOR, text, room=ROOM, admin=True))[ROOM])


async def sign_up(hall, count):
    for place in range(1, count + 1):
        await hall.run(lambda work, match, place=place: lobby.join(work, match, f"test:user:{place}", "某", True))


@pytest.mark.parametrize(
    ("text", "game", "seats"),
    [
        ("狼人杀9人", "classic", 9),
        ("９人局狼人殺", "classic", 9),
        ("狼人杀 人数=10", "classic", 10),
        ("十二人预女猎白", "classic", 12),
        ("狼人杀预女猎白", "classic", 12),
        ("狼人2 预言家 守卫 平民2", "classic", 6),
        ("werewolf 2 seer guard villager 3", "classic", 7),
        ("werewolf 8 players", "classic", 8),
        ("血月13人", "bloodmoon", 13),
        ("猫武士 20人", "warriors", 0),
    ],
)
async def test_a_game_is_named_with_its_size_in_any_order_or_by_its_cast(hall, text, game, seats):
    await says(hall, f"/创建 {text}")
    assert (hall.match.game, len(hall.match.setup.cast)) == (game, seats)


async def test_a_size_that_contradicts_the_cast_beside_it_is_refused(hall):
    assert "写的是 9 人，但这些身份要 12 人" in await says(hall, "/创建 9人 预女猎白")
    assert hall.match is None


@pytest.mark.parametrize("hour", ["21:30", "21点30分", "晚上9点半", "晚上 9 点半", "9:30pm"])
async def test_an_hour_is_written_as_it_is_said(hall, hour):
    await says(hall, f"/创建 血月 深夜={hour} 时区=london")
    timetable = hall.match.setup.timetable
    assert (timetable.hours, timetable.timezone) == ({"deep": "21:30"}, "Europe/London")


async def test_a_setting_that_goes_back_to_its_default_is_confirmed(hall):
    await says(hall, "/创建 血月 13人 洪水=关 禁言=开 时区=Asia/Tokyo")
    said = await says(hall, "/设置 洪水=开 禁言=关 身份=默认 时区=北京")
    assert all(each in said for each in ("洪水：开", "禁言：关", "身份：默认", "Asia/Shanghai"))
    await says(hall, "/设置 猫武士 饥荒 马甲")
    await says(hall, "/设置 默认")
    assert hall.match.setup == lobby.first_setup(hall.match.rules)


async def test_a_board_keeps_the_groups_time_zone_and_the_plain_game_can_be_had_again(hall):
    await says(hall, BOARD)
    await says(hall, "/创建 狼人杀 时区=Asia/Tokyo")
    await says(hall, "/设置 6人长夜 2狼人 2人鱼 3平民")
    assert (len(hall.match.setup.cast), hall.match.setup.timetable.timezone) == (7, "Asia/Tokyo")
    await says(hall, "/设置 狼人杀")
    assert (hall.match.game, hall.match.setup.cast, hall.match.setup.aliases) == ("classic", (), False)


async def test_a_board_with_too_few_aliases_borrows_the_rest(hall):
    await says(hall, BOARD)
    await says(hall, "/创建 6人长夜 身份=默认")
    await sign_up(hall, 8)
    await says(hall, "/开始")
    assert len(set(hall.match.names)) == 8
    assert set("甲乙丙丁戊己") < set(hall.match.names)


@pytest.mark.parametrize(
    ("game", "count"), [("血月", 9), ("bloodmoon english", 7), ("血月 狼人4 占卜师 平民15", 19), ("预女猎白", 10)]
)
async def test_each_way_to_play_with_too_few_works(hall, game, count):
    await says(hall, f"/创建 {game}")
    await sign_up(hall, count)
    ways = re.findall(r"[「“](/(?:设置|settings) .+?)[」”]", await says(hall, "/开始"))
    assert ways
    for way in ways:
        await says(hall, way)
        assert count in lobby.seat_range(hall.match), way


async def test_a_rematch_takes_changes_and_drops_the_defaults_of_the_old_pace(hall):
    await hall.deal("狼人杀 每日 女巫自救=不能", 6)
    await hall.direct("流局")
    await says(hall, "/再来一局 快速")
    assert hall.match.setup.timetable.quick
    assert len(hall.match.setup.options) == 1


@pytest.mark.parametrize("language", ["中文", "English"])
@pytest.mark.parametrize("game", GAMES)
async def test_the_examples_of_a_correction_name_things_of_the_game(hall, game, language):
    await hall.deal(f"{game} {language}", 12)
    examples = re.findall(r"[「“]((?:修正|amend) .+?)[」”]", await hall.direct("修正 3"))
    assert len(examples) == 4
    for example in examples:
        assert not re.search("不是本局|is no health", await hall.direct(example)), example


async def test_a_player_who_has_lent_a_seat_and_is_made_a_host_can_take_it_back(hall):
    await hall.deal("狼人杀", 6)
    account = hall.match.holder(2).account
    await hall.send(account, "托管")
    sent = await hall.send(DIRECTOR, "/副导演 @乙", room=ROOM, mentions={"@乙": account})
    assert "主持兼玩家" in sent[account][0]
    await hall.send(account, "接回")
    assert hall.match.holder(2).account == account


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
async def test_the_example_of_every_command_is_read_as_that_command(hall, game, language):
    await hall.deal(game, 12)
    for command in COMMANDS:
        reading = read(catalogue(game).text(f"command.{command}.usage", language), Scene.of(hall.match, 0, {}))
        assert isinstance(reading, Request), command
        assert reading.command == command


@pytest.mark.parametrize(
    ("short", "whole"),
    [
        ("4狼4民预女猎白", "预女猎白"),
        ("预女猎守4狼4民", "预女猎守"),
        ("三狼三民預女獵", "狼人3 平民3 预言家 女巫 猎人"),
        ("2狼2民预守", "狼人2 平民2 预言家 守卫"),
        ("预女猎白狼王 狼2 民3", "预言家 女巫 猎人 白狼王 狼人2 平民3"),
    ],
)
async def test_roles_may_be_run_together_by_their_first_characters(hall, short, whole):
    await says(hall, f"/创建 狼人杀 {short}")
    cast = hall.match.setup.cast
    await says(hall, f"/设置 {whole}")
    assert sorted(cast) == sorted(hall.match.setup.cast)


@pytest.mark.parametrize("cast", ["狼人2 预言家 女猎人 平民2", "狼人2 白衣 平民3", "4 预女 狼人2 平民2"])
async def test_a_doubtful_abbreviation_is_refused(hall, cast):
    assert "❌" in await says(hall, f"/创建 狼人杀 {cast}")
