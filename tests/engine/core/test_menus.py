"""Menus, prompts and status."""

from moonwarden.engine.core import menus, reducer
from moonwarden.engine.core.actions import Withdraw
from moonwarden.engine.games import rules_of
from tests.engine.games.bloodmoon.scenes import (
    BAKER,
    DOCTOR,
    FATHER,
    FLORIST,
    HUNTER,
    IDIOT,
    MAGICIAN,
    SEER,
    SERVANT,
    WEREWOLF,
    WITCH,
    after,
    dusk_of,
    first_night,
)


def offered(play, seat):
    return [(each.skill.id, each.standing, each.via) for each in menus.menu(play.rules, play.state, play.seat(seat))]


def test_each_stage_prompts_those_who_can_act_in_it():
    play, asked = first_night(), {}
    for _ in range(7):
        asked[play.state.stage] = [notice.to for notice in play.latest if notice.key == "prompt"]
        play.next()
    assert asked == {
        "early": [DOCTOR, MAGICIAN, BAKER],
        "deep": [WEREWOLF, FATHER],
        "dawn": [SEER, WITCH],
        "shot": [],
        "election": [],  # The group is asked for open ballots.
        "day": [FLORIST],
        "dusk": [SERVANT],
    }


def test_a_menu_holds_orders_sent_ahead_presets_and_wrapped_uses():
    play = dusk_of("pact")
    assert offered(play, SEER) == [("divine", False, ""), ("divine", False, "pact")]
    assert offered(play, WITCH) == [("antidote", False, ""), ("poison", False, ""), ("antidote", True, "")]
    assert offered(play, HUNTER) == [("last_shot", True, "")]
    assert offered(play, IDIOT) == []


def test_a_menus_targets_are_the_legal_ones_with_the_user_last():
    play = dusk_of("blizzard", after(WEREWOLF, "kill", DOCTOR))
    (divine,) = menus.menu(play.rules, play.state, play.seat(SEER))
    assert list(divine.targets()) == [WEREWOLF, FATHER, WITCH, HUNTER, SEER]


def test_either_potion_answers_the_witchs_prompt():
    play = first_night()
    play.until("dawn")
    assert len(menus.unanswered(play.rules, play.state, play.seat(WITCH))) == 2
    play.order(WITCH, "poison", SEER)
    assert menus.unanswered(play.rules, play.state, play.seat(WITCH)) == []


def test_status_shows_a_seats_own_orders_and_no_others():
    play = after(SEER, "divine", BAKER)
    assert "占卜 → 14号" in play.status(SEER)
    assert "P14" not in play.status(WITCH)


def test_a_prompt_names_the_skill_suggests_no_seat_and_shows_what_was_sent_ahead():
    play = first_night()
    play.order(SEER, "divine", WITCH)
    play.until("dawn")
    assert play.told(SEER).splitlines()[1:] == [
        "· 发「占卜 座位号」：凌晨查验一人的阵营",
        f"已提交：占卜 → {WITCH}号 P{WITCH:02}。不改就不用再发。",
    ]
    assert "指令：杀人 座位号" in play.heard(WEREWOLF)


def test_a_withdrawal_can_name_one_order_of_two_for_a_skill():
    play = first_night()
    play.order(WITCH, "antidote", standing=True)
    play.order(WITCH, "antidote", SEER)
    preset, tonight = play.state.orders
    play.do(Withdraw(WITCH, order=preset))
    assert play.state.orders == [tonight]


def test_only_the_sheriff_is_awaited_for_the_direction_of_the_speeches():
    rules = rules_of("classic")
    state = reducer.new_state(rules, "seed")
    rules.deal(state, 12)
    reducer.start(rules, state)
    state.stage, state.sheriff = "dawn", 5
    assert menus.awaited(rules, state, state.seats) == [5]
    assert [seat.number for seat in state.seats if menus.unanswered(rules, state, seat)] == [5]
