"""How much one client may ask of the site."""

from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Final

from starlette.requests import HTTPConnection

from moonwarden.engine.core.notices import refusal
from moonwarden.engine.service.timetable import HOUR, MINUTE

MOST_PAGES: Final = 4000
MOST_PAGES_OF_MEMBER: Final = 8
MOST_ONLOOKERS: Final = 300  # Public pages of one game. They cannot crowd out its players.
MOST_OPEN_ROOMS: Final = 20  # Of one opener.
LONGEST_REQUEST: Final = 60_000  # Bytes of JSON.


class Limit:
    """At most so many of something for each key, in each window."""

    def __init__(self, clock: Callable[[], float], most: int, seconds: int) -> None:
        self._clock, self._most, self._seconds = clock, most, seconds
        self._window = 0
        self._counts: dict[str, int] = {}

    def check(self, key: str) -> None:
        now = int(self._clock())
        if now // self._seconds != self._window:
            self._window, self._counts = now // self._seconds, {}
        if self._counts.get(key, 0) >= self._most:
            raise refusal("web.why.too_often", minutes=(self._seconds - now % self._seconds - 1) // MINUTE + 1)

    def spend(self, key: str) -> None:
        self.check(key)
        self._counts[key] = self._counts.get(key, 0) + 1


class Limits:
    """A whole table may share one address, so the limits by address allow for sixty phones."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.wrong_codes = Limit(clock, 10, 10 * MINUTE)  # By address.
        self.all_wrong_codes = Limit(clock, 1000, 10 * MINUTE)  # Against guessing from many. Links still work.
        self.sessions = Limit(clock, 200, 10 * MINUTE)  # Entering, joining and pairing, by address.
        self.rooms = Limit(clock, 30, HOUR)  # And invitations, by opener.
        self.connections = Limit(clock, 300, MINUTE)  # By member, or else by address.
        self.requests = Limit(clock, 300, MINUTE)  # Over sockets, by member, or else by address.
        self.simulations = Limit(clock, 30, HOUR)  # By member.
        self.replays = Limit(clock, 120, MINUTE)  # By address.


def client_of(request: HTTPConnection) -> str:
    """Behind a proxy on loopback, uvicorn has taken it from X-Forwarded-For. One IPv6 customer has a whole /64."""
    host = request.client.host if request.client else ""
    with suppress(ValueError):
        if isinstance(address := ip_address(host), IPv6Address):
            return str(address.ipv4_mapped or ip_network((address, 64), strict=False))
    return host
