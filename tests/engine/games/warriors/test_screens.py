from moonwarden.engine.core.actions import Withdraw

from .. import screens
from ..screens import seating, secrets, tally
from .scenes import fell, forest, go, nursery, pick, powers, slay, state, war, with_sol, wound


def own(play, seat):
    """The status without its goal, which has a test of its own."""
    return [each for each in screens.own(play, seat) if each[0] != "status.goal"]


def test_status_shows_who_a_cat_is_and_what_it_has_left_lost_and_used():
    play = forest()
    war(play, 1, "wind")
    play.order(5, "wisdom", 1)
    wound(play, 1)
    pick(play, 1, "declare_war")
    assert own(play, 1) == [
        ("status.identity", 1, "leader", "thunder", "injured"),
        ("status.clan", "thunder"),
        ("status.skills", {"star_gift": 1, "exile": -1, "declare_war": -1, "fight": -1}),
        ("status.lost", "declare_war"),
        ("status.used", ["declare_war"]),
        ("status.honed", 1),
        ("status.war", "thunder", ["wind"]),
    ]


def test_status_shows_a_block_a_rest_a_watch_and_a_following():
    play = go(nursery(), 1, "night")
    play.order(5, "gather_herbs")
    play.order(21, "corrupt", 1)
    assert own(play, 3)[3:] == [("status.blocked", "skill.gather_herbs")]
    assert own(go(play, 2, "night"), 21)[3:] == [("status.rests", 2)] and own(go(play, 3), 21)[3:] == []
    play = powers()
    play.order(4, "star_sight", 9)
    assert own(play, 4)[-1] == ("status.watching", [9]) and ("status.loner",) in own(play, 5)
    assert own(with_sol(), 23)[-1] == ("status.followers", [3, 9])


def test_status_promises_no_shield_that_the_injury_has_taken():
    play = powers()
    play.order(10, "prowess", 3)
    assert own(play, 3)[-2] == ("timer.unbeaten", (2, "night"))
    pick(play, 3, "unbeaten")
    assert own(play, 3)[3:] == [("status.lost", "unbeaten")]


def test_the_dead_see_their_own_skills_and_what_their_place_shows_them():
    play = forest(dark=(17, 23))
    fell(play, 3, 9, 23)
    play.order(12, "birth", 9)
    go(play, 1, "day").order(3, "prophecy", word="7")
    assert own(play, 3) == [
        ("status.identity", 3, "warrior", "thunder", "out"),
        ("status.clan", "thunder"),
        ("status.skills", {"prophecy": -1, "vigil": -1}),
        ("status.fate", "starclan"),
        ("you.medicine_cats", [2]),
        ("you.tally", 7, 1, [3]),
        ("you.numbers_left", list(range(1, 20))),
    ]
    assert own(play, 9)[2:] == [("status.fate", "unborn"), ("timer.rebirth", (2, "night"))]
    assert own(play, 23)[3:] == [("status.fate", "forest"), ("you.dark_roster", 1), ("you.dark_cat", 17, "shadow")]
    play.do(Withdraw(3))
    assert ("you.tally", 7, 1, [3]) not in own(play, 3)


def test_the_seating_shows_all_that_has_been_announced():
    play = state("thunder/leader wind/leader wind/warrior river/sol river/elder", variants=("sol",))
    assert seating(play) == [("seating.present", 5, [1, 2, 3, 4, 5]), ("seating.revealed", 4, "sol")]
    war(play, 1, "sol")
    fell(play, 3)
    assert seating(go(play, 3)) == [
        ("seating.present", 4, [1, 2, 4, 5]),
        ("seating.out", 1, [3]),
        ("seating.revealed", 4, "sol"),
        ("seating.card", "peace"),
        ("status.war", "thunder", ["sol"]),
        ("seating.victory", "clan_war"),
    ]
    assert play.announced("news.victory_sol") and not play.announced("news.victory_dark")


def test_the_director_sees_clans_deaths_outsiders_and_the_unborn():
    play = forest("rogue wind/elder+loner")
    war(play, 1, "wind")
    slay(play, 4, 7)
    fell(play, 9)
    play.order(18, "birth", 9)
    wound(play, 13)
    assert secrets(go(play, 1, "night"))[:4] == [
        ("secret.clan", "thunder", 6, [1, 2, 3, 4, 5, 6], ["wind"]),
        ("secret.clan_bereft", "wind", 7, [7, 8, 9, 10, 11, 12, 26], []),
        ("secret.clan", "shadow", 6, [13, 14, 15, 16, 17, 18], []),
        ("secret.clan", "river", 6, [19, 20, 21, 22, 23, 24], []),
    ]
    wound(play, 19)
    lines = secrets(play)

    def under(seat, count):
        return lines[lines.index(("secret.seat", seat)) + 1 :][:count]

    assert under(9, 3) == [("status.fate", "unborn"), ("status.clan", "shadow"), ("timer.rebirth", (2, "night"))]
    assert under(19, 1) == [("secret.choice", "disable", "morning")]
    assert under(25, 2) == [("secret.rogue", 1, []), ("timer.forget", (3, "morning"))]
    assert under(26, 1) == [("secret.loner",)] and lines.count(("secret.loner",)) == 1
    assert ("secret.kill", 7, 1, "leader", "wind", 4, "thunder") in lines
    assert ("secret.death", 9, 1, "warrior", "wind") in lines and ("you.omen", "peace") in lines
    assert sum(len(line[2]) for line in lines if line[0] == "secret.card") == 18
    assert ("trace.rogue_won", 25) in secrets(go(forest("rogue"), 8, "night"))


def test_the_director_sees_the_progress_of_tasks_herbs_and_famine():
    cast = "wind/medicine_cat wind/leader wind/elder wind/elder river/medicine_apprentice river/warrior+dark"
    play = state(cast, victory="stars", variants=("famine",))
    wound(play, 3)
    play.order(1, "heal", 3)
    go(play, 1, "night").order(5, "gather_herbs")
    hungry, doomed = play.state.hungry, play.state.doomed
    assert secrets(play)[-4:] == [
        ("secret.healed", [3]),
        ("secret.herbs", ["river"]),
        ("secret.hungry", hungry),
        ("secret.doomed", doomed),
    ]
    play = forest(victory="stars")
    fell(play, *range(3, 7), *range(8, 13), *range(14, 17))
    assert secrets(go(play, 3))[-3:] == [
        ("seating.victory", "stars"),
        ("secret.done", ["apprentices_trained"]),
        ("secret.swelled",),
    ]


def test_a_rogue_that_has_won_sees_it_in_its_status():
    assert ("you.rogue_won",) in own(go(forest("rogue"), 8, "night"), 25)


def test_the_tally_says_only_that_ballots_are_secret():
    assert tally(forest()) == [("seating.secret_ballots",)]


def test_the_example_of_a_declaration_names_a_clan_not_yet_at_war():
    play = forest()
    war(play, 1, "wind")
    assert "宣战 影族" in go(play, 2).status(1)


def test_the_director_sees_a_war_once_for_its_clan_and_not_for_each_cat():
    play = forest()
    war(play, 1, "wind")
    assert [each for each in secrets(play) if each[0] == "status.war"] == []


def test_a_corrupted_warrior_is_given_the_dark_forests_goal_and_never_told_to_fight_for_his_clan():
    play = go(forest(dark=(21,)), 1, "night")
    assert "和你的族群一起" in play.status(3)
    play.order(21, "corrupt", 3)
    play.next()
    for text in (play.heard(21), play.told(3), play.status(3)):
        assert ("目标：和黑森林一起" in text, "和你的族群一起" in text, "为族群而战" in text) == (True, False, False)


def test_a_warrior_is_warned_until_his_clan_has_declared_war_and_told_why_a_skill_is_barred():
    play = forest(dark=(4,))
    assert "本族还没有宣战" in play.heard(3) and "不需要宣战" in play.status(4)
    war(play, 1, "wind")
    assert "本族已向风族宣战" in play.status(3) and "还没有宣战" in play.status(9)
    go(play, 1, "night").order(4, "corrupt", 1)
    go(play, 2, "night")
    assert "昨夜发动过黑化" in play.told(4) and "奇数日" in play.told(2)
