"""Blood Moon (感染血月), by 虹光ovo: 12 to 14 players, or 6 to 20 with a cast, village against wolves."""

from moonwarden.engine.games.bloodmoon.rules import BloodMoon

RULES = BloodMoon()
