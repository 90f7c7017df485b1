"""Who may open which web page: links, codes, sessions and the games' addresses. Only hashes of tokens are stored.

A link or a code is a *ticket*. It lasts a short while, and a browser trades it for a *session*, which is good for one
member of one match, or for opening rooms.
"""

import hmac
import re
import secrets
import unicodedata
from collections.abc import Callable, Sequence
from hashlib import sha256
from typing import Final, Literal

import msgspec
from msgspec import Struct

from moonwarden.engine.core.notices import PUBLIC, refusal
from moonwarden.engine.service.cache import Cache
from moonwarden.engine.service.changes import Changes
from moonwarden.engine.service.datafile import RESTORED
from moonwarden.engine.service.records import Match, Member, OutboxMessage, platform_of
from moonwarden.engine.service.timetable import DAY, MINUTE
from moonwarden.engine.service.work import UnitOfWork

PLATFORM: Final = "local"  # The stored name of the web's own rooms and accounts.
TICKET_LIFE: Final = 15 * MINUTE  # A ticket is not used up, since chat apps open links to scan them.
OPENER_LIFE: Final = 90 * DAY
MOST_SESSIONS: Final = 8  # Of one member. A further one ends the oldest.

_SITE_KEY: Final = "web:key"
_GRANT: Final = "web:grant:"
_SESSIONS: Final = "web:sessions:"
_CODE_ALPHABET: Final = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's: no two are easily confused.
_LOOKALIKES: Final = str.maketrans("OIL", "011")


class Grant(Struct, frozen=True, omit_defaults=True):
    """What a token or a code stands for."""

    kind: Literal["ticket", "opener_ticket", "opener", "pairing"]
    expires_at: int
    match: int = 0
    account: str = ""
    operator: bool = False  # An opener who may invite others.
    browser: str = ""  # The hash of the session that a pairing code would bring to life.


_grant = msgspec.json.Decoder(Grant).decode
_sessions = msgspec.json.Decoder(dict[str, int]).decode  # Hashes, with the times of their issue.


def new_token() -> str:
    """Hexadecimal, which no chat's markup can spoil."""
    return secrets.token_hex(16)


def new_code(length: int) -> str:
    return "".join(secrets.choice(_CODE_ALPHABET) for _ in range(length))


def fold_code(typed: str) -> str:
    """A code as it was issued, whatever its case, width and spacing."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed).upper()).translate(_LOOKALIKES)


def digest(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


# Addresses


def make_site_key(work: UnitOfWork) -> None:
    if _SITE_KEY not in work.cache.notes:
        work.note(_SITE_KEY, new_token())


def _signed(cache: Cache, text: str) -> str:
    return hmac.new(cache.notes[_SITE_KEY].encode(), text.encode(), sha256).hexdigest()[:14]


def slug(cache: Cache, match: int) -> str:
    """A match's part of its address. It cannot be guessed, so only those who were given it see even its public page."""
    return f"{match}-{_signed(cache, str(match))}"


def handle(cache: Cache, match: int, account: str) -> str:
    """How pages name a member, without showing the account."""
    return _signed(cache, f"{match} {account}")


def match_at(cache: Cache, address: str) -> int:
    """0 if the slug is nobody's."""
    found = re.fullmatch(r"([0-9]{1,9})-[0-9a-f]+", address)
    return int(found[1]) if found and hmac.compare_digest(address, slug(cache, int(found[1]))) else 0


def game_url(cache: Cache, site: str, match: int) -> str:
    return f"{site}/g/{slug(cache, match)}/"


def opener_url(site: str, token: str) -> str:
    return f"{site}/#host={token}"


def opener_account(person: str) -> str:
    """The web account in whose name somebody opens rooms."""
    return f"{PLATFORM}:user:{digest(person)[:16]}-1"


# Tickets, and the sessions of those who open rooms


def issue(work: UnitOfWork, token: str, grant: Grant) -> str:
    work.note(_GRANT + digest(token), msgspec.json.encode(grant).decode())
    return token


def revoke(work: UnitOfWork, token: str) -> None:
    work.note(_GRANT + digest(token), None)


def grant_of(cache: Cache, token: str, now: float) -> Grant | None:
    stored = cache.notes.get(_GRANT + digest(token))
    return grant if stored and (grant := _grant(stored)).expires_at > now else None


def grants(cache: Cache) -> dict[str, Grant]:
    """By the key of each one's note."""
    return {key: _grant(value) for key, value in cache.notes.items() if key.startswith(_GRANT)}


def revoke_where(work: UnitOfWork, chosen: Callable[[Grant], bool], but: str = "") -> None:
    """`but` is a token to spare."""
    for key, grant in grants(work.cache).items():
        if chosen(grant) and key != _GRANT + digest(but):
            work.note(key, None)


def _revoke_tickets(work: UnitOfWork, match: int, account: str) -> None:
    revoke_where(work, lambda grant: (grant.match, grant.account) == (match, account))


def issue_tickets(work: UnitOfWork, match: Match, account: str) -> tuple[str, str]:
    """A link's token and a code to type. They replace the member's earlier ones."""
    _revoke_tickets(work, match.id, account)
    grant = Grant("ticket", work.now + TICKET_LIFE, match.id, account)
    return issue(work, new_token(), grant), issue(work, new_code(8), grant)


def issue_opener_ticket(work: UnitOfWork, account: str, operator: bool, life: int = TICKET_LIFE) -> str:
    return issue(work, new_token(), Grant("opener_ticket", work.now + life, account=account, operator=operator))


# Members' sessions


def takes_part(member: Member) -> bool:
    """Whether a member may have a page. One who was replaced, or has handed the game over, may not."""
    signed_up = member.signup_status in ("applying", "unreached", "signed")
    return bool(member.seat or member.lent_seat or member.directs or member.spectates or signed_up)


def _sessions_key(match: int, account: str) -> str:
    return f"{_SESSIONS}{match}:{account}"


def _live_sessions(cache: Cache, match: int, account: str) -> dict[str, int]:
    """A backup may hold sessions that were cut off later. Those who can ask for a new link by DM must do so."""
    if not (stored := cache.notes.get(_sessions_key(match, account))):
        return {}
    since = 0 if platform_of(account) == PLATFORM else int(cache.notes.get(RESTORED) or 0)
    return {hashed: at for hashed, at in _sessions(stored).items() if at >= since}


def _keep_sessions(work: UnitOfWork, match: int, account: str, sessions: dict[str, int]) -> None:
    work.note(_sessions_key(match, account), msgspec.json.encode(sessions).decode() if sessions else None)


def open_session(work: UnitOfWork, match: int, account: str) -> str:
    token, kept = new_token(), list(_live_sessions(work.cache, match, account).items())[1 - MOST_SESSIONS :]
    _keep_sessions(work, match, account, {**dict(kept), digest(token): work.now})
    return token


def close_session(work: UnitOfWork, match: int, account: str, token: str) -> None:
    sessions = _live_sessions(work.cache, match, account)
    sessions.pop(digest(token), None)
    _keep_sessions(work, match, account, sessions)


def sessions_in(cache: Cache, match: Match) -> dict[str, Member]:
    """By the hash of each one's token."""
    members = filter(takes_part, match.members)
    return {hashed: member for member in members for hashed in _live_sessions(cache, match.id, member.account)}


def member_of(cache: Cache, match: Match, token: str) -> Member | None:
    return sessions_in(cache, match).get(digest(token))


def cut_off(work: UnitOfWork, match: int, account: str) -> None:
    """End a member's sessions, links and codes. Open pages close at the commit."""
    _keep_sessions(work, match, account, {})
    _revoke_tickets(work, match, account)


def matches_with_new_sessions(changes: Changes) -> set[int]:
    """Those in which a commit has begun or ended one."""
    return {int(key.removeprefix(_SESSIONS).partition(":")[0]) for key in changes.notes if key.startswith(_SESSIONS)}


def has_page(cache: Cache, match: int, account: str) -> bool:
    return bool(_live_sessions(cache, match, account))


def may_have_read(cache: Cache, message: OutboxMessage) -> bool:
    """Pages show a message from its commit on, though it may still wait to be sent in chat."""
    if message.audience != PUBLIC:
        return has_page(cache, message.match, message.address)
    match = cache.matches.get(message.match)
    return bool(match and any(has_page(cache, match.id, member.account) for member in match.members))


def sweep(work: UnitOfWork) -> None:
    """Forget what has expired, and the sessions of those who no longer take part."""

    def lapsed(match_id: int, account: str) -> bool:
        match = work.cache.matches.get(match_id)
        return not (match and (member := match.member(account)) and takes_part(member))

    revoke_where(
        work, lambda its: its.expires_at <= work.now or (its.kind == "ticket" and lapsed(its.match, its.account))
    )
    for key in [key for key in work.cache.notes if key.startswith(_SESSIONS)]:
        match_id, _, account = key.removeprefix(_SESSIONS).partition(":")
        if lapsed(int(match_id), account):
            work.note(key, None)


# Pairing: a session with no DM


def offer_pairing(work: UnitOfWork, match: int, held: Sequence[str] = ()) -> tuple[str, str]:
    """A browser's token, which is worth nothing yet, and the code that its page shows.

    A browser that asks again keeps the token that it holds, since its earlier code may already be on its way.
    """
    waiting = {grant.browser for grant in grants(work.cache).values() if grant.match == match} if held else ()
    token = next((each for each in held if digest(each) in waiting), None) or new_token()
    return token, issue(work, new_code(6), Grant("pairing", work.now + TICKET_LIFE, match, browser=digest(token)))


def pair(work: UnitOfWork, match: Match, account: str, code: str, by_director: bool = False) -> None:
    """Make the browser that shows a code the account's only page. It refuses before changing anything.

    Somebody could be talked into sending another's code, so once the account has secrets this takes a director.
    """
    code = fold_code(code)
    grant = grant_of(work.cache, code, work.now)
    if not grant or grant.kind != "pairing" or grant.match != match.id:
        raise refusal("web.why.pairing_code")
    member = match.member(account)
    informed = member and (member.seat or member.lent_seat or member.directs or member.spectates == "seeing")
    if informed and match.phase != "lobby" and not by_director:
        raise refusal("web.why.pairing_needs_director")
    cut_off(work, match.id, account)
    revoke_where(work, lambda other: other.browser == grant.browser)
    _keep_sessions(work, match.id, account, {grant.browser: work.now})
