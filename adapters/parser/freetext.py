"""Finds where an order ends and its free text begins: last words, a letter, the reason for a vote."""

from itertools import pairwise
from typing import Final

from moonwarden.adapters.parser.lexicon import COURTESIES, LIGHT, SEATS, SILENT, WAVERING, Mark
from moonwarden.adapters.parser.message import Message
from moonwarden.adapters.parser.speaker import Speaker
from moonwarden.adapters.parser.tokens import Token
from moonwarden.adapters.text import catalogue
from moonwarden.engine.core.notices import refusal
from moonwarden.engine.core.skills import WRAPS, AnySkill

_LEAD: Final = SILENT | {Mark.PAUSE, Mark.I, Mark.OF, Mark.CHANGE, Mark.STANDING}
_BEFORE_TARGET: Final = frozenset({Mark.FILLER, Mark.SETTING, Mark.AIM, Mark.PAUSE, Mark.CHANGE, Mark.POLITE})
_TARGETS: Final = SEATS | {Mark.I}


def split_text(message: Message, speaker: Speaker, tokens: list[Token]) -> tuple[list[Token], str]:
    """The tokens of the order itself, and its text as typed."""
    skills = speaker.rules.skills
    for position, token in enumerate(tokens):
        if token.mark is Mark.SKILL and not any(WRAPS in skills[skill].tags for skill in token.meaning.skills):
            if not any(skills[skill].form.text for skill in token.meaning.skills):
                break
            offered = [skill for skill in token.meaning.skills if skill in speaker.offered]
            skill = skills[token.meaning.named or (offered or token.meaning.skills)[0]]
            if skill.form.text and (token.meaning.named or speaker.holds(skill.id)):
                return _split(message, speaker, skill, tokens, position)
            break
        if token.mark not in _LEAD and token.mark is not Mark.SKILL:
            break
    _refuse_buried_text(speaker, tokens)
    return tokens, ""


def _refuse_buried_text(speaker: Speaker, tokens: list[Token]) -> None:
    """What follows a 遗言 in mid-message is no order either."""
    for token in (token for token in tokens[:-1] if token.mark is Mark.SKILL):
        forms = [speaker.rules.skills[skill].form for skill in token.meaning.skills]
        if all(form.text and not form.text_optional for form in forms) and token.meaning.skills[0] in speaker.offered:
            raise refusal("parser.text_first", skill=token.meaning.skills[0])


def _split(
    message: Message, speaker: Speaker, skill: AnySkill, tokens: list[Token], verb: int
) -> tuple[list[Token], str]:
    form = offer.form if (offer := speaker.offer(skill.id)) else skill.form
    cut = _end_of_targets(message, tokens, verb, form.most)
    head, tail = tokens[:cut], tokens[cut:]
    if not tail:
        return tokens, ""
    aimed = cut > verb + 1 or not form.most
    if not skill.form.text_optional:
        if not aimed:
            raise refusal("parser.needs_seat", term=f"skill.{skill.id}")
        if not message.is_set_off(head[-1]):
            raise refusal("parser.needs_space", term=f"skill.{skill.id}")
    elif not aimed or not _is_reason(message, speaker, head, tail, tokens[verb]):
        _refuse_buried_text(speaker, tokens)
        return tokens, ""
    return head, message.after(head[-1])


def _end_of_targets(message: Message, tokens: list[Token], verb: int, most: int) -> int:
    """A target counts only if it is set off from what follows, unlike the 4号 of `投票 3 4号太可疑`."""
    end, count, joined = verb + 1, 0, False
    for position in range(verb + 1, len(tokens) if most else 0):
        token = tokens[position]
        if token.mark in _TARGETS and (count < most or joined or _glosses(tokens[position - 1], token)):
            count, joined = count + 1, False
            if message.is_set_off(token) or any(map(_opens_text, tokens[position + 1 : position + 2])):
                end = position + 1
        elif token.mark is Mark.AND and count:
            joined = True
        elif token.mark is Mark.POLITE and count and not tokens[position - 1].spaced and message.is_set_off(token):
            return position + 1  # 投3吧，他太可疑
        elif token.mark not in (_BEFORE_TARGET if not count else (Mark.PAUSE,)):
            break
    return end


def _opens_text(token: Token) -> bool:
    return token.mark in (Mark.BECAUSE, Mark.PAUSE)


def _glosses(number: Token, name: Token) -> bool:
    return name.mark is Mark.NAME and number.mark is Mark.NUMBER and not number.spaced


def _is_reason(message: Message, speaker: Speaker, head: list[Token], tail: list[Token], verb: Token) -> bool:
    """Whether the tail is the order's optional text, and not more targets, a second thought or a second order.

    A reason is published, so what is merely said to the director beside a slang vote is none.
    """
    said = [token for token in tail if token.mark not in LIGHT]
    exact = bool(verb.meaning.named) and verb is head[0] and len(head) > 1
    if not said:
        return exact and head[-1].spaced and any(token.mark in COURTESIES for token in tail)
    marks = {token.mark for token in said}
    more_targets = marks <= _TARGETS | {Mark.AND} and not any(token.doubt for token in said)
    if more_targets or not (message.is_set_off(head[-1]) or _opens_text(tail[0])):
        return False
    words = catalogue().also
    continues = message.folded.startswith((*words["parser.continuation"], *words["parser.time_unit"]), tail[0].start)
    slots = [{speaker.rules.skills[skill].slot for skill in token.meaning.skills} for token in (said[0], verb)]
    again = not slots[0].isdisjoint(slots[1])
    wavers = said[0].mark in WAVERING | {Mark.WITHDRAW} or marks == {Mark.NEGATION}
    if (
        continues
        or ((again or wavers) and Mark.UNKNOWN not in marks)
        or said[0].mark in (Mark.CORRECTION, Mark.RETRACTION)
    ):
        return False
    secret_order = any(
        token.mark is Mark.SKILL
        and following.mark in SEATS | {Mark.AIM}
        and any(skill in speaker.view.skills and speaker.holds(skill) for skill in token.meaning.skills)
        for token, following in pairwise(said)
    )
    if secret_order:
        return False
    stated = said[0].mark is Mark.BECAUSE or bool(verb.meaning.named and verb is head[0])
    return stated or (speaker.in_group and marks.isdisjoint(WAVERING))
