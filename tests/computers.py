"""Computer players that a test directs."""

from moonwarden.engine.core.computer import ACT, REACT, Computer
from moonwarden.engine.core.mind.team import Team


def seat_computers(monkeypatch, make):
    """Every computer is `make(seat, seed)`."""

    def team_for(view, seats, seed, phrasebook):
        return Team({seat: make(seat, seed) for seat in seats})

    monkeypatch.setattr("moonwarden.adapters.players.listening.team_for", team_for)


def script_computers(monkeypatch, orders):
    """Computers send these orders, by stage, and no others. Returns the keys of each seat's private lines."""
    heard = {}

    class Scripted(Computer):
        def __init__(self, seat, seed):
            super().__init__(seat, seed)
            heard[seat] = []

        def hear(self, key, values):
            heard[self.seat].append(key)

        def move(self, step, view):
            if step not in (ACT, REACT):
                return []
            self.look(view)
            mine = [order for order in orders.get(view.public.stage, ()) if order.seat == self.seat]
            fresh = [order for order in mine if view.rules.skills[order.skill].slot not in self.decided]
            self.decided |= {view.rules.skills[order.skill].slot for order in mine}
            return fresh

    seat_computers(monkeypatch, Scripted)
    return heard
