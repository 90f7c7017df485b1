"""Only the table's own page, with the token, gets in."""

import aiohttp
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus
from yarl import URL

from tests.adapters.platforms.web.pages import Page, socket_address


async def get(url, **headers):
    async with aiohttp.ClientSession() as client, client.get(url, headers=headers) as response:
        return response.status, response.headers


async def test_the_printed_address_opens_a_page_that_may_load_nothing_from_elsewhere(capsys, address):
    assert address in capsys.readouterr().out.splitlines()
    assert URL(address).host == "127.0.0.1"
    status, headers = await get(address)
    assert (status, headers["Referrer-Policy"]) == (200, "no-referrer")
    rules = [rule.split() for rule in headers["Content-Security-Policy"].split(";")]
    assert ["default-src", "'none'"] in rules
    assert {source for _, *sources in rules for source in sources} == {"'none'", "'self'"}


async def test_nothing_but_static_files_is_served_without_the_token(address):
    url = URL(address)
    token = url.query["token"]
    for query in ({}, {"token": ""}, {"token": token[:-1]}, {"token": f"{token}x"}, {"token": "月"}):
        for path in ("/", "/replay"):
            assert (await get(url.with_path(path).with_query(query)))[0] == 403
        with pytest.raises(InvalidStatus, match="403"):
            await connect(str(url.with_scheme("ws").with_path("/socket").with_query(query)), proxy=None)
    assert (await get(url.with_path("/static/main.js")))[0] == 200


async def test_another_origin_or_host_is_refused_even_with_the_token(address):
    url = URL(address)
    for origin in ("http://example.test", "null", "http://127.0.0.1:1", f"{url.origin()}.example.test"):
        assert (await get(url, Origin=origin))[0] == 403
        with pytest.raises(InvalidStatus, match="403"):
            await connect(socket_address(address), origin=origin, proxy=None)
    for host in (f"example.test:{url.port}", "localhost.example.test"):
        assert (await get(url, Host=host, Origin=f"http://{host}"))[0] == 403
    assert (await get(url, Host="localhost:9000", Origin="http://localhost:9000"))[0] == 200


async def test_there_is_no_replay_before_the_end(address):
    replay = URL(address).with_path("/replay", keep_query=True)
    assert (await get(replay))[0] == 404
    async with Page(address) as page:
        await page.open()
        assert (await get(replay))[0] == 404
