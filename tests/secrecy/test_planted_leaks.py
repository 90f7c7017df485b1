"""The twin games catch leaks. Each function here is planted alone, around one hook of a rule set."""

from collections import Counter
from contextlib import suppress
from functools import partial

import pytest

from moonwarden.engine.core.notices import PUBLIC, line
from moonwarden.engine.games import rules_of
from tests.sizes import LONG

from .twins import Leak, TooWide, Trial

PATIENCE = 600  # Trials. Most leaks show in the first few.
LEAKS = []


def leak(game, hook, *shows_in, rare=False, first_seed=0):
    """A rare leak needs many trials, so only the long run plants it. `first_seed` skips trials known to miss it."""

    def plant(function):
        if LONG or not rare:
            LEAKS.append(pytest.param(game, hook, function, shows_in, first_seed, id=function.__name__))

    return plant


def traced(state, key):
    return [notice.values for notice in state.notices if notice.key == f"trace.{key}"]


@leak("bloodmoon", "resolve", "messages", first_seed=21)
def the_infector_hears_that_the_target_is_immune(resolve, state, order):
    resolve(state, order)
    if order.skill == "infect" and traced(state, "resisted"):
        state.tell(order.seat, "immune")


@leak("bloodmoon", "resolve", "messages")
def the_seer_reads_the_role_besides_the_faction(resolve, state, order):
    resolve(state, order)
    if order.skill == "divine":
        state.tell(order.seat, "role", role=state.seat(order.targets[0]).role)


@leak("bloodmoon", "resolve", "messages")
def the_vaccinated_are_told(resolve, state, order):
    resolve(state, order)
    if order.skill == "vaccinate":
        state.tell_each(order.targets, "vaccinated")


@leak("bloodmoon", "close_stage", "messages", first_seed=57)
def daybreak_shows_the_faction_of_the_dead(close_stage, state):
    dead = [seat for seat in state.seats if not seat.alive and not seat.announced_out and state.stage == "shot"]
    close_stage(state)
    for seat in dead:
        state.announce("faction", faction=seat.faction)


@leak("bloodmoon", "close_stage", "messages", first_seed=12)
def the_witchs_deadline_is_skipped_when_nobody_was_attacked(close_stage, state):
    close_stage(state)
    if state.stage == "dawn" and not state.night.hunted:
        close_stage(state)


@leak("bloodmoon", "facts", "screens")
def status_counts_the_orders_that_are_waiting(facts, state, seat):
    return [*facts(state, seat), line("waiting", count=len(state.orders))]


@leak("bloodmoon", "facts", "screens", rare=True)
def a_convert_sees_the_blood_moons_event(facts, state, seat):
    return [
        *facts(state, seat),
        line("blood", event=seat.faction == "wolf" and not seat.announced_out and state.blood),
    ]


@leak("bloodmoon", "seating", "screens")
def the_half_moons_event_shows_before_dusk(seating, state):
    return [*seating(state), line("event", event=state.moon == "half" and state.event)]


@leak("bloodmoon", "why_not", "screens", "messages", "refusals", first_seed=27)
def a_cursed_players_order_is_refused(why_not, state, seat, skill):
    return line("blocked") if seat.number in state.night.blocked else why_not(state, seat, skill)


@leak("warriors", "resolve", "messages")
def the_attacker_hears_that_the_fight_was_void(resolve, state, order):
    resolve(state, order)
    if traced(state, "not_hostile"):
        state.tell(order.seat, "void")


@leak("warriors", "resolve", "messages", rare=True)
def a_dream_is_signed(resolve, state, order):
    resolve(state, order)
    for notice in state.notices:
        if notice.key == "you.dream":
            notice.values["from"] = order.seat


@leak("warriors", "resolve", "messages", first_seed=30)
def a_cat_is_told_who_shared_wisdom_with_it(resolve, state, order):
    resolve(state, order)
    if order.skill == "wisdom" and state.seat(order.seat).alive:
        state.tell(order.targets[0], "from", seat=order.seat)


@leak("warriors", "begin", "messages", rare=True)
def the_leader_learns_how_many_hold_each_role(begin, state):
    begin(state)
    for leader in state.holders("leader"):
        state.tell(leader.number, "roles", counts=Counter(cat.role for cat in state.members(leader.clan)))


@leak("warriors", "close_stage", "messages")
def the_group_hears_the_prophecy_at_nightfall(close_stage, state):
    close_stage(state)
    state.tell(PUBLIC, "omen", card=state.omen)


@leak("warriors", "why_not_target", "menus", "refusals", first_seed=7)
def the_nights_dead_drop_out_of_the_target_lists(why_not_target, state, seat, skill, target):
    late = not target.alive and not target.announced_out and target.number > 3  # Examples name the first seats.
    return line("dead") if late else why_not_target(state, seat, skill, target)


@leak("warriors", "why_not", "refusals")
def a_refusal_counts_the_ballots_cast_so_far(why_not, state, seat, skill):
    return why_not(state, seat, skill) and line("refused", ballots=len(state.orders))


@leak("warriors", "seating", "screens")
def the_seating_shows_who_is_injured(seating, state):
    return [*seating(state), line("injured", seats=[cat.number for cat in state.present() if cat.hurt])]


@leak("warriors", "facts", "screens", rare=True)
def status_shows_the_tasks_done(facts, state, seat):
    return [*facts(state, seat), line("done", tasks=state.done)]


@pytest.mark.long
@pytest.mark.parametrize(("game", "hook", "function", "shows_in", "first_seed"), LEAKS)
def test_a_planted_leak_is_caught(game, hook, function, shows_in, first_seed, monkeypatch):
    rules = rules_of(game)
    monkeypatch.setitem(vars(rules), hook, partial(function, getattr(rules, hook)))
    with pytest.raises(Leak) as caught:
        for seed in range(first_seed, first_seed + PATIENCE):
            with suppress(TooWide):
                Trial(game, seed).play()
    assert caught.value.where in shows_in
