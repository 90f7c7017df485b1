"""Why a computer suspects or trusts a seat. Every reason is true of the public record, whoever gives it."""

from collections.abc import Sequence
from typing import Final

from moonwarden.engine.core.mind.record import Record
from moonwarden.engine.core.mind.statements import Statement

TRUSTED: Final = 0.6  # As a share of the suspicion that everybody starts with.
DOUBTED: Final = 0.6
PERSONAL: Final = ("my_check", "my_role", "framed_me")  # Reasons that nobody else can give.


def against(record: Record, chances: Sequence[float], speaker: int, target: int) -> Statement:
    return Statement("accuse", target, "", *_against(record, chances, speaker, target))


def _against(record: Record, chances: Sequence[float], speaker: int, target: int) -> tuple[str, int]:
    if record.exposed.get(target, (False,))[0]:
        return "exposed", 0
    if record.results.get((speaker, target)):
        return "my_check", 0
    role = record.claims.get(target, "")
    rivals = [seat for seat in record.claimants(role) if seat != target]
    disputed = role not in record.plain_roles and len(rivals) >= record.cast.get(role, 1)
    if disputed and speaker in rivals:
        return "my_role", 0
    if record.results.get((target, speaker)):
        return "framed_me", 0
    for (source, seen), foe in record.results.items():
        if foe and seen == target and chances[source] < max(chances[target], DOUBTED):
            return "checked", source
    if disputed and chances[rival := min(rivals, key=chances.__getitem__)] < chances[target]:
        return "rival", rival
    trusted = TRUSTED * record.foes_dealt / record.size
    for voter, victim in reversed(record.ballots):
        if voter == target and chances[victim] < trusted and (speaker, victim) not in record.ballots:
            return ("voted_me", 0) if victim == speaker else ("voted", victim)
    for (by, about), hostile in reversed(record.stances.items()):
        if by == target and not hostile and chances[about] > DOUBTED:
            return "shielded", about
        if by == target and hostile and chances[about] < trusted:
            return ("attacked_me", 0) if about == speaker else ("attacked", about)
    if target in record.silent():
        return "silent", 0
    if 2 * sum(chances[seat] < trusted / 2 for seat in record.present) > len(record.present):
        return "elimination", 0
    for caller, called in record.calls.items():
        if called == target and caller != speaker and caller in record.present and chances[caller] < DOUBTED:
            return "following", caller
    return "hunch", 0


def in_favour(record: Record, chances: Sequence[float], speaker: int, target: int) -> Statement:
    return Statement("defend", target, "", *_in_favour(record, chances, speaker, target))


def _in_favour(record: Record, chances: Sequence[float], speaker: int, target: int) -> tuple[str, int]:
    role = record.claims.get(target, "")
    if role and role not in record.plain_roles:
        if len(record.claimants(role)) <= record.cast.get(role, 1):
            return "undisputed", 0
        return "credible", 0
    for (source, seen), foe in record.results.items():
        if seen == target and not foe and source != speaker and chances[source] < DOUBTED:
            return "cleared", source
    if any(saved == target and chances[source] < DOUBTED for source, saved in record.saves.items()):
        return "attacked_at_night", 0
    for voter, victim in reversed(record.ballots):
        if voter == target and chances[victim] > DOUBTED:
            return "voted_foe", victim
    return "feels_right", 0
