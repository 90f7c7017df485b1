"""Statements are read out of what people write, and every wording of one reads back as itself."""

import pytest

from moonwarden.adapters.players.phrasebook import Phrasebook
from moonwarden.adapters.players.simulation import game as simulation
from moonwarden.adapters.text import LANGUAGES
from moonwarden.engine.core import reducer
from moonwarden.engine.core.mind.statements import Shorthand, Statement
from moonwarden.engine.core.views import PublicView
from moonwarden.engine.games import rules_of
from moonwarden.engine.games.computers import team_for

NAMES = ["我本人", "🤖小满", "阿狸🦊", "Ben", "🤖Alder", "老王", *(f"P{seat:02}" for seat in range(7, 13))]


def phrasebook(game, language="zh"):
    rules, book = rules_of(game), Phrasebook(game, language, NAMES, "1")
    rules.deal(state := reducer.new_state(rules, "1"), len(NAMES))
    reducer.start(rules, state)
    book.record = team_for(PublicView(rules, state), [1], "1", book).record
    return book


def brief(said):
    source = f"by {said.other}" if said.other > 0 and said.kind != "ask" else ""
    about = [said.reason, str(said.other or "")] if said.kind == "ask" else []
    return " ".join(filter(None, [said.kind, str(said.target or ""), said.name, source, *about]))


CLASSIC = """
我是预言家，3号查杀 | claim seer, result 3 wolf
9给2发了金水 | result 2 village by 9
归票5 | call 5
我是預言家，３號查殺 | claim seer, result 3 wolf
1号预言家，昨晚验的7，好人 | claim seer, result 7 village
我跳预言家，摸的十一号是狼 | claim seer, result 11 wolf
预言家在这，4是我的金水，今天出6 | claim seer, result 4 village, call 6
我是女巫，昨晚救了2号 | claim witch, saved 2
我女巫，5是银水 | claim witch, saved 5
我就一个平民 | claim villager
我是张枪，别投我 | claim hunter
三六九里面开两狼 | accuse 3, accuse 6, accuse 9
我觉得3、5是狼，7是好人 | accuse 3, accuse 5, defend 7
站边8号，不信4 | defend 8, accuse 4
5号不是狼 | defend 5
阿狸有点可疑 | accuse 3
投老王吧 | call 6
先出4，不对，出7 | call 7
@🤖小满 你是什么身份？ | ask 2 role
2号你为什么投我 | ask 2 why
小满，你怎么看7号 | ask 2 view 7
今晚刀5 | plan 5 kill
明天我来跳预言家 | plan seer
I'm the seer, and I checked 3: wolf | claim seer, result 3 wolf
i think #4 is lying. vote 4 | call 4, accuse 4
Alder, what do you think of 7? | ask 5 view 7
I trust Ben but 9 is sus | defend 4, accuse 9
别投5 |
如果我是预言家，我就验3 |
5号说3号是狼 |
5号昨天投了3号 |
3号是狼吗 |
第2天了，还有3个人没说话，10分钟后投票 |
我是狼我早就赢了 |
我不是预言家 |
If I were the seer I would check 3 |
"""
BLOOD_MOON = """
我是占卜师，8号是非村民 | claim seer, result 8 wolf
今晚感染4号 | plan 4 infect
我是替罪羊，别平票 | claim scapegoat
"""
WARRIORS = """
我受伤了，求奶 | wounded
我是风族的 | claim wind
集火7号 | plan 7 fight
我验了5号，是黑森林 | result 5 dark_forest
I'm wounded | wounded
"""
CASES = [
    (game, *map(str.strip, row.split("|")))
    for game, rows in (("classic", CLASSIC), ("bloodmoon", BLOOD_MOON), ("warriors", WARRIORS))
    for row in rows.strip().splitlines()
]


@pytest.mark.parametrize(("game", "text", "meant"), CASES)
def test_a_persons_words_are_read(game, text, meant):
    assert sorted(map(brief, phrasebook(game).read(text, 1))) == sorted(filter(None, meant.split(", ")))


@pytest.mark.parametrize(
    "text", ["", "3" * 5000, "三" * 999, "验" * 999, "3是" * 499, "\ue003是狼", "0号查杀，99号金水"]
)
def test_nonsense_says_nothing(text):
    assert phrasebook("classic").read(text, 1) == []


def gist(statements, speaker):
    """Less what only fills a turn."""
    filler = ("reason", "agree", "nothing")
    return {
        (said.kind, said.target, said.term)
        for said in statements
        if said.kind not in filler and not (said.kind == "defend" and said.target == speaker)
    }


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("game", "games"), [("classic", 8), ("bloodmoon", 8), ("warriors", 4)])
def test_what_computers_say_reads_back_as_what_they_meant_and_fits_a_phone(game, games, language, monkeypatch):
    said = []

    class Noting(Shorthand):
        def word(self, statements, longest):
            said.append((0, statements, longest))
            return super().word(statements, longest)

    monkeypatch.setattr(simulation, "Shorthand", Noting)
    listen = simulation.Game._send_speech
    monkeypatch.setattr(
        simulation.Game, "_send_speech", lambda self, s: said.append((s.seat, s.statements, 300)) or listen(self, s)
    )
    for number in range(games):
        simulation.Game(simulation.Plan(game, len(NAMES), "talk"), number).play()
    book, texts = phrasebook(game, language), []
    for speaker, statements, longest in said:
        texts.append(text := book.word(statements, longest, speaker))
        assert 0 < len(text) <= min(longest, 120 if language == "zh" else 300)
        assert gist(book.read(text, speaker), speaker) == gist(statements, speaker), text
    assert len(set(texts)) > len(texts) / 3


def test_a_text_that_would_not_fit_loses_its_last_statements():
    allies = [Statement("ally", seat) for seat in (10, 11, 12)]
    assert phrasebook("bloodmoon").word(allies, 19) == "10号自己人。11号自己人"
