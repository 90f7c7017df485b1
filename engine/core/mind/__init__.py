"""How computer players reason and talk, in any game. A game's `computers.py` adds what is its own."""
