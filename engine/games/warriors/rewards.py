"""What the tasks pay. A reward with no candidate lapses."""

from typing import Final

from engine.core.ballots import ranked
from engine.core.table import numbers
from engine.games.warriors import afterlife, counts, deaths, growth, health, identity, prompts, rebirth
from engine.games.warriors.deal import open_clans
from engine.games.warriors.state import DARK, Cat, Forest

LEADERS_CHANNEL: Final = "leaders"
DARK_CHANNEL: Final = "dark_pair"
RETURNING: Final = 2


def _pair(table: Forest, channel: str, members: list[int]) -> None:
    table.pairs[channel] = members = sorted(members)
    table.tell_each(members, "you.paired", channel=channel, seats=list(members))
    table.trace("trace.paired", channel=channel, seats=list(members))


# 群星之战: the clans


def pair_leaders(table: Forest) -> None:
    if len(leaders := numbers(table.holders("leader"))) >= 2:
        _pair(table, LEADERS_CHANNEL, table.lot("leaders").shuffled(leaders)[:2])


def open_recall(table: Forest) -> None:
    """Those who are on their way to StarClan will be there in time to stand."""
    bound = [
        cat for cat in table.seats if cat.fate in ("fallen", "waiting") and afterlife.destination(cat) == "starclan"
    ]
    starclan = table.fated("starclan")
    if any(cat.faction != table.rival for cat in (*starclan, *bound)):
        table.polls["recall"] = table.deadline
        for cat in starclan:
            prompts.ask(table, cat, "recall")


def count_recall(table: Forest) -> None:
    if table.polls.get("recall") != table.tick:
        return
    del table.polls["recall"]
    votes = counts.seats(table, "recall")
    standing = {cat.number: votes.get(cat.number, 0) for cat in table.fated("starclan") if cat.faction != table.rival}
    for number in sorted(ranked(standing, table.lot("recall"))[:RETURNING]):
        rebirth.return_as_kit(table, table.seat(number), table.lot("new clan", number).pick(open_clans(table)))


def win_back(table: Forest) -> None:
    if cat := table.draw((cat for cat in table.side(table.rival) if cat.clan), "won back"):
        identity.reveal(table, cat, "news.won_back", faction=cat.faction)
        table.tell(cat.number, "you.won_back", clan=cat.clan)
        cat.skills.pop("beguile", None)
        identity.turn(table, cat, cat.clan)


# 群星之战: the Dark Forest


def scatter_starclan(table: Forest) -> None:
    for cat in table.fated("starclan"):
        afterlife.release(table, cat, "left")
        table.tell(cat.number, "you.scattered")
        table.trace("trace.fate", seat=cat.number, fate=cat.fate)
    if champion := table.draw(table.side(DARK), "champion"):
        _grant(table, champion, "prowess")


def _grant(table: Forest, cat: Cat, skill: str) -> None:
    cat.skills[skill] = 1
    table.tell(cat.number, "you.gain_once", skill=skill)
    prompts.explain(table, cat, skill)
    table.trace("trace.gained", seat=cat.number, skill=skill)


def ask_consent(table: Forest) -> None:
    table.polls["consent"] = table.deadline
    for cat in table.side(DARK):
        prompts.ask(table, cat, "consent")


def count_consent(table: Forest) -> None:
    """Always at the deadline: an earlier end would show how many had been asked."""
    if table.polls.get("consent") != table.tick:
        return
    del table.polls["consent"]
    answers = table.take_due("agree", "decline")
    for answer in answers:
        table.trace("trace.used", seat=answer.seat, order=answer)
    willing = {answer.seat for answer in answers if answer.skill == "agree"}
    if cat := table.draw((cat for cat in table.side(DARK) if cat.number in willing), "shadow gift"):
        identity.reveal(table, cat, "news.unmasked", faction=DARK)
        _wound(table, cat)
        _grant(table, cat, "shadow_gift")
        prompts.ask(table, cat, "expose")


def _wound(table: Forest, cat: Cat) -> None:
    if cat.status == "healthy":
        deaths.harm(table, cat, 1, "reward")


def expose(table: Forest, cat: Cat, target: Cat) -> None:
    identity.reveal(table, target)


def ask_bond(table: Forest) -> None:
    if cat := table.draw(table.side(DARK), "bond"):
        prompts.ask(table, cat, "bond")


def bond(table: Forest, cat: Cat, target: Cat) -> None:
    if target.faction == DARK:
        _pair(table, DARK_CHANNEL, [cat.number, target.number])
        return
    table.tell(cat.number, "you.stripped_other", target=target.number)
    table.tell(target.number, "you.stripped")
    table.trace("trace.stripped", seat=target.number)
    identity.strip(table, target)


# 狮虎之战: the clans


def restore_star_gift(table: Forest) -> None:
    if leader := table.draw((cat for cat in table.holders("leader") if not cat.has("star_gift")), "restored"):
        growth.grant_star_gift(table, leader)


def heal_all_or_wound_the_dark(table: Forest) -> None:
    if "dark_majority" in table.done:
        for cat in table.side(DARK):
            _wound(table, cat)
    else:
        for cat in table.living():
            if cat.hurt:
                health.mend(table, cat)
