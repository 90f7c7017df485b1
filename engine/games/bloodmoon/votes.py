"""The day's ballots: the sheriff's election, the exile, the vote of trust, and what the voted-out leave behind."""

from collections.abc import Mapping, Sequence

from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.ballots import count_targets, leaders
from moonwarden.engine.core.notices import PUBLIC, Line, line
from moonwarden.engine.core.skills import (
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
from moonwarden.engine.core.state import numbers
from moonwarden.engine.games.bloodmoon import deaths
from moonwarden.engine.games.bloodmoon.state import (
    ALL_STAGES,
    FLEETING,
    VILLAGE,
    WOLF,
    BloodMoonState,
    MoonSkill,
    Player,
)

VOTING = ("election", "day", "revote")
LONGEST_REASON = 200
LONGEST_LAST_WORDS = 1000
# The faction whose exile brings a second round: 群情激奋, 不满情绪.
SECOND_ROUND = {"fervor": WOLF, "discontent": VILLAGE}

_ORDINARY = Form(1, 1, text=LONGEST_REASON, text_optional=True)
_OF_TRUST = Form(2, 2, text=LONGEST_REASON, text_optional=True)


def hidden(state: BloodMoonState) -> bool:
    return state.event == "wrath"


def _of_trust(state: BloodMoonState) -> bool:
    """惊人的不信任."""
    return state.event == "distrust" and state.stage == "day" and len(state.present()) > 2


def _why_not_voter(state: BloodMoonState, voter: Player) -> Line | None:
    if voter.voteless:
        return line("why.voteless")
    return line("why.fed_mutton") if voter.number in state.barred else None


def _voters(state: BloodMoonState) -> list[int]:
    return [seat.number for seat in state.present() if not _why_not_voter(state, seat)]


def _count(state: BloodMoonState, ballots: Sequence[Order]) -> dict[int, float]:
    return count_targets(ballots, {state.sheriff: float(state.options["sheriff_weight"])})


def ballot_line(ballot: Order) -> Line:
    return line("vote.ballot", seat=ballot.seat, order=ballot)


def _rows(ballots: Sequence[Order], votes: Mapping[int, float]) -> list[Line]:
    return [
        line("vote.count", target=target, votes=votes[target], voters=[b.seat for b in ballots if target in b.targets])
        for target in sorted(votes, key=lambda target: (-votes[target], target))
    ]


def _tally_lines(state: BloodMoonState, ballots: Sequence[Order], votes: Mapping[int, float]) -> list[Line]:
    lines = _rows(ballots, votes)
    if abstainers := [ballot.seat for ballot in ballots if not ballot.targets]:
        lines.append(line("vote.abstained", seats=abstainers))
    cast = {ballot.seat for ballot in ballots}
    if silent := [number for number in _voters(state) if number not in cast]:
        lines.append(line("vote.silent", seats=silent))
    return lines


def open_ballots(state: BloodMoonState) -> list[Order]:
    """Those that everybody can see, as they came."""
    return [] if hidden(state) else [order for order in state.orders if order.skill in ("vote", "abstain")]


def all_cast(state: BloodMoonState) -> bool:
    """Whether an open vote has every ballot. A dead sheriff keeps the rest of the stage to pass the badge."""
    cast = {ballot.seat for ballot in open_ballots(state)}
    badge_owed = state.sheriff and state.seat(state.sheriff).skills.get("badge")
    return bool(cast) and cast.issuperset(_voters(state)) and not badge_owed


def _purpose(state: BloodMoonState, voter: Player) -> Line:
    if _of_trust(state):
        return line("purpose.trust_and_exile" if state.options["distrust_also_exiles"] else "purpose.trust")
    if state.stage == "election":
        return line("purpose.elect", weight=state.options["sheriff_weight"])
    return line("purpose.exile")


def tally(state: BloodMoonState) -> list[Line]:
    if state.stage not in VOTING:
        return state.last_tally or [line("vote.none_yet")]
    if hidden(state):
        return [line("why.hidden_vote")]
    ballots = sorted(open_ballots(state), key=lambda o: o.seat)
    reasons = [ballot_line(ballot) for ballot in ballots if ballot.text]
    return [line("vote.so_far", when=state.when), *_tally_lines(state, ballots, _count(state, ballots)), *reasons]


def _close_poll(state: BloodMoonState) -> dict[int, float]:
    ballots = state.take_due("vote", "abstain")
    if _of_trust(state):
        ballots = _fill_by_lot(state, ballots)
    votes = _count(state, ballots)
    state.last_tally = [line("vote.result", when=state.when), *_tally_lines(state, ballots, votes)]
    if hidden(state):
        state.last_tally += [ballot_line(ballot) for ballot in ballots if ballot.text]
    state.tell_lines(PUBLIC, state.last_tally)
    trace_count(state, "vote", ballots, votes)
    return votes


def trace_count(state: BloodMoonState, skill: str, ballots: Sequence[Order], votes: Mapping[int, float]) -> None:
    state.trace("trace.ballots", skill=skill, votes=[(ballot.seat, ballot.targets) for ballot in ballots])
    for row in _rows(ballots, votes):
        state.trace("trace.count", **row.values)


def _declare(state: BloodMoonState, key: str, **values: object) -> None:
    """A vote's result goes to the group and to the ledger."""
    state.announce(key, **values)
    state.trace(key, **values)


def _fill_by_lot(state: BloodMoonState, ballots: Sequence[Order]) -> list[Order]:
    named = {ballot.seat: ballot.targets for ballot in ballots}
    filled, drawn = [], []
    for voter in _voters(state):
        targets = named.get(voter, ())
        if len(targets) < 2:
            others = [number for number in numbers(state.present()) if number != voter and number not in targets]
            targets = (*targets, *state.lot("trust", voter).shuffled(others))[:2]
            drawn.append(voter)
        filled.append(Order(voter, "vote", targets))
    if drawn:
        _declare(state, "vote.filled", seats=drawn)
    return filled


def elect(state: BloodMoonState) -> None:
    top = leaders(_close_poll(state))
    if len(top) == 1:
        state.sheriff = top[0]
        _declare(state, "sheriff.elected", seat=top[0], weight=state.options["sheriff_weight"])
    else:
        _declare(state, "sheriff.none")


def hold_exile(state: BloodMoonState) -> bool:
    """Count the day's vote. Returns whether a second round follows."""
    of_trust = _of_trust(state)
    votes = _close_poll(state)
    state.night.voted_for += votes
    # The exile comes first, so that a scapegoat whom nobody trusts still goes out for a tie.
    exiled = _exile(state, leaders(votes)) if not of_trust or state.options["distrust_also_exiles"] else []
    if of_trust:
        untrusted = [seat for seat in state.living() if seat.number not in votes]
        culled = [seat.number for seat in untrusted if deaths.kill_openly(state, seat, "distrust")]
        state.announce("vote.culled" if culled else "vote.nobody_culled", seats=culled)
    if not exiled or state.event not in SECOND_ROUND:
        return False
    for seat in exiled:
        state.announce("vote.revealed", seat=seat.number, role=seat.role, faction=seat.faction)
    return state.stage == "day" and any(seat.faction == SECOND_ROUND[state.event] for seat in exiled)


def _exile(state: BloodMoonState, top: list[int]) -> list[Player]:
    if len(top) == 1 and state.seat(top[0]).skills.get("close_call"):
        _spare_idiot(state, state.seat(top[0]))
        return []
    tied = len(top) > 1
    exiled = state.holders("wrongful_death") if tied else [state.seat(number) for number in top]  # 冤死
    if not exiled:
        _declare(state, "vote.tie" if tied else "vote.empty")
    elif tied:
        state.trace("trace.tied", seats=top)
    for seat in exiled:
        seat.wronged = tied
        state.announce("vote.tie_exiled" if tied else "vote.exiled", seat=seat.number)
        deaths.remove(state, seat, "tie" if tied else "vote")
        deaths.make_known(state, seat)
        state.night.exiled.append(seat.number)
    return exiled


def _spare_idiot(state: BloodMoonState, idiot: Player) -> None:
    """大难不死."""
    idiot.spend("close_call")
    idiot.voteless = True
    _declare(state, "vote.idiot", seat=idiot.number)
    if state.sheriff == idiot.number:
        _tear_badge(state)


def _tear_badge(state: BloodMoonState) -> None:
    state.sheriff = 0
    state.announce("sheriff.torn")


def tear_unclaimed_badge(state: BloodMoonState) -> None:
    if state.sheriff and state.seat(state.sheriff).skills.pop("badge", 0):
        _tear_badge(state)


def _pass_badge(state: BloodMoonState, sheriff: Player, order: Order) -> None:
    del sheriff.skills["badge"]
    state.sheriff = order.targets[0]
    state.announce("sheriff.passed", seat=sheriff.number, target=state.sheriff)


SKILLS = (
    MoonSkill(
        id="vote",  # 投票
        stages=VOTING,
        resolves=AT_CLOSE,
        form=Form(1, 2, text=LONGEST_REASON, text_optional=True),
        narrow=lambda state, voter: _OF_TRUST if _of_trust(state) else _ORDINARY,
        tags=tags(COMMON, IN_GROUP, BALLOT),
        purpose=_purpose,
        why_not=_why_not_voter,
        why_not_target=lambda state, voter, target: (
            line("why.trust_self") if target is voter and _of_trust(state) else None
        ),
    ),
    MoonSkill(
        id="abstain",  # 弃票
        stages=VOTING,
        resolves=AT_CLOSE,
        form=Form(text=LONGEST_REASON, text_optional=True),
        slot="vote",
        tags=tags(COMMON, IN_GROUP, BALLOT, UNPROMPTED),
        why_not=lambda state, voter: line("why.must_trust") if _of_trust(state) else _why_not_voter(state, voter),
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
        resolves=lambda state, seat: AT_ONCE if seat.number in state.night.wrath_victims else "shot",
        form=Form(text=LONGEST_LAST_WORDS),
        tags=tags(POSTHUMOUS, UNPROMPTED, FLEETING),
        effect=deaths.publish_last_words,
    ),
)
