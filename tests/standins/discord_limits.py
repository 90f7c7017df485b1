"""Discord's documented limits on what a bot sends. Each check raises an AssertionError."""

import re

BUTTON, SELECT, TEXT_INPUT, LABEL = 2, 3, 4, 18


def _within(text, longest, least=1):
    assert least <= len(text) <= longest, f"{text[:60]!r} has {len(text)} characters, not {least} to {longest}"


def controls(message):
    return [item for row in message.get("components") or () for item in row["components"]]


def check_message(body, has_file=False):
    embeds, rows = body.get("embeds") or (), body.get("components") or ()
    assert body.get("content") or embeds or has_file, "an empty message"
    _within(body.get("content") or "", 2000, 0)
    _within(body.get("nonce") or "", 25, 0)
    assert len(embeds) <= 10
    for embed in embeds:
        _within(embed["description"], 4096)
    assert sum(len(embed["description"]) for embed in embeds) <= 6000
    assert len(rows) <= 5
    for row in rows:
        assert 1 <= len(row["components"]) <= (5 if all(each["type"] == BUTTON for each in row["components"]) else 1)
    ids = [item["custom_id"] for item in controls(body)]
    assert len(set(ids)) == len(ids), "a custom id is repeated"
    for item in controls(body):
        _within(item["custom_id"], 100)
        if item["type"] == BUTTON:
            _within(item["label"], 80)
        else:
            _check_select(item)


def _check_select(select):
    options = select["options"]
    assert 0 <= select["min_values"] <= select["max_values"] <= len(options) <= 25
    assert select["max_values"] >= max(1, sum(option["default"] for option in options))
    assert len({option["value"] for option in options}) == len(options)
    _within(select.get("placeholder", ""), 150, 0)
    for option in options:
        _within(option["label"], 100)
        _within(option["value"], 100)


def check_modal(modal):
    _within(modal["title"], 45)
    _within(modal["custom_id"], 100)
    assert 1 <= len(modal["components"]) <= 5
    for label in modal["components"]:
        _within(label["label"], 45)
        assert (label["type"], label["component"]["type"]) == (LABEL, TEXT_INPUT)
        assert 1 <= label["component"]["max_length"] <= 4000


def check_choices(choices):
    assert len(choices) <= 25
    for choice in choices:
        _within(choice["name"], 100)
        _within(choice["value"], 100)


def _check_names(items):
    for item in items:
        for name in (item["name"], *item["name_localizations"].values()):
            assert re.fullmatch(r"[-\w]{1,32}", name), f"{name!r} is no name"
            assert name == name.lower()
        for description in (item["description"], *item["description_localizations"].values()):
            _within(description, 100)
    for locale in ("en-US", "zh-CN", "zh-TW"):
        names = [item["name_localizations"].get(locale, item["name"]) for item in items]
        assert len(set(names)) == len(names), f"a name is repeated in {locale}"


def check_commands(commands):
    assert len(commands) <= 100
    _check_names(commands)
    for command in commands:
        assert len(command["options"]) <= 25
        _check_names(command["options"])
        required = [option["required"] for option in command["options"]]
        assert required == sorted(required, reverse=True), "a required option follows an optional one"
