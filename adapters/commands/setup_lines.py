"""Showing a match's settings: all of them, or what differs from the defaults."""

from moonwarden.adapters.commands.setup import PACES, SWITCH
from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.core.ruleset import AnyRules, Stage
from moonwarden.engine.service import lobby
from moonwarden.engine.service.records import Setup
from moonwarden.engine.service.timetable import MINUTE, Timetable


def describe(rules: AnyRules, setup: Setup) -> list[Line]:
    timetable = setup.timetable
    lines = [line("setup.heading", pace=PACES[timetable.quick], timezone=timetable.timezone)]
    lines += [_timing(rules, setup, stage) for stage in rules.stages]
    if setup.board:
        lines.append(line("setup.number", name="setting.board", value=setup.board))
    if setup.cast:
        lines.append(line("setup.cast", roles=setup.cast))
    chosen = lobby.options_of(rules, setup)
    for name, option in rules.options.items():
        value = chosen.get(name, option.default)
        if isinstance(value, bool | str):
            word = f"word.{value}" if isinstance(value, str) else SWITCH[not value]
            lines.append(line("setup.word", name=f"option.{name}", value=word))
        else:
            lines.append(line("setup.number", name=f"option.{name}", value=value))
    lines += [line("setup.word", name=key, value="word.off") for key in rules.switches if not chosen.get(key, True)]
    if rules.variants:
        lines.append(line("setup.variants", variants=setup.variants))
    lines.append(line("setup.word", name="setting.aliases", value=SWITCH[not setup.aliases]))
    if setup.mutes:
        lines.append(line("setup.word", name="setting.mutes", value="word.on"))
    if setup.threads:
        lines.append(line("setup.word", name="setting.rooms", value="rooms.threads"))
    return lines


def _timing(rules: AnyRules, setup: Setup, stage: Stage) -> Line:
    timetable = setup.timetable
    if not timetable.quick and (hour := timetable.hour_of(stage)):
        return line("setup.hour", stage=stage.id, hour=hour)
    by_turns = rules.by_turns(stage.id, lobby.options_of(rules, setup))
    seconds = timetable.least(rules, stage, by_turns)
    if by_turns and timetable.quick:
        return line("setup.turn", stage=stage.id, seconds=seconds)
    if seconds % MINUTE:
        return line("setup.seconds", stage=stage.id, seconds=seconds)
    return line("setup.length", stage=stage.id, minutes=seconds // MINUTE)


def restored(rules: AnyRules, old: Setup, new: Setup) -> list[Line]:
    """What is back at its default, which a summary leaves out."""
    before, shown = describe(rules, old), summarise(rules, new)
    same_pace = old.timetable.quick == new.timetable.quick
    lines = [each for each in describe(rules, new) if same_pace and each not in (*before, *shown)]
    on_again = [key for key in rules.switches if new.options.get(key, True) and not old.options.get(key, True)]
    lines += [line("setup.word", name=key, value="word.on") for key in on_again]
    for was, is_, name, value in (
        (old.cast, new.cast, "setting.cast", "word.default"),
        (old.mutes, new.mutes, "setting.mutes", "word.off"),
        (old.threads, new.threads, "setting.rooms", "rooms.relay"),
    ):
        if was and not is_:
            lines.append(line("setup.word", name=name, value=value))
    return lines


def summarise(rules: AnyRules, setup: Setup) -> list[Line]:
    """The pace, and what differs from the defaults. The whole list fills a phone's screen."""
    usual = describe(rules, Setup(timetable=Timetable(quick=setup.timetable.quick)))
    heading, *rest = describe(rules, setup)
    return [heading, *(each for each in rest if each not in usual), line("setup.see_all")]
