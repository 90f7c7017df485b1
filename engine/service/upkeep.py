"""At start-up: brings the open matches that an earlier version stored into line with this one."""

from msgspec.structs import replace

from moonwarden.engine.core.notices import PUBLIC, line
from moonwarden.engine.core.ruleset import AnyRules
from moonwarden.engine.core.state import AnyState
from moonwarden.engine.service import staffing
from moonwarden.engine.service.cache import Cache
from moonwarden.engine.service.changes import encode
from moonwarden.engine.service.records import Match
from moonwarden.engine.service.work import UnitOfWork


def is_due(cache: Cache) -> bool:
    return any(map(_is_behind, cache.matches.values()))


def _is_behind(match: Match) -> bool:
    everyone = not all(staffing.is_person(member.account) for member in match.members)
    return everyone or (match.phase != "ended" and not match.director_seen) or _has_old_rules(match)


def _has_old_rules(match: Match) -> bool:
    return match.phase == "playing" and match.rules_version < match.rules.version


def run(work: UnitOfWork) -> None:
    for match in filter(_is_behind, work.cache.matches.values()):
        work.touch(match)
        match.director_seen = match.director_seen or work.now
        # If @全体成员 was the only director, the group's admins can now appoint one.
        match.members = [member for member in match.members if staffing.is_person(member.account)]
        if _has_old_rules(match):
            _upgrade(work, match)
    work.changes.outcomes |= {
        message.id: "void" for message in work.cache.outbox.values() if not staffing.is_person(message.address)
    }


def fill_options(rules: AnyRules, state: AnyState) -> None:
    """A state of earlier rules gets the default of each option that it lacks."""
    state.options |= {name: option.default for name, option in rules.options.items() if name not in state.options}


def _upgrade(work: UnitOfWork, match: Match) -> None:
    """The game keeps the house options that it was dealt with, and goes on under the other new rulings."""
    fill_options(match.rules, match.state)
    old, new = match.rules_version, match.rules.version
    match.rules_version, match.setup = new, replace(match.setup, options=dict(match.state.options))
    # Undo starts from this snapshot, and so need not play the earlier orders under rules that they never met.
    work.record(match, note=line("did.upgrade", when=match.state.when, old=old, new=new)).snapshot = encode(match.state)
    changes = (line(f"changes.v{version}") for version in range(old + 1, new + 1))
    work.tell(match, PUBLIC, line("pace.upgraded", game=match.game), *changes)
