"""What each public act says about sides. A table is (neither is a foe, only the target, only the speaker, both)."""

from typing import Final

import numpy as np

from moonwarden.engine.core.mind.worlds import IMPOSSIBLE, Floats, Likelihoods

# A true seer is bound by the truth, short of a swap or a mishearing. A false one seldom names a packmate as a foe.
FOUND_FOE: Final[Likelihoods] = (0.05, 1, 0.5, 0.15)
FOUND_FRIEND: Final[Likelihoods] = (1, 0.05, 0.55, 0.8)
SAVED: Final[Likelihoods] = (1, 0.08, 0.7, 0.9)

# Friends guess only a little better than chance, and copy each other. Foes know, and mostly spare their own.
ACCUSED: Final[Likelihoods] = (0.95, 1.1, 1.1, 0.65)
DEFENDED: Final[Likelihoods] = (1.05, 0.9, 0.9, 1.25)
VOTED: Final[Likelihoods] = (0.9, 1.15, 1.2, 0.45)
ELECTED: Final[Likelihoods] = (1.05, 0.9, 0.8, 1.5)
INSIGHT: Final = 2.5  # A person reads tone and argument, as no computer does, so their choice counts this many times.
HERDING: Final = 0.5  # Each who has made the same choice before takes this much from what a choice tells.

# How much likelier each of these is for a foe.
DIED_ALONE_AT_NIGHT: Final = 0.1
SILENT: Final = 1.7

TRUE_CLAIM: Final = 0.6  # That the holder of a role has claimed it by now,
COUNTER_CLAIM: Final = 0.8  # and that one who has heard a false claim and had a turn since has disputed it.
PLAIN_BLUFF: Final = 0.35  # That a given foe claims to have no skill.
SECOND_BLUFF: Final = 0.25  # A second foe on the same claim.
FRIENDLY_BLUFF: Final = 0.04  # A friend claims a role that is not theirs, or was misheard.


def of_claims(claimants: int, holders: float, friends: int, bluff: float, unheard: float, plain: bool) -> Floats:
    """How likely the claims to one role are, by the number of the claimants who were dealt a foe's role.

    `bluff` is the odds that a given foe claims it, and `unheard` that a true holder has still said nothing.
    """
    likelihoods = np.empty(claimants + 1)
    for lying in range(claimants + 1):
        likelihood = bluff**lying * (1 if plain else SECOND_BLUFF ** max(lying - 1, 0))
        for place in range(claimants - lying):
            likelihood *= (
                TRUE_CLAIM * (holders - place if place < holders else FRIENDLY_BLUFF) / max(friends - place, 1)
            )
        likelihoods[lying] = likelihood * unheard ** max(holders - claimants + lying, 0) + IMPOSSIBLE**2
    likelihoods /= likelihoods.max()
    return likelihoods
