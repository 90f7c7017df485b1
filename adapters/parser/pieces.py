"""Sorts tokens into sentences, and joins those that name seats into lists of targets."""

from dataclasses import dataclass, field, replace
from itertools import dropwhile, takewhile
from typing import Final

from moonwarden.adapters.parser.doubt import SLIGHT
from moonwarden.adapters.parser.lexicon import LIGHT, NEIGHBOURS, SEATS, SILENT, VERBS, Mark, family
from moonwarden.adapters.parser.speaker import Speaker
from moonwarden.adapters.parser.tokens import Token
from moonwarden.adapters.text import catalogue

_LET: Final = "让"
_JOINERS: Final = frozenset({Mark.AND, Mark.RANGE, Mark.PAUSE})
_REVISIONS: Final = frozenset({Mark.CORRECTION, Mark.CHANGE})
# People use a blank as a comma, but not after these.
_LEADING: Final = VERBS | {
    *(Mark.NEGATION, Mark.AIM, Mark.STANDING, Mark.WITHDRAW, Mark.I, Mark.THEM),
    *(Mark.AND, Mark.IF, Mark.HEDGE, Mark.REPORT, Mark.FORMERLY),
}
_CARRIES_ON: Final = frozenset({Mark.UNKNOWN, Mark.IS, Mark.OF, Mark.NEGATION, Mark.REPORT, Mark.HEDGE, Mark.INQUIRY})


@dataclass(slots=True, eq=False)
class Piece:
    """A word, or a whole list of targets, whose mark is then NAME."""

    mark: Mark
    token: Token  # The first.
    sentence: int
    glued: bool  # No blank or punctuation comes before it.
    targets: list[Token] = field(default_factory=list)
    ranged: str = ""  # The mark of 7-9 or 7到9.

    @property
    def is_argument(self) -> bool:
        return self.mark in (Mark.NAME, Mark.WORD)


def pieces_of(speaker: Speaker, tokens: list[Token]) -> list[Piece]:
    tokens = _without_denied_seat(_with_neighbours(speaker, _in_context(speaker, tokens)))
    pieces: list[Piece] = []
    sentence, position = 0, 0
    while position < len(tokens):
        token, before = tokens[position], tokens[position - 1] if position else None
        sentence += before is not None and _breaks(before, token)
        glued = before is not None and not before.spaced and before.mark is not Mark.PAUSE
        piece = Piece(token.mark, token, sentence, glued)
        position = _gather(piece, tokens, position) if token.mark in SEATS else position + 1
        if token.mark is not Mark.PAUSE:
            pieces.append(piece)
    return pieces


def _breaks(before: Token, token: Token) -> bool:
    if before.mark is Mark.PAUSE or not _REVISIONS.isdisjoint((before.mark, token.mark)):
        return True
    english = any(each.text.isascii() and each.text[0].isalpha() for each in (before, token))
    continues = token.mark in (Mark.OF, Mark.IS, Mark.DONE, Mark.QUESTION)
    return before.spaced and not english and not continues and before.mark not in _LEADING


def _gather(piece: Piece, tokens: list[Token], position: int) -> int:
    """Returns the position after the list. In `验3，5号很怪` the second seat opens a sentence of its own."""
    piece.mark, piece.targets = Mark.NAME, [tokens[position]]
    while True:
        last, ahead = tokens[position], position + 1
        while ahead < len(tokens) and tokens[ahead].mark in _JOINERS:
            ahead += 1
        if ahead == len(tokens) or (target := tokens[ahead]).mark not in SEATS:
            return position + 1
        joiners = {token.mark for token in tokens[position + 1 : ahead]}
        after = tokens[ahead + 1].mark if ahead + 1 < len(tokens) and not target.spaced else None
        loose = Mark.PAUSE in joiners or (not joiners and last.spaced)
        if loose and (after in _CARRIES_ON or (after in VERBS and Mark.PAUSE in joiners)):
            return position + 1
        if {last.mark, target.mark} == {Mark.NUMBER, Mark.NAME} and not set(last.seats).isdisjoint(target.seats):
            piece.targets[-1] = last if last.mark is Mark.NUMBER else target  # 3号 小明
        else:
            piece.targets.append(target)
        piece.ranged += "".join(token.text for token in tokens[position + 1 : ahead] if token.mark is Mark.RANGE)
        position = ahead


def _in_context(speaker: Speaker, tokens: list[Token]) -> list[Token]:
    """Gives each token the part that it plays among its neighbours, for this speaker."""
    settled: list[Token] = []
    spoken = {skill for token in tokens if token.mark in VERBS for skill in token.meaning.skills}
    for position, token in enumerate(tokens):
        before = settled[-1] if settled else None
        after = tokens[position + 1] if position + 1 < len(tokens) else None
        verb = next((each for each in reversed(settled) if each.mark not in LIGHT | {Mark.FILLER}), None)
        awaited = token.meaning.words and verb and _awaits(speaker, verb, token)  # 禁用 战斗
        mark = Mark.WORD if awaited else _mark_of(speaker, before, token, after)
        if mark in (Mark.UNKNOWN, Mark.WORD) and not awaited and not spoken.isdisjoint(token.meaning.cues):
            mark = Mark.FILLER
        if token.text in catalogue().also["parser.whoever"] and _has_consequence(tokens[position + 1 :]):
            mark = Mark.IF
        if mark is Mark.CHANGE and not spoken and any(map(speaker.offer, token.meaning.skills)):
            mark = Mark.SKILL  # 把3换成5
        seats = (speaker.number,) if mark is Mark.MYSELF else token.seats
        settled.append(token if mark is token.mark and seats == token.seats else replace(token, mark=mark, seats=seats))
    return settled


def _mark_of(speaker: Speaker, before: Token | None, token: Token, after: Token | None) -> Mark:
    left, right = before.mark if before else None, after.mark if after else None
    in_talk = before is not None and not before.spaced and left in (Mark.UNKNOWN, Mark.THEM)
    meaning = token.meaning
    match token.mark:
        case Mark.SKILL if (
            meaning.everyday is Mark.REPORT and before and not before.spaced and left not in LIGHT | {Mark.I}
        ):
            return Mark.REPORT  # 验过3
        case Mark.SKILL if meaning.everyday is Mark.PICK and (
            left is Mark.SKILL or set(speaker.offered).isdisjoint(meaning.skills)
        ):
            return Mark.SKILL if meaning.named and not before and token.spaced and right in SEATS else Mark.PICK
        case Mark.SKILL if meaning.everyday is Mark.PICK and right in VERBS:
            return Mark.PICK
        case Mark.SKILL | Mark.PASS if not meaning.named and not any(map(speaker.holds, meaning.skills)):
            return Mark.ROLE if meaning.role else Mark.UNKNOWN
        case Mark.GREETING if len(token.text) == 1 and before and not before.spaced and left in SEATS | VERBS:
            return Mark.UNKNOWN  # 看好5号
        case Mark.NUMBER if token.bare and _is_quantity(before, token, after):
            return Mark.UNKNOWN
        case Mark.I if left in (Mark.AIM, Mark.AND) or right in (Mark.AND, Mark.RANGE):
            return Mark.MYSELF
        case Mark.I if (
            left is Mark.SKILL
            and len(token.text) == 1
            and right not in {Mark.MYSELF, Mark.AIM, Mark.PICK, *VERBS, *NEIGHBOURS}
        ):
            return Mark.MYSELF
        case Mark.I if left in {*SEATS, Mark.DONE} and (right is None or right in LIGHT):
            return Mark.MYSELF
        case Mark.CORRECTION | Mark.CHANGE if in_talk and right not in SEATS | VERBS:
            return Mark.UNKNOWN  # 他发言不对
        case Mark.NEGATION if (
            before and token.text in catalogue().also["parser.no"] and _stands_alone(before, token, after)
        ):
            return Mark.CORRECTION  # 刀3，不，刀5
        case Mark.POLITE | Mark.REPORT if (
            right in SEATS and token.text in catalogue().also["parser.cause"] and not token.spaced
        ):
            return Mark.CAUSE if left is None or left in SILENT | {Mark.PAUSE, Mark.I} else Mark.REPORT
        case Mark.REPORT if right is Mark.I and left in (None, Mark.PAUSE) and token.text == _LET:
            return Mark.POLITE  # 让我验3, unlike 族长让我打3
        case Mark.POLITE if token.text == ":" and left is Mark.UNKNOWN:
            return Mark.PAUSE
        case Mark.SKILL if len(token.text) == 1 and meaning.loose == meaning.skills and right is Mark.UNKNOWN:
            return Mark.UNKNOWN  # The 黑 of 黑暗.
        case Mark.RANGE if left not in SEATS or right not in SEATS:
            return Mark.FILLER
        case Mark.AND if (
            left not in SEATS and (right in SEATS or right is Mark.WORD) and left not in (Mark.SKILL, Mark.AND)
        ):
            return Mark.AIM if left is not Mark.PAUSE else Mark.AND  # 跟风族开战
    return token.mark


def _has_consequence(rest: list[Token]) -> bool:
    """With 就 or 都 later in its sentence, the 谁 of `谁被刀我就救谁` asks nothing."""
    sentence = takewhile(lambda token: token.mark is not Mark.PAUSE, rest)
    return any(token.text in catalogue().also["parser.then"] for token in sentence)


def _without_denied_seat(tokens: list[Token]) -> list[Token]:
    """`投 不是3是5` names seat 5, and `投3，不是3是5` is a correction."""
    for at in range(len(tokens) - 3):
        if tokens[at].mark is Mark.NEGATION and tokens[at + 1].mark in SEATS:
            rest = list(dropwhile(lambda token: token.mark in LIGHT, tokens[at + 2 :]))
            if len(rest) > 1 and rest[0].mark is Mark.IS and rest[1].mark in SEATS:
                corrects = any(token.mark in SEATS for token in tokens[:at])
                return [*tokens[:at], *[replace(rest[0], mark=Mark.CORRECTION)] * corrects, *rest[1:]]
    return tokens


def _stands_alone(before: Token, token: Token, after: Token | None) -> bool:
    opens = before.mark is Mark.PAUSE or (before.spaced and before.mark in SEATS)
    return opens and (after is None or token.spaced or after.mark is Mark.PAUSE)


def _awaits(speaker: Speaker, verb: Token, word: Token) -> bool:
    skills = [speaker.rules.skills[skill] for skill in verb.meaning.skills if verb.mark is Mark.SKILL]
    kinds = {family(each) for skill in skills for form in (skill.form, skill.standing) if form for each in form.words}
    return any(family(each) in kinds for each in word.meaning.words)


def _is_quantity(before: Token | None, token: Token, after: Token | None) -> bool:
    """The numerals of `7票`, `10点` and `老六` are no seats."""
    following = after if after and not token.spaced else None
    if following and following.text.startswith(tuple(catalogue().also["parser.measure"])):
        return True
    if after and after.text.startswith(tuple(catalogue().also["parser.time_unit"])):  # 投票 5 小时后结束
        return True
    if token.text.isascii():
        return False
    if before and before.mark is Mark.UNKNOWN and not before.spaced:
        return True
    led = before is not None and before.mark in (Mark.SKILL, Mark.AIM, Mark.AND)
    return (
        following is not None
        and following.mark not in LIGHT | {Mark.AND, Mark.DONE}
        and (token.text == "一" or not led)
    )


def _with_neighbours(speaker: Speaker, tokens: list[Token]) -> list[Token]:
    """`上家` and `3号的下家` become seats."""
    resolved: list[Token] = []
    for token in tokens:
        if token.mark not in NEIGHBOURS:
            resolved.append(token)
            continue
        if resolved and resolved[-1].mark is Mark.OF:
            resolved.pop()
        owner = (
            resolved.pop() if resolved and resolved[-1].mark in {*SEATS, Mark.I} and not resolved[-1].spaced else None
        )
        seat = owner.seats[0] if owner and owner.seats else speaker.number
        present = {seat, *speaker.view.public.present}
        ring = [each for each in speaker.view.public.ring if each in present]
        if seat not in ring:
            resolved.append(replace(token, mark=Mark.UNKNOWN))
            continue
        previous, next_ = ring[ring.index(seat) - 1], ring[(ring.index(seat) + 1) % len(ring)]
        sides: dict[Mark, list[tuple[int, ...]]] = {
            Mark.PREVIOUS: [(previous,)],
            Mark.NEXT: [(next_,)],
            Mark.BESIDE: [(previous, next_)],
        }
        for seats in sides.get(token.mark, [(previous,), (next_,)]):
            resolved.append(replace(token, mark=Mark.NAME, seats=seats))
        resolved[-1].doubt = SLIGHT
    return resolved
