"""How often a hidden side wins when it cheats: `python -m benchmarks.all_seeing GAME PLAYERS GAMES [BY_CHANCE]`.

Its computers are shown every seat's role and side, and in Blood Moon every vaccination. If they still lose, better
guessing would not save the side.
"""

import sys
from collections import Counter

from moonwarden.adapters.players.simulation.game import Game, Plan
from moonwarden.engine.core.mind.thinker import Thinker
from moonwarden.engine.games.bloodmoon.computers.night import MoonPlayer

honest_move, honest_propose = Thinker.move, MoonPlayer.propose


def move(player, step, view):
    if view.faction == player.record.foes:
        seats = view._state.seats
        allies = [seat.number for seat in seats if seat.faction == view.faction]
        player.roles = {seat.number: seat.role for seat in seats}
        player.sides = {seat.number: (seat.number in allies, player.record.day) for seat in seats}
        player.pack, player.factions = allies, {seat.number: seat.faction for seat in seats}
        player._lines_heard += 1
    return honest_move(player, step, view)


def vaccinated(player):
    return [0, *(seat.vaccinated for seat in player.view._state.seats)]


def propose(player):
    """The pack plans only once the doctor has been round."""
    return honest_propose(player) if player.record.stage == "deep" else None


Thinker.move, MoonPlayer.immunity, MoonPlayer.propose = move, vaccinated, propose
game, players, games, *by_chance = sys.argv[1:]
wins = Counter()
for number in range(int(games)):
    played = Game(Plan(game, int(players), "all-seeing", by_chance=tuple(by_chance)), number)
    played.play()
    wins.update(played.state.winners)
print({side: f"{count / int(games):.0%}" for side, count in wins.most_common() if ":" not in side})
