"""The board editor: what it offers, all of it public, and its choices as the words of 设置."""

from collections import Counter
from subprocess import SubprocessError

from msgspec.structs import replace

from moonwarden.adapters.commands.setup import read_setup
from moonwarden.adapters.platforms.web.feed import Json
from moonwarden.adapters.platforms.web.requests import Configure
from moonwarden.adapters.players import balance
from moonwarden.adapters.text import LANGUAGES, Renderer, catalogue
from moonwarden.engine.core.notices import Line, refusal
from moonwarden.engine.core.ruleset import Option
from moonwarden.engine.core.state import OptionValue
from moonwarden.engine.service import lobby
from moonwarden.engine.service.records import Match
from moonwarden.engine.service.runner import log_fault


def editor(match: Match, renderer: Renderer) -> Json:
    rules, setup = match.rules, match.setup
    chosen = lobby.options_of(rules, setup)

    def described(key: str, about: str = "about") -> Json:
        return {
            "id": key,
            "name": _label(renderer.render(key)),
            "about": renderer.render(f"{key}.{about}").splitlines()[0],
        }

    def counted(cast: tuple[str, ...]) -> dict[str, int]:
        return Counter(f"role.{role}" for role in cast)

    options = [
        described(f"option.{name}") | _control(option, chosen.get(name, option.default), renderer)
        for name, option in rules.options.items()
    ]
    options += [described(f"variant.{name}") | {"value": name in setup.variants} for name in rules.variants]
    options += [described(key) | {"value": chosen.get(key, True)} for key in rules.switches]
    return {
        "roles": [described(f"role.{role}", "brief") for role in rules.roles],
        "cast": counted(setup.cast),
        "boards": [described(f"board.{name}") | {"cast": counted(cast)} for name, cast in rules.boards.items()],
        "options": options,
    }


def _label(term: str) -> str:
    """An English term is one word, so that it can be typed."""
    return term[:1].upper() + term[1:].replace("_", " ")


def _control(option: Option, value: OptionValue, renderer: Renderer) -> Json:
    choices = [{"id": choice, "name": _label(renderer.render(f"word.{choice}"))} for choice in option.choices]
    step = 0.5 if isinstance(option.default, float) else 1
    return {"value": value, "choices": choices, "least": option.least, "most": option.most, "step": step}


def as_words(match: Match, wanted: Configure) -> str:
    """In Chinese, in which no two terms of a kind share a name."""
    entries = catalogue(match.game).entries

    def name(key: str) -> str:
        if key not in entries:
            raise refusal("web.why.bad_request")
        return entries[key][LANGUAGES[0]]

    def spelled(value: OptionValue) -> str:
        if isinstance(value, bool):
            return name("word.on" if value else "word.off")
        return name(f"word.{value}") if isinstance(value, str) else f"{value:g}"

    words = [f"{name(key)}={spelled(value)}" for key, value in wanted.options.items()]
    if wanted.cast is not None:
        cast = " ".join(f"{name(role)}{count}" for role, count in wanted.cast.items() if count)
        words.append(f"{name('setting.cast')}={cast or name('word.default')}")
    return " ".join([*words, wanted.more]).strip()


async def weigh(match: Match, words: str, size: int) -> list[Line]:
    """平衡, for a board that has not been saved."""
    rules = match.rules
    setup = read_setup(rules, match.setup, words)
    sizes = rules.seat_range(setup.variants, setup.cast)
    players = min(max(size, len(match.signed_up()), sizes[0]), sizes[-1])
    try:
        return await balance.balance_lines(match.game, replace(setup, options=lobby.options_of(rules, setup)), players)
    except (SubprocessError, OSError) as error:
        log_fault("A board could not be simulated", error)
        raise refusal("balance.why.failed") from None
