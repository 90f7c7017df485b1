"""What every request must pass: the site's own host and origin. What every answer carries: the strict policies."""

import re
from typing import Final

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from moonwarden.adapters.text import LANGUAGES, catalogue

# Any port, since a tunnel may change it. Any other name could be a site that has pointed itself at loopback.
_LOOPBACK: Final = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?")
_NOTHING_ELSE: Final = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
_PAGE_POLICY: Final = f"{_NOTHING_ELSE}; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'"
# The replay carries its own script, so it runs with no origin and no way to connect.
REPLAY_POLICY: Final = (
    f"{_NOTHING_ELSE}; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; sandbox allow-scripts"
)
_HEADERS: Final = {
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Cross-Origin-Resource-Policy": "same-origin",
}


class Guard:
    def __init__(self, app: ASGIApp, url: str) -> None:
        self._app, self._url = app, url

    def _origin_of(self, request: HTTPConnection) -> str:
        """The origin that the site has for this request, or "" if its host is not the site's."""
        host = request.headers.get("host", "").lower()
        if _LOOPBACK.fullmatch(host):  # Also what a proxy sends that does not pass the host on.
            return self._url or f"http://{host}"
        return self._url if host == self._url.partition("://")[2] else ""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        app, request = self._app, HTTPConnection(scope)
        if not (origin := self._origin_of(request)) or request.headers.get("origin") not in (None, origin):
            app = WebSocketClose() if scope["type"] == "websocket" else plain("web.why.wrong_address", 403)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                # Older Safari does not count the site's own socket as 'self'.
                headers.setdefault("Content-Security-Policy", f"{_PAGE_POLICY} {origin.replace('http', 'ws', 1)}")
                headers["Cache-Control"] = "no-cache" if scope["path"].startswith("/static/") else "no-store"
                headers.update(_HEADERS)
            await send(message)

        await app(scope, receive, send_with_headers)


def plain(key: str, status: int) -> PlainTextResponse:
    """In both languages, since no page has said which."""
    return PlainTextResponse("\n".join(catalogue().text(key, language) for language in LANGUAGES), status)
