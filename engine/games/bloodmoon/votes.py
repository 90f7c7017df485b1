"""The day's ballots: the sheriff's election, the exile, the vote of trust, and what the voted-out leave behind."""

from collections.abc import Mapping, Sequence

from engine.core.actions import Order
from engine.core.ballots import count_targets, leaders
from engine.core.notices import PUBLIC, Line, line
from engine.core.skills import (
    ANSWER,
    AT_CLOSE,
    AT_ONCE,
    BALLOT,
    COMMON,
    IN_GROUP,
    ONE,
    POSTHUMOUS,
    UNPROMPTED,
    Form,
    tags,
)
from engine.core.table import numbers
from engine.games.bloodmoon import deaths
from engine.games.bloodmoon.state import ALL_STAGES, FLEETING, VILLAGE, WOLF, MoonSkill, Player, Village

VOTING = ("election", "day", "revote")
LONGEST_REASON = 200
LONGEST_LAST_WORDS = 1000
# The faction whose exile brings a second round: 群情激奋, 不满情绪.
SECOND_ROUND = {"fervor": WOLF, "discontent": VILLAGE}

_ORDINARY = Form(1, 1, text=LONGEST_REASON, text_optional=True)
_OF_TRUST = Form(2, 2, text=LONGEST_REASON, text_optional=True)


def hidden(table: Village) -> bool:
    return table.event == "wrath"


def _of_trust(table: Village) -> bool:
    """惊人的不信任."""
    return table.event == "distrust" and table.stage == "day" and len(table.present()) > 2


def _bar_voter(table: Village, voter: Player) -> Line | None:
    if voter.voteless:
        return line("why.voteless")
    return line("why.fed_mutton") if voter.number in table.barred else None


def _voters(table: Village) -> list[int]:
    return [seat.number for seat in table.present() if not _bar_voter(table, seat)]


def _count(table: Village, ballots: Sequence[Order]) -> dict[int, float]:
    return count_targets(ballots, {table.sheriff: float(table.options["sheriff_weight"])})


def ballot_line(ballot: Order) -> Line:
    return line("vote.ballot", seat=ballot.seat, order=ballot)


def _tally_lines(table: Village, ballots: Sequence[Order], votes: Mapping[int, float]) -> list[Line]:
    lines = [
        line("vote.count", target=target, votes=votes[target], voters=[b.seat for b in ballots if target in b.targets])
        for target in sorted(votes, key=lambda target: (-votes[target], target))
    ]
    if abstainers := [ballot.seat for ballot in ballots if not ballot.targets]:
        lines.append(line("vote.abstained", seats=abstainers))
    cast = {ballot.seat for ballot in ballots}
    if silent := [number for number in _voters(table) if number not in cast]:
        lines.append(line("vote.silent", seats=silent))
    return lines


def open_ballots(table: Village) -> list[Order]:
    """Those that everybody can see, as they came."""
    return [] if hidden(table) else [order for order in table.orders if order.skill in ("vote", "abstain")]


def tally(table: Village) -> list[Line]:
    if table.stage not in VOTING:
        return table.last_tally or [line("vote.none_yet")]
    if hidden(table):
        return [line("why.hidden_vote")]
    ballots = sorted(open_ballots(table), key=lambda o: o.seat)
    reasons = [ballot_line(ballot) for ballot in ballots if ballot.text]
    return [line("vote.so_far", when=table.when), *_tally_lines(table, ballots, _count(table, ballots)), *reasons]


def _close_poll(table: Village) -> dict[int, float]:
    ballots = table.take_due("vote", "abstain")
    if _of_trust(table):
        ballots = _fill_by_lot(table, ballots)
    votes = _count(table, ballots)
    table.last_tally = [line("vote.result", when=table.when), *_tally_lines(table, ballots, votes)]
    if hidden(table):
        table.last_tally += [ballot_line(ballot) for ballot in ballots if ballot.text]
    table.tell_lines(PUBLIC, table.last_tally)
    table.trace("trace.ballots", skill="vote", votes=[(ballot.seat, ballot.targets) for ballot in ballots])
    return votes


def _fill_by_lot(table: Village, ballots: Sequence[Order]) -> list[Order]:
    named = {ballot.seat: ballot.targets for ballot in ballots}
    filled = []
    for voter in _voters(table):
        targets = named.get(voter, ())
        if len(targets) < 2:
            others = [number for number in numbers(table.present()) if number != voter and number not in targets]
            targets = (*targets, *table.lot("trust", voter).shuffled(others))[:2]
            table.tell(voter, "vote.by_lot", seats=targets)
        filled.append(Order(voter, "vote", targets))
    return filled


def elect(table: Village) -> None:
    top = leaders(_close_poll(table))
    if len(top) == 1:
        table.sheriff = top[0]
        table.announce("sheriff.elected", seat=top[0], weight=table.options["sheriff_weight"])
    else:
        table.announce("sheriff.none")


def hold_exile(table: Village) -> bool:
    """Count the day's vote. Returns whether a second round follows."""
    of_trust = _of_trust(table)
    votes = _close_poll(table)
    table.night.voted_for += votes
    if of_trust:
        untrusted = [seat for seat in table.living() if seat.number not in votes]
        culled = [seat.number for seat in untrusted if deaths.kill_openly(table, seat, "distrust")]
        table.announce("vote.culled" if culled else "vote.nobody_culled", seats=culled)
        if not table.options["distrust_also_exiles"]:
            return False
    exiled = _exile(table, leaders(votes))
    if not exiled or table.event not in SECOND_ROUND:
        return False
    table.announce("vote.revealed", seat=exiled.number, role=exiled.role, faction=exiled.faction)
    return table.stage == "day" and exiled.faction == SECOND_ROUND[table.event]


def _exile(table: Village, top: list[int]) -> Player | None:
    if len(top) == 1:
        exiled = table.seat(top[0])
        if exiled.skills.get("close_call"):
            _spare_idiot(table, exiled)
            return None
        table.announce("vote.exiled", seat=exiled.number)
    elif top and (scapegoats := table.holders("wrongful_death")):  # 冤死
        exiled = scapegoats[0]
        exiled.wronged = True
        table.announce("vote.tie_exiled", seat=exiled.number)
    else:
        table.announce("vote.tie" if top else "vote.empty")
        return None
    deaths.remove(table, exiled, "vote")
    deaths.make_known(table, exiled)
    table.night.exiled.append(exiled.number)
    return exiled


def _spare_idiot(table: Village, idiot: Player) -> None:
    """大难不死."""
    idiot.spend("close_call")
    idiot.voteless = True
    table.announce("vote.idiot", seat=idiot.number)
    if table.sheriff == idiot.number:
        _tear_badge(table)


def _tear_badge(table: Village) -> None:
    table.sheriff = 0
    table.announce("sheriff.torn")


def tear_unclaimed_badge(table: Village) -> None:
    if table.sheriff and table.seat(table.sheriff).skills.pop("badge", 0):
        _tear_badge(table)


def _pass_badge(table: Village, sheriff: Player, order: Order) -> None:
    del sheriff.skills["badge"]
    table.sheriff = order.targets[0]
    table.announce("sheriff.passed", seat=sheriff.number, target=table.sheriff)


SKILLS = (
    MoonSkill(
        id="vote",  # 投票
        stages=VOTING,
        resolves=AT_CLOSE,
        form=Form(1, 2, text=LONGEST_REASON, text_optional=True),
        narrow=lambda table, voter: _OF_TRUST if _of_trust(table) else _ORDINARY,
        tags=tags(COMMON, IN_GROUP, BALLOT),
        bar=_bar_voter,
        bar_target=lambda table, voter, target: (
            line("why.trust_self") if target is voter and _of_trust(table) else None
        ),
    ),
    MoonSkill(
        id="abstain",  # 弃票
        stages=VOTING,
        resolves=AT_CLOSE,
        form=Form(text=LONGEST_REASON, text_optional=True),
        slot="vote",
        tags=tags(COMMON, IN_GROUP, BALLOT, UNPROMPTED),
        bar=lambda table, voter: line("why.must_trust") if _of_trust(table) else _bar_voter(table, voter),
    ),
    MoonSkill(
        id="badge",  # 警徽
        stages=ALL_STAGES,
        form=ONE,
        uses=1,
        tags=tags(POSTHUMOUS, ANSWER),
        effect=_pass_badge,
    ),
    MoonSkill(
        id="last_words",  # 遗言
        stages=ALL_STAGES,
        resolves=lambda table, seat: AT_ONCE if seat.number == table.night.wrath_victim else "shot",
        form=Form(text=LONGEST_LAST_WORDS),
        tags=tags(POSTHUMOUS, UNPROMPTED, FLEETING),
        effect=deaths.publish_last_words,
    ),
)
