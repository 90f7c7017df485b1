"""Reading and showing a match's house options, variants and timetable."""

import re
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from typing import Final
from zoneinfo import available_timezones

from msgspec.structs import replace

from moonwarden.adapters.parser import find_term, fold, read_duration, read_number
from moonwarden.adapters.text import LANGUAGES
from moonwarden.engine.core.notices import Line, Refusal, line, refusal
from moonwarden.engine.core.ruleset import AnyRules, Option
from moonwarden.engine.core.state import OptionValue
from moonwarden.engine.service.records import Setup
from moonwarden.engine.service.timetable import DAY, MINUTE, Timetable

SWITCH: Final = ("word.on", "word.off")
LANGUAGE_KEYS: Final = tuple(f"language.{language}" for language in LANGUAGES)
_PACES: Final = ("pace.daily", "pace.quick")
_ROOMS: Final = ("rooms.relay", "rooms.threads")
# Each of these values may also stand alone.
_CHOICES: Final = {"setting.pace": _PACES, "setting.language": LANGUAGE_KEYS, "setting.rooms": _ROOMS}
_SEPARATOR: Final = re.compile(r"[\s=,;、]+|(?<!\d):|:(?!\d)")
_HOUR: Final = re.compile(r"([01]?\d|2[0-3])[:点]([0-5]\d)?")


def choose(word: str, keys: Sequence[str], game: str = "") -> str:
    """The identifier of the term that a word spells."""
    if not (key := find_term(word, keys, game)):
        raise refusal("why.bad_value", word=word, known=list(keys))
    return key.partition(".")[2]


def read_setup(rules: AnyRules, setup: Setup, text: str) -> Setup:
    """Apply words such as `快速 警长票数=2 深夜=21:30`. One bad word refuses them all."""
    switches = [*(f"variant.{name}" for name in rules.variants), "setting.aliases", "setting.mutes"]
    switches += [f"option.{name}" for name, option in rules.options.items() if isinstance(option.default, bool)]
    names = [*switches, *_CHOICES, "setting.timezone", "setting.stages"]
    names += [f"option.{name}" for name in rules.options] + [f"stage.{stage.id}" for stage in rules.stages]
    words = deque(filter(None, _SEPARATOR.split(fold(text))))
    while words:
        word = words.popleft()
        if not (key := find_term(word, names, rules.id)):
            words.appendleft(word)
            key = next((key for key, values in _CHOICES.items() if find_term(word, values)), None)
        if not key:
            raise refusal("why.bad_setting", word=word, known=list(dict.fromkeys(names)))
        if key in switches and not (words and find_term(words[0], SWITCH, rules.id)):
            words.appendleft("on")
        if not words:
            raise refusal("why.value_missing", name=key)
        setup = _set(rules, setup, key, words.popleft())
    if sum(setup.timetable.gap_before(rules, stage) for stage in rules.stages) != DAY:
        raise refusal("why.hours_out_of_order", stages=[stage.id for stage in rules.stages])
    return setup


def _set(rules: AnyRules, setup: Setup, key: str, word: str) -> Setup:
    kind, _, name = key.partition(".")
    timetable = setup.timetable
    match kind, name:
        case "option", _:
            return replace(setup, options={**setup.options, name: _option_value(rules, key, rules.options[name], word)})
        case "variant", _:
            chosen = {*setup.variants, name} if choose(word, SWITCH) == "on" else {*setup.variants} - {name}
            return replace(setup, variants=tuple(variant for variant in rules.variants if variant in chosen))
        case "stage", _:
            return replace(setup, timetable=_time_stages(timetable, [name], word))
        case _, "stages":
            return replace(setup, timetable=_time_stages(timetable, [stage.id for stage in rules.stages], word))
        case _, "pace":
            return replace(setup, timetable=replace(timetable, quick=choose(word, _PACES) == "quick"))
        case _, "timezone":
            if not (zone := next((zone for zone in available_timezones() if zone.casefold() == word), None)):
                raise refusal("why.bad_timezone", word=word)
            return replace(setup, timetable=replace(timetable, timezone=zone))
        case _, "language":
            return replace(setup, language=choose(word, LANGUAGE_KEYS))
        case _, "rooms":
            return replace(setup, threads=choose(word, _ROOMS) == "threads")
        case _, "mutes":
            return replace(setup, mutes=choose(word, SWITCH) == "on")
        case _:
            return replace(setup, aliases=choose(word, SWITCH) == "on")


def _time_stages(timetable: Timetable, stages: list[str], word: str) -> Timetable:
    """A time of day sets the daily pace's close. A length sets the quick pace's, and turns that pace on."""
    if hour := _HOUR.fullmatch(word):
        closes = f"{int(hour[1]):02}:{hour[2] or '00'}"
        return replace(timetable, quick=False, hours=timetable.hours | dict.fromkeys(stages, closes))
    seconds = None if word.isdecimal() else read_duration(word)
    if not seconds or seconds > DAY:
        raise refusal("why.bad_time", word=word, stage=stages[0])
    return replace(timetable, quick=True, seconds=timetable.seconds | dict.fromkeys(stages, seconds))


def _option_value(rules: AnyRules, key: str, option: Option, word: str) -> OptionValue:
    if isinstance(option.default, bool):
        return choose(word, SWITCH, rules.id) == "on"
    if isinstance(option.default, str):
        return choose(word, [f"word.{choice}" for choice in option.choices], rules.id)
    number: float | None = read_number(word)
    if number is None and isinstance(option.default, float):
        with suppress(ValueError):
            number = float(word)
    if number is None or not option.least <= number <= option.most:
        raise Refusal(line("why.bad_number", name=key, least=option.least, most=option.most, usual=option.default))
    return number


def describe(rules: AnyRules, setup: Setup) -> list[Line]:
    timetable = setup.timetable
    pace = _PACES[timetable.quick]
    lines = [line("setup.heading", pace=pace, timezone=timetable.timezone)]
    for stage in rules.stages:
        if timetable.quick:
            lines.append(line("setup.length", stage=stage.id, minutes=round(timetable.least(rules, stage) / MINUTE, 2)))
        else:
            lines.append(line("setup.hour", stage=stage.id, hour=timetable.hour_of(stage)))
    for name, option in rules.options.items():
        value = setup.options.get(name, option.default)
        if isinstance(value, bool | str):
            word = f"word.{value}" if isinstance(value, str) else SWITCH[not value]
            lines.append(line("setup.word", name=f"option.{name}", value=word))
        else:
            lines.append(line("setup.number", name=f"option.{name}", value=value))
    if rules.variants:
        lines.append(line("setup.variants", variants=setup.variants))
    lines.append(line("setup.word", name="setting.aliases", value=SWITCH[not setup.aliases]))
    if setup.mutes:
        lines.append(line("setup.word", name="setting.mutes", value="word.on"))
    if setup.threads:
        lines.append(line("setup.word", name="setting.rooms", value="rooms.threads"))
    return lines
