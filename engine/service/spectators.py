"""观战: people who follow a game without a seat, and their own chat."""

from typing import Final

from moonwarden.engine.core.notices import PUBLIC, line, refusal
from moonwarden.engine.service import lobby, play
from moonwarden.engine.service.records import Match, Member
from moonwarden.engine.service.work import UnitOfWork

MOST_SPECTATORS: Final = 30  # Each line of their chat costs a send for each.


def watch(work: UnitOfWork, match: Match, account: str, name: str, asks_to_see: bool) -> None:
    if match.phase == "ended":
        raise refusal("why.game_over")
    known = match.member(account)
    signed_up = known and match.phase == "lobby" and known.signup_status in ("applying", "signed")
    if known and (known.seat or known.lent_seat or known.impartial or signed_up):
        raise refusal("spectators.why.takes_part")
    was = known.spectates if known else ""
    if was and not (was == "watching" and asks_to_see):
        raise refusal(f"spectators.why.already_{was}")
    if not was and sum(bool(member.spectates) for member in match.members) >= MOST_SPECTATORS:
        raise refusal("spectators.why.full", most=MOST_SPECTATORS)
    member = lobby.enrol(work, match, account, name)
    member.spectates = "asking" if asks_to_see else "watching"
    if asks_to_see:
        work.mention(match, PUBLIC, line("spectators.asks", name=member.name))
    else:
        work.mention(match, PUBLIC, line("spectators.joined", name=member.name))


def stop_watching(work: UnitOfWork, match: Match, member: Member) -> None:
    work.touch(match)
    member.spectates = ""
    if member.signup_status == "none" and not member.directs and not member.saw_secrets:
        match.members.remove(member)


def asking(match: Match) -> list[Member]:
    return [member for member in match.members if member.spectates == "asking"]


def let_see(work: UnitOfWork, match: Match, member: Member) -> None:
    """From now on the spectator may read every secret, and so can never take a seat in this game."""
    work.touch(match)
    member.spectates, member.saw_secrets = "seeing", True
    if member.signup_status != "replaced":
        member.signup_status = "none"
    if match.phase == "playing":
        play.intervene(work, match, line("did.let_see", when=match.state.when, name=member.name))
    work.tell(match, PUBLIC, line("spectators.sees", name=member.name))
    work.reply(member.account, match, line("spectators.you_see"), kind="notice")


def say(work: UnitOfWork, match: Match, speaker: Member, text: str) -> int:
    """Whoever knows secrets is heard only by those who see everything. Returns how many hear it."""
    knows = speaker.saw_secrets or speaker.signup_status == "replaced"
    listeners = [
        member
        for member in match.members
        if member.spectates and member is not speaker and (member.spectates == "seeing" or not knows)
    ]
    for listener in listeners:
        work.reply(listener.account, match, line("spectators.said", name=speaker.name, text=text), kind="chat")
    return len(listeners)
