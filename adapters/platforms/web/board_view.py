"""What the board editor offers: the game's roles, its named boards and its house options, all of them public."""

from collections import Counter

from moonwarden.adapters.platforms.web.feed import Json
from moonwarden.adapters.text import Renderer
from moonwarden.engine.core.ruleset import Option
from moonwarden.engine.core.state import OptionValue
from moonwarden.engine.service.records import Match


def editor(match: Match, renderer: Renderer) -> Json:
    rules, setup = match.rules, match.setup

    def described(family: str, id_: str, about: str = "about") -> Json:
        text = renderer.render(f"{family}.{id_}.{about}").splitlines()[0]
        return {"id": id_, "name": renderer.render(f"{family}.{id_}"), "about": text}

    options = [
        described("option", id_) | _control(option, setup.options.get(id_, option.default), renderer)
        for id_, option in rules.options.items()
    ]
    return {
        "roles": [described("role", role, "brief") for role in rules.roles],
        "cast": Counter(setup.cast),
        "boards": [described("board", id_) | {"cast": Counter(cast)} for id_, cast in rules.boards.items()],
        "options": options + [described("variant", id_) | {"value": id_ in setup.variants} for id_ in rules.variants],
    }


def _control(option: Option, value: OptionValue, renderer: Renderer) -> Json:
    choices = [{"id": choice, "name": renderer.render(f"word.{choice}")} for choice in option.choices]
    step = 0.5 if isinstance(option.default, float) else 1
    return {"value": value, "choices": choices, "least": option.least, "most": option.most, "step": step}
