"""Pictures ride with the messages that they illustrate, and show nothing that their readers may not know."""

import io

import pytest
from PIL import Image

from benchmarks.pictures import samples
from moonwarden.adapters.cards import illustrator, layouts, scenes
from moonwarden.adapters.cards.canvas import legible, width_of, wrapped
from moonwarden.adapters.cards.illustrator import Illustrator
from moonwarden.adapters.text import Renderer, catalogue
from moonwarden.engine.core import reducer
from moonwarden.engine.core.notices import line
from moonwarden.engine.core.views import PublicView, SeatView
from moonwarden.engine.games import GAMES, rules_of
from tests.standins.onebot import DIRECTOR, GROUP


@pytest.fixture
def drawn(club, monkeypatch):
    """The scenes that are drawn, in order."""
    club.dispatcher.hooks.illustrate = Illustrator(club.service).illustrate
    seen, draw = [], illustrator._draw
    monkeypatch.setattr(illustrator, "_draw", lambda scene, renderer: seen.append(scene) or draw(scene, renderer))
    return seen


async def test_the_deal_each_card_daybreak_the_vote_and_the_end_have_a_picture(club, qq, drawn):
    roles = await club.blood_moon()
    seer, wolf = roles["占卜师"], roles["狼人"]
    assert (len(qq.pictures[GROUP]), len(qq.pictures[seer.user])) == (1, 1)
    assert {scene.seat: scene.role for scene in drawn if isinstance(scene, scenes.RoleCard)}[seer.seat] == "seer"
    await qq.asks(wolf.user, f"杀人 {seer.seat}", "已记下")
    await club.until("day")
    assert (drawn[-1].fallen, drawn[-1].emblem) == ([seer.seat], "phase.eclipse")
    await qq.asks(wolf.user, f"投票 {roles['医生'].seat}")
    await club.until("early")
    assert scenes.Vote([scenes.Count(roles["医生"].seat, 1, [wolf.seat])]) in drawn
    await qq.tells_group(DIRECTOR, "/流局", "流局")
    await club.quiet()
    assert all(seat.role for seat in drawn[-1].seats)
    assert [Image.open(io.BytesIO(each)).format for each in qq.pictures[GROUP]] == ["PNG"] * 4


async def test_a_day_that_opens_with_speeches_has_its_picture(club, qq, drawn, caplog):
    await qq.gather(6, "/创建 狼人杀")
    await club.until("vote")
    assert [scene.title.key for scene in drawn if isinstance(scene, scenes.Ring)][:2] == [
        "picture.deal",
        "picture.when",
    ]
    assert "listener failed" not in caplog.text


async def test_without_a_font_the_text_goes_alone(club, qq, drawn, monkeypatch):
    monkeypatch.setattr(illustrator, "chinese_font", lambda: None)
    assert len(await club.blood_moon()) == 14
    assert not any(qq.pictures.values())


@pytest.mark.parametrize("game", GAMES)
def test_twins_that_differ_in_roles_and_unannounced_deaths_get_the_same_pictures(game):
    def pictures(hidden):
        rules = rules_of(game)
        state = reducer.new_state(rules, "twins", {})
        rules.deal(state, rules.sizes(())[-1])
        reducer.start(rules, state)
        own, *others = state.seats
        if hidden:
            first, second = others[0], next(each for each in others if each.faction != others[0].faction)
            first.role, second.role, first.faction, second.faction = (
                second.role,
                first.role,
                second.faction,
                first.faction,
            )
            others[-1].status = "out"
        view, renderer = PublicView(rules, state), Renderer(catalogue(game), names=["名"] * len(state.seats))
        shown = (
            scenes.deal(view, line("game.dealt", seal="0" * 64)),
            scenes.daybreak(view, 0, view.present),
            scenes.role_card(SeatView(rules, state, own.number)),
        )
        return [layouts.draw(scene, renderer) for scene in shown]

    assert pictures(hidden=True) == pictures(hidden=False)


@pytest.mark.parametrize("language", ["zh", "en"])
def test_every_role_and_a_table_of_sixty_fit_their_pictures(language):
    for _, scene, renderer in samples("warriors", 60, language):
        assert Image.open(io.BytesIO(layouts.draw(scene, renderer))).height < 2600
    for game, rules in ((game, rules_of(game)) for game in GAMES):
        for role, skills in rules.roles.items():
            card = scenes.RoleCard(game, 1, role, rules.factions[0], rules.factions, list(skills))
            assert layouts.draw(card, Renderer(catalogue(game), language, ["名"]))


def test_text_is_wrapped_by_its_width_and_loses_only_what_the_font_lacks():
    assert legible("🤖 阿狸🦊 Ab") == "阿狸 Ab"
    rows = wrapped("月" * 50 + "。 a few English words " * 5, 30, 400)
    assert all(width_of(row, 30) <= 400 and not row.startswith("。") for row in rows)
    assert "".join(rows).count("月") == 50
