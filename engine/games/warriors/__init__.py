"""Warriors (猫武士), by 说谎猫: four clans, StarClan and the Dark Forest. `stages` holds the order of resolution."""

from typing import Final

from moonwarden.engine.games.warriors.rules import Warriors

RULES: Final = Warriors()
