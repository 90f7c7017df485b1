"""How Blood Moon's computers play its own skills, and how the wolves work together."""

from moonwarden.engine.core.computer import CONFER, TELL
from moonwarden.engine.core.mind.statements import Statement
from tests.engine.core.mind.test_reasoning import Table, claim, found
from tests.engine.games.bloodmoon.scenes import (
    DOCTOR,
    FATHER,
    FLORIST,
    HUNTER,
    IDIOT,
    MAGICIAN,
    PATIENT,
    SEER,
    WEREWOLF,
    WITCH,
    after,
    day_of,
    dusk_of,
    exile,
    first_night,
    with_sheriff,
)


def backed(said):
    return [each.target for each in said if each.kind == "defend"]


def test_a_seer_passes_on_his_result_by_letter_and_the_reader_heeds_it():
    play = day_of("letter", after(SEER, "divine", FATHER))
    play.order([DOCTOR, WITCH], "vote", PATIENT)
    play.order(HUNTER, "vote", SEER)
    play.until("dusk")
    seer = Table(play, SEER)
    [letter] = [move for move in seer.moves() if move.skill == "letter"]
    assert list(seer.book.read(letter.text, 0)) == [found(FATHER)]
    assert FATHER not in letter.targets

    play.order(SEER, "letter", FLORIST, text=letter.text)
    play.until("deep")
    reader, bystander = Table(play, FLORIST), Table(play, MAGICIAN)
    reader.team.record.phrasebook = seer.book
    assert reader.suspicion[FATHER] > 2 * bystander.suspicion[FATHER]


def test_the_pack_and_its_convert_find_each_other_by_speaking_up():
    play = day_of(play=after(FATHER, "infect", FLORIST))
    father, convert = Table(play, FATHER), Table(play, FLORIST)
    assert max(father.suspicion[FLORIST], convert.suspicion[FATHER]) < 0.8
    nod = father.says(TELL)
    assert backed(nod) == [FLORIST]
    answer = convert.hears(FATHER, *nod).says(TELL)
    assert backed(answer) == [FATHER]
    assert min(father.hears(FLORIST, *answer).suspicion[FLORIST], convert.suspicion[FATHER]) > 0.8
    assert father.says(TELL) == convert.says(TELL) == []


def test_a_villager_makes_nothing_of_the_same_words():
    florist = Table(day_of(), FLORIST).hears(FATHER, Statement("defend", FLORIST))
    assert florist.says(TELL) == []
    assert florist.suspicion[FATHER] < 0.2


def test_a_wolf_votes_where_the_pack_can_outvote_those_against_his_packmate():
    play = day_of()
    play.order([SEER, DOCTOR, WITCH], "vote", FATHER)
    play.order([HUNTER, PATIENT], "vote", FLORIST)
    play.order(MAGICIAN, "vote", IDIOT)
    assert Table(play, WEREWOLF).names("vote") == [FLORIST]


def test_in_the_vote_of_distrust_a_wolf_spares_his_packmate_and_no_villager():
    play = day_of("distrust", day_of(stage="dusk"))
    play.order([SEER, DOCTOR], "vote", WITCH, HUNTER)
    spared, spent = Table(play, WEREWOLF).names("vote")
    assert spared == FATHER
    assert spent in (WITCH, HUNTER)


def test_a_wolf_leaves_the_badge_to_his_packmate():
    play = with_sheriff(FATHER)
    exile(play, FATHER)
    assert Table(play, FATHER).names("badge") == [WEREWOLF]


def plan_of(table):
    [say] = table.moves(CONFER)
    [plan] = table.book.read(say.text, table.seat)
    return plan.name, plan.target


def test_the_father_picks_a_seat_that_can_be_turned_and_the_werewolf_a_known_seer():
    play = dusk_of(play=first_night(12))
    play.next()
    father = Table(play, FATHER).hears(HUNTER, claim("hunter")).hears(FLORIST, claim("florist"))
    assert plan_of(father) == ("infect", FLORIST)
    assert plan_of(Table(play, WEREWOLF).hears(SEER, claim("seer"))) == ("kill", SEER)
