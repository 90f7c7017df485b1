"""Secret chats."""

import pytest

from moonwarden.engine.core.actions import Say
from moonwarden.engine.core.channels import LONGEST_MESSAGE
from moonwarden.engine.core.ruleset import Channel
from tests.engine.games.bloodmoon.scenes import first_night


@pytest.fixture
def play(monkeypatch):
    play = first_night()
    rooms = [Channel("pack_upstream", [1, 2]), Channel("pack_downstream", [2, 3]), Channel("pack", [3, 4], muted=True)]
    monkeypatch.setattr(play.rules, "channels", lambda state: rooms)
    return play


@pytest.mark.parametrize(
    ("say", "audience"), [(Say(1, "hi"), [1, 2]), (Say(2, "hi", "pack_downstream"), [2, 3]), (Say(3, "hi"), [2, 3])]
)
def test_a_message_reaches_the_members_of_the_named_or_only_open_channel(play, say, audience):
    play.do(say)
    assert [notice.to for notice in play.latest] == audience


@pytest.mark.parametrize(
    ("say", "why"),
    [
        (Say(2, "hi"), "which_channel"),
        (Say(4, "hi"), "channel_muted"),
        (Say(5, "hi"), "no_channel"),
        (Say(1, "hi", "pack"), "not_in_channel"),
        (Say(1, ""), "chat_length"),
        (Say(1, "x" * (LONGEST_MESSAGE + 1)), "chat_length"),
    ],
)
def test_a_message_with_nowhere_clear_to_go_is_refused(play, say, why):
    assert play.rejects(say) == f"why.{why}"
