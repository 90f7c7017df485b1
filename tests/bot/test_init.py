"""`moonwarden init`."""

import os
from pathlib import Path

import pytest
from typer.testing import CliRunner

from moonwarden.bot.cli.main import app
from moonwarden.bot.settings import load_settings


@pytest.fixture
def init(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith("MOONWARDEN_")]:
        monkeypatch.delenv(name)
    return lambda *answers: CliRunner().invoke(app, ["init"], input="".join(f"{each}\n" for each in answers))


def test_onebot_gets_a_generated_token_in_a_private_file_and_keeps_it(init):
    said = init("２", "10001", "").output
    token = load_settings().qq_token.get_secret_value()
    assert len(token) == 32
    assert f"ws://127.0.0.1:8080/onebot/v11/ws\n  token：{token}" in said
    assert Path(".env").stat().st_mode & 0o077 == 0
    init("2", "", "")
    assert (load_settings().qq_token.get_secret_value(), load_settings().operators) == (token, ["10001"])


def test_a_wrong_answer_is_explained_and_asked_again(init):
    said = init(
        "9", "4", "my bot", "102030", "", "“a #secret”", "http://moon.example.org", "https://moon.example.org/"
    ).output
    assert all(each in said for each in ("1 到 5", "MOONWARDEN_QQBOT_ID=102030405", "must be https://"))
    settings = load_settings()
    assert (settings.qqbot_id, settings.web_url) == ("102030", "https://moon.example.org")
    assert settings.qqbot_secret.get_secret_value() == "a #secret"


def test_other_settings_survive_in_a_file_saved_on_windows(init):
    Path(".env").write_bytes("\ufeffMOONWARDEN_MILKY_URL=http://127.0.0.1:1\r\nMOONWARDEN_QQ_PACE=2".encode())
    assert init("3", "http://127.0.0.1:3000", "", "", "").exit_code == 0
    assert (load_settings().qq_pace, load_settings().milky_url) == (2, "http://127.0.0.1:3000")


def test_giving_up_halfway_writes_nothing(init):
    assert init("5").exit_code != 0
    assert not Path(".env").exists()
