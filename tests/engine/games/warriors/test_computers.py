"""How the Dark Forest's computers work together with no chat, and how far the clans believe them."""

from moonwarden.engine.core.computer import ACT, TELL
from moonwarden.engine.core.mind.statements import Statement
from moonwarden.engine.core.views import PublicView
from moonwarden.engine.games.computers import team_for
from moonwarden.engine.games.warriors.computers_forest import HUNTS_FROM
from tests.engine.core.mind import test_reasoning
from tests.plays import Play

LEADER, HEALER, WARRIOR, DARK_CAT, DEPUTY, RIVER_LEADER, OTHER, LAST = range(1, 9)


class Table(test_reasoning.Table):
    """The other seats are computers too."""

    def __init__(self, play, seat):
        super().__init__(play, seat)
        self.team = team_for(PublicView(play.rules, play.state), range(1, LAST + 1), "1", self.book)


def forest():
    thunder = "thunder/leader thunder/medicine_cat thunder/warrior thunder/warrior+dark"
    play = Play(
        "warriors", f"{thunder} wind/deputy river/leader river/warrior wind/warrior", force=["victory lion_tiger"]
    )
    play.order(LEADER, "declare_war", word="faction.dark_forest")
    return play


def after_corrupting(target):
    play = forest()
    play.until("night")
    play.order(DARK_CAT, "corrupt", target)
    play.until("morning")
    return play


def blow(target):
    return Statement("plan", target, "skill.fight")


def gists(statements):
    return [(said.kind, said.target) for said in statements]


def test_a_recruiter_speaks_up_for_its_recruit_and_accuses_a_cat_that_resisted():
    assert ("defend", DEPUTY) in gists(Table(after_corrupting(DEPUTY), DARK_CAT).says())
    assert ("accuse", HEALER) in gists(Table(after_corrupting(HEALER), DARK_CAT).says())


def test_a_dark_cat_promises_the_second_blow_on_its_recruit_and_never_on_a_clan_cat():
    def promised(first):
        said = Table(after_corrupting(OTHER), DARK_CAT).hears(DARK_CAT, Statement("claim", term="role.leader"))
        return [each.target for each in said.hears(LEADER, blow(first)).says() if each.kind == "plan"]

    assert promised(OTHER) == [OTHER]
    assert promised(LAST) not in ([], [LAST])


def recruit_that_heard(play, *statements):
    """The deputy, once a blow that never came has shown it a mate."""
    table = Table(play, DEPUTY).hears(DARK_CAT, blow(DEPUTY), *statements)
    play.until("night")
    table.catch_up()
    return table


def test_no_recruiter_spends_a_night_on_a_cat_that_its_kin_accused():
    accused = [Statement("accuse", seat) for seat in (LEADER, HEALER, WARRIOR, RIVER_LEADER, OTHER)]
    assert recruit_that_heard(after_corrupting(DEPUTY), *accused).names("corrupt") == [LAST]


def test_the_grown_forest_lures_the_healers_and_strikes_the_accused_either_side_of_dawn():
    play = after_corrupting(DEPUTY)
    table = recruit_that_heard(play, Statement("accuse", HEALER))
    assert table.names("fight") + table.names("fight") == []
    play.until("morning")
    while play.state.day < HUNTS_FROM:
        play.until("night")
        play.until("morning")
    assert Statement("wounded") in table.says(TELL)
    play.until("night")
    assert table.moves(ACT) == []
    assert table.names("fight") == [HEALER]
    play.until("morning")
    assert table.names("fight") == [HEALER]


def test_the_clans_test_a_self_styled_leader_on_the_next_day():
    play = forest()
    table = Table(play, WARRIOR).hears(DARK_CAT, Statement("claim", term="role.leader"))
    tested = []
    for _ in range(2):
        tested += [said.target for said in table.says() if said.kind == "plan"]
        table.hears(LEADER, blow(tested[-1]))
        play.until("night")
        play.until("morning")
    assert tested[-1] == DARK_CAT
