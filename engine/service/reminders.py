"""Reminders: the clock's own before a deadline, and a host's 催一下."""

from collections.abc import Iterator
from typing import Final

from moonwarden.engine.core import menus
from moonwarden.engine.core.notices import PUBLIC, Line, line, refusal
from moonwarden.engine.core.skills import ANSWER, AT_ONCE
from moonwarden.engine.service import play, stage_clock
from moonwarden.engine.service.records import Match, Member
from moonwarden.engine.service.timetable import HOUR, MINUTE
from moonwarden.engine.service.work import UnitOfWork

# A note that is never stored. In a commit, it tells delivery that any seat of a match may have been reminded.
RECALLED: Final = "recalled:"
LEAST_TIME_FOR_DMS: Final = 90  # Seconds. With less left, the group's last call is enough.
NUDGE_INTERVAL: Final = (HOUR, 2 * MINUTE)  # At the daily pace and the quick one. Each costs a send to every seat.


def remind(work: UnitOfWork, match: Match) -> None:
    work.touch(match)
    match.remind_at, state = None, match.state
    quick = match.setup.timetable.quick
    if quick:
        work.mention(match, PUBLIC, line("timing.last_call", when=state.when, due=state.stage))
    if not quick or stage_clock.time_left(match, work.now) >= LEAST_TIME_FOR_DMS:
        for member, offers in _open_offers(work, match):
            if offers:
                heading = line("reminder", when=state.when, due=state.stage)
                work.reply(member.account, match, heading, *offers, kind="notice")


def nudge(work: UnitOfWork, match: Match) -> None:
    """催一下. Everybody gets it, so neither the host nor the group learns who is late."""
    play.require_playing(match)
    if match.held:
        raise refusal("why.held")
    wait = match.nudged_at + NUDGE_INTERVAL[match.setup.timetable.quick] - work.now
    if match.nudged_at and wait > 0:
        raise refusal("timing.why.just_nudged", minutes=-(-wait // MINUTE))
    work.touch(match)
    match.nudged_at, state = work.now, match.state
    work.mention(match, PUBLIC, line("timing.nudged", when=state.when, due=state.stage))
    for member, offers in _open_offers(work, match):
        if offers or not state.seat(member.seat).announced_out:
            heading = line("timing.nudge", when=state.when, due=state.stage)
            work.reply(member.account, match, heading, *offers or [line("timing.nothing_due")], kind="notice")


def _open_offers(work: UnitOfWork, match: Match) -> Iterator[tuple[Member, list[Line]]]:
    """Each person who takes reminders, with the orders that they have yet to give."""
    work.note(f"{RECALLED}{match.id}", None)
    state = match.state
    for member in match.members:
        if member.seat and not member.computer and work.cache.person(member.account).reminders:
            seat = state.seat(member.seat)
            open_ = [
                offer
                for offer in menus.unanswered(match.rules, state, seat)
                if ANSWER in offer.skill.tags or offer.skill.due(state, seat) != AT_ONCE
            ]
            yield member, menus.offer_lines(open_)
