"""The page, its socket and the replay."""

import mimetypes
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Final

from fastapi import FastAPI, Response, WebSocket
from fastapi.responses import FileResponse, HTMLResponse
from fastapi.staticfiles import StaticFiles

from moonwarden.adapters.commands.dispatcher import Dispatcher
from moonwarden.adapters.platforms import asgi
from moonwarden.adapters.platforms.web.addresses import HOST, ROOM
from moonwarden.adapters.platforms.web.guard import REPLAY_POLICY, STATIC, Guard, plain
from moonwarden.adapters.platforms.web.page import Page
from moonwarden.adapters.platforms.web.transport import WebTransport
from moonwarden.adapters.replay import attachment
from moonwarden.adapters.text import LANGUAGES, catalogue

FILES: Final = Path(__file__).parent / "static"
ADDRESS: Final = "127.0.0.1"


def _app(room: WebTransport) -> FastAPI:
    app = FastAPI(openapi_url=None)
    mimetypes.add_type("text/javascript", ".js")  # Some Windows registries call it plain text.
    app.mount(STATIC, StaticFiles(directory=FILES))

    @app.get("/")
    async def index() -> Response:
        return FileResponse(FILES / "index.html")

    @app.websocket("/socket")
    async def socket(socket: WebSocket, chair: int = HOST, language: str = "") -> None:
        await Page(room, socket, chair, language if language in LANGUAGES else LANGUAGES[0]).run()

    @app.get("/replay")
    async def replay() -> Response:
        match = room.service.cache.match_in(ROOM)
        if not match or match.phase != "ended" or match.state is None:
            return plain("local.page.no_replay", 404)
        _, html = await attachment(room.service.archive, match.id)
        return HTMLResponse(html, headers={"Content-Security-Policy": REPLAY_POLICY})

    return app


@asynccontextmanager
async def serve(dispatcher: Dispatcher, port: int) -> AsyncIterator[str]:
    """Yields the address that it prints. The token is new at each start, and is kept nowhere."""
    room, token = WebTransport(dispatcher), secrets.token_urlsafe(18)
    async with (
        room.delivery,
        room.computers.playing(),
        asgi.serving(Guard(_app(room), token), ADDRESS, port, "MOONWARDEN_LOCAL_PORT") as bound,
    ):
        address = f"http://{ADDRESS}:{bound}/?token={token}"
        print(*(catalogue().text("local.start.open", each) for each in LANGUAGES), address, sep="\n", flush=True)
        yield address
