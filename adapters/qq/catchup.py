"""After an outage: what was said meanwhile, and who has to be told that it may be lost."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from moonwarden.adapters.qq import history
from moonwarden.adapters.qq.addresses import PLATFORM, Chat, chat_at
from moonwarden.adapters.qq.events import Message
from moonwarden.adapters.qq.gateway import Gateway
from moonwarden.engine.core.notices import PUBLIC, line
from moonwarden.engine.service.cache import Cache
from moonwarden.engine.service.records import Match
from moonwarden.engine.service.runner import KEEP_RECENT, Service
from moonwarden.engine.service.timetable import HOUR
from moonwarden.engine.service.work import UnitOfWork

ACCOUNT_NOTE: Final = "qq:account"
# The dispatcher forgets a message after KEEP_RECENT, and would carry out an older one a second time.
FARTHEST_BACK: Final = KEEP_RECENT - HOUR
MOST_TOLD_BY_DM: Final = 3  # For more, one message in the group costs less.


class Missed(NamedTuple):
    messages: list[Message]
    incomplete: set[Chat]


def open_matches(cache: Cache) -> list[Match]:
    return [match for match in cache.matches.values() if match.phase != "ended" and PLATFORM in match.platforms]


def open_chats(cache: Cache) -> list[Chat]:
    return history.chats_of(open_matches(cache))


async def fetch(service: Service, gateway: Gateway, lent: Iterable[int]) -> Missed:
    cache, now = service.cache, int(service.clock())
    chats, since = [*open_chats(cache), *(Chat(each, True) for each in lent)], cache.missed_since(PLATFORM, now)
    fetching = history.Fetch(gateway, chats, max(since, now - FARTHEST_BACK))
    messages = history.unheard_by_others(cache, gateway.id_space, await fetching.run())
    return Missed(messages, set(chats) if since < now - FARTHEST_BACK else fetching.incomplete)


def report(account: int, missed: Missed, work: UnitOfWork) -> None:
    is_new = work.cache.notes.get(ACCOUNT_NOTE, str(account)) != str(account)
    work.note(ACCOUNT_NOTE, str(account))
    for match in open_matches(work.cache):
        if is_new:  # Its players have to add the new account as a friend.
            work.mention(match, PUBLIC, line("qq.new_account", account=str(account)))
        people = [each.account for each in match.members if each.seat and chat_at(each.account) in missed.incomplete]
        many = len(people) > MOST_TOLD_BY_DM
        for room in filter(chat_at, match.rooms):
            if many or chat_at(room) in missed.incomplete:
                work.reply(room, match, line("qq.missed_all" if many else "qq.missed_here"))
        for each in () if many else people:
            work.reply(each, match, line("qq.missed_dms"))
