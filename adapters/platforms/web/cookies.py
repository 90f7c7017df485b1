"""The two cookies. Each is sent only to its own paths, and no script can read it."""

from typing import Final

from starlette.requests import HTTPConnection
from starlette.responses import Response

from moonwarden.adapters.platforms.web.site import Site
from moonwarden.engine.core.notices import refusal
from moonwarden.engine.service import access
from moonwarden.engine.service.access import Grant

_SEAT: Final = "moonwarden_seat"
_OPENER: Final = "moonwarden_opener"
MOST_CHAIRS: Final = 60


def _set(site: Site, response: Response, name: str, value: str, path: str) -> Response:
    life, secure = access.OPENER_LIFE if value else 0, site.url.startswith("https")
    response.set_cookie(name, value, max_age=life, path=path, secure=secure, httponly=True, samesite="strict")
    return response


def with_seats(site: Site, response: Response, match: int, tokens: list[str]) -> Response:
    """Each token is one member's session. Only somebody who opens a room with several seats has more than one."""
    return _set(site, response, _SEAT, ".".join(tokens), site.path_of(match))


def with_opener(site: Site, response: Response, token: str) -> Response:
    return _set(site, response, _OPENER, token, "/api/")


def seat_tokens(request: HTTPConnection) -> list[str]:
    return [token for token in request.cookies.get(_SEAT, "").split(".")[:MOST_CHAIRS] if token]


def opener_token(request: HTTPConnection) -> str:
    return request.cookies.get(_OPENER, "")


def opener_of(site: Site, request: HTTPConnection) -> Grant | None:
    grant = access.grant_of(site.cache, opener_token(request), site.service.clock())
    return grant if grant and grant.kind == "opener" else None


def require_opener(site: Site, request: HTTPConnection, operator: bool = False) -> Grant:
    if not (grant := opener_of(site, request)) or (operator and not grant.operator):
        raise refusal("web.why.operators_only" if operator else "web.why.not_invited")
    return grant
