"""The one order in which everything resolves, and which stage follows which."""

from functools import partial
from operator import attrgetter
from typing import Final

from moonwarden.engine.core.resolution import Step, counts
from moonwarden.engine.games.classic import abilities, deaths, exile, flow, sheriff
from moonwarden.engine.games.classic.blocks.violence import count_hunt
from moonwarden.engine.games.classic.powers import ClassicRules
from moonwarden.engine.games.classic.state import ClassicState

BALLOTS: Final = ("vote", "abstain")
_SKILL: Final = attrgetter("skill")


def resolution_order(rules: ClassicRules) -> dict[str, tuple[Step, ...]]:
    """For each stage, what its close runs. The last step opens the next stage."""

    def uses(stage: str, *blocks: str) -> list[str]:
        """The skills made of these blocks, block by block."""
        taken = [ability for ability in rules.abilities.values() if stage in rules.skills[ability.id].stages]
        return [ability.id for block in blocks for ability in taken if ability.block == block]

    return {
        "night": (
            partial(abilities.fill_by_lot, rules),
            *uses("night", "block", "redirect", "link", "dream", "protect", "charm", "mark"),
            counts(partial(count_hunt, rules), "kill"),
            *uses("night", "kill", "inspect"),
            partial(flow.open_witching, rules),  # Block.at_witching
        ),
        "witch": (
            partial(abilities.fill_by_lot, rules),
            *uses("witch", "save", "kill"),
            partial(deaths.settle_night, rules),  # Block.spares, then the lovers, then Block.on_death
            partial(flow.end_night, rules),  # Victory, the election if it is due, then Block.at_dawn
        ),
        "candidacy": (partial(sheriff.close_candidacy, rules),),
        "campaign": (partial(sheriff.close_campaign, rules),),
        "election": (counts(partial(sheriff.elect, rules), *BALLOTS),),
        "dawn": (flow.see_off, _open_speeches),
        "speech": (flow.see_off, _open_vote),
        "vote": (counts(partial(exile.hold, rules), *BALLOTS),),
        "runoff_speech": (flow.see_off, partial(_open_runoff, rules)),
        "runoff": (counts(partial(_count_runoff, rules), *BALLOTS),),
        "last_words": (flow.see_off, partial(flow.open_night, rules)),  # Block.at_nightfall
    }


def close_stage(rules: ClassicRules, state: ClassicState) -> None:
    for step in rules.resolution_order[state.stage]:
        if not isinstance(step, str):
            step(state)
        elif state.orders and step in map(_SKILL, state.orders):
            for order in state.take_due(step):
                rules.resolve(state, order)


def _open_speeches(state: ClassicState) -> None:
    flow.open_speeches(state, "speech", flow.speaking_order(state) if flow.by_turns(state) else ())


def _open_vote(state: ClassicState) -> None:
    state.stage = "vote"


def _open_runoff(rules: ClassicRules, state: ClassicState) -> None:
    if state.electing:
        sheriff.close_campaign(rules, state, "runoff")
    elif state.candidates:
        state.stage = "runoff"
        state.announce("vote.candidates", seats=list(state.candidates))
    else:
        flow.open_night(rules, state)


def _count_runoff(rules: ClassicRules, state: ClassicState) -> None:
    (sheriff.elect if state.electing else exile.hold)(rules, state)
