"""The twin games catch leaks. Each function here is planted alone, around one hook of a rule set."""

from collections import Counter
from contextlib import suppress
from functools import partial

import pytest

from engine.core.notices import PUBLIC, line
from engine.games import rules_of
from tests.sizes import LONG

from .twins import Leak, TooWide, Trial

PATIENCE = 600  # Trials. Most leaks show in the first few.
LEAKS = []


def leak(game, hook, *shows_in, rare=False):
    """A rare leak needs many trials, so only the long run plants it."""

    def plant(function):
        if LONG or not rare:
            LEAKS.append(pytest.param(game, hook, function, shows_in, id=function.__name__))

    return plant


def traced(table, key):
    return [notice.values for notice in table.notices if notice.key == f"trace.{key}"]


@leak("bloodmoon", "resolve", "messages")
def the_infector_hears_that_the_target_is_immune(resolve, table, order):
    resolve(table, order)
    if order.skill == "infect" and traced(table, "resisted"):
        table.tell(order.seat, "immune")


@leak("bloodmoon", "resolve", "messages")
def the_seer_reads_the_role_besides_the_faction(resolve, table, order):
    resolve(table, order)
    if order.skill == "divine":
        table.tell(order.seat, "role", role=table.seat(order.targets[0]).role)


@leak("bloodmoon", "resolve", "messages")
def the_vaccinated_are_told(resolve, table, order):
    resolve(table, order)
    if order.skill == "vaccinate":
        table.tell_each(order.targets, "vaccinated")


@leak("bloodmoon", "close_stage", "messages")
def daybreak_shows_the_faction_of_the_dead(close_stage, table):
    dead = [seat for seat in table.seats if not seat.alive and not seat.gone and table.stage == "shot"]
    close_stage(table)
    for seat in dead:
        table.announce("faction", faction=seat.faction)


@leak("bloodmoon", "close_stage", "messages")
def the_witchs_deadline_is_skipped_when_nobody_was_attacked(close_stage, table):
    close_stage(table)
    if table.stage == "dawn" and not table.night.hunted:
        close_stage(table)


@leak("bloodmoon", "status", "screens")
def status_counts_the_orders_that_are_waiting(status, table, seat):
    return [*status(table, seat), line("waiting", count=len(table.orders))]


@leak("bloodmoon", "status", "screens", rare=True)
def a_convert_sees_the_blood_moons_event(status, table, seat):
    return [*status(table, seat), line("blood", event=seat.faction == "wolf" and not seat.gone and table.blood)]


@leak("bloodmoon", "seating", "screens")
def the_half_moons_event_shows_before_dusk(seating, table):
    return [*seating(table), line("event", event=table.moon == "half" and table.event)]


@leak("bloodmoon", "bar", "screens", "messages", "refusals")
def a_cursed_players_order_is_refused(bar, table, seat, skill):
    return line("blocked") if seat.number in table.night.blocked else bar(table, seat, skill)


@leak("warriors", "resolve", "messages")
def the_attacker_hears_that_the_fight_was_void(resolve, table, order):
    resolve(table, order)
    if traced(table, "not_hostile"):
        table.tell(order.seat, "void")


@leak("warriors", "resolve", "messages", rare=True)
def a_dream_is_signed(resolve, table, order):
    resolve(table, order)
    for notice in table.notices:
        if notice.key == "you.dream":
            notice.values["from"] = order.seat


@leak("warriors", "resolve", "messages")
def a_cat_is_told_who_shared_wisdom_with_it(resolve, table, order):
    resolve(table, order)
    if order.skill == "wisdom" and table.seat(order.seat).alive:
        table.tell(order.targets[0], "from", seat=order.seat)


@leak("warriors", "begin", "messages", rare=True)
def the_leader_learns_how_many_hold_each_role(begin, table):
    begin(table)
    for leader in table.holders("leader"):
        table.tell(leader.number, "roles", counts=Counter(cat.role for cat in table.members(leader.clan)))


@leak("warriors", "close_stage", "messages")
def the_group_hears_the_prophecy_at_nightfall(close_stage, table):
    close_stage(table)
    table.tell(PUBLIC, "omen", card=table.omen)


@leak("warriors", "bar_target", "menus", "refusals")
def the_nights_dead_drop_out_of_the_target_lists(bar_target, table, seat, skill, target):
    late = not target.alive and not target.gone and target.number > 3  # Examples name the first seats.
    return line("dead") if late else bar_target(table, seat, skill, target)


@leak("warriors", "bar", "refusals")
def a_refusal_counts_the_ballots_cast_so_far(bar, table, seat, skill):
    return bar(table, seat, skill) and line("refused", ballots=len(table.orders))


@leak("warriors", "seating", "screens")
def the_seating_shows_who_is_injured(seating, table):
    return [*seating(table), line("injured", seats=[cat.number for cat in table.present() if cat.hurt])]


@leak("warriors", "status", "screens", rare=True)
def status_shows_the_tasks_done(status, table, seat):
    return [*status(table, seat), line("done", tasks=table.done)]


@pytest.mark.long
@pytest.mark.parametrize(("game", "hook", "function", "shows_in"), LEAKS)
def test_a_planted_leak_is_caught(game, hook, function, shows_in, monkeypatch):
    rules = rules_of(game)
    monkeypatch.setitem(vars(rules), hook, partial(function, getattr(rules, hook)))
    with pytest.raises(Leak) as caught:
        for seed in range(PATIENCE):
            with suppress(TooWide):
                Trial(game, seed).play()
    assert caught.value.where in shows_in
