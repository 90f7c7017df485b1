"""Probabilities over roles: a table of seats by roles, scaled until it agrees with the cast."""

from collections.abc import Mapping, Sequence
from typing import Final

import numpy as np

from moonwarden.engine.core.mind.record import Record

CLAIMED: Final = 40  # How much likelier a role is for a friend who claims it.
CLAIMED_PLAIN: Final = 4  # Roles with a skill often hide behind the plain one.
UNCLAIMED_SEER: Final = 0.3  # A seer who has spoken has usually said so.
_PASSES: Final = 8
_FLOOR: Final = 1e-9


def role_odds(
    record: Record, dealt_foe: Sequence[float], known: Mapping[int, str], ruled_out: Mapping[int, set[str]]
) -> dict[str, list[float]]:
    """For each role, its probability by seat number."""
    roles = {role: row for row, role in enumerate(record.cast)}
    counts = np.array(list(record.cast.values()), dtype=float)[:, None]
    hostile = np.array([role in record.foe_roles for role in roles])[:, None]
    odds = np.repeat(counts, record.size + 1, axis=1)
    if record.foe_roles:
        foe = np.array(dealt_foe)
        odds *= np.where(hostile, foe / max(counts[hostile].sum(), 1), (1 - foe) / max(counts[~hostile].sum(), 1))
        odds += _FLOOR
    for seat, role in record.claims.items():
        if role in roles and role not in record.foe_roles:
            odds[roles[role], seat] *= CLAIMED_PLAIN if role in record.plain_roles else CLAIMED
    for seer in record.seers[:1]:
        odds[roles[seer], [seat for seat in record.spoke if record.claims.get(seat) != seer]] *= UNCLAIMED_SEER
    for seat, others in ruled_out.items():
        odds[[roles[role] for role in others if role in roles], seat] *= _FLOOR
    certain = np.zeros_like(odds)
    for seat, role in known.items():
        certain[[roles[role]] if role in roles else [], seat] = 1
    odds[:, [0, *known]] = 0
    left = np.maximum(counts - certain.sum(1, keepdims=True), _FLOOR)
    for _ in range(_PASSES):
        odds *= left / (odds.sum(1, keepdims=True) + _FLOOR)
        odds /= odds.sum(0) + _FLOOR**3
    return dict(zip(roles, (odds + certain).tolist(), strict=True))
