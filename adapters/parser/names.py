"""The ways in which people write each other's nicknames: whole, without the decoration, or in part."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from moonwarden.adapters.parser.doubt import SERIOUS, SLIGHT
from moonwarden.adapters.parser.folding import fold
from moonwarden.adapters.parser.lexicon import Index, Mark
from moonwarden.adapters.parser.tokens import Sense, is_seat_number, scan
from moonwarden.adapters.text import catalogue
from moonwarden.engine.core.ruleset import AnyRules


@dataclass(frozen=True, slots=True, eq=False)
class Roster:
    spellings: dict[str, Sense]
    plain: Index[Sense]
    confusable: Index[Sense]  # Names such as 十三 or 谢谢, which also read as something else.


@lru_cache(maxsize=256)
def roster(rules: AnyRules | None, names: tuple[str, ...]) -> Roster:
    whole: defaultdict[str, dict[int, None]] = defaultdict(dict)
    parts: defaultdict[str, dict[int, None]] = defaultdict(dict)
    pet_names: defaultdict[str, dict[int, None]] = defaultdict(dict)
    for seat, name in enumerate(map(fold, names), 1):
        core = "".join(char for char in name if char.isalnum() or char == " ").strip()
        whole[name][seat] = whole[core][seat] = None
        for part in _parts(name, core):
            parts[part][seat] = None
        for form, char in product(catalogue().also["parser.pet_name"], core):
            if not char.isascii():
                pet_names[form.format(char)][seat] = None
    plain = {part: Sense(tuple(seats), SLIGHT) for part, seats in parts.items() if _is_distinctive(rules, part)}
    pets = {part: Sense(tuple(seats), SERIOUS) for part, seats in pet_names.items() if _is_distinctive(rules, part)}
    plain, confusable = pets | plain, {}
    for name, seats in whole.items():
        tokens = scan(name, rules)
        # A seat's number in figures means that seat, whoever has taken it for a name.
        if not tokens or (len(tokens) == 1 and is_seat_number(tokens[0], len(names))):
            continue
        no_seat = len(tokens) == 1 and tokens[0].bare and not 0 < sum(tokens[0].seats) <= len(names)  # 七七
        plain[f"@{name}"] = sense = Sense(tuple(seats))
        if no_seat or any(token.mark is Mark.UNKNOWN for token in tokens):
            plain[name] = sense
        else:
            confusable[name] = sense
    return Roster(plain, Index(plain), Index(confusable))


def _parts(name: str, core: str) -> set[str]:
    stretches = (core[start:end] for start in range(len(core)) for end in range(start + 2, len(core) + 1))
    pictures = {char for char in name if char >= "\U0001f300"}
    return {part for part in stretches if part == part.strip() and len(part) > 2 * part.isascii()} | pictures


def _is_distinctive(rules: AnyRules | None, part: str) -> bool:
    """The 我不 of someone called 我不是狼 must not be found in `我不救`, nor the 2 of R2D2 in `刀2`."""
    if any(char.isdecimal() for char in (part[0], part[-1])):
        return False
    tokens = scan(part, rules)
    marks = [token.mark for token in tokens]
    verb = any(token.mark is Mark.SKILL and token.meaning.skills != token.meaning.loose for token in tokens)
    return Mark.UNKNOWN in marks and not verb and Mark.NEGATION not in (marks[0], marks[-1])
