"""Decides between the three outcomes: carry the orders out, propose them, or submit nothing."""

from itertools import combinations, islice, product
from typing import Final

from moonwarden.adapters.parser.asides import doubt_of_asides
from moonwarden.adapters.parser.doubt import FATAL, MOST_TO_ACT, MOST_TO_ASK, NOTABLE, SERIOUS, SLIGHT
from moonwarden.adapters.parser.lexicon import ASKING, LIGHT, VERBS, Mark
from moonwarden.adapters.parser.phrases import GLUE, Phrase, find_phrases
from moonwarden.adapters.parser.pieces import Piece, pieces_of
from moonwarden.adapters.parser.ranking import Candidate, answers, candidates
from moonwarden.adapters.parser.reading import Guess, Orders
from moonwarden.adapters.parser.revisions import revise
from moonwarden.adapters.parser.speaker import Speaker
from moonwarden.adapters.parser.stance import weigh
from moonwarden.adapters.parser.tokens import Token
from moonwarden.adapters.text import catalogue
from moonwarden.engine.core.actions import Order, Withdraw
from moonwarden.engine.core.notices import Refusal, refusal
from moonwarden.engine.core.skills import AT_ONCE, WRAPS

_MOST_TOKENS: Final = 150  # Room for a list of every seat.
_MOST_ORDERS: Final = 5
_MOST_CHOICES: Final = 4


def judge(speaker: Speaker, tokens: list[Token], text: str = "") -> Orders | Guess:
    """`text` goes with the order. A Refusal carries the reason why there is none."""
    if len(tokens) > _MOST_TOKENS:
        raise refusal("parser.no_order")
    if lone := _lone_word(speaker, tokens):
        return _decide(speaker, [lone])
    pieces = pieces_of(speaker, tokens)
    phrases = find_phrases(speaker, pieces)
    if not phrases:
        ranked = [each for each in answers(speaker, pieces) if each.doubt <= MOST_TO_ASK]
        if not (ranked := ranked or _answers_after_talk(speaker, pieces, [])):
            raise refusal("parser.question" if any(piece.mark in ASKING for piece in pieces) else "parser.no_order")
        return _decide(speaker, [ranked])
    weigh(speaker, pieces, phrases)
    kept = revise(pieces, phrases)
    meant = _meant(speaker, kept)
    if not meant and (ranked := _answers_after_talk(speaker, pieces, phrases)):
        return _decide(speaker, [ranked])
    if not meant:
        return _without_order(speaker, pieces, phrases, kept)
    if len(meant) > _MOST_ORDERS:
        raise refusal("parser.one_by_one")
    extra = doubt_of_asides(speaker, pieces, meant, phrases) + _doubt_of_denials(meant, kept)
    ranked_each = _rank_each(speaker, meant, text, extra)
    if not all(ranked_each):
        raise refusal("parser.which_seat")
    asks = any(piece.mark in ASKING for piece in pieces)
    if any(each[0].doubt + SERIOUS * asks > MOST_TO_ASK for each in ranked_each):
        if asks:
            raise refusal("parser.question")
        raise refusal("parser.retracted" if extra > MOST_TO_ASK and len(pieces) < 10 else "parser.no_order")
    _refuse_before_night(speaker, pieces, [each[0].action for each in ranked_each])
    return _decide(speaker, ranked_each)


def _answers_after_talk(speaker: Speaker, pieces: list[Piece], phrases: list[Phrase]) -> list[Candidate]:
    """The last sentence of `之前投错了，改成2号` may answer a prompt, though all before it is talk."""
    last = [piece for piece in pieces if piece.sentence == pieces[-1].sentence]
    if any(phrase.negated or phrase.conditional or pieces[phrase.first] in last for phrase in phrases):
        return []
    if not {piece.mark for piece in last} <= GLUE | {Mark.NAME, Mark.CHANGE, Mark.DONE}:
        return []
    spoken = {skill for phrase in phrases for skill in phrase.skills}
    found = [each for each in answers(speaker, last) if not spoken or each.action.skill in spoken]
    return [each._replace(doubt=SERIOUS) for each in found if each.doubt <= SERIOUS]


def _rank_each(speaker: Speaker, meant: list[Phrase], text: str, doubt: int) -> list[list[Candidate]]:
    """A verb that makes no legal order, beside one that does, is likely talk, or a stray word of the other."""
    ranked = [(phrase, candidates(speaker, phrase, text)) for phrase in meant]
    sound = [
        each for phrase, each in ranked if each and (not each[0].why_not or (phrase.arguments and not each[0].doubt))
    ]
    if sound and len(sound) < len(meant):
        doubt += NOTABLE
    return [[one._replace(doubt=one.doubt + doubt) for one in each] for each in sound or [ranked[0][1]]]


def _lone_word(speaker: Speaker, tokens: list[Token]) -> list[Candidate]:
    """By itself, 战斗 may answer `禁用`, and 好 or "no" may be slang for a skill that is on offer."""
    said = [token for token in tokens if token.mark is not Mark.PAUSE]
    if len(said) > 1:
        said = [
            token
            for token in said
            if token.mark not in LIGHT | {Mark.I, Mark.PICK} and token.meaning.everyday is not Mark.PICK
        ]
    if len(said) != 1:
        return []
    meaning, found = said[0].meaning, []
    for offer in speaker.offers:
        if not offer.standing and not offer.via:
            orders = [offer.order(word=word) for word in meaning.words if word in offer.form.words]
            found += [Candidate(order, 0) for order in orders]
            if meaning.mark not in VERBS and offer.skill.id in meaning.skills:
                found.append(Candidate(offer.order(), SLIGHT))
    legal = [each for each in found if not speaker.why_not(each.action)]
    return [each._replace(doubt=SERIOUS) for each in legal] if len(legal) > 1 else legal


def _meant(speaker: Speaker, phrases: list[Phrase]) -> list[Phrase]:
    """Less the denied, the reported, and verbs that only repeat another: `把票投给5，全票打飞`."""
    live = [each for each in phrases if not (each.negated or each.formerly) and each.doubt <= MOST_TO_ASK]
    meant = []
    for phrase in live:
        fuller = (each for each in live if each.arguments and not each.withdraws)
        twin = next((each for each in fuller if not set(each.skills).isdisjoint(phrase.skills)), None)
        if twin and not (phrase.arguments or phrase.withdraws or phrase.passes):
            twin.skills = tuple(skill for skill in twin.skills if skill in phrase.skills)
            twin.named, twin.doubt = twin.named or phrase.named, twin.doubt + SLIGHT * bool(phrase.doubt)
        elif twin and twin is not phrase and _has_room(speaker, twin, phrase):  # 扎3，扎4
            twin.arguments, twin.doubt = [*twin.arguments, *phrase.arguments], twin.doubt + SERIOUS
        else:
            meant.append(phrase)
    if len(meant) > 1 and any(WRAPS in speaker.rules.skills[skill].tags for each in meant for skill in each.skills):
        raise refusal("parser.one_by_one")
    return meant


def _has_room(speaker: Speaker, first: Phrase, second: Phrase) -> bool:
    seats = {token.seats for phrase in (first, second) for piece in phrase.arguments for token in piece.targets}
    offers = [offer for offer in map(speaker.offer, first.skills) if offer and not second.withdraws]
    return first.via == second.via and any(offer.form.most >= len(seats) > 1 for offer in offers)


def _doubt_of_denials(meant: list[Phrase], phrases: list[Phrase]) -> int:
    """`别毒3，毒5` is plain, and so is `不投了，还是投5`. `毒3，别毒了` is not."""
    for denied in (phrase for phrase in phrases if phrase.negated):
        for phrase in (each for each in meant if not set(each.skills).isdisjoint(denied.skills)):
            seats = [{t.seats for piece in each.arguments for t in piece.targets} for each in (denied, phrase)]
            if not all(seats) or not seats[0].isdisjoint(seats[1]):
                return SERIOUS if denied.first < phrase.first else FATAL
    return 0


def _without_order(speaker: Speaker, pieces: list[Piece], phrases: list[Phrase], kept: list[Phrase]) -> Guess:
    """To deny an order that stands is to ask for its withdrawal."""
    denied = [phrase for phrase in kept if phrase.negated and not phrase.withdraws and phrase.doubt <= MOST_TO_ASK]
    given = [order.skill for order in speaker.view.orders if any(order.skill in each.skills for each in denied)]
    if given := [skill for skill in dict.fromkeys(given) if speaker.may_know(skill)]:
        return Guess((tuple(Withdraw(speaker.number, skill) for skill in given),))
    if any(piece.mark in ASKING for piece in pieces):
        raise refusal("parser.question")
    if any(phrase.conditional for phrase in phrases):
        raise refusal("parser.condition")
    raise refusal("parser.negated" if denied else "parser.report" if kept else "parser.retracted")


def _refuse_before_night(speaker: Speaker, pieces: list[Piece], actions: list[Order | Withdraw]) -> None:
    """By day, `今晚打9` must not strike at once."""
    if not any(piece.token.text in catalogue().also["parser.tonight"] for piece in pieces) or speaker.view.public.night:
        return
    for order in (each for each in actions if isinstance(each, Order) and not each.standing):
        if (offer := speaker.offer(order.skill)) and offer.due == AT_ONCE:
            raise refusal("parser.not_yet", skill=order.skill)


def _decide(speaker: Speaker, ranked_each: list[list[Candidate]]) -> Orders | Guess:
    """Each list holds the readings of one order, best first. An illegal order is left for the rules to refuse."""
    best = list({each[0].action: each[0] for each in ranked_each}.values())
    actions = tuple(each.action for each in best)
    if any(_conflict(speaker, first, second) for first, second in combinations(actions, 2)):
        if not (rivals := [(each.action,) for each in reversed(best) if not each.why_not]):
            raise refusal("parser.one_by_one")
        return Guess(tuple(rivals[:_MOST_CHOICES]))
    if all(_is_sure(speaker, each) for each in best):
        return Orders(actions)
    legal = [[each for each in ranked if not each.why_not] for ranked in ranked_each]
    if not any(legal):
        raise Refusal(*(each.why_not for each in best[:1] if each.why_not))
    choices = [
        tuple(dict.fromkeys(each.action for each in choice))
        for choice in islice(product(*filter(None, legal)), _MOST_CHOICES)
    ]
    surer = tuple(each.action for each in best if each.doubt <= MOST_TO_ACT and not each.why_not)
    return Guess(tuple(dict.fromkeys([*choices, *filter(None, [surer])]))[:_MOST_CHOICES])


def _is_sure(speaker: Speaker, each: Candidate) -> bool:
    return not each.doubt or (each.doubt <= MOST_TO_ACT and (bool(each.why_not) or not speaker.is_final(each.action)))


def _conflict(speaker: Speaker, first: Order | Withdraw, second: Order | Withdraw) -> bool:
    skills = speaker.rules.skills
    if isinstance(first, Order) and isinstance(second, Order):
        return speaker.rules.clash(first, second)
    if isinstance(first, Order):  # 刀3，撤回
        return second.skill in ("", first.skill, first.via, skills[first.skill].slot)
    return isinstance(second, Order) and first.skill == skills[second.skill].slot != second.skill  # 空刀，刀3
