"""The catalogue is complete for every rule set, and `Renderer` words each kind of field."""

from datetime import datetime
from zoneinfo import ZoneInfo

import msgspec
import pytest

from moonwarden.adapters.text import LANGUAGES, Renderer, catalogue
from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.notices import line
from moonwarden.engine.games import GAMES, rules_of
from tests.adapters.text.keys import fields


@pytest.mark.parametrize("game", ["", *GAMES])
def test_both_languages_of_an_entry_are_written_and_use_the_same_fields(game):
    entries = catalogue(game).entries
    assert [key for key, texts in entries.items() if fields(texts["zh"]) != fields(texts["en"])] == []
    assert [key for key, texts in entries.items() if bool(texts["zh"]) != bool(texts["en"])] == []


def needed(rules):
    """The keys that the core's templates and the rulebook look up for a rule set's declarations."""
    yield f"ruleset.{rules.id}"
    for kind, names, aspects in (
        ("role", rules.roles, (".brief", ".about")),
        ("skill", rules.skills, (".brief", ".about")),
        ("stage", [stage.id for stage in rules.stages], (".dated", ".opening")),
        ("faction", rules.factions, ()),
        ("health", rules.statuses, ()),
        ("channel", rules.channel_ids, ()),
        ("badge", rules.badge_ids, (".icon",)),
        ("board", rules.boards, ()),
        ("option", rules.options, (".about",)),
        ("variant", rules.variants, (".about",)),
    ):
        yield from (f"{kind}.{name}{aspect}" for name in names for aspect in ("", *aspects))
    yield from (f"stage.{stage.id}.by_turns" for stage in rules.stages if stage.turn)
    for skill in rules.skills.values():
        if skill.stages:
            yield f"skill.{skill.id}.usage"
        if skill.standing:
            yield from (f"skill.{skill.id}.preset", f"skill.{skill.id}.preset_usage")
        for form in filter(None, (skill.form, skill.standing)):
            yield from (word for word in form.words if not word.isdecimal())
    yield from (f"word.{choice}" for option in rules.options.values() for choice in option.choices)


@pytest.mark.parametrize("game", GAMES)
def test_everything_that_a_rule_set_declares_has_its_entries(game):
    assert [key for key in needed(rules_of(game)) if key not in catalogue(game).entries] == []


@pytest.mark.parametrize("game", GAMES)
def test_every_term_of_every_chapter_is_explained(game):
    book = catalogue(game)
    kinds = [chapter.removeprefix("chapter.") for chapter in book.terms("chapter")]
    assert {"role", "skill", "option"} < set(kinds)
    assert (kinds[0], book.terms("topic")[0]) == ("topic", "topic.overview")
    terms = [term for kind in kinds for term in book.terms(kind) if term not in catalogue().entries]
    assert [term for term in terms if f"{term}.about" not in book.entries] == []
    assert [key for key, texts in book.entries.items() if key.endswith(".about") and fields(texts["zh"])] == []


def test_a_games_entries_do_not_spill_into_the_common_ones():
    assert "role.seer" in catalogue("bloodmoon").entries
    assert "role.seer" not in catalogue().entries
    assert {"占卜师", "Seer", "seer", "预言家"} <= set(catalogue("bloodmoon").spellings("role.seer"))


def moment(day, hour, minute=0):
    return int(datetime(2027, 1, day, hour, minute, tzinfo=ZoneInfo("Asia/Shanghai")).timestamp())


def renderer(language="zh", **settings):
    return Renderer(catalogue("bloodmoon"), language, ["阿月", "*Bo*", "{seat}"], now=moment(2, 23), **settings)


@pytest.mark.parametrize(
    ("due", "settings", "text"),
    [
        (moment(2, 23, 30), {}, "今天 23:30"),
        (moment(3, 0, 5), {}, "明天 00:05"),
        (moment(4, 12), {}, "1月4日 12:00"),
        (moment(3, 0, 5), {"timezone": "Europe/London"}, "今天 16:05"),
        (moment(3, 12), {"language": "en"}, "12:00 tomorrow"),
        (7, {"clock": lambda timestamp: f"<t:{timestamp}>"}, "<t:7>"),
        (None, {}, "暂停"),
    ],
)
def test_a_deadline_is_worded_by_the_readers_calendar(due, settings, text):
    assert text in renderer(**settings).render("prompt", when=(2, "deep"), due=due)


@pytest.mark.parametrize(
    ("order", "typed", "deed"),
    [
        (Order(1, "vaccinate", (1, 2)), "接种 1 2", "接种 → 1号 阿月、2号 *Bo*"),
        (Order(1, "antidote", standing=True), "预设 解药", "预设 解药"),
        (Order(1, "divine", (1,), via="pact"), "魔鬼契约 占卜 1", "魔鬼契约 占卜 → 1号 阿月"),
        (Order(1, "vote", (1,), text="可疑"), "投票 1 可疑", "投票 → 1号 阿月 “可疑”"),
    ],
)
def test_an_order_is_worded_as_typed_or_as_done_even_after_storage(order, typed, deed):
    for form in (order, msgspec.json.decode(msgspec.json.encode(order))):
        assert renderer().render("hint.example", example=form).endswith(typed)
        assert renderer().render("receipt.withdrawn", order=form).endswith(deed)


@pytest.mark.parametrize("language", LANGUAGES)
def test_names_and_texts_are_escaped_once_and_never_read_as_templates(language):
    escaping = renderer(language, escape=lambda text: text.replace("*", r"\*"))
    text = escaping.render("vote.ballot", seat=3, order=Order(3, "vote", (2,), text="*{order}*"))
    assert all(part in text for part in ("{seat}", r" \*Bo\* ", r"“\*{order}\*”"))


def test_lists_weights_and_uses_read_naturally():
    lines = [
        line("status.skills", skills={"medium": -1, "poison": 1}),
        line("status.skills", skills={}),
        line("vote.count", target=1, votes=2.0, voters=[2, 3]),
    ]
    assert renderer().render_lines(lines) == "技能：通灵、毒药（剩 1 次）\n技能：无\n1号 阿月：2 票 ← 2号、3号"
