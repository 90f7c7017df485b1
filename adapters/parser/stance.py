"""Weighs the words around each phrase: is it meant, denied, asked about, reported, or taken back?"""

import re
from typing import Final

from moonwarden.adapters.parser.doubt import FATAL, GRAVE, NOTABLE, SERIOUS, SLIGHT
from moonwarden.adapters.parser.lexicon import ASKING, COURTESIES, Mark
from moonwarden.adapters.parser.phrases import GLUE, Phrase
from moonwarden.adapters.parser.pieces import Piece
from moonwarden.adapters.parser.speaker import Speaker
from moonwarden.adapters.text import catalogue
from moonwarden.engine.core.skills import ANY_LIFE, POSTHUMOUS

# After one of these, whatever came earlier in the sentence is a reason: 思来想去还是验5.
_CONCLUDING: Final = frozenset({Mark.DECIDED, Mark.SETTING, Mark.RATHER, Mark.DONE})
# A word's weight just before a phrase, and with unknown words in between.
_BEFORE: Final = {
    Mark.REPORT: (FATAL, NOTABLE),
    Mark.CAUSE: (FATAL, NOTABLE),
    Mark.INQUIRY: (FATAL, NOTABLE),
    Mark.RETRACTION: (FATAL, SERIOUS),
    Mark.THEM: (FATAL, 0),
    Mark.NAME: (FATAL, 0),
    Mark.WORD: (FATAL, 0),
    Mark.HEDGE: (SERIOUS, SLIGHT),
    Mark.NEGATION: (0, SLIGHT),
    Mark.AND: (SERIOUS, 0),  # `再探寻8` would add to an order that it in fact replaces.
}
# A word's weight just after a phrase, and later in the sentence.
_AFTER: Final = {
    Mark.RETRACTION: (FATAL, FATAL),
    Mark.REPORT: (GRAVE, SERIOUS),
    Mark.NEGATION: (GRAVE, SERIOUS),
    Mark.INQUIRY: (GRAVE, SERIOUS),
    Mark.RATHER: (GRAVE, SERIOUS),
    Mark.IF: (FATAL, GRAVE),
    Mark.OF: (GRAVE, 0),
    Mark.IS: (GRAVE, SLIGHT),
    Mark.HEDGE: (SERIOUS, SERIOUS),
    Mark.NAME: (SERIOUS, SERIOUS),
    Mark.WORD: (SERIOUS, 0),
    Mark.DECIDED: (SERIOUS, 0),
}
_TALK: Final = frozenset({Mark.UNKNOWN, Mark.IS, Mark.OF, Mark.BECAUSE, Mark.IF_I_DIE})
_TRAILING: Final = COURTESIES | {Mark.FILLER, Mark.THEM}
_INTENT: Final = frozenset({Mark.DECIDED, Mark.SETTING, Mark.AIM, Mark.POLITE})
_UNSURE: Final = ASKING | {Mark.RETRACTION, Mark.HEDGE, Mark.NEGATION}


def weigh(speaker: Speaker, pieces: list[Piece], phrases: list[Phrase]) -> None:
    for earlier, phrase, following in zip([None, *phrases], phrases, [*phrases[1:], None], strict=False):
        floor = earlier.last + 1 if earlier else 0
        ceiling = _start_of(pieces, following, phrase.last + 1) if following else len(pieces)
        lead = [p for p in pieces[floor : phrase.first] if p.sentence == pieces[phrase.first].sentence]
        tail = [p for p in pieces[phrase.last + 1 : ceiling] if p.sentence == pieces[phrase.last].sentence]
        if following and not phrase.arguments and pieces[ceiling].mark is Mark.NEGATION and pieces[ceiling].glued:
            phrase.doubt += FATAL * (ceiling == phrase.last + 1)  # 解药不用毒3, 救不救
            following.doubt += SERIOUS * (ceiling == phrase.last + 1)
        if earlier and pieces[earlier.last].sentence == pieces[phrase.first].sentence:
            _weigh_join(earlier, lead, phrase)
        if earlier and lead and _only_links(earlier, lead[0], phrase):
            del lead[0]
        sentences = range(pieces[phrase.first].sentence, pieces[phrase.last].sentence + 1)
        phrase.doubt += SERIOUS * any(piece.mark is Mark.QUESTION and piece.sentence in sentences for piece in pieces)
        _weigh_condition(speaker, pieces[floor : phrase.first], lead, phrase)
        _weigh_lead(speaker, lead, phrase)
        _weigh_tail(pieces, lead, tail, phrase)


def _only_links(earlier: Phrase, opening: Piece, phrase: Phrase) -> bool:
    """The 是 of `不是投3，是投5`, and the 再 of `奶3，再验5`."""
    if earlier.negated:
        return opening.mark is Mark.IS
    return opening.mark is Mark.AND and set(earlier.skills).isdisjoint(phrase.skills)


def _weigh_join(earlier: Phrase, lead: list[Piece], phrase: Phrase) -> None:
    """Two phrases with no pause between them, where a denial could be of either or of both."""
    opening = lead[0].mark if lead else None
    if earlier.negated and (opening in (Mark.AND, Mark.DECIDED) or not phrase.arguments):
        phrase.doubt += SERIOUS  # 不救就毒3
    if (
        opening is Mark.NEGATION
        and (lead[0].token.spaced or lead[1:])
        and not set(earlier.skills).isdisjoint(phrase.skills)
    ):
        earlier.doubt += SERIOUS  # 毒3不要 毒5
    if opening is Mark.AND:
        del lead[0]


def _start_of(pieces: list[Piece], phrase: Phrase, floor: int) -> int:
    start = phrase.first
    while start > floor and pieces[start - 1].mark in GLUE | {Mark.NEGATION, Mark.AND, Mark.I}:
        if pieces[start - 1].sentence != pieces[start].sentence:
            break
        start -= 1
    return start


def _weigh_condition(speaker: Speaker, before: list[Piece], lead: list[Piece], phrase: Phrase) -> None:
    """`我要是死了就带走3` is a standing order. No other condition can be left with the bot."""
    marks = {piece.mark for piece in before}
    phrase.standing = Mark.STANDING in marks
    if marks.isdisjoint((Mark.IF, Mark.IF_I_DIE)):
        return
    phrase.conditional = True
    standing = [offer.skill for offer in speaker.offers if offer.standing and offer.skill.id in phrase.skills]
    at_death = any(not skill.tags.isdisjoint((ANY_LIFE, POSTHUMOUS)) for skill in standing)
    condition = "".join(piece.token.text for piece in before)
    dying = Mark.IF_I_DIE in marks or any(re.search(each, condition) for each in catalogue().also["parser.my_death"])
    anyone = not phrase.arguments and marks.isdisjoint((Mark.NAME, Mark.IF_I_DIE, Mark.NEGATION))
    anyone = anyone and any(re.search(each, condition) for each in catalogue().also["parser.any_death"])
    if standing:
        phrase.standing, phrase.doubt = True, phrase.doubt + (0 if (dying if at_death else anyone) else SERIOUS)
        ends = (position for position, piece in enumerate(lead) if piece.mark in (Mark.IF_I_DIE, Mark.DECIDED))
        del lead[: max(ends, default=len(lead) - 1) + 1]
    elif Mark.IF in marks:
        phrase.doubt += FATAL if any(piece.mark is Mark.IF for piece in lead) else SERIOUS


def _weigh_lead(speaker: Speaker, lead: list[Piece], phrase: Phrase) -> None:
    distant = concluded = False
    bare = not phrase.arguments and not any(speaker.rules.skills[skill].form.text for skill in phrase.skills)
    if lead and (lead[-1].mark is Mark.GREETING or (lead[-1].mark is Mark.OF and bare)):
        phrase.doubt += SERIOUS  # 收到玫瑰, 我的解药
    for piece in reversed(lead):
        mark = piece.mark
        if piece in phrase.arguments or (mark is Mark.THEM and phrase.arguments and _is_object(lead, piece)):
            continue
        if mark is Mark.NEGATION and not distant:
            phrase.doubt += SERIOUS * (phrase.negated or concluded)
            phrase.negated = not concluded
        elif mark is Mark.FORMERLY:
            phrase.formerly = True
        elif mark is Mark.ROLE or piece.token.meaning.role:
            has_it = not set(speaker.rules.roles[piece.token.meaning.role]).isdisjoint(phrase.skills)
            own = has_it and (speaker.in_group or piece.token.meaning.role == speaker.view.role)
            phrase.doubt += 0 if own or distant else SLIGHT if concluded or has_it else SERIOUS
        elif _is_speaker(speaker, piece):
            continue
        elif mark is Mark.NAME and _before(lead, piece) in catalogue().also["parser.follow"]:
            phrase.doubt += SLIGHT  # 跟着5号投9
        elif mark is Mark.THEM and lead[-1].mark is Mark.I:
            phrase.doubt += SLIGHT  # 这人我救了
        elif mark in _BEFORE:
            phrase.doubt += _BEFORE[mark][distant]
        elif mark in _TALK and not distant and not _introduces_self(lead, piece):
            phrase.doubt += SLIGHT if concluded else SERIOUS
            distant = True
        concluded |= mark in _CONCLUDING and not (mark is Mark.DECIDED and len(piece.token.text) == 1)  # 他跳就刀他


def _is_speaker(speaker: Speaker, piece: Piece) -> bool:
    """The speaker's own seat or clan."""
    if piece.mark is Mark.WORD:
        return not speaker.in_group and f"faction.{speaker.view.faction}" in piece.token.meaning.words
    return len(piece.targets) == 1 and piece.token.seats == (speaker.number,)


def _before(lead: list[Piece], piece: Piece) -> str:
    position = lead.index(piece)
    return lead[position - 1].token.text if position else ""


def _is_object(lead: list[Piece], pronoun: Piece) -> bool:
    position = lead.index(pronoun)
    return position > 0 and lead[position - 1].mark is Mark.AIM


def _introduces_self(lead: list[Piece], piece: Piece) -> bool:
    """我是女巫, 我的解药, 猎人的枪."""
    position = lead.index(piece)
    return piece.mark in (Mark.IS, Mark.OF) and position > 0 and lead[position - 1].mark in (Mark.I, Mark.ROLE)


def _weigh_tail(pieces: list[Piece], lead: list[Piece], tail: list[Piece], phrase: Phrase) -> None:
    words = catalogue().also
    said = [
        piece for piece in tail if piece.mark not in _TRAILING and piece.token.text not in words["parser.afterthought"]
    ]
    marks = [piece.mark for piece in said if not (phrase.conditional and piece.mark is Mark.INQUIRY)]  # 谁被刀就救谁
    if not phrase.arguments and marks in ([Mark.NEGATION], [Mark.NEGATION, Mark.DONE]):
        phrase.negated = not phrase.negated  # 解药不用
        return
    if marks[:1] in ([Mark.THAT], [Mark.BECAUSE]):  # 毒7这个老六
        phrase.doubt += SERIOUS * any(mark in _UNSURE for mark in marks)
        return
    weighed = enumerate(mark for mark in marks if mark is not Mark.DONE)
    doubt = max((_AFTER.get(mark, (0, 0))[position > 0] for position, mark in weighed), default=0)
    spoken = {piece.mark for piece in (*lead, *pieces[phrase.first : phrase.last + 1])}
    if unknown := "".join(piece.token.text for piece in said if piece.mark is Mark.UNKNOWN):
        remarks = any(word in unknown for word in words["parser.remark"])
        doubt = max(doubt, SLIGHT if phrase.arguments and spoken & _INTENT and not remarks else SERIOUS)
    phrase.doubt += doubt
    if Mark.DONE in marks and spoken.isdisjoint((Mark.AIM, Mark.DECIDED, Mark.SETTING)) and not phrase.negated:
        phrase.doubt += SERIOUS if phrase.named and not phrase.arguments else SLIGHT  # 解药用掉了
    if lead and lead[-1].mark is Mark.I and any(p.mark is Mark.DONE for p in pieces[phrase.first : phrase.last]):
        phrase.doubt += NOTABLE  # 我验了3
