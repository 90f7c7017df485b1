"""The model-labelled messages of `messages/*.txt`.

`@ PLAY SEAT` sets the scene. Then each line is `MESSAGE => READING`, in the notation of `scenes.heard`, with `⏎` for a
line break. A lone `?` stands for any cause, and a lone `~` for any proposal.
"""

from pathlib import Path

import pytest

from tests.adapters.parser.scenes import heard, scene_of


def labelled(path):
    for row in path.read_text(encoding="utf-8").splitlines():
        if row.startswith("@ "):
            _, play, seat = row.split()
        elif row and not row.startswith("# "):
            text, expected = row.replace("⏎", "\n").split(" => ")
            yield play, int(seat), text, expected


@pytest.mark.parametrize("path", sorted(Path(__file__).with_name("messages").glob("*.txt")), ids=lambda path: path.stem)
def test_messages_are_read_as_labelled(path):
    readings = [(text, label, heard(text, scene_of(play, seat))) for play, seat, text, label in labelled(path)]
    assert readings
    assert [(text, label, got) for text, label, got in readings if label not in (got, got[0])] == []
