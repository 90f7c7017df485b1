"""The classic twins can fail: each of these leaks, planted in the rules, is caught."""

import pytest

from moonwarden.engine.core.notices import line
from moonwarden.engine.games.classic import flow, screens

from . import classic
from .twins import Leak, Trial

CAST = ("werewolf", "hunter", "villager", "hidden_wolf", "hunter", "villager")  # Each leak has many chances to show.


def only_a_gun_gets_time_at_dawn(real):
    def open_dawn(rules, state):
        real(rules, state)
        if not any("shoot" in state.seat(number).skills for number in state.departing):
            state.turns = []

    return open_dawn


def the_pack_is_shown_its_hidden_wolves(real):
    def pack_lines(rules, state, seat):
        wolves = [each.number for each in state.seats if each.wolf]
        return [line("pack.members", seats=wolves)] if real(rules, state, seat) else []

    return pack_lines


def the_tally_shows_who_has_voted(real):
    return lambda state: [*real(state), line("vote.silent", seats=[order.seat for order in state.orders])]


@pytest.mark.parametrize(
    ("owner", "name", "leak"),
    [
        (flow, "open_dawn", only_a_gun_gets_time_at_dawn),
        (screens, "pack_lines", the_pack_is_shown_its_hidden_wolves),
        (screens, "tally", the_tally_shows_who_has_voted),
    ],
    ids=lambda each: getattr(each, "__name__", ""),
)
def test_a_planted_leak_is_caught(monkeypatch, owner, name, leak):
    monkeypatch.setattr(classic, "draw_cast", lambda rules, count, chance: (CAST * 3)[:count])
    monkeypatch.setattr(owner, name, leak(getattr(owner, name)))
    with pytest.raises(Leak):
        for seed in range(300):
            Trial("classic", seed).play()
