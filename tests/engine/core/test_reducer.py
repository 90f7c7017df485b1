"""The deal, the director's actions and the reveal."""

import pytest

from moonwarden.engine.core.actions import Abort, Amend, Close, Expel, Order, Say
from moonwarden.engine.core.draws import seal
from moonwarden.engine.core.notices import PUBLIC
from tests.engine.games.bloodmoon.scenes import CAST, FATHER, IDIOT, SEER, WEREWOLF, WITCH, after, first_night


def test_the_seeds_hash_is_published_at_the_deal_and_the_seed_only_at_the_end():
    play = first_night(seed="hush-hush")
    assert seal("hush-hush") in play.announced()
    play.until("dusk")
    assert "hush-hush" not in play.read(play.notices)
    play.do(Abort())
    assert "hush-hush" in play.announced()


def test_a_void_game_reveals_every_seat_as_it_truly_is_and_has_no_winner():
    play = after(FATHER, "infect", SEER)
    play.order(WITCH, "poison", IDIOT)
    play.until("shot")
    play.do(Abort())
    cast = play.announced("game.cast")
    assert [each["role"] for each in cast] == CAST
    assert (cast[SEER - 1]["faction"], cast[IDIOT - 1]["status"]) == ("wolf", "out")
    assert (len(play.announced("game.void")), play.state.winners) == (1, [])


@pytest.mark.parametrize("action", [Close(), Order(SEER, "divine", (1,)), Say(WEREWOLF, "gg"), Expel(SEER), Abort()])
def test_nothing_is_taken_after_the_end(action):
    play = first_night()
    play.do(Abort())
    assert play.rejects(action) == "why.game_over"


def test_a_player_who_is_out_gets_no_red_card():
    play = first_night()
    play.do(Expel(SEER))
    assert play.rejects(Expel(SEER)) == "why.target_out"


def test_a_correction_of_role_or_skill_is_told_to_that_seat_alone():
    play = after(SEER, "divine", WITCH)
    play.do(Amend(SEER, "role", "witch"))
    assert ({notice.to for notice in play.latest if notice.to >= 0}, play.state.orders) == ({SEER}, [])
    play.do(Amend(SEER, "grant", "divine"))
    play.do(Amend(SEER, "revoke", "poison"))
    assert set(play.seat(SEER).skills) == {"medium", "antidote", "divine"}
    assert play.rejects(Amend(SEER, "revoke", "poison")) == "why.seat_lacks_skill"


def test_undoing_a_death_that_nobody_knows_of_is_not_announced():
    play = after(WEREWOLF, "kill", SEER)
    play.until("shot")
    play.do(Amend(SEER, "status", "healthy"))
    assert not play.told(PUBLIC)
    play.next()
    assert play.announced("daybreak.peaceful")
