"""What a computer concludes from what its seat is told, and what it does about it."""

import ast
from pathlib import Path

import msgspec
import pytest

import moonwarden.engine.core.mind as mind
from moonwarden.engine.core import reducer
from moonwarden.engine.core.actions import Close, Order, Say
from moonwarden.engine.core.computer import ACT, CONFER, DISCUSS, REACT, TELL
from moonwarden.engine.core.mind.statements import Shorthand, Speech, Statement
from moonwarden.engine.core.views import PublicView, SeatView
from moonwarden.engine.games.computers import team_for
from tests.plays import Play


class Table:
    """A computer in one seat of a play, which has heard that seat's lines as they come back from storage."""

    def __init__(self, play, seat, seed="1"):
        self.play, self.seat, self._heard, self.book = play, seat, 0, Shorthand()
        self.team = team_for(PublicView(play.rules, play.state), [seat], seed, self.book)

    def catch_up(self):
        for notice in self.play.notices[self._heard :]:
            self.team.hear(notice.to, notice.key, msgspec.json.decode(msgspec.json.encode(notice.values)))
        self._heard = len(self.play.notices)
        self.team.players[self.seat].look(SeatView(self.play.rules, self.play.state, self.seat))
        return self.team.players[self.seat]

    def hears(self, speaker, *statements):
        self.catch_up()
        self.team.listen(speaker, statements)
        return self

    def is_told(self, speaker, channel, *statements):
        self.catch_up().hear("chat", {"channel": channel, "seat": speaker, "text": self.book.word(statements, 99)})
        return self

    @property
    def suspicion(self):
        return self.catch_up().suspicion

    def moves(self, step=ACT):
        player = self.catch_up()
        return player.move(step, player.view)

    def says(self, step=DISCUSS):
        said = [each for move in self.moves(step) if isinstance(move, Speech) for each in move.statements]
        self.team.listen(self.seat, said)
        return said

    def names(self, skill):
        return [seat for move in self.moves() if getattr(move, "skill", "") == skill for seat in move.targets]


def claim(role):
    return Statement("claim", term=f"role.{role}")


def found(target, faction="wolf"):
    return Statement("result", target, f"faction.{faction}")


WOLF, MATE, THIRD, SEER, WITCH, HUNTER, PLAIN, OTHER, LAST = range(1, 10)


def nine():
    return Play("classic", "werewolf werewolf werewolf seer witch hunter villager villager villager", speech="free")


def test_beliefs_add_up_to_the_cast_and_agree_with_what_the_seat_knows():
    play = nine()
    play.order(SEER, "check", WOLF)
    play.until("speech")
    seer = Table(play, SEER)
    assert seer.suspicion[1:] == pytest.approx([1, *[2 / 7] * 2, 0, *[2 / 7] * 5], abs=1e-6)
    odds = seer.catch_up().role_odds()
    assert {role: round(sum(chances), 2) for role, chances in odds.items()} == seer.team.record.cast
    assert (odds["seer"][SEER], odds["werewolf"][WOLF]) == pytest.approx((1, 1), abs=1e-3)


def test_of_two_seers_one_lies_and_a_false_check_on_oneself_shows_which():
    play = nine()
    play.until("speech")
    for seat, verdict in ((OTHER, pytest.approx(0.5, abs=0.15)), (PLAIN, pytest.approx(0.95, abs=0.05))):
        table = Table(play, seat).hears(SEER, claim("seer"), found(MATE)).hears(WOLF, claim("seer"), found(PLAIN))
        assert table.suspicion[SEER] + table.suspicion[WOLF] == pytest.approx(1, abs=0.2)
        assert table.suspicion[WOLF] == verdict


def test_the_death_of_one_seer_by_night_condemns_the_other_and_those_who_voted_with_him():
    play = nine()
    play.until("speech")
    table = Table(play, OTHER).hears(SEER, claim("seer")).hears(WOLF, claim("seer"))
    play.until("vote")
    play.order([WOLF, MATE], "vote", SEER)
    play.order([SEER, WITCH, HUNTER], "vote", LAST)
    play.until("night")
    play.order(WOLF, "kill", SEER)
    play.until("vote")
    assert table.suspicion[WOLF] > 0.8 > table.suspicion[MATE] > table.suspicion[PLAIN]
    assert table.names("vote") == [WOLF]
    assert table.catch_up().thought(Order(OTHER, "vote", (WOLF,))).values["because"] == "rival"


def test_wolves_counter_claim_and_keep_to_their_story():
    stories = []
    for seed in range(10):
        play = nine()
        play.until("speech")
        table = Table(play, WOLF, str(seed)).hears(SEER, claim("seer"), found(MATE))
        said = table.says()
        for _ in range(2):
            play.until("night")
            play.until("speech")
            said += table.says()
        if claim("seer") in said:
            stories.append([each for each in said if each.kind in ("claim", "result")])
    assert len(stories) >= 8
    for story in stories:
        assert [each.kind for each in story] == ["claim", "result", "result", "result"]
        assert len({each.target for each in story} - {SEER}) == 4
        assert not {found(MATE), found(THIRD)} & set(story)
        assert sum(each.name == "wolf" for each in story) <= 2


def test_a_cornered_wolf_never_takes_a_role_that_is_spoken_for():
    play = nine()
    play.until("speech")
    for seed in range(10):
        table = Table(play, WOLF, str(seed)).hears(MATE, claim("seer")).hears(WITCH, claim("witch"))
        table.hears(SEER, claim("seer"), found(WOLF), Statement("call", WOLF)).hears(LAST, Statement("call", WOLF))
        assert table.says()[0] in (claim("hunter"), claim("villager"))


def test_a_wolf_gives_up_a_packmate_who_cannot_be_saved():
    play = nine()
    play.until("vote")
    table = Table(play, WOLF).hears(SEER, claim("seer"), found(MATE))
    for seat in (SEER, WITCH, HUNTER, PLAIN, OTHER, LAST):
        table.hears(seat, Statement("call", MATE))
    assert table.names("vote") == [MATE]
    assert table.catch_up().thought(Order(WOLF, "vote", (MATE,))).values["because"] == "sacrifice"


def test_a_wolf_follows_a_persons_plan_even_after_it_has_ordered():
    play = nine()
    table = Table(play, WOLF)
    [first] = table.names("kill")
    play.order(WOLF, "kill", first)
    wanted = LAST if first != LAST else OTHER
    table.is_told(MATE, "pack", Statement("plan", wanted, "skill.kill"))
    answer, order = table.moves(REACT)
    assert isinstance(answer, Say) and table.book.read(answer.text, WOLF) == (Statement("agree"),)
    assert order == Order(WOLF, "kill", (wanted,))


def test_a_private_line_is_never_answered_in_public():
    play = nine()
    play.until("vote")
    assert Table(play, PLAIN).moves(REACT) == []
    leader = Table(forest(), LEADER)
    assert leader.moves(REACT) == []
    assert [order.skill for order in leader.moves(ACT)] == ["declare_war"]


def test_a_question_is_answered_once():
    play = nine()
    play.until("speech")
    table = Table(play, PLAIN).hears(SEER, claim("seer"), found(WOLF))
    table.hears(HUNTER, Statement("ask", PLAIN, reason="view", other=WOLF))
    assert table.says(TELL) == [Statement("accuse", WOLF, reason="checked", other=SEER)]
    assert table.says(TELL) == []


def test_a_home_made_role_is_played_from_its_blocks():
    ability = {"id": "sniff", "block": "inspect", "when": "night", "on_self": False}
    play = nine()
    play.rules = play.rules.edition("classic+test", [{"id": "fox", "side": "village", "abilities": [ability]}])
    play.state.seats.clear()
    play.rules.cast(play.state, ["werewolf", "werewolf", "fox", "villager", "villager", "villager"])
    play.notices.clear()
    table = Table(play, 3)
    assert len(table.names("sniff")) == 1
    reducer.apply(play.rules, play.state, Order(3, "sniff", (WOLF,)))
    play.notices += reducer.apply(play.rules, play.state, Close())
    play.until("speech")
    assert table.says()[:3] == [claim("fox"), found(WOLF), Statement("call", WOLF)]


def blood_moon(*events):
    cast = "werewolf wolf_father seer witch idiot patient florist magician"
    return Play("bloodmoon", cast, force=[" ".join(["moon", *events])], first_night_hunt="on")


def test_a_seers_clean_check_fades_where_infection_spreads():
    play = blood_moon("eclipse")
    play.order(3, "divine", 7)
    play.until("day")
    table = Table(play, 3)
    assert table.suspicion[7] < 0.01
    play.until("dusk")
    play.until("day")
    assert 0.05 < table.suspicion[7] < table.suspicion[8]


def test_a_claw_mark_names_the_pack_to_a_convert():
    play = blood_moon("eclipse", "claw_mark")
    play.order(2, "infect", 7)
    for stage in ("day", "early", "day", "early"):
        play.until(stage)
    wolf, convert = Table(play, 1), Table(play, 7)
    convert.team.record.phrasebook = wolf.book
    [mark] = [move for move in wolf.moves() if move.skill == "claw_mark"]
    play.order(1, "claw_mark", text=mark.text)
    play.until("day")
    assert convert.suspicion[1] == convert.suspicion[2] == pytest.approx(1)


LEADER, HEALER, WARRIOR, DARK_CAT, ELDER = range(1, 6)


def forest():
    cast = "thunder/leader thunder/medicine_cat thunder/warrior wind/warrior+dark wind/elder river/leader shadow/deputy"
    return Play("warriors", cast, force=["victory stars"])


def test_a_wounded_cat_calls_and_a_medicine_cat_comes():
    play = forest()
    play.order(7, "prowess", WARRIOR)
    assert Statement("wounded") in Table(play, WARRIOR).says(TELL)
    assert Table(play, HEALER).names("heal") == []
    assert Table(play, HEALER).hears(WARRIOR, Statement("wounded")).names("heal") == [WARRIOR]


def test_a_fighter_finishes_the_blow_that_a_person_has_begun():
    play = forest()
    play.order(LEADER, "declare_war", word="faction.dark_forest")
    table = Table(play, WARRIOR).hears(LEADER, Statement("plan", DARK_CAT, "skill.fight"))
    assert table.says() == [Statement("plan", DARK_CAT, "skill.fight", "finish")]
    assert table.names("fight") == [DARK_CAT]


def test_a_dead_healer_passes_on_what_it_found():
    play = forest()
    play.until("night")
    play.order(HEALER, "star_speak", DARK_CAT)
    for _ in range(2):
        play.order(7, "prowess", HEALER)
        play.until("morning")
    play.until("night")
    table = Table(play, HEALER)
    texts = [move.text for step in (CONFER, ACT) for move in table.moves(step)]
    assert [list(table.book.read(text, 0)) for text in texts] == [[found(DARK_CAT, "dark_forest")]] * 2


def test_no_computer_reaches_into_a_view():
    """A view keeps the true state in private attributes, and the twin tests cover all that is public on it."""
    engine = Path(mind.__file__).parents[2]
    patterns = "core/mind/*.py", "core/computer.py", "games/*/computers*.py", "games/*/computers/*.py"
    files = [path for pattern in patterns for path in engine.glob(pattern)]
    assert len(files) > 12
    attributes = {
        node.attr
        for path in files
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Attribute)
    }
    assert attributes.isdisjoint({"_state", "_seat", "seed"})
