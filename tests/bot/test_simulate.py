"""`moonwarden simulate`, from its arguments to its report and the script of a failed game."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from moonwarden.adapters.players.simulation import game as game_module
from moonwarden.adapters.players.simulation.game import Game, Plan
from moonwarden.adapters.players.simulation.results import MOST_FAILURES_KEPT, Failure, interval
from moonwarden.bot.cli.main import app
from moonwarden.bot.rehearsal.script import parse_script
from moonwarden.bot.rehearsal.stage import rehearse
from moonwarden.bot.simulation.scripts import script_of
from moonwarden.engine.core.actions import Say
from moonwarden.engine.games import rules_of
from moonwarden.engine.games.bloodmoon import votes


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def simulate(arguments):
    return CliRunner().invoke(app, ["simulate", *arguments.split()], catch_exceptions=False)


def summary(arguments):
    return json.loads(simulate(f"{arguments} --json").stdout)


def test_a_seed_gives_the_same_results_on_any_number_of_processes():
    alone, shared, other = (
        summary(f"bloodmoon --players 12 --games 30 {rest}")
        for rest in ("--seed 月 --jobs 1", "--seed 月 --jobs 2", "--seed 2 --jobs 1")
    )
    assert alone.pop("cpu_seconds") > 0 < shared.pop("cpu_seconds")
    assert alone == shared
    assert alone["commands"] != other["commands"]
    assert list(alone["wins"]) == ["village", "wolf", "draw"]
    assert (alone["games"], sum(alone["wins"].values()), alone["errors"]) == (30, 30, 0)


def test_options_and_variants_apply_however_they_are_spelled():
    results = summary(
        "猫武士 --players 13 --games 6 --jobs 1 --seed 1 --variant 饑荒 --variant SOL --option day-limit＝３"
    )
    assert (results["variants"], results["options"]) == (["famine", "sol"], {"day_limit": 3})
    assert results["days"]["most"] == 3
    assert "sol" in results["wins"] and "dark_forest" not in results["wins"]
    assert sum(each["finished"] for each in results["conditions"].values()) == 6


def test_a_side_that_plays_by_chance_loses_to_one_that_thinks():
    wins = {
        side: summary(f"classic --cast 狼人3,预言家,女巫,猎人,平民3 --games 40 --jobs 1 --seed 1 --random {side}")
        for side in ("狼人", "village", "all")
    }
    assert (wins["狼人"]["players"], wins["狼人"]["random"], wins["狼人"]["cast"].count("werewolf")) == (9, ["wolf"], 3)
    assert (
        wins["village"]["wins"]["village"] < 4 < wins["all"]["wins"]["village"] < 25 < wins["狼人"]["wins"]["village"]
    )


def test_a_board_with_home_made_roles_is_played_in_other_processes(tmp_path):
    guide = (Path(__file__).parents[2] / "docs/boards.zh-CN.md").read_text(encoding="utf-8")
    (tmp_path / "board.toml").write_text(guide.split("```toml\n")[1].split("```")[0], encoding="utf-8")
    results = summary("classic --board board.toml --games 20 --jobs 2 --seed 1")
    assert (results["game"], results["finished"]) == ("classic", 20)
    assert set(results["cast"]) - set(rules_of("classic").roles)


def test_the_report_shows_rates_length_and_each_victory_condition_with_progress_apart():
    result = simulate("warriors --players 12 --games 9 --jobs 1 --seed 1")
    for part in ("ThunderClan", "Draw", "95% interval", "Clan War", "Length in days", "not people"):
        assert part in result.stdout
    assert "9/9" in result.stderr and "9/9" not in result.stdout


@pytest.mark.parametrize(
    ("wins", "games", "ends"), [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (29, 29, (0.883, 1))]
)
def test_the_interval_is_wilsons(wins, games, ends):
    assert interval(wins, games) == pytest.approx(ends, abs=1e-4)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("chess --players 12", "bloodmoon, classic, warriors. For example"),
        ("bloodmoon --players 11", "12 to 14 players. For example"),
        ("warriors --players 12 --variant three_powers", "16 to 60 players. For example"),
        ("warriors --players 12 --variant plague", "three_powers, famine, sol. For example"),
        ("bloodmoon --players 12 --variant famine", "has no variants"),
        ("bloodmoon --players 12 --option pace=quick", "no option “pace”"),
        ("bloodmoon --players 12 --option day_limit", "one value. For example: --option day_limit=20"),
        ("bloodmoon --players 12 --option day_limit=5,quick", "one value"),
        ("bloodmoon --players 12 --option sheriff_weight=9", "1 to 5. For example: --option sheriff_weight=1.5"),
        ("bloodmoon --players 12 --option distrust_also_exiles=2", "on, off. For example"),
        ("classic", "6 to 18 players. For example"),
        ("classic --players 9 --cast 预女猎白", "this cast is for 12 players"),
        ("classic --cast 狼人2,超人", "超人"),
        ("classic --cast 平民6", "--cast: "),
        ("classic --players 9 --random cats", "village, wolf, lovers. For example"),
        ("classic --board nowhere.toml", "cannot read nowhere.toml"),
        ("bloodmoon --players 12 --games 0", "For example: --games"),
        ("bloodmoon --players 12 --jobs 0", "For example: --jobs"),
    ],
)
def test_a_bad_argument_is_refused_with_its_cause(arguments, cause):
    result = simulate(arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


@pytest.mark.parametrize(
    "plan",
    [
        Plan("bloodmoon", 14, "1", options={"sheriff_weight": 2.5, "distrust_also_exiles": True, "day_limit": 4}),
        Plan("classic", 7, "1", cast=("werewolf", "wolf_king", "seer", "guard", "hunter", "villager", "villager")),
        Plan("warriors", 17, "1", ("three_powers", "famine"), {"search_every_night": False, "day_limit": 4}),
    ],
    ids=lambda plan: plan.game,
)
async def test_a_games_script_plays_the_same_game_through_the_parser_and_the_service(plan):
    game = Game(plan, 1)
    game.play()
    script = parse_script("a.txt", script_of(plan, Failure(1, "Two\nlines", game.journal)))
    reports = [report async for _, report in rehearse([script])]
    assert [report["accepted"] for report in reports] == [True] + [True] * sum(
        not isinstance(a, Say) for a in game.journal
    )
    end = reports[-1]["state"]
    assert (end["day"], end["winners"]) == (game.state.day, game.state.winners)
    assert [tuple(seat.values()) for seat in end["seats"]] == [
        (seat.number, seat.role, seat.faction, seat.status) for seat in game.state.seats
    ]


def test_a_game_that_fails_is_saved_as_a_script_that_fails_on_its_last_line(tmp_path, monkeypatch):
    monkeypatch.setattr(votes, "_spare_idiot", lambda state, idiot: 1 / 0)
    result = simulate("bloodmoon --players 12 --games 10 --jobs 1 --seed 1 --json")
    results = json.loads(result.stdout)
    assert result.exit_code == 1
    assert 0 < results["errors"] == len(results["scripts"]) == 10 - results["finished"] < 10
    lines = (tmp_path / (name := results["scripts"][0])).read_text(encoding="utf-8").splitlines()
    assert lines[0] == "# ZeroDivisionError: division by zero"
    assert f"{name}:{len(lines)}: the rules failed here" in CliRunner().invoke(app, ["rehearse", name]).stderr


def test_a_game_that_does_not_end_is_a_failure_and_only_so_many_are_saved(tmp_path, monkeypatch):
    monkeypatch.setattr(game_module, "MOST_OPENINGS", 2)
    result = simulate("bloodmoon --players 12 --games 25 --jobs 1 --failures stuck")
    assert "Games failed: 25" in result.stdout
    assert len(list((tmp_path / "stuck").iterdir())) == MOST_FAILURES_KEPT
