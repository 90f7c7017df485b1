"""The day's vote (放逐)."""

from moonwarden.engine.games.classic import deaths, flow, polls
from moonwarden.engine.games.classic.powers import ClassicRules
from moonwarden.engine.games.classic.state import ClassicState


def hold(rules: ClassicRules, state: ClassicState) -> None:
    top = polls.count(rules, state)
    if polls.open_runoff(state, top):
        return
    if len(top) != 1:
        state.announce("vote.tie" if top else "vote.empty")
    elif deaths.kill(rules, state, state.seat(top[0]), "exile"):
        state.exiled = top[0]
        state.announce("vote.exiled", seat=top[0])
        flow.end_day(state, flow.announce_day_deaths(rules, state, top))
        return
    flow.open_night(rules, state)
