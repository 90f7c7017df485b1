"""The model-labelled messages of `messages/*.txt`.

`@ PLAY SEAT` sets the scene. Then each line is `MESSAGE => READING`, in the notation of `scenes.heard`, with `⏎` for a
line break. A lone `?` stands for any cause, `~` for any proposal, and `-` for whatever carries nothing out.
"""

from pathlib import Path

import pytest

from moonwarden.adapters.parser import Orders, read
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
    rows = [(text, label, scene_of(play, seat)) for play, seat, text, label in labelled(path)]
    assert rows
    assert [(text, label, heard(text, scene)) for text, label, scene in rows if not fits(text, label, scene)] == []


def fits(text, label, scene):
    if label == "-":
        reading = read(text, scene)
        return not isinstance(reading, Orders) or all(map(scene.view.why_not, reading.orders))
    return label in (got := heard(text, scene), got[0])
