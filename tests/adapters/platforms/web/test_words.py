"""The front end and the catalogue agree."""

import re

from moonwarden.adapters.platforms.web.game_routes import INDEX
from moonwarden.adapters.text import catalogue

SCRIPTS = "\n".join(path.read_text(encoding="utf-8") for path in INDEX.parent.glob("*.js"))
WORDS = {key.rpartition(".")[2] for key in catalogue().terms("web.page")}


def test_every_word_that_a_script_names_is_in_the_catalogue():
    assert set(re.findall(r'\b(?:word|row|title)\("(\w+)"', SCRIPTS)) <= WORDS


def test_every_word_in_the_catalogue_is_named_by_a_script():
    built = [
        template.replace("$", r"\w+")
        for template in re.findall(r"word\(`([\w$]+)`", re.sub(r"\{[\w.]+\}", "", SCRIPTS))
    ]
    assert {word for word in WORDS if f'"{word}"' not in SCRIPTS and not re.fullmatch("|".join(built), word)} == set()
