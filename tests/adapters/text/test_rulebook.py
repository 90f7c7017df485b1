from pathlib import Path

import pytest

from moonwarden.adapters.text import LANGUAGES
from moonwarden.adapters.text.rulebook import book
from moonwarden.engine.games import GAMES


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_the_rulebooks_in_the_docs_are_the_catalogues(game, language):
    page = Path(__file__).parents[3] / "docs" / "rules" / f"{game}.{language}.md"
    assert page.read_text(encoding="utf-8") == book(game, language), "write it again with `moonwarden rulebook`"
