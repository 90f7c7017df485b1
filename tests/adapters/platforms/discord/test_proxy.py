import asyncio

from tests.adapters.platforms.discord.guild import Guild


async def pipe(reader, writer, seen):
    while data := await reader.read(2**16):
        seen.append(data)
        writer.write(data)
    writer.close()


async def test_with_a_proxy_set_requests_and_the_gateway_go_through_it(tmp_path, server):
    asked = []

    async def forward(reader, writer):
        upstream_reader, upstream = await asyncio.open_connection("127.0.0.1", server.port)
        await asyncio.gather(pipe(reader, upstream, asked), pipe(upstream_reader, writer, []), return_exceptions=True)

    async with await asyncio.start_server(forward, "127.0.0.1", 0) as proxy:
        guild = Guild(tmp_path, server)
        await guild.start(proxy=f"http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}")
        await guild.online()
        await guild.close()
    assert any(b"/users/@me" in each for each in asked)
    assert any(b"/gateway" in each for each in asked)
