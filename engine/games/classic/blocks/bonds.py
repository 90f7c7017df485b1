"""Blocks that tie one player's life to another's."""

from typing import Final

from moonwarden.engine.core.actions import Use
from moonwarden.engine.core.notices import line
from moonwarden.engine.core.skills import ONE, Form
from moonwarden.engine.games.classic import deaths
from moonwarden.engine.games.classic.blocks.violence import CAUSES
from moonwarden.engine.games.classic.powers import HARMS, HELPS, Block, Power
from moonwarden.engine.games.classic.state import LOVERS


def _link(power: Power, use: Use) -> None:
    _, state, cupid, _ = power
    if state.lovers:
        return
    state.lovers = tuple(sorted(use.targets))
    pair = [state.seat(number) for number in state.lovers]
    mixed = pair[0].wolf != pair[1].wolf
    for lover, partner in (pair, pair[::-1]):
        news = [line("lovers.you", seat=partner.number), *([line("lovers.apart")] if mixed else [])]
        lover.learned += news
        state.tell_lines(lover.number, news)
    for seat in (*pair, cupid) if mixed else ():
        if seat.faction != LOVERS:
            seat.faction = LOVERS
            state.trace("trace.faction", seat=seat.number, faction=LOVERS)


def _dream(power: Power, use: Use) -> None:
    state, dream = power.state, (power.seat.number, use.targets[0])
    state.night.dreams.append(dream)
    if dream in state.earlier_dreams:
        state.night.blows.append((use.targets[0], "dream", power.seat.number))


def _take_sleeper(power: Power) -> None:
    rules, state, seat, _ = power
    for dreamer, sleeper in state.night.dreams if state.stage == "witch" and seat.cause != "red_card" else ():
        if dreamer == seat.number:
            deaths.kill(rules, state, state.seat(sleeper), "dream", dreamer)


def _charm(power: Power, use: Use) -> None:
    power.state.night.charms.append((power.seat.number, power.ability.id, use.targets[0]))


def _take_charmed(power: Power) -> None:
    rules, state, seat, ability = power
    for user, skill, target in state.night.charms if seat.cause in ability.causes else ():
        if (user, skill) == (seat.number, ability.id):
            deaths.kill(rules, state, state.seat(target), "charm", user)


BLOCKS: Final = (
    Block(id="link", whens=("first_night",), settings=("on_self", "must"), form=Form(2, 2), effect=_link),
    Block(
        id="dream",
        whens=("night",),
        settings=("uses", "must"),
        form=ONE,
        tag=HELPS,
        effect=_dream,
        on_death=_take_sleeper,
    ),
    Block(
        id="charm",
        whens=("night", "first_night"),
        settings=("uses", "twice_running", "must", "causes"),
        causes=CAUSES,
        form=ONE,
        tag=HARMS,
        effect=_charm,
        on_death=_take_charmed,
    ),
)
