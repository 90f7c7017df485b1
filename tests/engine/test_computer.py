"""Computer players use only what their seat knows, and use it sensibly."""

from random import Random

import msgspec
import pytest

from moonwarden.adapters.text import catalogue
from moonwarden.engine.core import reducer
from moonwarden.engine.core.actions import Close, Order
from moonwarden.engine.core.computer import Computer
from moonwarden.engine.core.notices import PUBLIC, Refusal
from moonwarden.engine.core.views import SeatView
from moonwarden.engine.games import GAMES, computer_for, rules_of
from moonwarden.engine.games.bloodmoon.computer import MoonComputer
from moonwarden.engine.games.bloodmoon.state import EVENING, Night
from tests.plays import Play


def only(struct, fields, **blanks):
    return type(struct)(**{name: getattr(struct, name) for name in fields.split()}, **blanks)


def village_as_known(state, me, heard):
    twin = only(state, "day stage options ring moon sheriff barred", seed="")
    twin.seats = [only(seat, "number announced_out voteless", role="", faction="") for seat in state.seats]
    twin.seats[me.number - 1] = only(
        me, "number announced_out voteless role faction skills wronged aiming known_chosen"
    )
    twin.orders = [o for o in state.orders if o.seat == me.number or (o.skill == "vote" and state.event != "wrath")]
    if state.moon == "full" or (state.moon == "half" and state.stage in EVENING):
        twin.event = state.event
    if me.in_pack or (state.blood == "acid_rain" and me.faction == "village" and state.stage in EVENING):
        twin.blood = state.blood
    twin.night = Night(upstream=state.night.upstream, wrath_victim=state.night.wrath_victim)
    if "result.bread" in heard:
        twin.night.bread = heard["result.bread"]["target"]
    if "result.medium" in heard:
        twin.night.listeners, twin.night.hunted = [me.number], heard["result.medium"]["seats"]
    return twin


def forest_as_known(state, me, heard):
    twin = only(state, "day stage options variants victory wars", seed="")
    twin.seats = [only(cat, "number announced_out", role="", faction="") for cat in state.seats]
    twin.seats[me.number - 1] = only(
        me, "number announced_out role faction skills clan hurt lost blocked used acted rests choices"
    )
    for cat in state.fated("waiting"):  # Announced out in this stage.
        twin.seat(cat.number).fate = "waiting"
    twin.orders = [order for order in state.orders if order.seat == me.number]
    if "heal" in me.skills:
        twin.herbs = [clan for clan in state.herbs if clan == me.clan]
    if me.fate == "starclan":
        twin.deck, twin.dreams = dict.fromkeys(state.deck, ""), [clan for clan in state.dreams if clan == me.clan]
    return twin


# Built from a list of what a seat may know. In the twin, everything else is blank.
AS_KNOWN = {"bloodmoon": village_as_known, "warriors": forest_as_known}


class Seating:
    """A computer in every seat. Its twin sees a blanked state, and hears only the values that are worded."""

    def __init__(self, game, count, seed, variants=(), make=None):
        self.rules = rules_of(game)
        self.state = reducer.new_state(self.rules, seed, variants=variants)
        self.rules.deal(self.state, count)
        make = make or (lambda seat, seed: computer_for(game, seat, seed))
        self.pairs = {seat: (make(seat, seed), make(seat, seed)) for seat in range(1, count + 1)}
        self.tonight = {seat: {} for seat in self.pairs}
        self.chance, self.sent, self.refused = Random(seed), [], []

    def deliver(self, notices):
        for notice in notices:
            template = catalogue(self.rules.id).text(notice.key, "zh")
            worded = {name: value for name, value in notice.values.items() if f"{{{name}" in template}
            stored = msgspec.json.decode(msgspec.json.encode(worded))
            for seat in self.pairs if notice.to == PUBLIC else self.pairs.keys() & {notice.to}:
                self.pairs[seat][0].hear(notice.key, notice.values)
                self.pairs[seat][1].hear(notice.key, stored)
                if notice.key in ("daybreak.deaths", "daybreak.peaceful"):
                    self.tonight[seat].clear()
                self.tonight[seat][notice.key] = stored

    def ask(self, seat):
        computer, twin = self.pairs[seat]
        known = AS_KNOWN[self.rules.id](self.state, self.state.seat(seat), self.tonight[seat])
        orders = computer.act(SeatView(self.rules, self.state, seat))
        assert orders == twin.act(SeatView(self.rules, known, seat)), "it has used what its seat cannot know"
        assert computer.act(SeatView(self.rules, self.state, seat)) == [], "it repeats itself"
        for order in orders:
            try:
                self.deliver(reducer.apply(self.rules, self.state, order))
                self.sent.append(order)
            except Refusal as refused:
                self.refused.append(refused.lines[0].key)

    def play(self):
        self.deliver(reducer.start(self.rules, self.state))
        while self.state.stage != "over":
            for seat in self.chance.sample(list(self.pairs), len(self.pairs)):
                self.ask(seat)
            self.deliver(reducer.apply(self.rules, self.state, Close()))
        return self


@pytest.mark.parametrize(
    ("game", "count", "variants", "games"),
    [
        ("bloodmoon", 14, (), 12),
        ("warriors", 22, (), 2),
        ("warriors", 19, ("three_powers", "famine", "sol"), 2),
    ],
)
def test_a_computer_moves_the_same_when_all_that_its_seat_cannot_know_is_blanked(game, count, variants, games):
    played = [Seating(game, count, str(seed), variants).play() for seed in range(games)]
    assert len({order.skill for each in played for order in each.sent}) >= 10
    assert sum(len(each.refused) for each in played) < sum(len(each.sent) for each in played) / 100


class Peeker(MoonComputer):
    def act(self, view):
        self.sides |= {seat.number: "wolf" for seat in view._state.seats if seat.faction == "wolf"}
        return super().act(view)


def test_a_computer_that_peeks_is_caught():
    with pytest.raises(AssertionError, match="cannot know"):
        Seating("bloodmoon", 12, "1", make=Peeker).play()


@pytest.mark.parametrize("game", GAMES)
def test_the_plain_computer_plays_any_rule_set(game):
    assert len(Seating(game, 12, "1", make=Computer).play().sent) > 20


def moves(play, seat, tries=12):
    """What differently seeded computers would send now, had they sat in this seat from the deal."""
    sent = []
    for seed in range(tries):
        computer = computer_for(play.rules.id, seat, str(seed))
        for notice in play.notices:
            if notice.to in (PUBLIC, seat):
                computer.hear(notice.key, notice.values)
        sent += computer.act(SeatView(play.rules, play.state, seat))
    return sent


def named(play, seat, skill, tries=12):
    return [target for order in moves(play, seat, tries) if order.skill == skill for target in order.targets]


WEREWOLF, FATHER, SEER, WITCH, IDIOT, PATIENT = range(1, 7)


def village():
    cast = "werewolf wolf_father seer witch idiot patient"
    return Play("bloodmoon", cast, force=["moon eclipse"], first_night_hunt="on")


def test_a_seer_votes_for_a_wolf_that_he_has_seen_and_looks_elsewhere_next():
    play = village()
    play.order(SEER, "divine", FATHER)
    play.until("day")
    assert set(named(play, SEER, "vote")) == {FATHER}
    play.until("dawn")
    assert set(named(play, SEER, "divine", 30)) == {WEREWOLF, WITCH, IDIOT, PATIENT}


def test_the_wolves_take_turns_and_spare_the_pack():
    play = village()
    play.until("deep")
    assert moves(play, WEREWOLF) == []
    assert set(named(play, FATHER, "infect", 30)) == {SEER, WITCH, IDIOT, PATIENT}
    play.until("day")
    play.order([SEER, WITCH, IDIOT], "vote", FATHER)
    assert FATHER not in named(play, WEREWOLF, "vote", 30)


def test_a_wolf_does_not_overrule_its_packmate():
    play = village()
    play.order(WEREWOLF, "kill", SEER)
    play.until("deep")
    assert moves(play, FATHER) == []


def test_the_witch_saves_whom_she_hears_of():
    play = village()
    play.order(WEREWOLF, "kill", SEER)
    play.until("dawn")
    assert set(moves(play, WITCH)) == {Order(WITCH, "antidote", (SEER,))}


def test_voters_tend_to_follow_open_ballots():
    play = village()
    play.until("day")
    play.order(SEER, "vote", FATHER)
    assert 20 < named(play, WITCH, "vote", 40).count(FATHER) < 40


def test_a_computer_seated_in_mid_stage_leaves_its_seats_order_alone():
    play = village()
    play.until("day")
    play.order(WITCH, "vote", IDIOT)
    assert moves(play, WITCH) == []


LEADER, MEDICINE_CAT, DEPUTY, DARK_CAT, ROGUE = range(1, 6)


def forest(victory):
    cast = "thunder/leader thunder/medicine_cat wind/deputy wind/warrior+dark rogue river/leader shadow/leader"
    return Play("warriors", cast, force=[f"victory {victory}"])


@pytest.mark.parametrize(
    ("victory", "enemies"), [("stars", {"dark_forest"}), ("clan_war", {"dark_forest", "wind", "river", "shadow"})]
)
def test_a_leader_declares_war_as_the_victory_condition_demands(victory, enemies):
    play = forest(victory)
    play.until("morning")
    play.until("morning")
    wars = [order.word for order in moves(play, LEADER, 40) if order.skill == "declare_war"]
    assert {word.removeprefix("faction.") for word in wars if wars.count(word) > 3} == enemies


def test_a_medicine_cat_heals_its_own_wound():
    play = forest("stars")
    play.order(DEPUTY, "prowess", MEDICINE_CAT)
    play.order(MEDICINE_CAT, "disable", word="skill.star_speak")
    assert set(named(play, MEDICINE_CAT, "heal")) == {MEDICINE_CAT}


def test_a_cat_that_has_found_a_rogue_searches_for_it():
    play = forest("stars")
    play.until("night")
    play.order(MEDICINE_CAT, "star_speak", ROGUE)
    assert named(play, MEDICINE_CAT, "search").count(ROGUE) == 12


def test_a_deputy_of_the_clans_wounds_no_stranger():
    assert named(forest("stars"), DEPUTY, "prowess") == []
