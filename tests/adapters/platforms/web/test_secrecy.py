"""What a seat may not know changes none of its page's frames, nor whether one is sent."""

import asyncio
import json
import random
from contextlib import suppress

import pytest

from moonwarden.adapters.platforms.web.live import SETTLING
from moonwarden.engine.core.actions import Close, Order, Say, Withdraw
from moonwarden.engine.core.notices import PUBLIC, Refusal
from moonwarden.engine.games import GAMES, rules_of
from moonwarden.engine.service import play
from tests.adapters.platforms.web.pages import fix_deal, running_site, village

CLANS = ("thunder", "wind", "shadow", "river")
TWINS = {
    "bloodmoon": (
        village("patient"),
        "首夜行动=开",
        [Order(5, "vaccinate", (1, 7)), Order(4, "divine", (1,)), Close(), Say(2, "刀谁"), Order(2, "kill", (9,))],
        [Close(), Order(6, "poison", (11,)), Close(), Say(2, "得手了")],
    ),
    "warriors": (
        [f"{clan}/{role}" for role in ("warrior", "leader", "deputy") for clan in CLANS],
        "",
        [Close(), Close(), Order(10, "prowess", (3,)), Order(12, "prowess", (3,))],
    ),
    "classic": (
        ["villager", "werewolf", "werewolf", "seer", "witch", "villager"],
        "",
        [Say(2, "刀谁"), Order(2, "kill", (4,)), Withdraw(2), Order(3, "kill", (6,)), Order(4, "check", (1,))],
        [Close(), Order(5, "poison", (2,))],
    ),
}


async def act(site, action):
    """Returns the audiences that were told anything."""

    def job(work):
        with suppress(Refusal):
            play.act(work, work.cache.matches[1], action)

    return {message.audience for message in await site.service.run(job)}


async def frames(folder, monkeypatch, game, roles, rules, script, busy):
    """Those of seat 1 and of the public page, live and after a reload. A quiet game only has the closes."""
    fix_deal(monkeypatch, game, roles)
    async with running_site(folder, key="the same in both") as site:
        host = await site.play(game, len(roles), seats=len(roles), rules=rules)
        pages = [await site.page_at(host.path, 1), await site.onlooker(host.path)]
        for action in script:
            if busy or isinstance(action, Close):
                assert await act(site, action), action
            await asyncio.sleep(SETTLING * 2)  # A chance for a frame that nothing asked for.
            for page in pages:
                await page.sync()
        seen = [page.frames for page in pages] + [(await page.reopen()).frames for page in pages]
    return [[{**frame, "id": None} for frame in each] for each in seen]


@pytest.mark.parametrize("game", TWINS)
async def test_other_roles_secret_orders_talk_and_unannounced_deaths_change_no_frame(tmp_path, monkeypatch, game):
    roles, rules, *nights = TWINS[game]
    script = [action for night in nights for action in night]
    busy = await frames(tmp_path / "busy", monkeypatch, game, roles, rules, script, busy=True)
    reseated = [roles[0], *reversed(roles[1:])]
    quiet = await frames(tmp_path / "quiet", monkeypatch, game, reseated, rules, script, busy=False)
    for one, other in zip(busy, quiet, strict=True):
        assert json.dumps(one, indent=0, ensure_ascii=False) == json.dumps(other, indent=0, ensure_ascii=False)


def something_to_do(match, chance):
    view = match.seat_view(chance.randint(1, len(match.names)))
    moves = [Close()] if chance.random() < 0.3 else []
    moves += [Say(view.number, "嘘", channel.id) for channel in view.channels[:1]]
    moves += [Withdraw(view.number, order=order) for order in view.orders]
    return chance.choice([*moves, *filter(None, (offer.example() for offer in view.offers))] or [Close()])


@pytest.mark.parametrize("game", GAMES)
async def test_in_random_play_a_page_gets_a_frame_only_when_it_is_told_something_and_is_never_behind(
    tmp_path, monkeypatch, game
):
    monkeypatch.setattr("moonwarden.engine.service.lobby.secrets", type("Fixed", (), {"token_hex": lambda _: game}))
    chance, size, silent = random.Random(game), 12, 0
    async with running_site(tmp_path) as site:
        host = await site.play(
            game,
            size,
            seats=size,
            variants=[v for v in rules_of(game).variants if size in rules_of(game).seat_range([v])],
        )
        pages = {seat: await site.page_at(host.path, seat) for seat in range(1, size + 1)}
        pages[PUBLIC] = await site.onlooker(host.path)
        for _ in range(90):
            if (match := site.cache.matches[1]).phase == "ended":
                break
            told = await act(site, action := something_to_do(match, chance))
            for audience, page in pages.items():
                before = len(page.frames)
                await page.sync()
                if not told & {audience, PUBLIC} and not (isinstance(action, Close) and told):
                    assert page.frames[before:-1] == [], (audience, action)
                    silent += 1
            page = pages[chance.choice(list(pages))]
            fresh = await page.browser.open(page.path)
            assert (fresh.seat, fresh.me, fresh.table["ring"]) == (page.seat, page.me, page.table["ring"]), action
            await fresh.socket.close()
    assert silent > 100


async def test_undoing_a_secret_order_sends_nothing_to_the_other_pages(site, monkeypatch):
    fix_deal(monkeypatch, "bloodmoon", village("seer"))
    console = await site.play(seats=0, deal=False)
    seer, other = [await site.guest(console.path, name) for name in ("甲", "乙")]
    await console.does("deal", size=12)
    await seer.until(lambda: seer.seat)
    await other.until(lambda: other.seat)
    await other.sync()
    before = len(other.frames)
    await seer.use("divine", 2)
    await console.command("undo", text=f"#{(await console.does('steps'))['data'][0]['id']}")
    await seer.until(lambda: not seer.seat["orders"])
    await other.sync()
    assert other.frames[before:-1] == []


async def test_a_host_who_plays_gets_no_console_and_no_other_seats_chats(site, monkeypatch):
    fix_deal(monkeypatch, "bloodmoon", village("patient"))
    host = await site.play(seats=3)
    wolf, father = [await host.browser.open(host.path, chair=chair) for chair in (1, 2)]
    await wolf.does("write", tab="pack", text="今晚刀一号")
    assert (await father.hears("今晚刀一号"))["tab"] == "pack"
    assert "你不在" in await host.refused("write", tab="pack", text="有人吗")
    assert (await host.does("earlier", tab="pack", before=99))["data"]["posts"] == []
    await host.refused("watch", seat=2)
    assert (host.console, host.seat["channels"]) == (None, [])
    assert not any(seat["role"] for seat in host.table["ring"])
    assert [secret for secret in ("今晚刀一号", "身份：狼人", "父狼") if secret in str(host.frames)] == []
