"""Classic werewolf (狼人杀): 6 to 18 players, for an evening."""

from moonwarden.engine.games.classic.roles import ROLES
from moonwarden.engine.games.classic.rules import Classic

RULES = Classic("classic", ROLES)
