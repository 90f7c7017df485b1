"""Two games that differ only in what a seat may not know send its page the same frames."""

import asyncio
from functools import partial

import pytest

from moonwarden.adapters.platforms.web.page import SETTLING
from moonwarden.engine.core.actions import Order, Say
from moonwarden.engine.games import rules_of
from moonwarden.engine.service import play
from tests.adapters.platforms.web.pages import Page, fix_deal, local_table, script_computers, village

VILLAGE = village("patient")
NIGHT_OF_BLOOD = {
    "early": [Order(5, "vaccinate", (1, 7)), Order(4, "divine", (1,))],
    "deep": [Order(2, "kill", (9,))],
    "dawn": [Order(6, "poison", (11,))],
    "later": [Say(2, "得手了")],
}
FOREST = [
    f"{clan}/{role}" for role in ("warrior", "leader", "deputy") for clan in ("thunder", "wind", "shadow", "river")
]
NIGHT_OF_CLAWS = {
    "night": [Order(10, "prowess", (3,)), Order(12, "prowess", (3,))],
    "later": [Order(2, "search", (1, 4))],
}


def act(action, work):
    play.act(work, work.cache.matches[1], action)


async def frames_of_seat_one(folder, monkeypatch, game, roles, orders, stages):
    """Also returns who is out, in truth."""
    fix_deal(monkeypatch, rules_of(game), roles)
    script_computers(monkeypatch, orders)
    async with local_table(folder) as (address, service):
        async with Page(address) as page:
            await page.open(game, house_rules="首夜行动=开" if game == "bloodmoon" else "")
            await page.advance(stages)
            await asyncio.sleep(SETTLING * 3)
            for action in orders.get("later", ()):
                await service.run(partial(act, action))
            await asyncio.sleep(SETTLING * 5)  # Time for any frame that it might cause.
            await page.writes("dm", "状态", "📋")
        async with Page(address) as reloaded, Page(address, chair=2) as stranger:
            pass
        state = service.cache.matches[1].state
    # Order is kept within each chat, not between them.
    by_type = sorted(
        page.frames, key=lambda frame: (frame["type"], [post["tab"] for post in frame.get("posts", ())[:1]])
    )
    return [by_type, reloaded.frames, stranger.frames], [seat.number for seat in state.seats if not seat.alive]


@pytest.mark.parametrize(
    ("game", "roles", "orders", "stages", "dead"),
    [("bloodmoon", VILLAGE, NIGHT_OF_BLOOD, 3, [9, 11]), ("warriors", FOREST, NIGHT_OF_CLAWS, 2, [3])],
)
async def test_other_roles_secret_orders_and_unannounced_deaths_change_no_frame(
    tmp_path, monkeypatch, game, roles, orders, stages, dead
):
    busy, out = await frames_of_seat_one(tmp_path / "busy", monkeypatch, game, roles, orders, stages)
    assert out == dead
    reseated = [roles[0], *reversed(roles[1:])]
    quiet, out = await frames_of_seat_one(tmp_path / "quiet", monkeypatch, game, reseated, {}, stages)
    assert out == []
    assert busy == quiet


async def test_each_of_a_persons_chairs_gets_only_its_own_card_and_chats(address, monkeypatch):
    fix_deal(monkeypatch, rules_of("bloodmoon"), VILLAGE)
    async with Page(address) as patient:
        await patient.open(seats=3)
        async with Page(address, chair=2) as wolf, Page(address, chair=3) as father:
            await wolf.writes("pack", "今晚刀一号", "今晚刀一号")
            assert (await father.hears("今晚刀一号"))["tab"] == "pack"
            await patient.writes("pack", "有人吗", "你不在")
            assert [page.view["identity"]["role"] for page in (patient, wolf, father)] == ["病人", "狼人", "父狼"]
    assert patient.view["channels"] == []
    assert [secret for secret in ("今晚刀一号", "身份：狼人", "狼群成员") if secret in str(patient.frames)] == []


async def test_only_the_directors_chair_sees_roles_before_the_end(address):
    async with Page(address) as page:
        await page.open(seats=1)
        await page.writes("dm", "上帝视角", "你自己也在参赛")
        assert not any(seat["role"] for seat in page.view["ring"])
        await page.send("pace", turn=page.view["turn"], command="abort")
        await page.until(lambda: page.view["over"])
        assert all(seat["role"] for seat in page.view["ring"])

        await page.open(seats=0)
        assert "父狼" in [seat["role"] for seat in page.view["ring"]]
        await page.writes("dm", "上帝视角", "父狼")
