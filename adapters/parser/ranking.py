"""Ranks the orders that the seat could send against one phrase, or against a message with no verb."""

from collections.abc import Iterator
from itertools import islice, product
from typing import Final, NamedTuple

from moonwarden.adapters.parser.doubt import FATAL, NOTABLE, SERIOUS, SLIGHT
from moonwarden.adapters.parser.lexicon import ASKING, SILENT, Mark, family, verbs_for
from moonwarden.adapters.parser.numerals import ways_to_split
from moonwarden.adapters.parser.phrases import Phrase
from moonwarden.adapters.parser.pieces import Piece
from moonwarden.adapters.parser.speaker import Speaker
from moonwarden.adapters.text import catalogue
from moonwarden.engine.core.actions import Order, Withdraw
from moonwarden.engine.core.menus import Offer
from moonwarden.engine.core.notices import Line
from moonwarden.engine.core.skills import AT_ONCE, UNPROMPTED, Form

_MOST_WAYS: Final = 8
_BARE: Final = (SILENT - {Mark.FILLER, Mark.GREETING}) | {Mark.AIM, Mark.CHANGE, Mark.RATHER, Mark.DONE}
_NO_ANSWER: Final = frozenset({Mark.INQUIRY, Mark.IF, Mark.RETRACTION, Mark.FORMERLY})
_TALK: Final = ASKING | {Mark.REPORT, Mark.NEGATION}
_LONGEST_ANSWER: Final = 16  # Unknown characters.


class Candidate(NamedTuple):
    action: Order | Withdraw
    doubt: int
    why_not: Line | None = None


def candidates(speaker: Speaker, phrase: Phrase, text: str = "") -> list[Candidate]:
    """The legal orders that the phrase may mean, best first; with none, the likeliest illegal one."""
    if phrase.passes:
        return [Candidate(Withdraw(speaker.number, speaker.rules.skills[phrase.skills[0]].slot), phrase.doubt)]
    if phrase.withdraws:
        given = [order.skill for order in speaker.view.orders if order.skill in phrase.skills]
        skill = phrase.via or next(iter(given or _skills_meant(speaker, phrase)), "")
        two_orders = phrase.arguments and not given  # `撤回 毒3`
        return [Candidate(Withdraw(speaker.number, skill), phrase.doubt + SERIOUS * bool(two_orders))]
    found = [
        Candidate(order, phrase.doubt + doubt + extra + _doubt_of_verb(phrase, skill), speaker.why_not(order))
        for skill in _skills_meant(speaker, phrase)
        for standing, extra in _manners(speaker, phrase, skill)
        for order, doubt in _orders(speaker, phrase, skill, standing, text)
    ]
    found.sort(key=lambda each: each.doubt)
    if phrase.exact and found and not found[0].doubt:
        return found[:1]
    legal = [each for each in found if not each.why_not]
    if len(legal) > 1 and legal[1].doubt < legal[0].doubt + SERIOUS:
        return [each._replace(doubt=max(each.doubt, SERIOUS)) for each in legal]
    return legal[:1] or found[:1]


def _doubt_of_verb(phrase: Phrase, skill: str) -> int:
    """A witch's 刀 is a loose word for her poison and the plain word for the wolves' kill, so it may well be talk."""
    if skill not in phrase.loose:
        return 0
    return NOTABLE if set(phrase.skills) <= set(phrase.loose) else SERIOUS


def _skills_meant(speaker: Speaker, phrase: Phrase) -> list[str]:
    """Those on offer, or else the likeliest, for the rules to refuse."""
    offered = [skill for skill in phrase.skills if skill in speaker.offered]
    if not any(piece.mark is Mark.WORD for piece in phrase.arguments):
        offered = [skill for skill in offered if skill not in phrase.loose] or offered
    usable = [skill for skill in speaker.view.skills if speaker.rules.skills[skill].stages]
    if phrase.named in phrase.skills and (phrase.named in (*offered, *usable) or not offered):
        return [phrase.named]
    return offered or [skill for skill in phrase.skills if speaker.holds(skill)][:1]


def _manners(speaker: Speaker, phrase: Phrase, skill: str) -> list[tuple[bool, int]]:
    """Whether it is a standing order, with the doubt of reading it so."""
    if phrase.standing or phrase.via or not speaker.offer(skill, standing=True):
        return [(phrase.standing, 0)]
    if not speaker.rules.skills[skill].stages:
        return [(True, 0)]  # A switch, such as `生存 关`.
    return [(False, 0), (True, SERIOUS if any(map(speaker.offer, phrase.skills)) else SLIGHT)]


def _orders(speaker: Speaker, phrase: Phrase, name: str, standing: bool, text: str) -> Iterator[tuple[Order, int]]:
    skill, offer = speaker.rules.skills[name], speaker.offer(name, standing, phrase.via)
    form = offer.form if offer else (skill.standing if standing else None) or skill.form
    words = [word for piece in phrase.arguments if piece.mark is Mark.WORD for word in piece.token.meaning.words]
    kinds = {family(word) for word in form.words}
    word = min(words, key=lambda each: (each not in form.words, family(each) not in kinds), default="")
    for targets, doubt in _targets(speaker, phrase, form):
        if (
            len(targets) == 1
            and form.words
            and form.words[0].isdecimal()
            and phrase.arguments[0].token.mark is Mark.NUMBER
        ):
            yield Order(speaker.number, name, (), str(targets[0]), text, standing, phrase.via), doubt
        else:
            yield Order(speaker.number, name, targets, word, text, standing, phrase.via), doubt


def _targets(speaker: Speaker, phrase: Phrase, form: Form) -> Iterator[tuple[tuple[int, ...], int]]:
    """Each way to read the targets. `接种12` may be seats 1 and 2; the exact form, `接种 12`, is seat 12."""
    tokens = [token for piece in phrase.arguments for token in piece.targets]
    ways = []
    for token in tokens:
        own: list[tuple[tuple[int, ...], int]] = [((seat,), token.doubt) for seat in token.seats]
        if token.bare and form.most > 1 and len(tokens) == 1 and not (phrase.exact and own):
            own += [(seats, SLIGHT) for seats in ways_to_split(token.text, speaker.size, form.most)]
        ways.append(own)
    for chosen in islice(product(*ways), _MOST_WAYS):
        seats, doubt = tuple(seat for each, _ in chosen for seat in each), sum(doubt for _, doubt in chosen)
        ranged = phrase.arguments[0].ranged if len(seats) == 2 and seats[1] > seats[0] + 1 else ""
        if ranged and seats[1] - seats[0] < form.most:
            yield tuple(range(seats[0], seats[1] + 1)), doubt
        yield (seats if phrase.exact else tuple(dict.fromkeys(seats))), doubt + SERIOUS * ranged.isalpha()
        if len(seats) > form.most > 0:
            yield seats[: form.most], doubt + SERIOUS
            yield seats[-form.most :], doubt + SERIOUS


def answers(speaker: Speaker, pieces: list[Piece]) -> list[Candidate]:
    """A message with no verb: the open prompts that its one list of targets, or its one word, may answer."""
    picked = max((at for at, piece in enumerate(pieces) if piece.mark is Mark.PICK), default=0)  # 7和12里我选7
    named = [piece for piece in pieces[picked:] if piece.is_argument]
    named = [piece for piece in named if piece.token.mark is not Mark.MYSELF] or named
    named = [piece for piece in named if piece.targets] or named
    seats = {token.seats for piece in named for token in piece.targets}
    if not named or (len(named) > 1 and not seats):
        return []
    doubt = _doubt_of_answer(pieces, named[0])
    asked = {offer.skill.id for offer in speaker.view.unanswered()}
    found = []
    for offer in sorted(
        speaker.offers, key=lambda offer: (-_likeness(speaker, offer, pieces), offer.skill.id not in asked)
    ):
        if not (offer.via or (offer.form.text and not offer.form.text_optional) or UNPROMPTED in offer.skill.tags):
            phrase = Phrase(0, 0, (offer.skill.id,), named=offer.skill.id, arguments=named, standing=offer.standing)
            for each in candidates(speaker, phrase):
                if not each.why_not and isinstance(each.action, Order) and each.action.standing == offer.standing:
                    if len(named) > 1 and len(each.action.targets) < len(seats):
                        continue
                    open_now = not offer.standing and offer.due in (AT_ONCE, speaker.view.public.stage)
                    found.append((open_now or (doubt >= SERIOUS and not offer.standing), each))
    best = min((each.doubt for _, each in found), default=0)
    found = [(open_now, each) for open_now, each in found if each.doubt < best + SERIOUS]
    pressing = [each for open_now, each in found if open_now]
    ranked = pressing or [each for _, each in found]
    chosen = any(piece.mark is Mark.PICK for piece in pieces) and not any(offer.standing for offer in speaker.offers)
    least = SERIOUS if len(ranked) > 1 or not (pressing or chosen) else 0
    return [each._replace(doubt=max(each.doubt + doubt, least)) for each in ranked]


def _doubt_of_answer(pieces: list[Piece], answer: Piece) -> int:
    at = pieces.index(answer)
    rest = [piece for piece in pieces if piece is not answer]
    marks, own = {piece.mark for piece in rest}, {piece.mark for piece in rest if piece.sentence == answer.sentence}
    if marks <= _BARE or (Mark.PICK in marks and marks <= _BARE | {Mark.I}):
        if marks <= {Mark.POLITE} and len(answer.targets) == 1 and answer.token.text in catalogue().also["parser.nod"]:
            return SERIOUS
        return SLIGHT if answer.targets else 0
    unknown = sum(len(piece.token.text) for piece in rest if piece.mark is Mark.UNKNOWN)
    beside = [piece for piece in pieces[max(at - 1, 0) : at + 2] if piece is not answer]
    if unknown > _LONGEST_ANSWER or own & _NO_ANSWER or any(piece.token.meaning.idiom for piece in beside):
        return FATAL
    if (
        answer.mark is Mark.WORD
        or answer.token.mark is Mark.MYSELF
        or (own and own <= {Mark.GREETING, Mark.I, Mark.IS})
    ):
        return FATAL
    if Mark.PICK in own and own <= _BARE | {Mark.I} and pieces[-1].sentence == answer.sentence and Mark.IF not in marks:
        return NOTABLE  # 想好了，我选3号
    is_subject = any(piece.mark is Mark.IS for piece in pieces[at + 1 : at + 3])  # 7号是狼
    return FATAL if (own & _TALK or is_subject) and own.isdisjoint((Mark.DECIDED, Mark.SETTING)) else SERIOUS


def _likeness(speaker: Speaker, offer: Offer, pieces: list[Piece]) -> int:
    """How many of the message's unknown characters occur in the skill's own words."""
    words = catalogue(speaker.rules.id)
    own = "".join([*verbs_for(speaker.rules, offer.skill.id), *words.entries[f"skill.{offer.skill.id}.brief"].values()])
    unknown = {char for piece in pieces if piece.mark in (Mark.UNKNOWN, Mark.FILLER) for char in piece.token.text}
    return sum(char in own for char in unknown if not char.isascii())
