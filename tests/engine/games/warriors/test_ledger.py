"""What came of each use of a skill: the ledger has it, and Dovewing hears the same of the cats that she watches."""

from moonwarden.engine.core.actions import Amend
from moonwarden.engine.core.notices import LEDGER
from tests.engine.games.screens import shown
from tests.engine.games.warriors.scenes import fell, forest, go, powers, told, war, with_sol, wound

DOVEWING = 4


def outcome(play, skill):
    """The targets of the skill's use in the latest step, then its result."""
    ledger = [notice for notice in play.latest if notice.to == LEDGER]
    [at] = [at for at, each in enumerate(ledger) if each.key == "trace.outcome" and each.values["skill"] == skill]
    return ledger[at].values["targets"], *shown(play, [ledger[at + 1]])[0]


def test_a_declaration_a_gift_a_heal_a_reading_and_a_watch():
    play = go(powers(), 1, "night")
    wound(play, 9)
    war(play, 1, "wind")
    assert outcome(play, "declare_war") == ([], "news.war", "thunder", "wind")
    play.order(11, "wisdom", 15)
    assert outcome(play, "wisdom") == ([15], "outcome.worked")
    play.order(8, "heal", 9)
    assert outcome(play, "heal") == ([9], "outcome.health", 9, "healthy")
    assert play.told(8, "you.heal") == [{"target": 9, "faction": "wind", "clans": []}]
    play.order(8, "star_speak", 23)
    assert outcome(play, "star_speak") == ([23], "outcome.read", 23, "elder", "dark_forest")
    play.order(DOVEWING, "star_sight", 9)
    assert outcome(play, "star_sight") == ([9], "outcome.seen", 9, "warrior", ["wind"])
    assert play.told(DOVEWING, "you.watch") == [{"target": 9}]


def test_dovewing_hears_of_another_seers_look_and_of_her_own_other_skills():
    play = powers()
    play.do(Amend(15, "grant", "star_sight"))
    play.do(Amend(DOVEWING, "grant", "fight"))
    play.order(DOVEWING, "star_sight", 9)
    for seat, skill in ((15, "star_sight"), (DOVEWING, "fight")):
        play.order(seat, skill, 9)
        assert play.told(DOVEWING, "sight.on") == [{"seat": seat, "skill": skill, "targets": [9]}]


def test_a_promotion_is_one_line_with_its_cause_and_dovewing_hears_of_it():
    play = powers("wind/apprentice")
    play.order(DOVEWING, "star_sight", 25)
    assert go(play, 2).told(LEDGER).count("成为武士") == 1 and "25号 P25 成为武士：武士训练" in play.told(LEDGER)
    assert play.told(DOVEWING, "outcome.role") == [{"target": 25, "role": "warrior"}]


def test_a_corruption_and_why_another_failed():
    play = go(forest(dark=(5, 11, 17, 23)), 1, "night")
    for seat, target in ((5, 3), (11, 1), (17, 7), (23, 9)):
        play.order(seat, "corrupt", target)
    play.next()
    assert play.told(LEDGER, "trace.immune") == [{"target": seat, "role": "leader"} for seat in (1, 7)]
    assert play.told(LEDGER, "trace.too_many") == [{"target": 9}]
    results = [notice.key for notice in play.latest if notice.to == LEDGER and notice.key.startswith("outcome.")]
    assert results == ["outcome.faction", *["outcome.none"] * 3]
    assert play.told(3, "role_card.skill") == [{"skill": "corrupt"}]


def test_a_sacrifice_and_a_beguiling_that_wins_nobody():
    play = with_sol(followers=(3, 9))
    fell(play, 9)
    play.order(4, "prowess", 23)
    assert outcome(play, "sacrifice") == ([3], "outcome.shield", 3)
    go(play, 3, "night").order(23, "beguile", 3)
    assert outcome(play, "beguile") == ([3], "outcome.none")


def test_a_rogues_recollection_and_forgetting():
    play = forest("rogue")
    play.order(4, "prowess", 25)
    [witness] = told(play, "you.recollect")
    assert outcome(play, "recollection") == ([witness], "outcome.worked")
    while "forget" not in play.seat(25).choices:
        play.next()
    play.order(25, "forget", word="skill.counter")
    assert outcome(play, "forget") == ([], "outcome.forgot", "counter")


def test_each_clans_prey_and_heads_and_the_number_of_the_card():
    play = forest(variants=("famine",))
    fell(play, 9)
    go(play, 1, "day").order(9, "prophecy", word="7")
    play.next()
    assert play.told(LEDGER, "trace.prey")[0] == {"clan": "thunder", "prey": -1, "heads": 3}
    assert play.told(LEDGER, "trace.omen") == [{"number": 7, "card": "peace"}]
