"""Second thoughts within one message."""

from moonwarden.adapters.parser.doubt import SERIOUS, SLIGHT
from moonwarden.adapters.parser.lexicon import SILENT, Mark
from moonwarden.adapters.parser.phrases import GLUE, Phrase
from moonwarden.adapters.parser.pieces import Piece


def revise(pieces: list[Piece], phrases: list[Phrase]) -> list[Phrase]:
    """The phrases that are left after `不对`, `改成` and `还是`."""
    kept = list(phrases)
    for position, piece in enumerate(pieces):
        if piece.mark not in (Mark.CORRECTION, Mark.CHANGE, Mark.RATHER):
            continue
        old = next((phrase for phrase in reversed(kept) if phrase.last < position), None)
        ahead = next((p for p in pieces[position + 1 :] if p.mark not in SILENT | {Mark.IS, Mark.I, Mark.AIM}), None)
        if not old or (ahead and ahead.mark in (Mark.CORRECTION, Mark.CHANGE, Mark.RATHER)):
            continue
        new = next((phrase for phrase in kept if phrase.first > position), None)
        given_up = old.negated or old.formerly or pieces[position - 1].mark is Mark.CORRECTION
        doubt = SERIOUS * (piece.mark is Mark.RATHER and not given_up)
        if piece.token.mark is Mark.CORRECTION and piece.token.spaced and piece.token.meaning.mark is Mark.NEGATION:
            doubt = SERIOUS  # `刀3 不 刀5` may deny either.
        if ahead and ahead.is_argument and not (new and ahead in new.arguments):
            fewer = old.arguments and len(old.arguments[0].targets) != len(ahead.targets)
            old.doubt = (min(old.doubt, SLIGHT) if old.formerly else old.doubt) + doubt + SERIOUS * bool(fewer)
            old.arguments, old.last, old.negated, old.formerly = [ahead], pieces.index(ahead), False, False
            old.doubt += _doubt_of_rest(pieces[old.last + 1 :], ahead.sentence)
        elif new and piece.mark is not Mark.CORRECTION and set(old.skills).isdisjoint(new.skills) and old.arguments:
            new.doubt += SERIOUS * (not given_up)  # In `接种3，改投5` the first order may be meant to stand.
        elif new or piece.mark is Mark.CORRECTION:
            kept.remove(old)
            if new:
                new.doubt += doubt
        else:
            old.doubt += SERIOUS
    if kept and (last := kept[-1]).negated and all(phrase.negated for phrase in kept):  # 不验5了，7吧
        rest = [piece for piece in pieces[last.last :] if piece.sentence > pieces[last.last].sentence]
        if len(said := [piece for piece in rest if piece.mark not in GLUE]) == 1 and said[0].is_argument:
            last.arguments, last.last, last.negated, last.doubt = said, len(pieces) - 1, False, SERIOUS
    return kept


def _doubt_of_rest(pieces: list[Piece], sentence: int) -> int:
    marks = {piece.mark for piece in pieces if piece.sentence == sentence}
    return 0 if marks <= SILENT | {Mark.DONE} else SERIOUS
