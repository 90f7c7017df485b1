"""Behind a real nginx with TLS on loopback, set up as deploy/nginx.conf says."""

import asyncio
import os
import re
import shutil
import ssl
import subprocess
from contextlib import suppress
from pathlib import Path

import aiohttp
import pytest

from tests.adapters.platforms.web.pages import PATIENCE, running_site
from tests.standins.process import free_port

SAMPLE = (Path(__file__).parents[4] / "deploy" / "nginx.conf").read_text(encoding="utf-8")
NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")


def configure(folder, port, behind):
    certificate, key = folder / "fullchain.pem", folder / "privkey.pem"
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key]
    subprocess.run([*request.split(), *names], check=True, capture_output=True)
    server = re.sub(r"/etc/letsencrypt/live/[^/]+", str(folder), SAMPLE)
    server = server.replace("listen 443", f"listen 127.0.0.1:{port}").replace(":8765", f":{behind}")
    paths = "".join(f"{each}_temp_path {folder};" for each in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    whole = (
        f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ access_log off; {paths}\n{server} }}"
    )
    (folder / "nginx.conf").write_text(whole, encoding="utf-8")
    return ssl.create_default_context(cafile=certificate)


@pytest.fixture
async def proxied(tmp_path):
    """The site, and a way to make browsers that come from a given loopback address."""
    if not NGINX:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no nginx.")
    port = free_port()
    async with running_site(tmp_path / "data", url=f"https://127.0.0.1:{port}") as site:
        trust = configure(tmp_path, port, site.port)
        nginx = await asyncio.create_subprocess_exec(NGINX, "-e", tmp_path / "error.log", "-c", tmp_path / "nginx.conf")

        def browser(address="127.0.0.1", **options):
            return site.browser(connector=aiohttp.TCPConnector(ssl=trust, local_addr=(address, 0)), **options)

        try:
            async with asyncio.timeout(PATIENCE):
                while True:
                    assert nginx.returncode is None
                    with suppress(aiohttp.ClientConnectorError):
                        await (await browser()).get("/")
                        break
                    await asyncio.sleep(0.05)
            yield site, browser
        finally:
            nginx.kill()
            await nginx.wait()


async def test_a_room_is_played_over_https_with_secure_cookies(proxied):
    site, browser = proxied
    host, friend = await browser(headers={"Origin": site.url}), await browser(headers={"Origin": site.url})
    await host.follow(await site.opener_link())
    page = await host.open(await host.open_room("classic", deal=False))
    await friend.post(f"{page.path}join", name="阿狸")
    friends = await friend.open(page.path)
    await page.does("deal", size=6)
    await friends.hears("座位：2")
    assert [cookie["secure"] for cookie in (*host.client.cookie_jar, *friend.client.cookie_jar)] == [True] * 3
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await (await browser(headers={"Origin": site.url.replace("https", "http")})).connect(page.path)


async def test_guesses_are_counted_by_the_real_client_whatever_it_claims(proxied):
    _, browser = proxied
    guessers = [await browser("127.0.0.2", headers={"X-Forwarded-For": f"192.0.2.{n}"}) for n in range(11)]
    assert [(await each.post("/api/enter", code="00000000"))[0] for each in guessers] == [400] * 10 + [429]
    assert (await (await browser("127.0.0.3")).post("/api/enter", code="00000000"))[0] == 400
