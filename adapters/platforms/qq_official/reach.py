"""Where a member's secrets go: a web page or a private chat, tied to them by a code that they send in the group."""

from typing import Final

from moonwarden.adapters.platforms.qq_official import addresses
from moonwarden.adapters.text.rewording import Changes, changes_under
from moonwarden.engine.core.notices import Line, line, refusal
from moonwarden.engine.service import access
from moonwarden.engine.service.cache import Cache
from moonwarden.engine.service.records import Match
from moonwarden.engine.service.work import UnitOfWork

_PRIVATE_ID: Final = "qqbot:private:"  # By account.
_ACCOUNTS: Final = "qqbot:accounts:"  # By private id, oldest first.


class OfficialReach:
    def __init__(self, cache: Cache, web_url: str, private_users: int) -> None:
        self._cache, self._web_url, self._private_users = cache, web_url, private_users

    def private_id(self, account: str) -> str:
        return self._cache.notes.get(_PRIVATE_ID + account, "") if self._private_users else ""

    def account_of(self, private_id: str) -> str:
        """Whom a private message is from. Of a person's accounts in several groups, the last that is in a game."""
        own = addresses.user(private_id)
        tied = [own, *self._cache.notes.get(_ACCOUNTS + private_id, "").split()]
        tied = [each for each in reversed(tied) if self._cache.notes.get(_PRIVATE_ID + each, private_id) == private_id]
        playing = (each for each in tied if any(match.phase != "ended" for match in self._cache.matches_of(each)))
        return next(playing, tied[0] if tied else "")

    def greet(self, private_id: str, work: UnitOfWork) -> None:
        """A private message from somebody who is in no game gets a code."""
        own = addresses.user(private_id)
        if _PRIVATE_ID + own not in work.cache.notes:
            work.note(_PRIVATE_ID + own, private_id)
        access.revoke_where(work, lambda old: old.expires_at <= work.now)  # Without the site, nothing else does.
        grant = access.Grant("pairing", work.now + access.TICKET_LIFE, account=own)
        work.reply_unsaved(own, None, line("qqbot.code", code=access.issue(work, access.new_code(6), grant)))

    def why_not_game(self) -> Line | None:
        return None if self._web_url or self._private_users else line("qqbot.no_way_in")

    def page_of(self, match: int) -> str:
        return self._web_url and access.game_url(self._cache, self._web_url, match)

    def terms(self) -> Changes:
        """What the group is told in place of "DM me"."""
        where = "rewording.where.either" if self._private_users else "rewording.where.page"
        on_pages = changes_under("rewording.on_pages", where=where) if self._web_url else ()
        return changes_under("rewording.by_mention") + on_pages

    def directions(self, match: Match) -> list[Line]:
        url = self.page_of(match.id)
        by_page = [line("qqbot.by_page", url=url)] if url else []
        return by_page + ([line("qqbot.by_private_chat", most=self._private_users)] if self._private_users else [])

    def reaches(self, match: Match, account: str) -> bool:
        return bool(self.private_id(account)) or access.has_page(self._cache, match.id, account)

    def tie(self, work: UnitOfWork, match: Match, account: str, code: str, by_director: bool = False) -> None:
        grant = access.grant_of(work.cache, access.fold_code(code), work.now)
        if not grant or grant.kind != "pairing" or grant.match:
            access.pair(work, match, account, code, by_director)
            if by_director:
                work.note(_PRIVATE_ID + account, "")  # The old way in may be in the wrong hands.
            return
        # A private chat gets the account's secrets from every game, and somebody could be talked into sending a code.
        dealt = [each for each in work.cache.matches_of(account) if each.phase == "playing"]
        if any(each is not match or not by_director for each in dealt):
            raise refusal("web.why.pairing_needs_director")
        private_id = addresses.id_of(grant.account)
        others = [each for each in work.cache.notes.get(_ACCOUNTS + private_id, "").split() if each != account]
        access.revoke(work, access.fold_code(code))
        if by_director:
            access.cut_off(work, match.id, account)
        work.note(_PRIVATE_ID + account, private_id)
        work.note(_ACCOUNTS + private_id, " ".join([*others, account]))
