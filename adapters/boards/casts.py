"""Reads a cast as directors write one: `狼人2 预言家 平民2`, `3狼 3民 女巫`, `4狼4民预女猎白`, or a board's name."""

import re
from typing import Final

from moonwarden.adapters.parser import find_term, fold, read_number
from moonwarden.adapters.parser.terms import spellings_of
from moonwarden.engine.core.notices import refusal
from moonwarden.engine.core.ruleset import AnyRules

MOST_OF_A_ROLE: Final = 60
_COUNT: Final = r"[x×*]?(?P<count>[0-9]+|[一二两三四五六七八九十]+)[个名只位x×*]?"
_GAP: Final = r"[\s,;、+/|.。]+"


def read_cast(rules: AnyRules, text: str) -> tuple[str, ...]:
    """The role identifiers, with repeats. Whether the cast can be played is for `Ruleset.why_not_cast`."""
    if board := find_term(text, [f"board.{name}" for name in rules.boards], rules.id):
        return rules.boards[board.partition(".")[2]]
    words = _words(rules, fold(text))
    counts = {at: 1 for at, word in enumerate(words) if isinstance(word, str) and word}
    counted: set[int] = set()
    for at, word in enumerate(words):
        if isinstance(word, int):
            role = _counted_role(words, at)
            if role not in counts or role in counted or not 1 <= word <= MOST_OF_A_ROLE:
                raise refusal("boardfile.bad_count", most=MOST_OF_A_ROLE, role=next(iter(rules.roles)))
            counts[role] = word
            counted.add(role)
    return tuple(str(words[at]) for at, count in counts.items() for _ in range(count))


def _words(rules: AnyRules, folded: str) -> list[str | int]:
    """A role's identifier, a count, or "" for a gap."""
    roles = {word: role for role in reversed(list(rules.roles)) for word in spellings_of(f"role.{role}", rules.id)}
    names = "|".join(map(re.escape, sorted(roles, key=len, reverse=True)))
    initials = _initials({spellings_of(f"role.{role}", rules.id)[0]: role for role in rules.roles})
    # Two or more, since one alone may begin a name that this game lacks.
    run = f"(?:(?!{names})[{''.join(initials)}]){{2,}}" if initials else "(?!)"
    pattern = rf"(?P<role>{names})(?:(?<=[a-z])s)?|{_COUNT}|(?P<run>{run})|{_GAP}|(?P<other>.)"
    words: list[str | int] = []
    for found in re.finditer(pattern, folded):
        if found["other"]:
            unknown = next(m[0] for m in re.finditer(r"[^\s,;、]+", folded) if m.end() > found.start())
            raise refusal("boardfile.unknown_role", word=unknown[:20], known=[f"role.{role}" for role in rules.roles])
        if found["role"]:
            words.append(roles[found["role"]])
        elif found["count"]:
            words.append(read_number(found["count"].replace("两", "二")) or 0)
        elif found["run"]:  # The gaps keep its neighbours' counts off it.
            words += ["", "", *(initials[letter] for letter in found["run"]), "", ""]
        else:
            words.append("")
    return words


def _initials(roles: dict[str, str]) -> dict[str, str]:
    """`预女猎白`: a first character stands for the role with the shortest own name, unless two are as short."""
    initials = {}
    for letter in {name[0] for name in roles if not name.isascii()}:
        names = [name for name in roles if name[0] == letter]
        shortest = {roles[name] for name in names if len(name) == min(map(len, names))}
        if len(shortest) == 1 and letter.isalpha():
            initials[letter] = shortest.pop()
    return initials


def _counted_role(words: list[str | int], at: int) -> int:
    """A count goes with the role that it touches. Where that is both or neither, the first count's side holds."""
    start = max((n + 1 for n in range(at) if words[n] == ""), default=0)
    if start < at or (at + 1 < len(words) and words[at + 1] != ""):
        return at + 1 if isinstance(words[start], int) else at - 1
    return at + 2 if isinstance(words[0], int) else at - 2
