"""Blood Moon's part of the computer players: infection, the moons, and its own skills."""

from typing import Final

from moonwarden.engine.core.mind.team import Mind
from moonwarden.engine.games.bloodmoon.computers.night import MoonPlayer
from moonwarden.engine.games.bloodmoon.computers.record import MoonRecord

MIND: Final = Mind(MoonRecord, MoonPlayer)
