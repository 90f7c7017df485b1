import os
import re
from pathlib import Path

import pytest

from moonwarden.bot.settings import Settings, load_settings
from moonwarden.engine.errors import OperatorError

EXAMPLE = (Path(__file__).parents[2] / ".env.example").read_text(encoding="utf-8")


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", {k: v for k, v in os.environ.items() if not k.startswith("MOONWARDEN_")})

    def from_file(text, encoding="utf-8"):
        (tmp_path / ".env").write_bytes(text.encode(encoding))
        return load_settings()

    return from_file


def test_the_example_names_every_setting_with_its_default(load):
    assert set(re.findall(r"MOONWARDEN_(\w+)=", EXAMPLE)) == {name.upper() for name in Settings.model_fields}
    assert load(EXAMPLE.replace("#MOONWARDEN", "MOONWARDEN")) == load("")
    assert (load("").qq_host, load("").qq_token) == ("127.0.0.1", None)


def test_a_file_saved_on_windows_or_typed_loosely_reads_the_same(load):
    clean = load("MOONWARDEN_QQ_TOKEN=abc\nMOONWARDEN_QQ_PORT=9000\nMOONWARDEN_OPERATORS=1,qq:2\n")
    loose = '\ufeffMOONWARDEN_QQ_TOKEN = "abc" \r\nmoonwarden_qq_port＝９０００\r\nMOONWARDEN_OPERATORS=１， QQ：2\r\n'
    assert load(loose) == clean
    assert (clean.qq_token.get_secret_value(), clean.qq_port, clean.operators) == ("abc", 9000, ["1", "qq:2"])
    assert "abc" not in repr(clean)


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("MOONWARDEN_QQ_PORT=eighty", "For example: MOONWARDEN_QQ_PORT=8080"),
        ("MOONWARDEN_OPERATORS=admin", "For example: MOONWARDEN_OPERATORS=10001"),
        ("MOONWARDEN_QQ_TOKN=hush", "MOONWARDEN_QQ_TOKN is not a setting"),
        ("MOONWARDEN_QQ_TOKEN: hush", "MOONWARDEN_QQ_TOKEN=VALUE"),
    ],
)
def test_a_bad_setting_is_named_with_an_example_and_never_shown(load, text, error):
    with pytest.raises(OperatorError, match=error) as raised:
        load(text)
    assert "hush" not in str(raised.value).lower()


def test_a_misspelled_setting_in_the_environment_is_refused(load):
    os.environ["MOONWARDEN_QQ_TOKN"] = "hush"
    with pytest.raises(OperatorError, match="MOONWARDEN_QQ_TOKN is not a setting"):
        load("")


def test_a_file_that_is_not_utf_8_is_refused(load):
    with pytest.raises(OperatorError, match="encoding UTF-8"):
        load("MOONWARDEN_QQ_PORT=1", "utf-16")


def test_the_environment_overrides_the_file(load):
    os.environ["MOONWARDEN_QQ_PORT"] = "9001"
    assert load("export MOONWARDEN_QQ_PORT=9000\nexport MOONWARDEN_QQ_PACE=2 # slower").qq_port == 9001
    assert load("export MOONWARDEN_QQ_PACE=2 # slower").qq_pace == 2
