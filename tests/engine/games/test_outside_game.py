"""A rule set in a package of its own is found by its entry point, and played with its own text."""

import os
import shutil
import subprocess
import tomllib
from pathlib import Path

from tests.standins.process import MOONWARDEN

PROJECT = Path(__file__).parents[2] / "fixtures" / "outside_game"


def install(site):
    """Lay the project out as an installer does. Building it would need a package index."""
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]
    shutil.copytree(PROJECT / "coin", site / "coin")
    (info := site / "moonwarden_coin-1.dist-info").mkdir()
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {project['name']}\nVersion: 1\n")
    ((group, points),) = project["entry-points"].items()
    (info / "entry_points.txt").write_text("\n".join([f"[{group}]", *(f"{k} = {v}" for k, v in points.items())]))


def test_an_installed_rule_set_is_played_like_any_other(tmp_path):
    install(site := tmp_path / "site")
    script = tmp_path / "game.txt"
    script.write_text("game 找铜钱\ncast sleuth thief sleuth\n1: 帮助\n1: 指认二号\nnext\n", encoding="utf-8")
    env = {**os.environ, "PYTHONPATH": str(site)}
    done = subprocess.run([MOONWARDEN, "rehearse", script], env=env, capture_output=True, encoding="utf-8", check=False)
    assert done.stderr == ""
    for text in ("找铜钱开局", "身份：小偷", "已记下：指认 → 2号", "铜钱在 2号 P02 手里", "镇民获胜"):
        assert text in done.stdout
