"""Reminders before a deadline."""

from moonwarden.engine.core import menus
from moonwarden.engine.core.notices import line
from moonwarden.engine.core.skills import ANSWER, AT_ONCE
from moonwarden.engine.service.records import Match
from moonwarden.engine.service.work import UnitOfWork


def remind(work: UnitOfWork, match: Match) -> None:
    work.touch(match)
    match.remind_at, state = None, match.state
    for member in match.members:
        if member.seat and work.cache.person(member.account).reminders:
            seat = state.seat(member.seat)
            open_ = [
                offer
                for offer in menus.unanswered(match.rules, state, seat)
                if ANSWER in offer.skill.tags or offer.skill.due(state, seat) != AT_ONCE
            ]
            if offers := menus.offer_lines(open_):
                work.reply(member.account, match, line("reminder", when=state.when, due=state.stage), *offers)
