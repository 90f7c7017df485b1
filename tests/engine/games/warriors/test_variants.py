import pytest

from .scenes import fell, forest, go, pick, powers, state, told, war, with_sol, wound


def test_jayfeather_reads_one_cat_every_night_and_cannot_be_corrupted():
    play = powers()
    for day in (1, 2, 3):
        go(play, day, "night").order(2, "star_speak", 23)
        assert "黑森林" in play.told(2) and play.refused(2, "star_speak", 9) == "why.used_today"
    play.order(23, "corrupt", 2)
    assert go(play, 4).faction("dark_forest") == [23]


def test_lionblaze_kills_without_war_and_his_third_kill_unmasks_him():
    play = powers()
    for day, victim in ((1, 9), (2, 15), (3, 21)):
        assert "狮焰" not in play.heard(0)
        go(play, day).order(3, "fight", victim)
    assert play.out == [9, 15, 21] and play.announced("news.revealed")[0]["seat"] == 3


def test_lionblaze_loses_one_level_in_a_full_game_day():
    play = powers()
    war(play, 1, "wind")
    play.order([10, 16], "prowess", 3)
    pick(play, 3, "fight")
    go(play, 2, "day").order(10, "prowess", 3)
    assert play.injured == [3]
    go(play, 2, "night").order(16, "prowess", 3)
    assert play.out == [3]


def test_a_rogue_cannot_dodge_lionblaze_nor_hurt_him_with_a_counter():
    play = powers("rogue rogue")
    play.order(3, "fight", 25)
    wound(play, 26)
    pick(play, 26, "survive")
    go(play, 2).order(3, "fight", 26)
    assert (play.out, play.injured) == ([25, 26], [])


def test_dovewing_sees_role_and_home_clan_three_times_and_cannot_fight():
    play = powers()
    for target in (9, 15, 23):
        play.order(4, "star_sight", target)
    assert "长老" in play.told(4) and "河族" in play.told(4) and "黑森林" not in play.told(4)
    assert (play.refused(4, "star_sight", 1), play.refused(4, "fight", 9)) == ("why.spent", "why.not_held")


def test_dovewing_hears_of_skills_by_and_on_a_watched_cat_while_she_lives():
    play = powers(search_every_night=True)
    play.order(4, "star_sight", 9)
    play.order(9, "fight", 15)
    assert play.told(4) == "👁 9号 P09 对 15号 P15 发动了「战斗」：\n没有效果。"
    play.order(16, "prowess", 9)
    assert play.told(4) == "👁 16号 P16 对 9号 P09 发动了「善战」：\n9号 P09 现在的状态是受伤。"
    play.order(22, "prowess", 15)
    assert play.told(4) == ""
    go(play, 1, "night").order(9, "search", 1)
    play.order(23, "corrupt", 9)
    assert [report["skill"] for report in go(play, 2).told(4, "sight.on")] == ["corrupt"]
    fell(play, 4)
    play.order(8, "heal", 9)
    assert play.told(4) == ""


def starving(cast, **settings):
    return go(state(cast, variants=("famine",), **settings), 1, "night")


@pytest.mark.parametrize(
    ("roles", "heads", "blocked", "dead"),
    [
        ("leader warrior", 2, 0, 0),
        ("leader warrior apprentice medicine_cat", 3, 0, 0),
        ("leader warrior medicine_cat", 2, 1, 0),
        ("deputy warrior medicine_apprentice elder", 3, 1, 0),
        ("deputy warrior medicine_apprentice elder queen", 3, 1, 1),
        ("deputy elder queen", 1, 1, 1),
    ],
)
def test_a_shortfall_of_one_blocks_a_cat_and_of_three_also_starves_one(roles, heads, blocked, dead):
    play = starving(" ".join(f"wind/{role}" for role in roles.split()))
    assert play.told(1, "you.heads") == ([{"count": heads}] if "leader" in roles else [])
    assert len(told(go(play, 2, "day"), "you.blocked")) == blocked and play.out == []
    play.next()
    assert len(play.out) == dead and "💀" not in play.announced()


def test_famine_never_dooms_lionblaze_and_starclans_gift_applies():
    for seed in "1234":
        play = starving("thunder/lionblaze" + " thunder/leader" * 4, seed=seed)
        assert go(play, 2, "night").out == [] and play.injured in ([2], [3], [4], [5])


def test_without_the_variant_nobody_starves():
    assert go(forest(), 3).out == []


def test_sol_is_public_and_his_two_followers_are_told():
    play = with_sol(followers=())
    assert play.announced("news.revealed")[0]["seat"] == 23
    assert play.refused(23, "beguile", 3) == "why.count"
    go(play, 1, "day").order(23, "beguile", 1, 9)
    assert play.faction("sol") == [1, 9, 23] and told(play, "you.follow") == [1, 9] and play.announced() == ""


def test_a_silent_sol_gets_followers_by_lot():
    play = go(with_sol(followers=()), 1, "day")
    assert play.faction("sol") == [23]
    assert len(go(play, 1, "night").faction("sol")) == 3 and play.told(23, "status.followers")


def test_sol_adds_one_follower_on_odd_nights_from_the_third_twice_in_all():
    play = with_sol()
    for when in ((1, "night"), (2, "night"), (3, "day")):
        assert go(play, *when).refused(23, "beguile", 15) == "why.beguile_closed"
    assert go(play, 3, "night").refused(23, "beguile", 15, 16) == "why.count"
    play.order(23, "beguile", 15)
    assert play.refused(23, "beguile", 16) == "why.used_today"
    go(play, 5, "night").order(23, "beguile", 16)
    assert go(play, 7, "night").refused(23, "beguile", 17) == "why.spent"
    assert play.faction("sol") == [3, 9, 15, 16, 23]


def test_a_follower_takes_sols_blows_until_none_is_left():
    play = with_sol()
    fell(play, 3)
    war(play, 13, "wind")
    play.order(15, "fight", 23)
    assert play.injured == []
    war(play, 7, "shadow")
    play.order(16, "prowess", 23)
    assert play.out == [3, 9]
    play.order(4, "prowess", 23)
    assert play.injured == [23]
    assert go(play, 1, "day").channel("starclan") == [3, 9] and play.faction("sol") == [3, 9, 23]


@pytest.mark.parametrize(("dead", "winners"), [((1, 7), ["sol"]), ((1, 13), []), ((1, 7, 23), [])])
def test_sol_wins_if_he_lives_when_thunder_and_wind_have_each_lost_a_leader(dead, winners):
    play = with_sol()
    fell(play, *dead)
    assert go(play, 3, "night").state.winners == winners


def test_sols_side_replaces_the_dark_forest_in_the_clans_tasks():
    play = go(with_sol(victory="stars"), 3)
    fell(play, 3, 9, 15)
    assert "rival_wiped_out" not in play.state.done
    fell(play, 23)
    assert "rival_wiped_out" in play.state.done
    assert go(play, 3, "night").out == [3, 9, 23]


def test_and_in_their_rewards():
    assert len(go(with_sol(victory="stars"), 6).faction("sol")) == 2


def test_the_dark_forests_own_tasks_do_not_exist_beside_sol():
    play = go(with_sol(victory="stars"), 3)
    fell(play, 13, 19)
    assert play.state.done == ["apprentices_trained"]


def test_lionblaze_is_unmasked_once_by_role_and_not_by_faction():
    play = powers()
    for day, victim in enumerate((9, 15, 21, 10), 1):
        go(play, day).order(3, "fight", victim)
        assert play.announced("news.revealed") == [{"seat": 3, "role": "lionblaze"}] * (day == 3)


def test_dovewing_hears_how_a_claim_a_counter_and_a_promotion_turn_out():
    play = powers("rogue wind/apprentice")
    for watched in (12, 25, 26):
        play.order(4, "star_sight", watched)
    assert play.told(4, "outcome.seen") == [{"target": 26, "role": "apprentice", "clan": ["wind"]}]
    wound(play, 25)
    pick(play, 25, "survive")
    play.order(9, "fight", 25)
    assert play.told(4, "outcome.health") == [{"target": 9, "status": "injured"}, {"target": 25, "status": "out"}]
    play.order(12, "birth", 25)
    assert go(play, 1, "day").told(4, "outcome.none") == [{}]
    fell(play, 15)
    play.order(12, "birth", 15)
    assert go(play, 1, "night").told(4, "outcome.worked") == [{}]
    assert go(play, 2).told(4, "sight.alone") == [{"seat": 26, "skill": "warrior_training", "targets": []}]


def test_dovewing_sees_no_clan_in_a_rogue_and_hears_whom_sol_wins():
    play = powers("rogue river/sol")
    play.order(4, "star_sight", 25)
    assert play.told(4, "outcome.seen") == [{"target": 25, "role": "rogue", "clan": []}]
    play.order(26, "beguile", 9, 25)
    assert play.told(4, "outcome.faction") == [{"target": [9, 25], "faction": "sol"}]


def test_a_death_ends_that_cats_hunger_and_no_others():
    play = go(state("wind/leader river/leader shadow/warrior", variants=("famine",)), 1, "night")
    fell(play, 1)
    assert told(go(play, 2), "you.blocked") == [2]


def test_nobody_shields_a_sol_who_has_died_tonight():
    play = go(with_sol(), 1, "night")
    wound(play, 23)
    pick(play, 23, "beguile")
    play.seat(23).status, play.seat(23).fate = "out", "fallen"
    play.order(4, "prowess", 23)
    assert play.injured == []


def test_sol_won_back_can_beguile_no_more():
    play = with_sol(victory="stars")
    fell(play, 3, 9)
    assert go(play, 6).seat(23).faction == "river" and "beguile" not in play.seat(23).skills


def test_dovewing_hears_of_an_exile_and_of_a_vain_heal_but_not_of_her_own_sight():
    play = powers()
    play.order(4, "star_sight", 10)
    assert play.told(4, "sight.on") == []
    play.order(2, "heal", 10)
    assert play.told(4, "outcome.none") == [{}]
    wound(play, 8)
    play.order(10, "prowess", 8)
    assert play.told(4, "outcome.role") == [{"target": 10, "role": "rogue"}]


def test_famine_never_takes_lionblaze():
    cast = "thunder/lionblaze " + "thunder/elder " * 5 + "wind/warrior"
    nightfalls = (go(state(cast, seed=str(seed), variants=("famine",)), 1, "night") for seed in range(30))
    assert {seat for play in nightfalls for seat in play.state.doomed} == {2, 3, 4, 5, 6}


def test_another_cats_death_does_not_spare_the_one_whom_famine_has_doomed():
    play = go(state("thunder/warrior " + "thunder/elder " * 5 + "wind/warrior", variants=("famine",)), 1, "night")
    [doomed] = play.state.doomed
    fell(play, 7)
    assert doomed in go(play, 2, "night").out


def test_the_victory_condition_is_explained_against_sol_only_when_he_plays():
    for play, key in ((with_sol(), "news.victory_sol"), (forest(), "news.victory_dark")):
        assert go(play, 3).announced(key) == [{"victory": "clan_war"}]
