"""A line of settings as a queue of words, from whose front terms of one or several words are taken."""

import re
from collections.abc import Sequence
from typing import Final

from moonwarden.adapters.commands.times import read_hour
from moonwarden.adapters.parser import find_term, fold, read_duration, read_number
from moonwarden.adapters.parser.terms import spellings_of
from moonwarden.engine.core.notices import refusal

_SEPARATOR: Final = re.compile(r"[\s=,;、。“”\"「」]+|(?<!\d):|:(?!\d)")
HEAD_COUNT: Final = re.compile(
    r"(\d{1,3}|[一二三四五六七八九十]{1,3})(?:个?人[局场]?的?| 个?人[局场]?(?!\S)| ?players?\b)"
)
_PREFIXES: Final = {"无": "关", "不要": "关", "没有": "关", "不": "关", "有": "开", "要": "开", "带": "开"}
_MOST_WORDS_OF_A_TIME: Final = 4  # 1 小时 30 分钟


def _split(text: str) -> list[str]:
    return [word for word in _SEPARATOR.split(text) if word]


class Words:
    def __init__(self, text: str, game: str) -> None:
        self._words, self._game = _split(fold(text)), game

    def __bool__(self) -> bool:
        return bool(self._words)

    def term(self, keys: Sequence[str], skip: int = 0) -> tuple[list[str], int]:
        """The keys with the longest spelling that comes next, and its length in words."""
        ahead, found = self._words[skip:], []
        for key in keys:
            spellings = map(_split, spellings_of(key, self._game))
            if length := max((len(words) for words in spellings if words == ahead[: len(words)]), default=0):
                found.append((key, length))
        longest = max((length for _, length in found), default=0)
        return [key for key, length in found if length == longest], longest

    def take(self, count: int) -> list[str]:
        taken, self._words = self._words[:count], self._words[count:]
        return taken

    def take_term(self, keys: Sequence[str]) -> str | None:
        found, length = self.term(keys)
        self.take(length)
        return found[0] if found else None

    def choose(self, keys: Sequence[str]) -> str:
        """The identifier of the term that must come next."""
        if not (key := self.take_term(keys)):
            raise refusal("why.bad_value", word=self._words[0], known=list(keys))
        return key.partition(".")[2]

    def take_time(self) -> str:
        """`21:30` or `3分钟`, which people also write as `晚上 9 点` or `3 分钟`."""
        for length in range(min(_MOST_WORDS_OF_A_TIME, len(self._words)), 1, -1):
            joined = "".join(self._words[:length])
            if not self._words[length - 1].isdecimal() and (read_duration(joined) or read_hour(joined)):
                return "".join(self.take(length))
        return self.take(1)[0]

    def take_head_count(self, roles: Sequence[str]) -> int | None:
        """`9人`, `9 players` or `人数=9`, which may stand against the next word."""
        _, length = self.term(["setting.size"])
        if length and len(self._words) > length and (count := read_number(self._words[length].rstrip("人"))):
            self.take(length + 1)
            return count
        ahead = " ".join(self._words)
        found = HEAD_COUNT.match(ahead)
        if not found or find_term(self._words[0][found.end(1) :].removeprefix("个"), roles, self._game):  # 2人鱼
            return None
        self._words = ahead[found.end() :].split()
        return read_number(found[1])

    def split_off(self, keys: Sequence[str]) -> bool:
        """Parts a Chinese name from a value typed against it: `天数上限15`, `禁言开`, `无警长`."""
        word = self._words[0]
        names = [name for key in keys for name in spellings_of(key, self._game) if not name.isascii()]
        for prefix, switch in _PREFIXES.items():
            if word.startswith(prefix) and word.removeprefix(prefix) in names:
                self._words[:1] = [word.removeprefix(prefix), switch]
                return True
        for name in sorted(filter(word.startswith, names), key=len, reverse=True):
            value = word.removeprefix(name)
            if value and (value[0].isdecimal() or read_number(value) is not None or value in ("开", "关")):
                self._words[:1] = [name, value]
                return True
        return False
