"""Random games at every table size and with every set of variants. The checks keep their own books."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from moonwarden.engine.core import menus, reducer, screens
from moonwarden.engine.core.actions import Amend, Close, Expel, Order
from moonwarden.engine.core.notices import LEDGER, PUBLIC, Refusal
from moonwarden.engine.core.views import DirectorView
from moonwarden.engine.games.warriors import RULES, stalemate
from tests.plays import Play
from tests.sizes import LONG, size

from .scenes import CLANS

VARIANTS = [chosen for size in range(4) for chosen in combinations(RULES.variants, size)]
# Every fifth entry still covers each size, and each set of variants.
GRID = [(count, chosen) for count in RULES.sizes(()) for chosen in VARIANTS if count in RULES.sizes(chosen)]
SKILLS_OF_THE_DEAD = {"vigil", "prophecy", "remnant", "recall"}
A_DAY = dict.fromkeys(["fight", "prowess", "declare_war", "wisdom", "star_speak", "gather_herbs", "heal"], 1)
IN_A_ROLE = {"star_speak": 2, "star_sight": 3, "beguile": 3, "you.survive": 2, "you.dodge": 1, "you.counter": 1}


class Books:
    """Follows a game from its notices."""

    def __init__(self, state):
        self.state = state
        self.waiting, self.starclan = set(), set()
        self.today, self.in_role = Counter(), Counter()

    def do(self, action):
        state = self.state
        day, cats = state.day, {cat.number: (cat.announced_out, cat.role, cat.clan) for cat in state.seats}
        notices = reducer.apply(RULES, state, action)
        if isinstance(action, Order):
            self.count_use(action, *cats[action.seat], {notice.key for notice in notices})
        if isinstance(action, Close):
            self.depart({notice.to for notice in notices if notice.key == "you.claimed"})
        if state.day != day:
            self.today.clear()
        for notice in notices:
            self.read(notice)
        self.check_channels()

    def count_use(self, order, announced_out, role, clan, keys):
        assert announced_out == (order.skill in SKILLS_OF_THE_DEAD)
        if "receipt.done" in keys and "you.refunded" not in keys:
            self.today[clan if order.skill == "vigil" else order.seat, order.skill] += 1
            self.today[clan, "herbs"] += order.skill == "gather_herbs"
            extra = self.today[clan, "herbs"] if order.skill == "heal" else 0
            assert self.today[order.seat, order.skill] <= A_DAY.get(order.skill, 99) + extra
            assert self.today[clan, "vigil"] <= 1
            if role != "jayfeather":
                self.spend(order.seat, order.skill)

    def spend(self, seat, skill):
        self.in_role[seat, skill] += 1
        assert self.in_role[seat, skill] <= IN_A_ROLE.get(skill, 999)

    def depart(self, claimed):
        for number in self.waiting - claimed:
            cat = self.state.seat(number)
            if not (cat.loner or cat.role == "rogue" or cat.faction == "dark_forest"):
                self.starclan.add(number)
        self.waiting = set()

    def read(self, notice):
        if notice.to == PUBLIC and notice.key in ("news.out", "news.night_dead"):
            self.waiting.update(notice.values.get("seats") or [notice.values["seat"]])
        elif notice.key == "news.back":
            self.starclan.discard(notice.values["seat"])
        elif notice.to == LEDGER and notice.values.get("task") == "dark_half":
            self.starclan.clear()
        elif notice.key == "you.new_role":
            self.in_role = Counter({key: n for key, n in self.in_role.items() if key[0] != notice.to})
        elif notice.key in IN_A_ROLE:
            self.spend(notice.to, notice.key)

    def check_channels(self):
        state = self.state
        channels = {channel.id: set(channel.members) for channel in RULES.channels(state)}
        assert channels.pop("starclan") == self.starclan
        for clan in CLANS:
            assert channels.pop(f"starclan_{clan}") == {n for n in self.starclan if state.seat(n).clan == clan}
        assert all(len(pair) <= 2 and not any(state.seat(n).announced_out for n in pair) for pair in channels.values())
        assert state.stage == "night" or all(cat.announced_out != cat.alive for cat in state.seats)


def act(game, chance, keenness):
    count = len(game.state.seats)
    for number in chance.sample(range(1, count + 1), round(count * keenness)):
        offers = menus.menu(RULES, game.state, game.state.seat(number))
        if offers and (example := (offer := chance.choice(offers)).example()):
            targets = list(offer.targets())
            targets = chance.sample(targets, chance.randint(offer.form.least, min(offer.form.most, len(targets))))
            try:
                game.do(offer.order(tuple(targets), chance.choice(offer.form.words or [""]), example.text))
            except Refusal as refused:
                assert refused.lines[0].key == "why.path_taken"


@pytest.mark.long
@pytest.mark.parametrize(("count", "variants"), GRID if LONG else GRID[::5])
def test_a_random_game_ends_and_keeps_the_invariants(count, variants):
    seed = f"{count}{variants}"
    state, chance = reducer.new_state(RULES, seed, variants=variants), Random(seed)
    RULES.deal(state, count)
    reducer.start(RULES, state)
    books, keenness = Books(state), chance.choice([0.3, 0.6])
    while state.stage != "over":
        act(books, chance, keenness)
        books.do(Close())
    sides = [winner for winner in state.winners if not winner.startswith("rogue:")]
    assert sides in ([*CLANS], ["dark_forest"], ["sol"], ["draw"], *([clan] for clan in CLANS))
    assert 3 <= state.day <= 20 and (sides != ["draw"] or state.day == 20 or stalemate.reasons(state))


def meddle(play, chance):
    seat = chance.randint(1, len(play.state.seats))
    values = {"status": RULES.statuses, "role": RULES.roles, "faction": RULES.factions, "grant": RULES.skills}
    values["revoke"] = play.seat(seat).skills or ["fight"]
    field = chance.choice(list(values))
    try:
        play.do(Amend(seat, field, chance.choice(list(values[field]))) if chance.random() < 0.9 else Expel(seat))
    except Refusal as refused:
        assert refused.lines[0].key in ("why.target_out", "why.seat_lacks_skill")


@pytest.mark.parametrize("seed", range(len(VARIANTS)))
def test_every_message_and_screen_can_be_worded_while_the_director_meddles(seed):
    play, chance = Play("warriors", 19, seed=str(seed), variants=VARIANTS[seed], day_limit=9), Random(seed)
    while play.state.stage != "over":
        act(play, chance, 0.5)
        meddle(play, chance)
        play.status(chance.randint(1, 19))
        play.read(
            [*RULES.seating(play.state), *RULES.tally(play.state), *screens.overview(DirectorView(RULES, play.state))]
        )
        play.next()
    assert len(play.announced("game.seed")) == 1


@pytest.mark.long
def test_no_side_ever_wins_a_game_that_would_have_been_drawn_as_unwinnable(monkeypatch):
    reasons, hopeless = stalemate.reasons, 0
    monkeypatch.setattr(stalemate, "reasons", lambda state: [])
    for seed in range(size(quick=24, full=3000)):
        variants = VARIANTS[seed % len(VARIANTS)]
        state, chance = reducer.new_state(RULES, str(seed), {"wipe_out_wins": seed % 5 > 0}, variants), Random(seed)
        RULES.deal(state, 16 + seed % 9)
        reducer.start(RULES, state)
        books, why = Books(state), None
        while state.stage != "over":
            act(books, chance, 0.6)
            books.do(Close())
            why = why or (state.stage == "night" and state.victory and reasons(state))
        assert not why or state.winners[-1] == "draw", (seed, why)
        hopeless += bool(why)
    print(f"\n{hopeless} unwinnable games played on")
    assert hopeless
