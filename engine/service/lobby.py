"""Before the deal: creating a match, signing up, linking rooms and starting. Also the waiting list."""

import secrets
from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from moonwarden.engine.core import reducer
from moonwarden.engine.core.notices import PUBLIC, Line, Refusal, line, refusal
from moonwarden.engine.core.ruleset import AnyRules
from moonwarden.engine.core.state import OptionValue
from moonwarden.engine.games import base_game
from moonwarden.engine.service import play
from moonwarden.engine.service.cache import Cache
from moonwarden.engine.service.records import Match, Member, Setup, platform_of
from moonwarden.engine.service.shortfall import ways_to_play
from moonwarden.engine.service.timetable import Timetable
from moonwarden.engine.service.work import UnitOfWork

MOST_MEMBERS: Final = 200
COMPUTER_MARK: Final = "🤖"


def first_setup(rules: AnyRules) -> Setup:
    return Setup(timetable=Timetable(quick=rules.evening))


def options_of(rules: AnyRules, setup: Setup) -> dict[str, OptionValue]:
    """The director's choices, over the defaults that differ at the daily pace."""
    return {**({} if setup.timetable.quick else rules.daily_options), **setup.options}


def as_chosen(rules: AnyRules, setup: Setup) -> Setup:
    """A dealt game's settings without the defaults of its pace, which the deal wrote into them."""
    implied = options_of(rules, replace(setup, options={}))
    return replace(setup, options={name: value for name, value in setup.options.items() if implied.get(name) != value})


def seat_range(match: Match) -> range:
    return match.rules.seat_range(match.setup.variants, match.setup.cast)


def create(work: UnitOfWork, room: str, title: str, game: str, setup: Setup, director: Member) -> Match:
    require_vacant(work, room)
    work.cache.last_match += 1
    director.directs = True
    match = Match(work.cache.last_match, game, [room], title, setup, members=[director])
    match.director_seen = work.now
    if platform_of(room) != "local":
        work.note(f"played:{room}", "")
    work.touch(match)
    work.cache.matches[match.id] = match
    work.tell(match, PUBLIC, invitation(match, director.name))
    return match


def has_played(cache: Cache, room: str) -> bool:
    """Even long ago, when its matches are no longer in memory."""
    return f"played:{room}" in cache.notes


def invitation(match: Match, director: str) -> Line:
    sizes = seat_range(match)
    key = "lobby.open" if len(sizes) > 1 else "lobby.open_for"
    return line(key, game=match.game, least=sizes[0], most=sizes[-1], name=director)


def reconfigure(work: UnitOfWork, match: Match, game: str, setup: Setup) -> None:
    """Those who have signed up stay on the list, even for another game."""
    require_lobby(match)
    work.touch(match)
    before = match.game, seat_range(match)
    match.game, match.setup = game, setup
    if before != (game, sizes := seat_range(match)):
        key = "lobby.now" if len(sizes) > 1 else "lobby.now_for"
        work.tell(match, PUBLIC, line(key, game=game, least=sizes[0], most=sizes[-1], count=len(match.signed_up())))


def require_vacant(work: UnitOfWork, room: str) -> None:
    if (match := work.cache.match_in(room)) and match.phase != "ended":
        hints = [line("hint.change_game", game=base_game(match.game))] if match.phase == "lobby" else []
        raise Refusal(line("why.room_taken"), *hints)


def require_lobby(match: Match, begun: str = "why.begun") -> None:
    if match.phase != "lobby":
        raise refusal(begun if match.phase == "playing" else "why.game_over")


def enrol(work: UnitOfWork, match: Match, account: str, name: str) -> Member:
    """The account's membership, new if need be."""
    work.touch(match)
    if not (member := match.member(account)):
        if len(match.members) >= MOST_MEMBERS:
            raise refusal("why.list_full", most=MOST_MEMBERS)
        match.members.append(member := Member(account, name))
    return member


def join(work: UnitOfWork, match: Match, account: str, name: str, reached: bool = False) -> None:
    """Unless the account is known to be `reached`, the sign-up counts once its DM has been delivered: see `confirm`."""
    if match.phase == "ended":
        raise refusal("why.game_over")
    if known := match.member(account):
        if known.signup_status in ("applying", "signed"):
            raise refusal(f"why.already_{known.signup_status}", name=known.name)
        if known.signup_status == "replaced" or known.saw_secrets or (known.directs and match.phase == "playing"):
            raise refusal("why.knows_secrets", name=known.name)
    member = enrol(work, match, account, name)
    match.members.remove(member)
    match.members.append(member)
    member.signup_status, member.name = "applying", name
    if match.phase == "lobby":
        member.spectates = ""
    if reached or platform_of(account) == "local":
        confirm(work, match, account, delivered=True)
        return
    lines = [line("lobby.welcome", game=match.game, title=match.title)]
    if member.directs:
        lines.append(line("lobby.you_host"))
    work.reply(account, match, *lines, kind="signup")


def confirm(work: UnitOfWork, match: Match, account: str, delivered: bool) -> None:
    member = match.member(account)
    if not member or member.signup_status != "applying" or match.phase == "ended":
        return
    work.touch(match)
    member.signup_status = "signed" if delivered else "unreached"
    count = len(match.signed_up())
    seats = seat_range(match)[-1] if match.phase == "lobby" else 0
    if not delivered:
        told = line(f"lobby.unreached.{platform_of(account)}", name=member.name)
    elif count <= seats:
        told = line("lobby.joined", name=member.name, count=count, most=seats)
    else:
        told = line("lobby.waiting", name=member.name, place=count - seats)
    work.mention(match, PUBLIC, told)


def leave(work: UnitOfWork, match: Match, member: Member | None) -> None:
    if not member or member.signup_status in ("none", "replaced") or match.phase == "ended":
        raise refusal("why.not_signed_up")
    if member.seat:
        raise refusal("why.seated")
    work.touch(match)
    member.signup_status = "none"
    if not (member.directs or member.saw_secrets or member.spectates):
        match.members.remove(member)
    work.mention(match, PUBLIC, line("lobby.left", name=member.name, count=len(match.signed_up())))


def start(work: UnitOfWork, match: Match, spare_aliases: Sequence[str], house_rules: Sequence[Line]) -> None:
    """Deal now, or as soon as the sign-ups that are on their way have been delivered."""
    require_lobby(match, "why.dealt_already")
    sizes = seat_range(match)
    players = match.signed_up()[: sizes[-1]]
    applying = sum(member.signup_status == "applying" for member in match.members)
    if len(players) + applying < sizes[0]:
        raise Refusal(line("why.too_few", count=len(players), least=sizes[0]), *ways_to_play(match, len(players)))
    work.touch(match)
    if applying:
        if not match.start_wanted:
            work.mention(match, PUBLIC, line("lobby.starting"))
        match.start_wanted = True
        return
    match.setup = setup = replace(match.setup, options=options_of(match.rules, match.setup))
    state = reducer.new_state(match.rules, secrets.token_hex(16), setup.options, setup.variants, setup.cast)
    match.rules.deal(state, len(players))
    names = [player.name for player in players]
    if match.setup.aliases:
        players = [players[at] for at in state.lot("seats").shuffled(range(len(players)))]
        own = setup.alias_names
        drawn = state.lot("aliases").shuffled(own or spare_aliases)
        drawn += [alias for alias in spare_aliases if own and alias not in own]  # A board may have too few.
        names = [marked(alias, player) for alias, player in zip(drawn, players, strict=False)]
    match.members = [member for member in match.members if not member.computer or member in players]
    if house_rules:
        work.tell(match, PUBLIC, *house_rules)
    play.begin(work, match, state, players, names)
    if match.setup.aliases:
        for player in players:
            work.tell(match, player.seat, line("alias.yours", seat=player.seat))
    for member in match.members:
        if member.directs:
            work.reply(member.account, match, line("director.welcome" if member.impartial else "director.host"))


def remove(work: UnitOfWork, match: Match, member: Member) -> None:
    """踢人."""
    work.touch(match)
    member.spectates = ""
    if member.signup_status != "replaced":
        member.signup_status = "none"
    if not member.directs and not member.saw_secrets and not member.lent_seat:
        match.members.remove(member)
    work.mention(match, PUBLIC, line("lobby.removed", name=member.name, count=len(match.signed_up())))


def marked(alias: str, holder: Member) -> str:
    """Even under an alias, a computer is known as one."""
    return (COMPUTER_MARK if holder.computer else "") + alias.removeprefix(COMPUTER_MARK)


def offer_link(work: UnitOfWork, match: Match) -> str:
    """A code, good once, with which another room joins the match."""
    require_lobby(match, "why.dealt_already")
    work.touch(match)
    match.link_code = secrets.token_hex(5)
    return match.link_code


def link(work: UnitOfWork, room: str, code: str) -> None:
    match = next((m for m in work.cache.matches.values() if m.link_code == code and m.phase == "lobby"), None)
    if not match or not code:
        raise refusal("why.bad_link")
    require_vacant(work, room)
    work.touch(match)
    match.link_code, match.rooms = "", [*match.rooms, room]
    work.cache.index(match)
    work.tell(match, PUBLIC, line("lobby.linked", game=match.game, count=len(match.rooms)))
