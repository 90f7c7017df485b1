"""Reading a match's settings: its cast, house options, variants and timetable."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Final

from msgspec.structs import replace

from moonwarden.adapters.boards.casts import read_cast
from moonwarden.adapters.commands.times import read_timezone, time_stages
from moonwarden.adapters.commands.words import Words
from moonwarden.adapters.parser import find_term, near_terms, read_number
from moonwarden.adapters.text import LANGUAGES
from moonwarden.engine.core.notices import Line, Refusal, line, refusal
from moonwarden.engine.core.ruleset import AnyRules, Option
from moonwarden.engine.core.state import OptionValue
from moonwarden.engine.games import GAMES
from moonwarden.engine.service import lobby, shortfall
from moonwarden.engine.service.records import Setup
from moonwarden.engine.service.timetable import DAY

GAME_KEYS: Final = tuple(f"ruleset.{game}" for game in GAMES)
SWITCH: Final = ("word.on", "word.off")
LANGUAGE_KEYS: Final = tuple(f"language.{language}" for language in LANGUAGES)
PACES: Final = ("pace.daily", "pace.quick")
_ROOMS: Final = ("rooms.relay", "rooms.threads")
# Each of these values may also stand alone.
_CHOICES: Final = {"setting.pace": PACES, "setting.language": LANGUAGE_KEYS, "setting.rooms": _ROOMS}
_COUNT: Final = re.compile(r"[\d×*]+|x(?=\d)")


def choose(word: str, keys: Sequence[str], game: str = "") -> str:
    """The identifier of the term that a word spells."""
    if not (key := find_term(word, keys, game)):
        raise refusal("why.bad_value" if word else "why.no_value", word=word, known=list(keys))
    return key.partition(".")[2]


def read_setup(rules: AnyRules, setup: Setup, text: str) -> Setup:
    """Apply words such as `快速 警长票数=2 深夜=21:30 狼人2 平民3`. One bad word refuses them all."""
    words = Words(text, rules.id)
    switches = [*rules.switches, *(f"variant.{name}" for name in rules.variants), "setting.aliases", "setting.mutes"]
    switches += [f"option.{name}" for name, option in rules.options.items() if isinstance(option.default, bool)]
    names = list(dict.fromkeys([*switches, *setting_names(rules)]))
    roles = [*(f"role.{role}" for role in rules.roles), *(f"board.{board}" for board in rules.boards)]
    cast_words: list[str] = []
    cast_named, size = False, None
    while words:
        if count := words.take_head_count(roles):
            size = count
            continue
        keys, length = words.term(names)
        _, role_length = words.term(roles)
        # A name such as 猎人的愤怒 may be a switch and a stage, and another may be a role too: the value decides.
        switched = words.term(SWITCH, skip=length)[0]
        key = next((key for key in keys if (key in switches) == bool(switched)), keys[0] if keys else "")
        if role_length > length or (role_length == length > 0 and not switched and not key.startswith("variant.")):
            cast_words += words.take(role_length)
        elif key:
            words.take(length)
            if key == "setting.cast":
                cast_named = True
            elif key == "setting.variants" and words.take_term(["word.no_variants"]):
                setup = replace(setup, variants=())
            elif key in switches:
                setup = _switch(rules, setup, key, words.take_term(SWITCH) != "word.off")
            elif key != "setting.variants":
                setup = _set(rules, setup, key, words)
        elif key := next((key for key, values in _CHOICES.items() if words.term(values)[0]), ""):
            setup = _set(rules, setup, key, words)
        elif len(owners := _options_offering(rules, words)) == 1:
            setup = _set(rules, setup, owners[0], words)
        elif not words.split_off(names):
            cast_words += words.take(1)
    if cast_words or cast_named:
        setup = replace(setup, cast=_read_cast(rules, cast_words, cast_named, roles))
    if size:
        setup = _sized(rules, setup, size, cast_given=bool(cast_words and setup.cast))
    if setup.timetable.hours and sum(setup.timetable.gap_before(rules, stage) for stage in rules.stages) != DAY:
        raise refusal("why.hours_out_of_order", stages=[stage.id for stage in rules.stages])
    if why := setup.cast and rules.why_not_cast(setup.cast, lobby.options_of(rules, setup), setup.variants):
        raise Refusal(why)
    return setup


def _sized(rules: AnyRules, setup: Setup, size: int, cast_given: bool) -> Setup:
    """`9人` stands for the game's own cast of that size, or repeats the size of the cast beside it."""
    sizes = rules.seat_range(setup.variants, setup.cast)
    if setup.cast and size in sizes:
        return setup
    if cast_given:
        raise refusal("why.cast_of_other_size", size=size, least=sizes[0])
    if size not in (sizes := rules.seat_range(setup.variants)):
        cast = shortfall.shorter_cast(rules, setup, size) if size < sizes[0] else ()
        hint = [line("lobby.short.cast", count=size, roles=cast)] if cast else []
        raise Refusal(line("why.no_usual_cast", game=rules.id, least=sizes[0], most=sizes[-1]), *hint)
    return replace(setup, cast=shortfall.usual_cast(rules, setup, size))


def setting_names(rules: AnyRules) -> list[str]:
    return [
        "setting.cast",
        *(f"option.{name}" for name in rules.options),
        *(["setting.variants"] if rules.variants else []),
        *(f"variant.{name}" for name in rules.variants),
        *_CHOICES,
        *("setting.aliases", "setting.mutes", "setting.timezone", "setting.stages"),
        *(f"stage.{stage.id}" for stage in rules.stages),
    ]


def _options_offering(rules: AnyRules, words: Words) -> list[str]:
    """A choice such as 屠城 may stand alone. A bare 开 or 关 could mean any switch."""
    offered = {name: [f"word.{choice}" for choice in option.choices] for name, option in rules.options.items()}
    return [] if words.term(SWITCH)[0] else [f"option.{name}" for name, keys in offered.items() if words.term(keys)[0]]


def _read_cast(rules: AnyRules, words: list[str], named: bool, roles: list[str]) -> tuple[str, ...]:
    """The words that were no setting."""
    if not words:
        raise refusal("why.cast_missing")
    if find_term(" ".join(words), ["word.default"]):
        return ()
    try:
        return read_cast(rules, " ".join(words))
    except Refusal:
        if named or any(find_term(part, roles, rules.id) for word in words for part in _COUNT.split(word) if part):
            raise
    known = setting_names(rules)
    lines = [line("why.bad_setting", word=words[0], known=[key for key in known if key != "setting.variants"])]
    if near := near_terms(words[0], [*known, *rules.switches, *roles], rules.id):
        lines.append(line("why.near_setting", near=near))
    raise Refusal(*lines, *switch_hint(rules))


def switch_hint(rules: AnyRules) -> list[Line]:
    """The switches are too many to list."""
    return [line("setup.switches", name=key) for key in list(rules.switches)[:1]]


def _switch(rules: AnyRules, setup: Setup, key: str, on: bool) -> Setup:
    kind, _, name = key.partition(".")
    if key in rules.switches or kind == "option":
        return replace(setup, options={**setup.options, name if kind == "option" else key: on})
    if kind == "variant":
        chosen = {*setup.variants, name} if on else {*setup.variants} - {name}
        return replace(setup, variants=tuple(variant for variant in rules.variants if variant in chosen))
    return replace(setup, mutes=on) if name == "mutes" else replace(setup, aliases=on)


def _set(rules: AnyRules, setup: Setup, key: str, words: Words) -> Setup:
    kind, _, name = key.partition(".")
    timetable = setup.timetable
    if not words:
        raise refusal("why.value_wanted", name=key, example=_example(rules, key))
    match kind, name:
        case "option", _:
            return replace(setup, options={**setup.options, name: _option_value(key, rules.options[name], words)})
        case "stage", _:
            return replace(setup, timetable=time_stages(timetable, [name], words.take_time()))
        case _, "stages":
            stages = [stage.id for stage in rules.stages]
            return replace(setup, timetable=time_stages(timetable, stages, words.take_time()))
        case _, "pace":
            return replace(setup, timetable=replace(timetable, quick=words.choose(PACES) == "quick"))
        case _, "timezone":
            return replace(setup, timetable=replace(timetable, timezone=read_timezone(*words.take(1))))
        case _, "language":
            return replace(setup, language=words.choose(LANGUAGE_KEYS))
        case _:
            return replace(setup, threads=words.choose(_ROOMS) == "threads")


def _example(rules: AnyRules, key: str) -> Line:
    """A setting with a value that it takes."""
    kind, _, name = key.partition(".")
    default = rules.options[name].default if kind == "option" else None
    if key in _CHOICES or isinstance(default, str):
        return line("setup.example.word", name=key, value=f"word.{default}" if default else _CHOICES[key][-1])
    if default is not None or name == "timezone":
        return line("setup.example.plain", name=key, value="Asia/Shanghai" if default is None else default)
    return line("setup.example.length", name=key)


def _option_value(key: str, option: Option, words: Words) -> OptionValue:
    if isinstance(option.default, str):
        return words.choose([f"word.{choice}" for choice in option.choices])
    [word] = words.take(1)
    number: float | None = read_number(word)
    if number is None and isinstance(option.default, float):
        with suppress(ValueError):
            number = float(word)
    if number is None or not option.least <= number <= option.most:
        raise Refusal(line("why.bad_number", name=key, least=option.least, most=option.most, usual=option.default))
    return number
