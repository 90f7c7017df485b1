"""Computer players at the local table."""

from moonwarden.adapters.players.computers import MOST_ORDERS
from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.computer import Computer
from moonwarden.engine.core.notices import PUBLIC
from moonwarden.engine.games import rules_of
from tests.adapters.platforms.web.pages import Page, fix_deal, local_table, script_computers, village


async def test_after_a_restart_each_has_heard_its_own_story_once_and_plays_on_without_repeating(tmp_path, monkeypatch):
    seats = range(1, 13)
    orders = {"election": [Order(seat, "vote", (1,)) for seat in seats], "day": [Order(2, "vote", (3,))]}
    heard = script_computers(monkeypatch, orders)
    for restarted in (False, True):
        async with local_table(tmp_path) as (address, service), Page(address) as page:
            if not restarted:
                await page.open(seats=0)
                await page.advance(4)
            # A refused command tells the computers nothing, and is answered only once they have finished.
            await page.asks("没有暂停", "pace", turn=page.view["turn"], command="resume")
            assert sum("投票 → 1号" in post["text"] for post in page.posts) == len(seats)
            for seat in seats:
                story = await service.archive.story(1, [PUBLIC, seat])
                assert heard[seat] == [each.key for message in story for each in message.lines]
            if restarted:
                await page.advance()
                await page.hears("投票 → 3号")


async def test_an_order_that_the_director_undoes_is_not_sent_again(address, monkeypatch):
    script_computers(monkeypatch, {"election": [Order(3, "vote", (4,))]})
    async with Page(address) as page:
        await page.open(seats=0)
        await page.advance(4)
        await page.hears("投票 → 4号")
        await page.writes("dm", "撤销", "已撤销 1 步")
        await page.advance()
        await page.hears("本局没有警长")


async def test_one_that_answers_every_receipt_is_stopped(tmp_path, monkeypatch):
    class Restless(Computer):
        def act(self, view):
            return [Order(3, "divine", (4,))] if (self.seat, view.public.stage) == (3, "early") else []

    fix_deal(monkeypatch, rules_of("bloodmoon"), village("werewolf"))
    monkeypatch.setattr(
        "moonwarden.adapters.players.computers.computer_for", lambda game, seat, seed: Restless(seat, seed)
    )
    async with local_table(tmp_path) as (address, service), Page(address) as page:
        await page.open(seats=0)
        await page.advance()
        assert sum(isinstance(entry.action, Order) for entry in await service.archive.entries(1)) == MOST_ORDERS
