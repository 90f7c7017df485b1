"""The rules as the catalogue words them: one entry for 规则, or all of them as a book."""

from moonwarden.adapters.text import Renderer, catalogue
from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.games import rules_of


def chapters(game: str) -> dict[str, list[str]]:
    """The key of each chapter, with the keys of its entries."""
    words = catalogue(game)
    return {
        chapter: [key for key in words.terms(chapter.partition(".")[2]) if f"{key}.about" in words.entries]
        for chapter in words.terms("chapter")
    }


def _skills_of(game: str, key: str) -> list[str]:
    kind, _, name = key.partition(".")
    return [f"skill.{skill}" for skill in rules_of(game).roles.get(name, ())] if kind == "role" else []


def _has_usage(game: str, key: str) -> bool:
    return f"{key}.usage" in catalogue(game).entries


def entry(game: str, key: str) -> list[Line]:
    """A role's entry brings those of its skills."""
    lines = []
    for each in (key, *_skills_of(game, key)):
        lines.append(line("rules.entry", term=each, about=f"{each}.about"))
        if _has_usage(game, each):
            lines.append(line("rules.usage", usage=f"{each}.usage"))
    return lines


def book(game: str, language: str) -> str:
    """Markdown."""
    renderer = Renderer(catalogue(game), language)
    blocks = [renderer.render("rules.book", game=game)]
    for chapter, keys in chapters(game).items():
        blocks.append(f"## {renderer.render(chapter)}")
        for key in keys:
            blocks += [f"### {renderer.render(key)}", *renderer.render(f"{key}.about").splitlines()]
            if skills := _skills_of(game, key):
                blocks.append(renderer.render("rules.skills", skills=skills))
            if _has_usage(game, key):
                blocks.append(renderer.render("rules.usage", usage=f"{key}.usage"))
    return "\n\n".join(filter(None, blocks)) + "\n"
