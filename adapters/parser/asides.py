"""Weighs what else a message says beside its orders: reasons, role-play, or a whole speech."""

from itertools import groupby
from typing import Final

from moonwarden.adapters.parser.doubt import FATAL, MOST_TO_ACT, SERIOUS, SLIGHT
from moonwarden.adapters.parser.lexicon import ASKING, SILENT, Mark
from moonwarden.adapters.parser.phrases import Phrase
from moonwarden.adapters.parser.pieces import Piece
from moonwarden.adapters.parser.speaker import Speaker
from moonwarden.adapters.text import catalogue

_SOMEONE: Final = frozenset({Mark.THEM, Mark.NAME})
_DISTANCING: Final = frozenset({Mark.REPORT, Mark.HEDGE})
_LONG_TALK: Final = 25  # Unknown characters.
_MANY_WORDS: Final = 20
_MOST_ASIDES: Final = 2  # Other sentences, or other seats.


def doubt_of_asides(speaker: Speaker, pieces: list[Piece], meant: list[Phrase], phrases: list[Phrase]) -> int:
    """The weight of all that is no order: other sentences, and verbs that are only talk."""
    others = [phrase for phrase in phrases if phrase not in meant]
    settled = [phrase for phrase in others if phrase.doubt <= MOST_TO_ACT]  # Plainly denied, corrected or repeated.
    talk = [phrase for phrase in others if phrase not in settled]
    used = {pieces[at].sentence for phrase in (*meant, *settled) for at in range(phrase.first, phrase.last + 1)}
    first = pieces[meant[0].first].sentence
    own = {pieces[at].sentence for phrase in meant for at in (phrase.first, phrase.last)}
    doubts, strays = [SERIOUS * any(pieces[phrase.first].sentence in own for phrase in talk)], 0
    asides = 0
    named = all(phrase.named and phrase.arguments for phrase in meant)
    firm = any(piece.mark in (Mark.SETTING, Mark.DECIDED) and piece.sentence in own for piece in pieces)
    taken = [piece for phrase in (*meant, *settled) for piece in phrase.arguments]
    for sentence, group in groupby(pieces, lambda piece: piece.sentence):
        if sentence in used:
            continue
        aside = [piece for piece in group if piece.mark not in SILENT]
        seats = [p for p in aside if p.targets and p not in taken and p.token.seats != (speaker.number,)]
        if aside and aside[0].is_argument and aside[0] not in taken and _could_add(speaker, meant, aside):
            doubts.append(SERIOUS)
        strays += len(seats)
        if aside:
            asides += 1
            if sentence > first:
                doubts.append(_doubt_of_sequel(aside, bool(seats), named))
            else:
                doubts.append(_doubt_of_preface(aside, bool(seats), firm))
    unknown = sum(len(piece.token.text) for piece in pieces if piece.mark is Mark.UNKNOWN)
    return (
        max(doubts)
        + len(pieces) // _MANY_WORDS
        + SERIOUS * (unknown // _LONG_TALK + (max(strays, asides) > _MOST_ASIDES))
    )


def _could_add(speaker: Speaker, meant: list[Phrase], aside: list[Piece]) -> bool:
    """Whether the aside may go on with an order's list, as in `扎3，5也来一针` and `宣战 风族 影族`."""
    forms = [(offer.form, phrase) for phrase in meant for offer in map(speaker.offer, phrase.skills) if offer]
    if aside[0].mark is Mark.WORD:
        return len(aside) == 1 and any(form.words for form, _ in forms)
    return any(form.most > sum(len(piece.targets) for piece in phrase.arguments) for form, phrase in forms)


def _doubt_of_preface(aside: list[Piece], names_others: bool, firm: bool) -> int:
    """`昨天的操作，刀3` quotes an order. `昨天没刀成，今晚刀3` is firm about its own."""
    marks = {piece.mark for piece in aside}
    if marks <= {Mark.NAME, Mark.AND}:
        return SERIOUS * names_others
    frames = not firm and marks.isdisjoint(_SOMEONE) and not marks.isdisjoint(_DISTANCING)
    return SERIOUS if frames or aside[-1].mark in {*_DISTANCING, Mark.OF} else SLIGHT * names_others


def _doubt_of_sequel(aside: list[Piece], names_others: bool, named: bool) -> int:
    """A remark about somebody is a reason. A remark about nobody may be about the order, and take it back."""
    marks = {piece.mark for piece in aside}
    if marks <= {Mark.CORRECTION, Mark.CHANGE, Mark.RATHER, Mark.IF_I_DIE, Mark.DONE}:
        return 0
    if marks <= {Mark.NAME, Mark.AND}:
        return SERIOUS * names_others
    if Mark.RETRACTION in marks or marks - {Mark.DONE} in ({Mark.NEGATION}, {Mark.REPORT}):
        return FATAL
    if Mark.IF in marks or (names_others and Mark.NEGATION in marks and Mark.UNKNOWN not in marks):
        return SERIOUS
    if marks.isdisjoint(_SOMEONE):
        said = "".join(piece.token.text for piece in aside)
        balks = any(stem in said for stem in catalogue().also["parser.misgiving"])
        if balks or not marks.isdisjoint({*ASKING, *_DISTANCING, Mark.NEGATION}):
            return SERIOUS
    describes = aside[0].mark is Mark.THEM and marks.isdisjoint((Mark.REPORT, Mark.NEGATION))
    explains = aside[0].mark is Mark.BECAUSE or (
        (describes or (named and marks & _SOMEONE)) and Mark.SKILL not in marks
    )
    return 0 if explains and not names_others and marks.isdisjoint(ASKING) else SLIGHT
