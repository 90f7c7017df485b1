import json

import pytest
from typer.testing import CliRunner

from moonwarden.bot.cli.main import app

SCRIPT = """\
# The witch saves.
game bloodmoon sheriff_weight=2
seed 1
force moon eclipse
cast werewolf wolf_father seer doctor witch hunter patient
cast tough_guy florist magician idiot scapegoat servant baker

1: 杀人 3
3: 毒药 1
until dawn
5: 救
next
director: 红牌 2
until over
until day
"""


@pytest.fixture
def rehearse(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(script, *options):
        (tmp_path / "a.txt").write_bytes(script.encode() if isinstance(script, str) else script)
        return CliRunner().invoke(app, ["rehearse", "a.txt", *options])

    return run


def steps(result):
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_each_played_line_gives_one_json_line_with_its_messages_and_the_truth(rehearse):
    order, refused, dawn, _, shot, carded, over, after = steps(rehearse(SCRIPT, "--json"))
    assert (order["file"], order["line"], order["accepted"], refused["accepted"]) == ("a.txt", 8, True, False)
    assert any(each["to"] == 5 and "座位：5\n身份：女巫" in each["text"] for each in order["messages"])
    assert any(each["to"] == 5 and "P03" in each["text"] for each in dawn["messages"])
    assert (shot["state"]["stage"], shot["state"]["channels"]) == ("shot", {"pack": [1, 2]})
    assert carded["state"]["seats"][1] == {"seat": 2, "role": "wolf_father", "faction": "wolf", "status": "out"}
    assert {each["to"] for each in carded["messages"]} == {"public", "director"}
    assert (over["state"]["stage"], over["state"]["winners"], over["state"]["day"]) == ("over", ["draw"], 20)
    assert (after["messages"], after["state"]) == ([], over["state"])


def test_a_wolf_who_died_unannounced_is_left_out_of_the_packs_true_members(rehearse):
    script = SCRIPT.partition("1: 杀人")[0] + "5: 毒药 1\nuntil shot"
    assert steps(rehearse(script, "--json"))[-1]["state"]["channels"] == {"pack": [2]}


def test_next_closes_a_stage_of_turns_and_next_turn_only_calls_the_next_speaker(rehearse):
    _, turn, stage = steps(rehearse("game classic\nplayers 6\nuntil speech\nnext turn\nnext", "--json"))
    assert (turn["state"]["stage"], stage["state"]["stage"]) == ("speech", "vote")
    assert [each["text"].count("🎤") for each in turn["messages"]] == [1]


def test_the_transcript_shows_each_line_and_who_hears_what(rehearse):
    assert "> 5: 救\n  [P05]\n    ✅ 已记下：解药 → 3号 P03" in rehearse(SCRIPT).stdout


def test_a_random_deal_follows_the_seed(rehearse):
    deals = [steps(rehearse(f"game warriors famine\nplayers 24\nseed {seed}\nnext", "--json")) for seed in "aab"]
    assert deals[0] == deals[1] != deals[2]


def test_a_script_saved_on_windows_or_typed_loosely_reads_the_same(rehearse):
    loose = SCRIPT.replace("1: 杀人 3", "１：殺人　３").replace("until dawn", "  Until  DAWN ").replace("#", "＃")
    assert steps(rehearse("\ufeff" + loose.replace("\n", "\r\n"), "--json")) == steps(rehearse(SCRIPT, "--json"))


@pytest.mark.parametrize(
    ("script", "error"),
    [
        ("seed 1", "a.txt:1: a script begins with its game"),
        ("game chess", "a.txt:1: “chess” is no choice here"),
        ("game bloodmoon day_limit=0", "a.txt:1: “day_limit” runs from 1"),
        ("game bloodmoon\ncast seer dragon\nnext", "a.txt:2: “dragon” is not known"),
        ("game bloodmoon\nplayers 5\nnext", "a.txt:2: this game is for 12 to 14"),
        ("game bloodmoon\nforce moon rain", "a.txt:2: “rain” is not known"),
        ("game bloodmoon\nnext", "a.txt:2: nobody is seated"),
        ("game bloodmoon\nplayers 12\nuntil noon", "a.txt:3: “noon” is no choice"),
        ("game bloodmoon\nplayers 12\n13: 状态", "a.txt:3: there is no seat 13"),
        ("game bloodmoon\nplayers 12\nnext\nseed 2", "a.txt:4: `seed` must come before"),
        ("game bloodmoon\nplayers 12\nhello", "a.txt:3: cannot read `hello`"),
        ("game bloodmoon\n1: 杀人 3".encode("gbk"), "a.txt:2: not UTF-8"),
    ],
)
def test_a_line_that_cannot_be_read_is_named_and_nothing_is_played(rehearse, script, error):
    result = rehearse(script)
    assert (result.exit_code, result.stdout) == (2, "")
    assert error in result.stderr


def test_named_seats_talk_and_vote_in_the_group(rehearse):
    script = SCRIPT.partition("1: 杀人")[0] + "names 小明 阿狸🦊\nuntil day\nsaid 3 我是好人\nsaid 3 /投阿狸🦊"
    _, talk, vote = steps(rehearse(script, "--json"))
    assert (talk["accepted"], talk["messages"], talk["orders"]) == (True, [], [])
    assert vote["orders"] == [{"skill": "vote", "targets": [2], "word": ""}]


def test_an_order_is_reported_as_the_rules_completed_it(rehearse):
    assert steps(rehearse(SCRIPT, "--json"))[3]["orders"] == [{"skill": "antidote", "targets": [3], "word": ""}]


def test_a_boards_own_skill_is_understood_by_what_it_does_and_a_computer_gives_advice(rehearse, tmp_path):
    board = '名称 = "试"\n游戏 = "狼人杀"\n身份 = "狼人2 预言家 更夫 平民2"\n'
    board += '[自创身份."更夫"]\n阵营 = "好人"\n[自创身份."更夫"."技能"."提灯"]\n积木 = "守护"\n'
    (tmp_path / "b.toml").write_text(board, encoding="utf-8")
    script = "board b.toml\ncast werewolf werewolf seer 更夫 villager villager\n4: 今晚保一下3号\nadvise 3"
    guarded, advised = steps(rehearse(script, "--json"))
    assert [order["targets"] for order in guarded["orders"]] == [[3]]
    assert ([order["skill"] for order in advised["advice"]], advised["orders"]) == (["check"], [])
