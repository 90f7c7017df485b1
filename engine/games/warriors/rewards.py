"""What the tasks pay. A reward with no candidate lapses."""

from typing import Final

from moonwarden.engine.core.ballots import ranked
from moonwarden.engine.core.state import numbers
from moonwarden.engine.games.warriors import afterlife, counts, deaths, growth, health, identity, prompts, rebirth
from moonwarden.engine.games.warriors.deal import open_clans
from moonwarden.engine.games.warriors.state import DARK, Cat, WarriorsState

LEADERS_CHANNEL: Final = "leaders"
DARK_CHANNEL: Final = "dark_pair"
RETURNING: Final = 2


def _pair(state: WarriorsState, channel: str, members: list[int]) -> None:
    state.pairs[channel] = members = sorted(members)
    state.tell_each(members, "you.paired", channel=channel, seats=list(members))
    state.trace("trace.paired", channel=channel, seats=list(members))


# 群星之战: the clans


def pair_leaders(state: WarriorsState) -> None:
    if len(leaders := numbers(state.holders("leader"))) >= 2:
        _pair(state, LEADERS_CHANNEL, state.lot("leaders").shuffled(leaders)[:2])


def open_recall(state: WarriorsState) -> None:
    """The poll also counts on cats not yet in StarClan, since they join it before the count."""
    bound = [
        cat for cat in state.seats if cat.fate in ("fallen", "waiting") and afterlife.destination(cat) == "starclan"
    ]
    starclan = state.fated("starclan")
    if any(cat.faction != state.rival for cat in (*starclan, *bound)):
        state.polls["recall"] = state.deadline
        for cat in starclan:
            prompts.ask(state, cat, "recall")


def count_recall(state: WarriorsState) -> None:
    if state.polls.get("recall") != state.tick:
        return
    del state.polls["recall"]
    votes = counts.seats(state, "recall")
    standing = {cat.number: votes.get(cat.number, 0) for cat in state.fated("starclan") if cat.faction != state.rival}
    for number in sorted(ranked(standing, state.lot("recall"))[:RETURNING]):
        clan = state.lot("new clan", number).pick(open_clans(state))
        rebirth.return_as_kit(state, state.seat(number), clan, "skill.recall")


def win_back(state: WarriorsState) -> None:
    if cat := state.draw((cat for cat in state.side(state.rival) if cat.clan), "won back"):
        identity.reveal(state, cat, "news.won_back", faction=cat.faction)
        state.tell(cat.number, "you.won_back", clan=cat.clan)
        cat.skills.pop("beguile", None)
        identity.turn(state, cat, cat.clan, "cause.reward")


# 群星之战: the Dark Forest


def scatter_starclan(state: WarriorsState) -> None:
    for cat in state.fated("starclan"):
        afterlife.release(state, cat, "left")
        state.tell(cat.number, "you.scattered")
        state.trace("trace.fate", seat=cat.number, fate=cat.fate)
    if champion := state.draw(state.side(DARK), "champion"):
        _grant(state, champion, "prowess")


def _grant(state: WarriorsState, cat: Cat, skill: str) -> None:
    cat.skills[skill] = 1
    state.tell(cat.number, "you.gain_once", skill=skill)
    prompts.explain(state, cat, skill)
    state.trace("trace.gained", seat=cat.number, skill=skill)


def ask_consent(state: WarriorsState) -> None:
    state.polls["consent"] = state.deadline
    for cat in state.side(DARK):
        prompts.ask(state, cat, "consent")


def count_consent(state: WarriorsState) -> None:
    """Consent is counted only at the deadline, since an earlier count would show how many had been asked."""
    if state.polls.get("consent") != state.tick:
        return
    del state.polls["consent"]
    answers = state.take_due("agree", "decline")
    for answer in answers:
        state.trace("trace.used", seat=answer.seat, order=answer)
    willing = {answer.seat for answer in answers if answer.skill == "agree"}
    if cat := state.draw((cat for cat in state.side(DARK) if cat.number in willing), "shadow gift"):
        identity.reveal(state, cat, "news.unmasked", faction=DARK)
        _wound(state, cat)
        _grant(state, cat, "shadow_gift")
        prompts.ask(state, cat, "expose")
    else:
        state.trace("trace.no_consent")


def _wound(state: WarriorsState, cat: Cat) -> None:
    if cat.status == "healthy":
        deaths.harm(state, cat, 1, "reward")


def expose(state: WarriorsState, cat: Cat, target: Cat) -> None:
    identity.reveal(state, target)
    state.trace("trace.exposed", seat=target.number, role=target.role)


def ask_bond(state: WarriorsState) -> None:
    if cat := state.draw(state.side(DARK), "bond"):
        prompts.ask(state, cat, "bond")


def bond(state: WarriorsState, cat: Cat, target: Cat) -> None:
    if target.faction == DARK:
        _pair(state, DARK_CHANNEL, [cat.number, target.number])
        return
    state.tell(cat.number, "you.stripped_other", target=target.number)
    state.tell(target.number, "you.stripped")
    state.trace("trace.stripped", seat=target.number)
    identity.strip(state, target)


# 狮虎之战: the clans


def restore_star_gift(state: WarriorsState) -> None:
    if leader := state.draw((cat for cat in state.holders("leader") if not cat.has("star_gift")), "restored"):
        growth.grant_star_gift(state, leader)


def heal_all_or_wound_the_dark(state: WarriorsState) -> None:
    if "dark_majority" in state.done:
        for cat in state.side(DARK):
            _wound(state, cat)
    else:
        for cat in state.living():
            if cat.hurt:
                health.mend(state, cat)
