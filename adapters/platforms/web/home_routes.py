"""The home page's requests: trading a ticket for a session, opening rooms, and inviting others to."""

from functools import partial

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from msgspec import Struct

from moonwarden.adapters.platforms.web import accounts, bodies, cookies, public_view, rooms
from moonwarden.adapters.platforms.web.feed import Json
from moonwarden.adapters.platforms.web.limits import client_of
from moonwarden.adapters.platforms.web.site import Site
from moonwarden.adapters.text import LANGUAGES
from moonwarden.engine.core.notices import refusal
from moonwarden.engine.service import access
from moonwarden.engine.service.access import Grant
from moonwarden.engine.service.records import Match
from moonwarden.engine.service.work import UnitOfWork


class Ticket(Struct):
    token: str = ""  # From a link.
    code: str = ""  # As typed.


class Resume(Struct):
    url: str


def _grant(site: Site, ticket: Ticket, client: str) -> Grant:
    """A code is short enough to guess, so wrong ones are counted, even if they are passed off as links."""
    limits, secret = site.limits, ticket.token or access.fold_code(ticket.code)
    guessable = len(secret) < len(access.new_token())
    counts = [(limits.wrong_codes, client), (limits.all_wrong_codes, "")] if guessable else []
    limits.sessions.spend(client)
    for limit, key in counts:
        limit.check(key)
    grant = access.grant_of(site.cache, secret, site.service.clock())
    if grant and grant.kind in ("ticket", "opener_ticket"):
        return grant
    for limit, key in counts:
        limit.spend(key)
    raise refusal("web.why.bad_link" if ticket.token else "web.why.bad_code")


def _trade(ticket: Ticket, work: UnitOfWork) -> str:
    """The ticket is looked up again, since a reset may have come first in the queue."""
    if not (grant := access.grant_of(work.cache, ticket.token or access.fold_code(ticket.code), work.now)):
        return ""
    if grant.kind == "opener_ticket":
        session = Grant("opener", work.now + access.OPENER_LIFE, account=grant.account, operator=grant.operator)
        return access.issue(work, access.new_token(), session)
    member = (match := work.cache.matches.get(grant.match)) and match.member(grant.account)
    return access.open_session(work, grant.match, grant.account) if member and access.takes_part(member) else ""


def _uninvite(operator: str, own_token: str, work: UnitOfWork) -> None:
    """The operator's other browsers go too, which is the remedy for a link of their own that has got out."""

    def invited(grant: Grant) -> bool:
        return grant.kind in ("opener", "opener_ticket") and (not grant.operator or grant.account == operator)

    access.revoke_where(work, invited, but=own_token)


async def _rooms_of(site: Site, opener: str, language: str) -> list[Json]:
    current = [match for match in site.cache.matches_of(opener) if match.phase != "ended"]
    past = [match for match in await site.service.archive.ended_matches(opener) if match.state is not None]
    return [_listed(site, match, language) for match in reversed([*past, *current])]


def _listed(site: Site, match: Match, language: str) -> Json:
    renderer = site.renderer(match, language)
    ended = match.ended_at and renderer.render("web.standing.ended", at=match.ended_at)
    return {
        "url": site.path_of(match.id),
        "game": renderer.render(f"ruleset.{match.game}"),
        "title": match.title,
        "standing": ended or public_view.standing(match, renderer),
        "playing": not ended,
    }


def router(site: Site) -> APIRouter:
    routes = APIRouter(prefix="/api")

    async def seated(match: Match, opener: str) -> Response:
        own = [member.account for member in accounts.chairs_in(match, opener) if access.takes_part(member)]
        tokens = await site.save(lambda work: [access.open_session(work, match.id, account) for account in own])
        return cookies.with_seats(site, JSONResponse({"url": site.path_of(match.id)}), match.id, tokens)

    @routes.get("/home")
    async def home(request: Request, language: str = "") -> Json:
        language, opener = language if language in LANGUAGES else LANGUAGES[0], cookies.opener_of(site, request)
        return {
            "opener": bool(opener),
            "operator": bool(opener and opener.operator),
            "shared": bool(site.url),
            "games": rooms.choices(language) if opener else [],
            "rooms": await _rooms_of(site, opener.account, language) if opener else [],
        }

    @routes.post("/enter")
    async def enter(request: Request) -> Response:
        ticket = await bodies.read(request, Ticket)
        grant = _grant(site, ticket, client_of(request))
        if not (token := await site.save(lambda work: _trade(ticket, work))):
            raise refusal("web.why.bad_link")
        if grant.kind == "opener_ticket":
            return cookies.with_opener(site, JSONResponse({"url": "/"}), token)
        return cookies.with_seats(site, JSONResponse({"url": site.path_of(grant.match)}), grant.match, [token])

    @routes.post("/rooms")
    async def open_room(request: Request) -> Response:
        opener = cookies.require_opener(site, request).account
        return await seated(await rooms.open_room(site, opener, await bodies.read(request, rooms.Wanted)), opener)

    @routes.post("/resume")
    async def resume(request: Request) -> Response:
        """An opener's way back to their own seats, from any of their browsers."""
        opener = cookies.require_opener(site, request).account
        site.limits.sessions.spend(client_of(request))
        slug = (await bodies.read(request, Resume)).url.removeprefix("/g/").strip("/")
        match = site.cache.matches.get(access.match_at(site.cache, slug))
        if not match or not accounts.chairs_in(match, opener):
            raise refusal("web.why.no_such_game")
        return await seated(match, opener)

    @routes.post("/invite")
    async def invite(request: Request) -> Json:
        site.limits.rooms.spend(cookies.require_opener(site, request, operator=True).account)
        guest = access.opener_account(access.new_token())
        token = await site.save(lambda work: access.issue_opener_ticket(work, guest, operator=False))
        return {"url": access.opener_url(site.url, token)}

    @routes.post("/uninvite")
    async def uninvite(request: Request) -> Json:
        operator = cookies.require_opener(site, request, operator=True).account
        await site.save(partial(_uninvite, operator, cookies.opener_token(request)))
        return {}

    return routes
