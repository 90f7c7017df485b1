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

from adapters import web
from adapters.catalogue import LANGUAGES, catalogue
from adapters.desk import Desk
from adapters.local.addresses import HOST, ROOM
from adapters.local.guard import REPLAY_POLICY, STATIC, Guard, plain
from adapters.local.page import Page
from adapters.local.room import Room
from adapters.replay import attachment

FILES: Final = Path(__file__).parent / "static"
ADDRESS: Final = "127.0.0.1"


def _app(room: Room) -> FastAPI:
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
        match = room.service.state.match_in(ROOM)
        if not match or match.phase != "ended" or match.table is None:
            return plain("local.page.no_replay", 404)
        _, html = await attachment(room.service.archive, match.id)
        return HTMLResponse(html, headers={"Content-Security-Policy": REPLAY_POLICY})

    return app


@asynccontextmanager
async def serve(desk: Desk, port: int) -> AsyncIterator[str]:
    """Yields the address that it prints. The token is new at each start, and is kept nowhere."""
    room, token = Room(desk), secrets.token_urlsafe(18)
    async with (
        room.courier,
        room.computers.playing(),
        web.serving(Guard(_app(room), token), ADDRESS, port, "MOONWARDEN_LOCAL_PORT") as bound,
    ):
        address = f"http://{ADDRESS}:{bound}/?token={token}"
        print(*(catalogue().text("local.start.open", each) for each in LANGUAGES), address, sep="\n", flush=True)
        yield address
