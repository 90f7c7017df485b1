"""Opening a room and dealing in it: the same 创建, 报名, 补位 and 开始 that a group would send."""

import random
from contextlib import suppress
from typing import Annotated
from zoneinfo import available_timezones

from msgspec import Meta, Struct

from moonwarden.adapters.platforms.web import accounts, limits
from moonwarden.adapters.platforms.web.feed import Json
from moonwarden.adapters.platforms.web.site import Refused, Site, command
from moonwarden.adapters.text import LANGUAGES, Renderer, catalogue
from moonwarden.engine.core.notices import Refusal, refusal
from moonwarden.engine.core.ruleset import AnyRules
from moonwarden.engine.games import GAMES, rules_of
from moonwarden.engine.service import access
from moonwarden.engine.service.records import Match


class Wanted(Struct, frozen=True, forbid_unknown_fields=True):
    game: str
    size: int
    seats: Annotated[int, Meta(ge=0, le=60)] = 1  # How many the opener takes. With none, they direct.
    deal: bool = True  # At once, with computers in the other seats.
    board: str = ""
    variants: tuple[str, ...] = ()
    rules: str = ""  # As typed after 创建.
    name: str = ""
    timezone: str = ""
    language: str = LANGUAGES[0]
    after: str = ""  # The slug of an ended game, whose people are to be shown this one.


def choices(language: str) -> list[Json]:
    """What the form offers. The games for one evening come first."""
    games = sorted(map(rules_of, GAMES), key=lambda rules: not rules.evening)
    return [_choice(rules, Renderer(catalogue(rules.id), language)) for rules in games]


def _choice(rules: AnyRules, renderer: Renderer) -> Json:
    def described(family: str, id_: str, sizes: range) -> Json:
        about = renderer.render(f"{family}.{id_}.about").splitlines()[0]
        return {"id": id_, "name": renderer.render(f"{family}.{id_}"), "about": about, **_ends(sizes)}

    return {
        "id": rules.id,
        "name": renderer.render(f"ruleset.{rules.id}"),
        "about": renderer.render("topic.overview.about").splitlines()[0],
        "boards": [described("board", id_, rules.seat_range((), cast)) for id_, cast in rules.boards.items()],
        "variants": [described("variant", id_, rules.seat_range([id_])) for id_ in rules.variants],
        **_ends(rules.seat_range(())),
    }


def _ends(sizes: range) -> dict[str, int]:
    return {"least": sizes[0], "most": sizes[-1]}


def _check(site: Site, opener: str, wanted: Wanted) -> None:
    if wanted.game not in GAMES or wanted.language not in LANGUAGES:
        raise refusal("web.why.bad_request")
    if sum(match.phase != "ended" for match in site.cache.matches_of(opener)) >= limits.MOST_OPEN_ROOMS:
        raise refusal("web.why.too_many_rooms", most=limits.MOST_OPEN_ROOMS)
    site.limits.rooms.spend(opener)


def _room_for(site: Site, opener: str, after: str) -> str:
    earlier = site.cache.matches.get(access.match_at(site.cache, after))
    own = earlier and accounts.is_web_room(earlier) and earlier.member(opener)
    latest = site.cache.match_in(earlier.rooms[0]) if earlier and own else None
    return latest.rooms[0] if latest and latest.phase == "ended" else accounts.new_room()


async def open_room(site: Site, opener: str, wanted: Wanted) -> Match:
    _check(site, opener, wanted)
    renderer = Renderer(catalogue(wanted.game), wanted.language)
    name = wanted.name.strip() or renderer.render("web.page.default_name")
    zone = f"timezone={wanted.timezone}" if wanted.timezone in available_timezones() else ""
    words = [wanted.game, wanted.board, "quick", f"language={wanted.language}", zone, *wanted.variants, wanted.rules]
    create = command(opener, "create", 0, " ".join(filter(None, words)))
    create.room, create.name, create.admin = _room_for(site, opener, wanted.after), name, True
    create.title = renderer.render("web.start.title", name=name)
    await site.dispatch(create)
    match = site.cache.match_in(create.room)
    assert match
    others = random.sample(renderer.render("alias.names").split(), k=max(wanted.seats - 1, 0))
    try:
        for number, its_name in enumerate([name, *others][: wanted.seats], 1):
            join = command(accounts.chair(opener, number), "join", match.id)
            join.name = its_name
            await site.dispatch(join)
        if wanted.deal:
            await deal(site, opener, match.id, wanted.size)
    except (Refusal, Refused):
        with suppress(Refusal, Refused):
            await site.dispatch(command(opener, "abort", match.id))
        raise
    return site.cache.matches[match.id]


async def deal(site: Site, host: str, match_id: int, size: int) -> None:
    match = site.cache.matches[match_id]
    sizes = match.rules.seat_range(match.setup.variants, match.setup.cast)
    if (missing := min(max(size, sizes[0]), sizes[-1]) - len(match.signed_up())) > 0:
        await site.dispatch(command(host, "fill", match_id, str(missing)))
    await site.dispatch(command(host, "start", match_id))
