"""Every word that the parser knows in one game, compiled once from the rule set and the catalogue."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache
from typing import Final, Generic, TypeVar

from moonwarden.adapters.parser.commands import COMMANDS
from moonwarden.adapters.parser.terms import spellings_of, variants
from moonwarden.adapters.text import catalogue
from moonwarden.engine.core.ruleset import AnyRules

Value = TypeVar("Value")


class Mark(StrEnum):
    """The part that a word plays. Those down to UNKNOWN are listed in the catalogue, under "parser.mark"."""

    POLITE = auto()  # 请, 吧: harmless even beside a command.
    GREETING = auto()  # 谢谢: polite, unless it is said to a player.
    FILLER = auto()  # 使用: harmless beside a verb.
    SETTING = auto()  # 今晚: harmless in a bare answer too.
    DECIDED = auto()  # 就, 所以: what follows is the speaker's own conclusion.
    PICK = auto()  # 选
    AIM = auto()  # 把, 给: a target follows.
    AND = auto()
    RANGE = auto()  # The 到 of 7到9.
    PAUSE = auto()  # Punctuation, 然后.
    I = auto()  # noqa: E741  我: the subject, or a target.
    MYSELF = auto()
    THEM = auto()
    PREVIOUS = auto()  # 上家
    NEXT = auto()  # 下家
    BESIDE = auto()  # 左边: either neighbour, since nobody sits at a real table.
    BOTH_SIDES = auto()
    THAT = auto()  # 这个: it names the target again.
    OF = auto()
    DONE = auto()  # 了: the past, or mere emphasis.
    IS = auto()
    BECAUSE = auto()
    NEGATION = auto()
    CORRECTION = auto()  # 不对: what came before is void.
    CHANGE = auto()  # 改成
    RATHER = auto()  # 还是: "or", or "after all".
    RETRACTION = auto()  # 才怪
    FORMERLY = auto()  # 本来: a correction is on its way.
    HEDGE = auto()  # 也许, 建议
    IF = auto()
    IF_I_DIE = auto()
    QUESTION = auto()  # 吗: it may be a polite request.
    INQUIRY = auto()  # 谁, 怎么
    REPORT = auto()  # Other people and other times.
    UNKNOWN = auto()  # Those listed only look like orders: 打卡, 刀口.

    CAUSE = auto()  # 让, 替: the seat that follows may be the target, or the one who is to act.
    SKILL = auto()
    PASS = auto()  # 空刀: "skill.<id>.pass".
    WITHDRAW = auto()
    STANDING = auto()
    WORD = auto()  # A choice that some form offers.
    ROLE = auto()
    NUMBER = auto()
    NAME = auto()


COURTESIES: Final = frozenset({Mark.POLITE, Mark.GREETING})
LIGHT: Final = COURTESIES | {Mark.PAUSE}
SILENT: Final = COURTESIES | {Mark.FILLER, Mark.SETTING, Mark.DECIDED, Mark.PICK}
ASKING: Final = frozenset({Mark.QUESTION, Mark.INQUIRY})
WAVERING: Final = ASKING | {Mark.IF, Mark.RATHER, Mark.CORRECTION, Mark.CHANGE, Mark.RETRACTION}
NEIGHBOURS: Final = frozenset({Mark.PREVIOUS, Mark.NEXT, Mark.BESIDE, Mark.BOTH_SIDES})
SEATS: Final = frozenset({Mark.NUMBER, Mark.NAME, Mark.MYSELF})
VERBS: Final = frozenset({Mark.SKILL, Mark.PASS})


@dataclass(slots=True)
class Meaning:
    """All that one spelling can stand for."""

    mark: Mark = Mark.UNKNOWN
    skills: tuple[str, ...] = ()
    loose: tuple[str, ...] = ()  # Those of them that it only suggests.
    cues: tuple[str, ...] = ()  # The skills that it bears out beside their verb, as 身份 does in `看3号身份`.
    named: str = ""  # The skill whose proper name it is.
    words: tuple[str, ...] = ()
    command: str = ""
    role: str = ""
    everyday: Mark = Mark.UNKNOWN  # The other part of a skill's name such as 选择 or 过.
    idiom: bool = False  # 打卡
    shows: bool = False  # 查看: may stand before a command.


def _joins(left: str, right: str) -> bool:
    """Whether two characters belong to one English word or one number."""
    return left.isascii() and right.isascii() and ((left + right).isalpha() or (left + right).isdigit())


class Index(Generic[Value]):
    """Finds the longest spelling at a position."""

    def __init__(self, values: Mapping[str, Value]) -> None:
        self.by_initial: dict[str, list[tuple[str, Value]]] = {}
        for spelling in sorted(filter(None, values), key=len, reverse=True):
            self.by_initial.setdefault(spelling[0], []).append((spelling, values[spelling]))

    def occurs_in(self, text: str) -> bool:
        return not self.by_initial.keys().isdisjoint(text)

    def match(self, text: str, start: int) -> tuple[int, Value] | None:
        for spelling, value in self.by_initial.get(text[start], ()):
            if text.startswith(spelling, start):
                end = start + len(spelling)
                if end == len(text) or not _joins(text[end - 1], text[end]):
                    return end, value
        return None


@cache
def lexicon(rules: AnyRules | None) -> Index[Meaning]:
    """Where a spelling has several marks, the one set last stands."""
    game = rules.id if rules else ""
    also = catalogue(game).also
    meanings: defaultdict[str, Meaning] = defaultdict(Meaning)
    if rules:
        _add_words(meanings, rules)
    for mark in Mark:
        for spelling in variants(also.get(f"parser.mark.{mark}", ())):
            meanings[spelling].mark, meanings[spelling].idiom = mark, mark is Mark.UNKNOWN
    for spelling in variants(also["parser.show"]):
        meanings[spelling].shows = True
    if rules:
        _add_skills(meanings, rules)
        for role in rules.roles:
            for spelling in spellings_of(f"role.{role}", game):
                meaning = meanings[spelling]
                meaning.role, meaning.mark = role, Mark.ROLE if meaning.mark is Mark.UNKNOWN else meaning.mark
    for command in COMMANDS:
        for spelling in spellings_of(f"command.{command}", game):
            meanings[spelling].command = command
    for key, mark in (("word.standing", Mark.STANDING), ("command.withdraw", Mark.WITHDRAW)):
        for spelling in spellings_of(key, game):
            meanings[spelling].mark = mark
    return Index(meanings)


def family(word: str) -> str:
    """Of "faction.wind", "faction"; of a numeral, nothing."""
    return word.rpartition(".")[0]


def _add_words(meanings: defaultdict[str, Meaning], rules: AnyRules) -> None:
    """Whole families, so that the rules can say why `宣战 泼皮猫` will not do."""
    forms = [form for skill in rules.skills.values() for form in (skill.form, skill.standing) if form]
    for kind in sorted({family(word) for form in forms for word in form.words} - {""}):
        for key in catalogue(rules.id).terms(kind):
            for spelling in spellings_of(key, rules.id):
                meanings[spelling].mark = Mark.WORD
                meanings[spelling].words += (key,)


def _slang_keys(rules: AnyRules, skill: str) -> list[str]:
    also = catalogue(rules.id).also
    kinds = [kind for kind in (skill, *also.get(f"skill.{skill}.like", ())) if f"slang.{kind}" in also]
    return [f"skill.{skill}", *(f"slang.{kind}" for kind in kinds or sorted(rules.skills[skill].tags))]


@cache
def verbs_for(rules: AnyRules, skill: str) -> dict[str, bool]:
    """A skill's names and slang, each with whether it is loose.

    It shares the common slang of its id and of whatever it is `like`, or failing those of its tags. So a home-made
    role that inspects is understood with no words of its own.
    """
    also, keys = catalogue(rules.id).also, _slang_keys(rules, skill)
    loose = [f"{key}.loose" for key in keys] + [f"slang.{tag}" for tag in sorted(rules.skills[skill].tags)]
    plain = [*spellings_of(keys[0], rules.id), *variants(word for key in keys[1:] for word in also.get(key, ()))]
    return dict.fromkeys(variants(word for key in loose for word in also.get(key, ())), True) | dict.fromkeys(
        plain, False
    )


def _add_skills(meanings: defaultdict[str, Meaning], rules: AnyRules) -> None:
    words = catalogue(rules.id)
    for skill in rules.skills:
        key = f"skill.{skill}"
        for spelling in variants([*words.entries[key].values(), skill]):
            meanings[spelling].named = meanings[spelling].named or skill
        for cue in variants(word for each in _slang_keys(rules, skill) for word in words.also.get(f"{each}.cue", ())):
            meanings[cue].cues += (skill,)
        passes = variants(words.also.get(f"{key}.pass", ()))
        for mark, spellings in ((Mark.SKILL, verbs_for(rules, skill)), (Mark.PASS, passes)):
            for spelling in spellings:
                meaning = meanings[spelling]
                meaning.skills += (skill,)
                meaning.loose += (skill,) * verbs_for(rules, skill).get(spelling, False)
                # Slang such as "no" or 好 keeps its everyday part, and names the skill only when it stands alone.
                if meaning.named or (meaning.mark in (Mark.UNKNOWN, Mark.WORD) and not meaning.idiom):
                    meaning.everyday = meaning.everyday if meaning.mark in VERBS else meaning.mark
                    meaning.mark = mark
