"""Who may reach the table: its own page, on loopback, with the token."""

import re
import secrets
from typing import Final

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from moonwarden.adapters.text import LANGUAGES, catalogue

STATIC: Final = "/static"  # The same for everyone, so it needs no token.
# Any port, since a tunnel may change it. Any other name could be a site that has pointed itself at loopback.
_LOOPBACK: Final = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")
_NOTHING_ELSE: Final = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
_PAGE_POLICY: Final = f"{_NOTHING_ELSE}; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'"
# The replay carries its own script, so it runs with no origin and no way to connect.
REPLAY_POLICY: Final = (
    f"{_NOTHING_ELSE}; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; sandbox allow-scripts"
)
_HEADERS: Final = {
    "Content-Security-Policy": _PAGE_POLICY,
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}


class Guard:
    def __init__(self, app: ASGIApp, token: str) -> None:
        self._app, self._token = app, token.encode()

    def _admits(self, request: HTTPConnection) -> bool:
        host = request.headers.get("host", "")
        if not _LOOPBACK.fullmatch(host) or request.headers.get("origin") not in (None, f"http://{host}"):
            return False
        offered = request.query_params.get("token", "").encode()
        return request.scope["path"].startswith(f"{STATIC}/") or secrets.compare_digest(offered, self._token)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        app = self._app
        if scope["type"] != "lifespan" and not self._admits(HTTPConnection(scope)):
            app = WebSocketClose() if scope["type"] == "websocket" else plain("local.page.forbidden", 403)
        await app(scope, receive, send_with_headers if scope["type"] == "http" else send)


def plain(key: str, status: int) -> PlainTextResponse:
    """In both languages, since no page has said which."""
    return PlainTextResponse("\n".join(catalogue().text(key, language) for language in LANGUAGES), status)
