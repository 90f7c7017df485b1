"""Finds each verb of a message, and the targets that go with it."""

from dataclasses import dataclass, field
from typing import Final

from moonwarden.adapters.parser.doubt import FATAL, GRAVE, NOTABLE, SERIOUS, SLIGHT
from moonwarden.adapters.parser.lexicon import SILENT, VERBS, Mark
from moonwarden.adapters.parser.pieces import Piece
from moonwarden.adapters.parser.speaker import Speaker
from moonwarden.engine.core.skills import COMMON, WRAPS, Form

GLUE: Final = SILENT | {Mark.AIM, Mark.ROLE, Mark.THAT, Mark.STANDING}
_DESCRIBING: Final = frozenset({Mark.UNKNOWN, Mark.OF, Mark.WORD, Mark.THEM, Mark.DONE, Mark.I})
_LONGEST_DESCRIPTION: Final = 8
_WANTING: Final = ("要", "想")
_REFLEXIVE: Final = "自"  # Of 自救.


@dataclass(slots=True, eq=False)
class Phrase:
    """What may be one order. With no skills, it is a bare answer or a bare 撤回."""

    first: int  # Its span among the pieces.
    last: int
    skills: tuple[str, ...] = ()  # Those that its verb may mean.
    loose: tuple[str, ...] = ()
    named: str = ""
    exact: bool = False  # Its verb is the skill's own name, with a blank after it.
    arguments: list[Piece] = field(default_factory=list)
    doubt: int = 0
    via: str = ""
    standing: bool = False
    conditional: bool = False
    negated: bool = False
    formerly: bool = False
    withdraws: bool = False
    passes: bool = False


def find_phrases(speaker: Speaker, pieces: list[Piece]) -> list[Phrase]:
    phrases = _verbs(speaker, pieces)
    for phrase, following in zip(phrases, [*phrases[1:], None], strict=False):
        if phrase.skills and not phrase.passes:
            _look_ahead(speaker, pieces, phrase, following)
    for earlier, phrase in zip([None, *phrases], phrases, strict=False):
        if phrase.skills and not phrase.passes:
            _look_back(speaker, pieces, phrase, earlier.last + 1 if earlier else 0)
    if phrases and not any(phrase.arguments for phrase in phrases):
        _look_further(speaker, pieces, phrases[-1])
    return phrases


def _forms(speaker: Speaker, phrase: Phrase) -> list[Form]:
    skills = [speaker.rules.skills[skill] for skill in phrase.skills if speaker.holds(skill) or skill == phrase.named]
    return [form for skill in skills for form in (skill.form, skill.standing) if form]


def _suits(speaker: Speaker, phrase: Phrase, piece: Piece) -> bool:
    forms = _forms(speaker, phrase)
    if piece.mark is Mark.WORD:
        return any(form.words for form in forms)
    return piece.mark is Mark.NAME and any(form.most or form.words for form in forms)


def _verbs(speaker: Speaker, pieces: list[Piece]) -> list[Phrase]:
    """Two verbs in a row may make one phrase, as in `用毒药毒3`, `魔鬼契约 占卜 5` and `把毒药撤回`."""
    phrases: list[Phrase] = []
    for position, piece in enumerate(pieces):
        if piece.mark not in VERBS and piece.mark is not Mark.WITHDRAW:
            continue
        token, withdraws = piece.token, piece.mark is Mark.WITHDRAW
        skills, named = ((), "") if withdraws else (token.meaning.skills, token.meaning.named)
        cued = {skill for each in pieces if each.sentence == piece.sentence for skill in each.token.meaning.cues}
        loose = tuple(skill for skill in token.meaning.loose if skill not in cued)
        phrase = Phrase(position, position, skills, loose, named, bool(named) and token.spaced)
        phrase.doubt = token.doubt
        phrase.withdraws, phrase.passes = withdraws, piece.mark is Mark.PASS
        earlier = phrases[-1] if phrases else None
        if not earlier or not _adjoins(pieces, earlier, position) or not _merge(speaker, earlier, phrase):
            phrases.append(phrase)
    return phrases


def _adjoins(pieces: list[Piece], earlier: Phrase, position: int) -> bool:
    between = {piece.mark for piece in pieces[earlier.last + 1 : position]}
    allowed = GLUE | {Mark.I, Mark.OF, Mark.REPORT, Mark.NAME} if earlier.withdraws else GLUE
    return pieces[earlier.last].sentence == pieces[position].sentence and between <= allowed


def _merge(speaker: Speaker, earlier: Phrase, later: Phrase) -> bool:
    wrapper = next((skill for skill in earlier.skills if WRAPS in speaker.rules.skills[skill].tags), "")
    shared = tuple(skill for skill in earlier.skills if skill in later.skills)
    if earlier.passes or later.passes:
        return False
    if later.withdraws:
        earlier.withdraws = True
    elif wrapper or not earlier.skills:
        earlier.via, earlier.skills, earlier.named, earlier.exact = wrapper, later.skills, later.named, later.exact
    elif shared:
        earlier.skills, earlier.named, earlier.exact = shared, earlier.named or later.named, False
        earlier.loose = ()  # Two loose words bear each other out.
    else:
        return False
    earlier.last, earlier.doubt = later.last, earlier.doubt + later.doubt
    return True


def _look_ahead(speaker: Speaker, pieces: list[Piece], phrase: Phrase, following: Phrase | None) -> None:
    """The first list of targets after the verb is its own, unless it is the next verb's."""
    limit = following.first if following else len(pieces)
    sentence = pieces[phrase.last].sentence
    for position in range(phrase.last + 1, limit):
        piece, gap = pieces[position], pieces[phrase.last + 1 : position]
        if piece.is_argument and (_suits(speaker, phrase, piece) or (phrase.named and not gap)):
            break
        if piece.mark not in GLUE | _DESCRIBING | {Mark.CHANGE, Mark.IS}:
            return
    else:
        return
    rest = [each for each in pieces[position + 1 :] if each.sentence == piece.sentence]
    if position + 1 == limit and rest and rest[0].glued and not piece.glued and not any(p.is_argument for p in rest):
        return  # 不毒 3号救
    if piece.sentence != sentence and (any(each.mark not in SILENT for each in rest) and not phrase.exact):
        phrase.doubt += SERIOUS * (position + len(rest) < limit)  # 验，3号很怪
        if position + len(rest) >= limit:
            return
    phrase.arguments, phrase.last, phrase.exact = [piece], position, phrase.exact and not piece.ranged
    intended = any(each.token.text.endswith(_WANTING) for each in pieces[: phrase.first][-1:])
    phrase.doubt += _doubt_of_gap(gap, intended)


def _look_further(speaker: Speaker, pieces: list[Piece], phrase: Phrase) -> None:
    """A verb that lacks its target may mean a seat anywhere after it: `要杀的是3号`."""
    for position in range(phrase.last + 1, len(pieces)):
        if pieces[position].mark in (Mark.REPORT, Mark.NEGATION, Mark.INQUIRY):
            return
        if not phrase.passes and _suits(speaker, phrase, pieces[position]):
            phrase.arguments, phrase.last, phrase.doubt = [pieces[position]], position, phrase.doubt + SERIOUS
            return


def _doubt_of_gap(gap: list[Piece], intended: bool) -> int:
    """What stands between a verb and its target: the 那个可疑的 of `验那个可疑的5号`."""
    if not gap:
        return 0
    marks, unknown = {piece.mark for piece in gap}, sum(len(p.token.text) for p in gap if p.mark is Mark.UNKNOWN)
    if Mark.IS in marks:
        return SLIGHT if intended and gap[-1].mark is Mark.IS and unknown < 2 else GRAVE  # 我要验的人是7
    if gap[0].mark is Mark.OF:
        return GRAVE  # 我验的7
    if gap[0].mark is Mark.UNKNOWN and gap[0].glued and gap[-1].mark is not Mark.OF:
        return SERIOUS  # The verb may be half of another word.
    if unknown > _LONGEST_DESCRIPTION:
        return SERIOUS
    return SLIGHT * bool(unknown) + SLIGHT * (Mark.DONE in marks)


def _look_back(speaker: Speaker, pieces: list[Piece], phrase: Phrase, floor: int) -> None:
    """Targets before the verb: `把3号刀了`, `3换5`, and the 4号 of `4号太划水了，验他`."""
    earlier = [position for position in range(floor, phrase.first) if _suits(speaker, phrase, pieces[position])]
    if not earlier:
        return
    piece, gap = pieces[earlier[-1]], pieces[earlier[-1] + 1 : phrase.first]
    adjoins = all(each.mark in GLUE for each in gap)
    if phrase.arguments:
        pair = [*piece.targets, *phrase.arguments[0].targets]
        if adjoins and len(pair) == 2 and any(form.least == 2 for form in _forms(speaker, phrase)):
            phrase.arguments, phrase.first, phrase.doubt = (
                [piece, *phrase.arguments],
                earlier[-1],
                phrase.doubt + SLIGHT,
            )
        return
    phrase.arguments = [piece]
    start = earlier[-1]
    while start > floor and pieces[start - 1].mark in (Mark.ROLE, Mark.THAT):  # 把那个女巫10号
        start -= 1
    before = pieces[start - 1] if start > floor else None
    aimed = before is not None and before.mark in (Mark.AIM, Mark.CAUSE)
    sentence = pieces[phrase.first].sentence
    nearby = (each for each in pieces[earlier[-1] : phrase.last + 4] if each.sentence == sentence)
    if any(each.mark is Mark.THEM for each in nearby):
        others = {pieces[position].token.seats for position in earlier} - {piece.token.seats, (speaker.number,)}
        phrase.doubt += SERIOUS if others else 0
    elif adjoins or (aimed and piece.sentence == sentence and all(each.mark in GLUE | _DESCRIBING for each in gap)):
        phrase.first = start - aimed
        phrase.doubt += SLIGHT * (not adjoins) + _doubt_of_fronting(speaker, phrase, before if aimed else None, gap)
    else:
        phrase.doubt += FATAL if any(each.mark is Mark.REPORT for each in gap[-1:]) else SERIOUS


def _doubt_of_fronting(speaker: Speaker, phrase: Phrase, aim: Piece | None, gap: list[Piece]) -> int:
    """`3号 验` names a target. `3号想验`, `@小明 验`, `3号 投票` and `给我救` may name who is to act."""
    piece = phrase.arguments[0]
    token, alone = piece.token, len(piece.targets) == 1
    if token.text == _REFLEXIVE:
        return 0
    if aim:
        causes = aim.mark is Mark.CAUSE and set(aim.token.meaning.cues).isdisjoint(phrase.skills)
        return SERIOUS * (causes or (alone and aim.token.text + token.text == "给我"))
    anyone_can = all(COMMON in speaker.rules.skills[skill].tags for skill in phrase.skills)
    acts = anyone_can or token.text.startswith("@") or token.seats == (speaker.number,)
    return SERIOUS if (alone and acts) or any(each.mark is not Mark.POLITE for each in gap) else NOTABLE
