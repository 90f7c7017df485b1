"""The site: its routes, where it listens, and the link that the terminal prints."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from typing import Final
from urllib.parse import urlsplit

from fastapi import FastAPI, Request, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from moonwarden.adapters.commands.dispatcher import Dispatcher
from moonwarden.adapters.platforms import asgi
from moonwarden.adapters.platforms.web import game_routes, home_routes
from moonwarden.adapters.platforms.web.accounts import TERMINAL
from moonwarden.adapters.platforms.web.game_routes import INDEX
from moonwarden.adapters.platforms.web.guard import Guard
from moonwarden.adapters.platforms.web.hub import Hub
from moonwarden.adapters.platforms.web.limits import LONGEST_REQUEST
from moonwarden.adapters.platforms.web.site import Refused, Site, reply_to
from moonwarden.adapters.text import LANGUAGES, catalogue
from moonwarden.engine.core.notices import Refusal
from moonwarden.engine.service import access
from moonwarden.engine.service.work import UnitOfWork

USUAL_PORT: Final = 8765  # A proxy needs a port that stays the same.
_STATUSES: Final = {"web.why.too_often": 429, "web.why.not_invited": 403, "web.why.operators_only": 403}


@cache
def _words(language: str) -> dict[str, str]:
    return {key.rpartition(".")[2]: catalogue().text(key, language) for key in catalogue().terms("web.page")}


def _app(site: Site, hub: Hub) -> FastAPI:
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.add_middleware(GZipMiddleware, compresslevel=5)
    mimetypes.add_type("text/javascript", ".js")  # Some Windows registries call it plain text.
    app.mount("/static", StaticFiles(directory=INDEX.parent))
    app.include_router(home_routes.router(site))
    app.include_router(game_routes.router(site, hub))

    @app.get("/")
    async def index() -> Response:
        return FileResponse(INDEX)

    @app.get("/words/{language}")
    async def words(language: str) -> Response:
        return JSONResponse(_words(language if language in LANGUAGES else LANGUAGES[0]))

    @app.exception_handler(Refusal)
    @app.exception_handler(Refused)
    async def refuse(request: Request, error: Refusal | Refused) -> Response:
        reply = reply_to(error)
        return JSONResponse({"text": site.worded(reply)}, _STATUSES.get(reply.lines[0].key, 400))

    return app


def _prepare(work: UnitOfWork) -> None:
    """The last start's link is void even if this one prints none: the site may have become public since."""
    access.make_site_key(work)
    access.revoke_where(work, lambda grant: (grant.kind, grant.account) == ("opener_ticket", TERMINAL))


@asynccontextmanager
async def serve(
    dispatcher: Dispatcher, port: int, host: str = "127.0.0.1", print_link: bool = True
) -> AsyncIterator[str]:
    """Yields the site's address. `print_link` is for when there is no chat in which the operator could ask for one."""
    site = Site(dispatcher)
    hub = Hub(site)
    if site.url and not port:
        port = (site.url.startswith("http:") and urlsplit(site.url).port) or USUAL_PORT
    await site.service.run(_prepare)
    async with (
        hub.running(),
        asgi.serving(Guard(_app(site, hub), site.url), host, port, "MOONWARDEN_LOCAL_PORT", LONGEST_REQUEST) as bound,
    ):
        address = site.url or f"http://127.0.0.1:{bound}"
        if print_link:
            # On loopback alone, nobody else can use the link, so it lasts until the next start.
            life = access.TICKET_LIFE if site.url else access.OPENER_LIFE
            token = await site.save(lambda work: access.issue_opener_ticket(work, TERMINAL, operator=True, life=life))
            link = access.opener_url(address, token)
            key = "web.start.public" if site.url else "web.start.local"
            print(*(catalogue().text(key, each) for each in LANGUAGES), link, sep="\n", flush=True)
        yield address
