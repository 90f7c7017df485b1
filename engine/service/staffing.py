"""Who holds a seat, and who directs."""

from moonwarden.engine.core import screens
from moonwarden.engine.core.notices import PUBLIC, line, refusal
from moonwarden.engine.service import lobby, play
from moonwarden.engine.service.records import Match, Member
from moonwarden.engine.service.work import UnitOfWork


def substitutes(match: Match) -> list[Member]:
    """Those on the waiting list who know no secret."""
    return [member for member in match.signed_up() if not member.directs and not member.saw_secrets]


def substitute(work: UnitOfWork, match: Match, seat: int, newcomer: Member) -> None:
    """替补. The seat's orders, channels and history go with it."""
    play.require_playing(match)
    leaver = match.holder(seat)
    note = line("did.substitute", when=match.state.when, seat=seat, old=leaver.name, new=newcomer.name)
    play.intervene(work, match, note)
    leaver.signup_status, leaver.seat, newcomer.seat, newcomer.active_day = "replaced", 0, seat, match.state.day
    leaver.saw_secrets = True
    for message in work.cache.outbox.values():
        if message.match == match.id and message.address == leaver.account:
            work.changes.outcomes[message.id] = "void"
    work.reply(leaver.account, match, line("substitute.you_left"))
    # Under aliases the group is not told: it knows who was first on the waiting list.
    if not match.setup.aliases:
        match.names[seat - 1] = newcomer.name
        work.tell(match, PUBLIC, line("substitute.public", number=seat, old=leaver.name, new=newcomer.name))
    status = screens.status(match.seat_view(seat))
    work.reply(newcomer.account, match, line("substitute.you_joined", seat=seat), *status)


def appoint(work: UnitOfWork, match: Match, account: str, name: str, instead: bool) -> None:
    """Add a director (副导演), or put one in the place of the others (移交)."""
    if match.phase == "ended":
        raise refusal("why.game_over")
    member = lobby.enrol(work, match, account, name)
    if match.phase == "playing":
        play.intervene(work, match, line("did.appoint", when=match.state.when, name=name))
        for each in (*(m for m in match.members if m.impartial), member):
            each.saw_secrets = each.saw_secrets or not each.seat
        if not member.seat and member.signup_status != "replaced":
            member.signup_status = "none"
    for other in match.members if instead else ():
        other.directs = False
    member.directs = True
    work.tell(match, PUBLIC, line("director.handed_over" if instead else "director.added", name=name))
    work.reply(account, match, line("director.host" if member.seat else "director.welcome"))
