"""The board editor."""

import re
from pathlib import Path

import pytest

from moonwarden.adapters.players import balance
from moonwarden.engine.games import GAMES

GUIDE = (Path(__file__).parents[4] / "docs" / "boards.zh-CN.md").read_text(encoding="utf-8")
CAST = {"role.werewolf": 2, "role.seer": 1, "role.guard": 1, "role.villager": 3}


@pytest.mark.parametrize("game", GAMES)
async def test_every_board_and_option_that_it_offers_can_be_set_and_is_then_shown(site, game):
    host = await site.play(game, deal=False)
    offered = (await host.does("board"))["data"]
    for board in [*offered["boards"], {"cast": {}}]:
        await host.does("configure", cast=board["cast"])
        assert (await host.does("board"))["data"]["cast"] == board["cast"]
    for at, option in enumerate(offered["options"]):
        usual = option["value"]
        if isinstance(usual, bool):
            others = [not usual]
        else:
            others = [choice["id"] for choice in option["choices"]] or [option["most"]]
        for value in [*others, usual]:
            await host.does("configure", options={option["id"]: value})
            assert (await host.does("board"))["data"]["options"][at]["value"] == value, option


async def test_a_cast_is_weighed_without_being_set_and_a_hopeless_one_is_refused(site, monkeypatch):
    monkeypatch.setattr(balance, "GAMES", 10)
    host = await site.play("classic", deal=False)
    friend = await site.guest(host.path, "阿狸")
    assert re.search(
        r"7 人.*狼人阵营.*\d+%", (await host.does("configure", cast=CAST, weigh_for=1))["text"]["zh"], re.S
    )
    assert host.table["lobby"]["most"] == 18
    await host.refused("configure", cast={"role.villager": 6})
    assert "导演" in await friend.refused("configure", cast=CAST, weigh_for=1)
    await host.does("configure", cast=CAST)
    await friend.until(lambda: friend.table["lobby"]["most"] == 7)


async def test_the_documented_board_file_can_be_loaded_and_played(site):
    sample = re.search(r"```toml\n(.*?)```", GUIDE, re.S)[1]
    host = await site.play("classic", deal=False)
    await host.refused("upload", text="不是板子")
    await host.does("upload", text="\ufeff" + sample.replace("\n", "\r\n"))
    assert (await host.does("board"))["data"]["cast"]
    await host.does("deal", size=1)
    await host.until(lambda: host.seat)
