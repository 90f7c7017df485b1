import pytest

from moonwarden.engine.games import rules_of
from moonwarden.engine.games.classic.boards import BY_SIZE
from tests.plays import Play

from .scenes import exile


def game(cast, **options):
    return Play("classic", cast, **{"wolves_win": "edge", **options})


def night(play, victim, poisoned=0):
    play.order(1, "kill", victim)
    play.next()
    if poisoned:
        play.order(2, "poison", poisoned)
    play.next()
    return play.state.winners


def test_under_edge_the_last_god_or_the_last_villager_ends_it_and_under_all_neither_does():
    winners = {
        (rule, victim): night(game("werewolf seer villager", wolves_win=rule), victim)
        for rule in ("edge", "all")
        for victim in (2, 3)
    }
    assert winners == {("edge", 2): ["wolf"], ("edge", 3): ["wolf"], ("all", 2): [], ("all", 3): []}


def test_numbers_alone_win_nothing():
    assert night(game("werewolf werewolf werewolf seer villager villager"), 6) == []


def test_when_one_night_satisfies_both_sides_the_wolves_win():
    assert night(game("werewolf witch villager"), 3, poisoned=1) == ["wolf"]


def test_victory_comes_before_the_last_gods_shot():
    play = game("werewolf hunter villager")
    assert night(play, 2) == ["wolf"]
    assert "昨夜出局：2号" in play.announced()


def test_by_day_the_first_death_decides():
    play = game("white_wolf_king seer villager")
    play.until("speech")
    play.order(1, "explode", 2)
    assert play.state.winners == ["village"]


def test_nobody_else_wins_while_a_mixed_pair_lives_and_it_wins_by_being_all_who_are_left():
    play = game("werewolf cupid villager seer villager")
    play.order(2, "link", 1, 3)
    assert night(play, 4) == []
    exile(play, 5)
    assert play.state.winners == ["lovers"]
    assert [bool(play.told(seat, "game.you_won")) for seat in range(1, 6)] == [True, True, True, False, False]


@pytest.mark.parametrize("exiled", [1, 3])
def test_exiling_a_mixed_pair_that_holds_the_last_wolf_wins_for_the_village(exiled):
    play = game("werewolf cupid villager seer villager")
    play.order(2, "link", 1, 3)
    assert night(play, 5) == []
    exile(play, exiled)
    assert play.state.winners == ["village"]


def test_the_village_wins_with_the_last_wolf_even_if_only_his_love_had_kept_the_wolves_from_winning():
    play = game("werewolf cupid seer hunter villager")
    play.order(2, "link", 1, 3)
    assert night(play, 5) == []
    exile(play, 1)
    assert play.state.winners == ["village"]


def test_the_lovers_have_won_before_the_last_outsider_can_take_one_of_them_along():
    play = game("white_wolf_king cupid werewolf villager")
    play.order(2, "link", 3, 4)
    play.until("speech")
    play.order(1, "explode", 4)
    assert play.state.winners == ["lovers"]


def test_the_day_limit_is_a_draw():
    play = game("werewolf seer villager", day_limit=2)
    play.until("over")
    assert (play.state.day, play.state.winners) == (2, ["draw"])


@pytest.mark.parametrize(
    ("size", "sheriff", "rule"), [(6, "off", "all"), (8, "off", "all"), (9, "off", "edge"), (10, "on", "edge")]
)
def test_the_head_count_settles_the_sheriff_and_the_victory_rule(size, sheriff, rule):
    options = Play("classic", size).state.options
    assert (options["sheriff"], options["wolves_win"]) == (sheriff, rule)


def test_every_size_has_a_board_and_every_board_can_be_played_and_is_in_the_rulebook():
    rules, play = rules_of("classic"), Play("classic", 6)
    assert list(BY_SIZE) == list(range(6, 19))
    places = [("topic.boards.about", cast) for cast in BY_SIZE.values()]
    for key, cast in places + [(f"board.{name}.about", cast) for name, cast in rules.boards.items()]:
        assert rules.why_not_cast(cast, {}, ()) is None
        for renderer in play.renderers:
            listed = renderer.render("opening.board", roles=sorted(cast, key=list(rules.roles).index))
            assert listed.replace("：", ": ").partition(": ")[2] in renderer.render(key)
