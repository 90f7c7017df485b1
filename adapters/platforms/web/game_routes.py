"""Everything under a game's address."""

import asyncio
from collections import OrderedDict
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Final

from fastapi import APIRouter, Request, Response, WebSocket
from fastapi.responses import FileResponse, HTMLResponse, JSONResponse
from msgspec import Struct

from moonwarden.adapters.commands.names import visible_name
from moonwarden.adapters.parser import fold
from moonwarden.adapters.platforms.web import accounts, bodies, cookies, limits
from moonwarden.adapters.platforms.web.guard import REPLAY_POLICY, plain
from moonwarden.adapters.platforms.web.hub import Hub
from moonwarden.adapters.platforms.web.limits import client_of
from moonwarden.adapters.platforms.web.page import NO_SUCH_CHAIR, TRY_LATER, Page
from moonwarden.adapters.platforms.web.site import Site, command
from moonwarden.adapters.replay import attachment
from moonwarden.adapters.text import LANGUAGES
from moonwarden.engine.core.notices import Refusal, refusal
from moonwarden.engine.service import access
from moonwarden.engine.service.changes import StoredMatch
from moonwarden.engine.service.records import Match
from moonwarden.engine.service.work import UnitOfWork

INDEX: Final = Path(__file__).parent / "static" / "index.html"
_KEPT_REPLAYS: Final = 4  # A whole table opens the same one at once.


class Join(Struct):
    name: str


async def _stored(site: Site, slug: str) -> StoredMatch | None:
    if not (id_ := access.match_at(site.cache, slug)):
        return None
    if stored := site.cache.stored.get(id_):
        return stored
    return StoredMatch.of(past) if (past := await site.service.archive.match(id_)) else None


def _current(site: Site, slug: str) -> Match:
    if not (match := site.cache.matches.get(access.match_at(site.cache, slug))):
        raise refusal("web.why.no_such_game")
    return match


def _admit(site: Site, hub: Hub, match: int, account: str, client: str) -> bool:
    """Members are counted by themselves, so that no stranger can use up their share."""
    try:
        site.limits.connections.spend(account or client)
    except Refusal:
        return False
    alike = sum(page.account == account for page in hub.pages_of(match))
    if account:
        return alike < limits.MOST_PAGES_OF_MEMBER and hub.count() < limits.MOST_PAGES
    return alike < limits.MOST_ONLOOKERS and hub.count() < limits.MOST_PAGES // 2


def _sign_out(match: int, tokens: list[str], work: UnitOfWork) -> None:
    for token in tokens:
        if member := access.member_of(work.cache, work.cache.matches[match], token):
            access.close_session(work, match, member.account, token)


def router(site: Site, hub: Hub) -> APIRouter:
    routes = APIRouter(prefix="/g/{slug}")
    replays: OrderedDict[int, bytes] = OrderedDict()
    drawing = asyncio.Lock()

    @routes.get("")
    async def without_slash(slug: str) -> Response:
        match = access.match_at(site.cache, slug)
        return Response(status_code=308, headers={"Location": site.path_of(match)}) if match else await index(slug)

    @routes.get("/")
    async def index(slug: str) -> Response:
        return FileResponse(INDEX) if await _stored(site, slug) else plain("web.why.no_such_game", 404)

    @routes.websocket("/socket")
    async def socket(socket: WebSocket, slug: str, chair: int = 0, language: str = "") -> None:
        if not (stored := await _stored(site, slug)):
            await socket.close()
            return
        await socket.accept()
        tokens, match = cookies.seat_tokens(socket), site.cache.matches.get(stored.id)
        member = access.member_of(site.cache, match, tokens[chair]) if match and 0 <= chair < len(tokens) else None
        if chair and not member:
            await socket.close(NO_SUCH_CHAIR)
        elif not _admit(site, hub, stored.id, member.account if member else "", client_of(socket)):
            await socket.close(TRY_LATER)
        else:
            language = language if language in LANGUAGES else LANGUAGES[0]
            await hub.attend(Page(hub.live(stored), socket, tokens, chair, language))

    @routes.post("/join")
    async def join(request: Request, slug: str) -> Response:
        site.limits.sessions.spend(client_of(request))
        name, match = (await bodies.read(request, Join)).name, _current(site, slug)
        if not accounts.is_web_room(match):
            raise refusal("web.why.join_in_group")
        if any(access.member_of(site.cache, match, token) for token in cookies.seat_tokens(request)):
            return JSONResponse({})
        # Names are all that tells guests apart, and a second of one name is often the first on another browser.
        if any(access.takes_part(member) and fold(member.name) == fold(visible_name(name)) for member in match.members):
            raise refusal("web.why.name_taken" if match.phase == "lobby" else "web.why.name_seated")
        inbound = command(accounts.new_guest(), "join", match.id)
        inbound.name = name
        await site.dispatch(inbound)
        token = await site.save(lambda work: access.open_session(work, match.id, inbound.account))
        return cookies.with_seats(site, JSONResponse({}), match.id, [token])

    @routes.post("/pairing")
    async def pairing(request: Request, slug: str) -> Response:
        site.limits.sessions.spend(client_of(request))
        match = _current(site, slug)
        token, code = await site.save(lambda work: access.offer_pairing(work, match.id, cookies.seat_tokens(request)))
        return cookies.with_seats(site, JSONResponse({"code": code}), match.id, [token])

    @routes.post("/sign-out")
    async def sign_out(request: Request, slug: str) -> Response:
        site.limits.sessions.spend(client_of(request))
        match = _current(site, slug)
        await site.save(partial(_sign_out, match.id, cookies.seat_tokens(request)))
        return cookies.with_seats(site, JSONResponse({}), match.id, [])

    @routes.get("/qr.svg")
    async def qr(request: Request, slug: str) -> Response:
        import segno

        if not (match := access.match_at(site.cache, slug)):
            return plain("web.why.no_such_game", 404)
        url = access.game_url(site.cache, site.url or f"http://{request.headers['host']}", match)
        segno.make(url).save(picture := BytesIO(), kind="svg", light="#fff", border=3, omitsize=True)
        return Response(picture.getvalue(), media_type="image/svg+xml")

    @routes.get("/replay")
    async def replay(request: Request, slug: str) -> Response:
        site.limits.replays.spend(client_of(request))
        if not (stored := await _stored(site, slug)) or not stored.ended_at or not stored.state:
            return plain("web.why.no_replay", 404)
        async with drawing:
            if stored.id not in replays:
                _, replays[stored.id] = await attachment(site.service.archive, stored.id)
            html = replays[stored.id]
            if len(replays) > _KEPT_REPLAYS:
                replays.popitem(last=False)
        return HTMLResponse(html, headers={"Content-Security-Policy": REPLAY_POLICY})

    return routes
