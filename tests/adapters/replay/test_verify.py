"""`moonwarden verify` accepts what was played, and nothing else."""

import lzma
import re
import shutil
from copy import deepcopy
from pathlib import Path

import pytest
from msgspec.structs import replace
from typer.testing import CliRunner

from moonwarden.adapters.replay import attachment, page, recap, verdict
from moonwarden.adapters.replay.audit import differences
from moonwarden.adapters.replay.record import Step, fingerprint
from moonwarden.adapters.text.kinds import LineKind
from moonwarden.bot.cli.main import app
from moonwarden.engine.core.actions import Close, Force, Order
from moonwarden.engine.core.notices import LEDGER, PUBLIC, line
from moonwarden.engine.games.editions import Edition
from moonwarden.engine.service import datafile, play
from tests.ticking import Ticking

from .games import dealt

FIXTURES = Path(__file__).parents[2] / "fixtures"


@pytest.fixture
def verify(tmp_path):
    def run(content, *options):
        (tmp_path / "replay.html").write_bytes(content if isinstance(content, bytes) else content.encode())
        result = CliRunner().invoke(app, ["verify", str(tmp_path / "replay.html"), *options], catch_exceptions=False)
        return result.exit_code, result.output

    return run


@pytest.mark.parametrize("language", ["zh", "en"])
def test_a_game_with_undo_a_substitute_an_amendment_a_red_card_and_an_abort_verifies(record, verify, language):
    code, output = verify(page.draw(record, language))
    assert code == 0, output
    assert f"Seed hash:   {record.seal}" in output


@pytest.mark.parametrize(("game", "size"), [("bloodmoon", 14), ("warriors", 17), ("classic", 9)])
async def test_a_random_game_under_aliases_verifies_with_the_fingerprint_of_its_recap(tmp_path, verify, game, size):
    async with dealt(tmp_path, game, size, aliases=True, waiting=["小满"], options={"day_limit": 4}) as played:
        await played.at_random(3)
        for command in (
            "撤销",
            "撤销 1",
            "撤销",
            "撤销 1",
            "撤销 阶段",
            "替补 3",
            "暂停",
            "继续",
            "公告 你好",
            "黄牌 1",
            "撤销",
            "撤销 1",
        ):
            await played.says(0, command)
        if game == "warriors":
            await played.says(3, "发言 大家好")
        await played.at_random()
        posted = (await recap(played.service.archive, 1))[-1].values["fingerprint"]
        await played.says(0, "公告 辛苦了")
        record = await played.record()
    code, output = verify(page.draw(record, "zh"), "--fingerprint", posted)
    assert code == 0, output


async def test_talk_in_a_stage_that_was_undone_is_checked_against_that_stage(tmp_path):
    async with dealt(tmp_path, "warriors") as game:
        cat = game.seat_of("medicine_cat")
        await game.says(0, f"修正 {cat} 出局")
        await game.until("day")
        await game.says(cat, "群聊 星族 我到星族了")
        await game.undo()
        assert list(differences(await game.record())) == []


def lines(record, audience, key):
    return list(record.said(audience, key))


def order(record, skill, undone=False):
    return next(s for s in record.steps if getattr(s.action, "skill", "") == skill and s.undone == undone)


def retarget(step, seat):
    step.action = replace(step.action, targets=(seat,))


FORGERIES = {
    "the seed": ("- seed", lambda r: setattr(r, "seed", "other")),
    "the deal": ("- deal", lambda r: lines(r, LEDGER, LineKind.DEALT)[0].values.update(role="baker")),
    "an action": ("- notices", lambda r: retarget(order(r, "infect"), order(r, "divine").action.seat)),
    "an undone action": ("- notices", lambda r: retarget(order(r, "kill", True), order(r, "infect").action.targets[0])),
    "an illegal action": ("the rules refuse", lambda r: retarget(order(r, "infect"), 99)),
    "an unknown skill": ("no action of this game", lambda r: r.steps.insert(1, Step(0, Order(1, "fly")))),
    "a fixed draw": ("fixed by hand", lambda r: r.steps.insert(1, Step(0, Force(("moon", "full"))))),
    "a death": ("- deaths", lambda r: lines(r, LEDGER, LineKind.OUT)[-1].values.update(cause="poison")),
    "the winners": ("- winners", lambda r: setattr(r, "winners", ["wolf"])),
    "an added line": ("- notices", lambda r: r.steps[-1].lines(PUBLIC).append(line("game.won", factions=["wolf"]))),
    "a step hidden as undone": ("- journal", lambda r: r.steps.insert(1, Step(0, Close(), undone=True))),
    "an end cut off": ("- journal", lambda r: r.steps.pop()),
}


@pytest.mark.parametrize("what", FORGERIES)
def test_a_changed_record_is_rejected_even_with_a_page_drawn_to_match(record, verify, what):
    named, forge = FORGERIES[what]
    forge(forged := deepcopy(record))
    code, output = verify(page.draw(forged, "zh"))
    assert (code, named in output, "- page" in output) == (1, True, False), output


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("本局流局", "狼人获胜"),
        ("</main>", "</main><script>1</script>"),
        ('"count":1}', '"count":"x"}'),
        ("小满", "大满"),
    ],
)
def test_an_edited_file_is_rejected(record, verify, old, new):
    assert verify(page.draw(record, "zh").replace(old, new, 1))[0] == 1


def test_the_hashes_from_the_group_catch_what_the_rules_cannot(record, verify):
    html, posted = page.draw(record, "zh"), fingerprint(record.as_json())
    pasted = f"种子指纹（终局可核对）：{record.seal[:30].upper()}\n{record.seal[30:]} "
    assert verify(html, "--seal", pasted, "--fingerprint", posted)[0] == 0
    assert verify(html, "--seal", "0" * 64)[0] == 1
    assert verify(html, "--seal", "")[0] == 2
    assert verify(page.draw(replace(record, names=record.names[::-1]), "zh"), "--fingerprint", posted)[0] == 1


def test_another_rules_version_is_named_as_such_and_its_seed_is_still_checked(record, verify):
    older = replace(record, rules_version=0)
    code, output = verify(page.draw(older, "zh"))
    assert (code, "rules version 0" in output) == (3, True)
    assert verify(page.draw(replace(older, seed="other"), "zh"))[0] == 1


def test_a_page_from_another_version_is_not_vouched_for_but_can_be_drawn_again(record, verify, tmp_path):
    html = page.draw(record, "zh")
    older = html.replace(page.edition(record.game), "0ld")
    assert verify(older)[0] == 0
    assert verify(older.replace("<h2>", "<h2 id=x>"), "--redraw", str(tmp_path / "new.html"))[0] == 4
    assert (tmp_path / "new.html").read_bytes() == html.encode()


def test_a_record_whose_board_makes_no_game_is_named_as_damaged(record, verify):
    edition = Edition("classic", {"zh": "坏", "en": "Bad"}, roles=({"id": 7},))
    forged = replace(record, game=edition.id, setup=replace(record.setup, edition=edition))
    code, output = verify(page.draw(record, "zh").replace(record.as_json(), forged.as_json()))
    assert (code, "makes no game" in output) == (2, True), output


def test_crlf_and_a_bom_change_nothing(record, verify):
    html = page.draw(record, "zh")
    assert verify("\ufeff" + html.replace("\n", "\r\n")) == verify(html)


def test_what_is_no_replay_gets_a_message_that_names_the_cause(record, verify, monkeypatch):
    html = page.draw(record, "zh")
    for content, cause in (
        ("", "holds no record"),
        (b"\x89PNG\xff", "not UTF-8"),
        (html[:-3000], "cut short"),
        (html.replace('"steps":[', '"steps":[7,'), "damaged"),
        (html.replace('data-format="1"', 'data-format="2"'), "format 2"),
        (html.replace('"game":"bloodmoon"', '"game":"chess"'), "'chess'"),
    ):
        code, output = verify(content)
        assert (code, cause in output) == (2, True), output
    monkeypatch.setattr(verdict, "LARGEST_FILE", 1000)
    assert "the limit for a replay" in verify(html)[1]


def released(game):
    """A replay that the first release wrote. Never write one again."""
    return lzma.decompress((FIXTURES / f"{game}-replay-v1.html.xz").read_bytes())


@pytest.mark.parametrize("game", ["bloodmoon", "warriors"])
def test_a_replay_of_the_first_release_is_verified_as_far_as_todays_rules_can_and_drawn_anew(verify, game, tmp_path):
    code, output = verify(released(game), "--redraw", str(tmp_path / "new.html"))
    assert (code, "the same deal, deaths, roles, sides and winners" in output) == (3, True), output
    assert "The page was not checked" in output
    assert "The page shows the record" in verify((tmp_path / "new.html").read_bytes())[1]


def test_an_older_game_that_todays_rules_play_out_differently_is_checked_up_to_that_step(verify):
    changed = re.sub(r'("trace.out",\{"seat":)\d+', r"\g<1>1", released("bloodmoon").decode(), count=1)
    code, output = verify(changed)
    assert (code, "nothing later was checked: fortunes, step" in output, "winners" in output) == (3, True, False), (
        output
    )


@pytest.mark.parametrize(("game", "kept"), [("bloodmoon", "distrust_also_exiles"), ("warriors", "search_every_night")])
async def test_a_game_that_the_first_release_began_keeps_its_options_and_leaves_a_replay(tmp_path, verify, game, kept):
    shutil.copy(FIXTURES / f"{game}-0001.db", tmp_path / datafile.FILE_NAME)
    async with Ticking.open(tmp_path) as bot:
        await bot.restart(pace=0)
        [match] = bot.cache.matches.values()
        assert match.state.options[kept] != match.rules.options[kept].default
        while match.phase == "playing":
            await bot.service.run(lambda work: play.act(work, match, Close()))
        story = await bot.service.archive.story(match.id, [PUBLIC])
        assert sum("changes.v2" in str(message.lines) for message in story) == 1
        _, html = await attachment(bot.service.archive, match.id)
    code, output = verify(html)
    assert (code, "the same deal, deaths, roles, sides and winners" in output) == (3, True), output
