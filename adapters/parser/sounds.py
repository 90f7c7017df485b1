"""Finds skills and nicknames that were typed in pinyin, or with characters that sound the same."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Final

from moonwarden.adapters.parser.doubt import NOTABLE, SLIGHT
from moonwarden.adapters.parser.lexicon import Index, Mark, Meaning, verbs_for
from moonwarden.adapters.parser.names import Roster
from moonwarden.adapters.parser.numerals import value_of
from moonwarden.adapters.parser.speaker import Speaker
from moonwarden.adapters.parser.tokens import Sense, Token
from moonwarden.engine.core.ruleset import AnyRules

_LONGEST_WORD: Final = 6
_HAN: Final = re.compile("[一-鿿]+")
_LETTERS: Final = re.compile("[a-z]+")
# Sounds that accents and input methods confuse.
_BLURRED: Final = re.compile("(?<=[zcs])h|(?<=[ie]n)g")


def _blur(pinyin: str) -> str:
    return _BLURRED.sub("", pinyin).replace("p", "b")


@lru_cache(maxsize=8192)
def _syllables(character: str) -> tuple[str, ...]:
    from pypinyin import Style, pinyin

    return tuple(dict.fromkeys(map(_blur, pinyin(character, Style.NORMAL, heteronym=True)[0][:2])))


def preload() -> None:
    """Load the dictionaries of sounds and numerals. It takes a third of a second, so call it in a thread."""
    _syllables("一")
    value_of("一")


def _sound(word: str) -> str:
    return "".join(_syllables(character)[0] for character in word)


@cache
def _verb_sounds(rules: AnyRules, skill: str) -> frozenset[str]:
    """With a second reading of the last character too, as 占卜 needs."""
    words = filter(_HAN.fullmatch, verbs_for(rules, skill))
    return frozenset(_sound(word[:-1]) + last for word in words for last in _syllables(word[-1])[: len(word)])


@lru_cache(maxsize=64)
def _name_sounds(names: Roster) -> dict[str, tuple[int, ...]]:
    sounds: dict[str, tuple[int, ...]] = {}
    for name, sense in names.spellings.items():
        if len(name) > 1 and sense.doubt <= SLIGHT and _HAN.fullmatch(name):
            sound = _sound(name)
            sounds[sound] = tuple(dict.fromkeys((*sounds.get(sound, ()), *sense.seats)))
    return sounds


def _suspects(folded: str, tokens: list[Token]) -> Iterator[str]:
    """Each stretch of the text that holds something unknown. A lone character counts only before a target."""
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        if token.mark is not Mark.UNKNOWN or token.meaning.idiom:
            continue
        if len(token.text) == 1 and following and following.mark in (Mark.NUMBER, Mark.NAME):
            yield token.text
        for letters in _LETTERS.findall(token.text):
            yield letters
            yield from re.findall(rf"{letters} [a-z]+", folded)
        for start in range(max(token.start - 2, 0), token.end):
            for end in range(max(start + 2, token.start + 1), min(start + _LONGEST_WORD, len(folded)) + 1):
                if _HAN.fullmatch(folded, start, end):
                    yield folded[start:end]


def sound_alikes(speaker: Speaker, names: Roster, folded: str, tokens: list[Token]) -> Index[Sense]:
    """Only the skills on offer are listened for."""
    found = {}
    for word in set(_suspects(folded, tokens)):
        sound = _sound(word) if _HAN.fullmatch(word) else _blur(word.replace(" ", ""))
        if skills := tuple(skill for skill in speaker.offered if sound in _verb_sounds(speaker.rules, skill)):
            found[word] = Sense(doubt=NOTABLE if len(word) == 1 else SLIGHT, verb=Meaning(Mark.SKILL, skills))
        elif len(word) > 1 and (seats := _name_sounds(names).get(sound)):
            found[word] = Sense(seats, SLIGHT)
    return Index(found)
