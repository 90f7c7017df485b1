"""At the quick pace, Blood Moon's open votes end with their last ballot."""

import pytest

from moonwarden.engine.core.actions import Force
from tests.ticking import Ticking


@pytest.mark.parametrize(
    ("pace", "event", "stage"), [("快速", "eclipse", "dusk"), ("", "eclipse", "day"), ("快速", "wrath", "day")]
)
async def test_only_an_open_vote_at_the_quick_pace_closes_early(tmp_path, pace, event, stage):
    async with Ticking.open(tmp_path) as bot:
        game = await bot.blood_moon(pace)
        await game.act(Force(("moon", event)))
        await game.until("day")
        *others, last = game.match.public_view.present
        for seat in others:
            await bot.say(game.user(seat), "弃票")
        assert game.match.state.stage == "day"
        await bot.say(game.user(last), "弃票")
        await bot.wait(2)
        assert game.match.state.stage == stage
