"""Reads typed statements out of what people write. The rules are in phrases.toml, the words in the catalogue."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, Final, NamedTuple

from moonwarden.adapters.parser import fold
from moonwarden.adapters.players.seats import PHRASES, SEATS, mark_seats, seats_in
from moonwarden.adapters.text import catalogue
from moonwarden.engine.core.mind.statements import IN_PASSING, UNSOURCED, Statement
from moonwarden.engine.games import rules_of

LONGEST_TEXT: Final = 1000
OPENING: Final = 40  # Characters.
MOST_STATEMENTS: Final = 12
MOST_TARGETS: Final = 4  # A longer list is a roll call.
_CLAUSE: Final = re.compile(r"[^,.!;:?\n|]+\??")
_GUARDS: Final = {name: re.compile(text.replace("<seats>", SEATS)) for name, text in PHRASES["guards"].items()}


class _Rule(NamedTuple):
    pattern: re.Pattern[str]
    spec: dict[str, Any]


def _either(words: Iterable[str]) -> str:
    ordered = sorted(set(words), key=len, reverse=True)
    return "(?:" + ("|".join(rf"\b{re.escape(w)}\b" if w.isascii() else re.escape(w) for w in ordered) or "(?!)") + ")"


class Reader:
    """For one game. `foes` and `friends` are the factions that 查杀 and 金水 stand for."""

    def __init__(self, game: str, foes: str, friends: str) -> None:
        book, rules = catalogue(game), rules_of(game)
        self._foe, self._friend = f"faction.{foes}", f"faction.{friends}"
        self.statuses = rules.statuses

        def words(kind: str, names: Iterable[str]) -> dict[str, str]:
            return {
                fold(word): f"{kind}.{name}"
                for name in names
                for word in (*book.spellings(f"{kind}.{name}"), *book.also.get(f"hear.{kind}.{name}", ()))
                if kind == "role" or len(word) > 1
            }

        self.roles, self.factions = words("role", rules.roles), words("faction", rules.factions)
        self._skills = {
            word: f"skill.{name}" for name in rules.skills for word in book.also.get(f"hear.plan.{name}", ())
        }
        self._seers = {f"role.{name}" for name in book.also["hear.seer"]}
        foe, good = book.also["hear.foe"], book.also["hear.good"]
        self._sides = self.roles | self.factions | dict.fromkeys(good, self._friend) | dict.fromkeys(foe, self._foe)
        self._foe_roles = {self.roles[word] for word in foe if word in self.roles}
        sides = {self.factions[word] for word in (*foe, *good) if word in self.factions}  # To claim one says nothing.
        self._parts = {
            **PHRASES["parts"],
            "seats": SEATS,
            "t": f"(?P<t>[{SEATS}]+)",
            "me": f"(?P<me>[{SEATS}])",
            "s": f"(?P<s>[{SEATS}])",
            "o": f"(?P<o>[{SEATS}])",
            "role": f"(?P<role>{_either(self.roles)})",
            "faction": f"(?P<faction>{_either(word for word, term in self.factions.items() if term not in sides)})",
            "skill": f"(?P<skill>{_either(self._skills)})",
            "side": f"(?P<side>{_either(self._sides)})",
            "foe": _either(foe),
            "good": _either(good),
        }
        self._asks, self._reports, self._clauses = (
            self._compile(PHRASES[part]) for part in ("ask", "report", "clause")
        )

    def _compile(self, specs: list[dict[str, Any]]) -> list[_Rule]:
        def expand(pattern: str) -> str:
            return re.sub(r"(?<!\?P)<(\w+)>", lambda part: expand(self._parts[part[1]]), pattern)

        def unique_groups(pattern: str) -> str:
            """A part may be used twice in a pattern, and a group's name only once."""
            seen: Counter[str] = Counter()

            def rename(group: re.Match[str]) -> str:
                seen[group[1]] += 1
                return group[0] if seen[group[1]] == 1 else "(?:"

            return re.sub(r"\(\?P<(\w+)>", rename, pattern)

        return [_Rule(re.compile(unique_groups(expand(each))), spec) for spec in specs for each in spec["patterns"]]

    def read(self, text: str, speaker: int, names: Sequence[str]) -> list[Statement]:
        marked, found = mark_seats(text[:LONGEST_TEXT], names), list[Statement]()
        opens_as_seer = bool(_GUARDS["opening"].match(marked))
        for rule in self._asks:
            for match in rule.pattern.finditer(marked):
                other = seats_in(match.groupdict().get("o") or "") or [0]
                found += [Statement("ask", t, "", rule.spec["reason"], other[0]) for t in _targets(match, speaker)]
            marked = rule.pattern.sub("|", marked)
        for rule in self._reports:
            for match in rule.pattern.finditer(marked):
                found += self._report(rule, match, speaker)
            marked = rule.pattern.sub("|", marked)
        views: list[tuple[str, int, str]] = []
        for before, clause in pairwise(["", *_CLAUSE.findall(marked)]):
            supposed = _GUARDS["supposing"].search(before)
            views += [view for view in self._clause(clause.strip(), speaker) if not supposed or view[0] == "call"]
        return list(dict.fromkeys(self._settle(found, views, opens_as_seer)))[:MOST_STATEMENTS]

    def _report(self, rule: _Rule, match: re.Match[str], speaker: int) -> Iterator[Statement]:
        groups, before = match.groupdict(), re.split(r"[,.!;:?\n|]", match.string[: match.start()])[-1]
        asked = _GUARDS["not_a_report"].match(match.string, match.end())
        if asked or _GUARDS["unreal"].search(before) or _GUARDS["negated"].search(before):
            return
        unnamed = 0 if not rule.spec.get("source") else UNSOURCED if match.start() < OPENING else IN_PASSING
        source = (seats_in(groups.get("s") or "") or [unnamed])[0]
        if source <= 0 and (_GUARDS["reported"].search(before) or _by_another(before)):
            return
        verdict = groups.get("verdict")
        term = (
            self._sides[groups["side"]]
            if groups.get("side")
            else self._foe
            if verdict in ("查杀", "杀")
            else self._friend
        )
        targets, source = seats_in(match["t"]), 0 if source == speaker else source
        if rule.spec["kind"] == "saved":
            yield Statement("saved", targets[-1], other=source)
        else:
            yield from (Statement("result", seat, term, other=source) for seat in targets[-2:] if seat != speaker)

    def _clause(self, clause: str, speaker: int) -> Iterator[tuple[str, int, str]]:
        """Kind, target and term. A flat assertion about a side has the term "flat"."""
        if _GUARDS["unreal"].search(clause):
            return
        for pattern, spec in self._clauses:
            while match := next((m for m in pattern.finditer(clause) if _fits(m, speaker)), None):
                before, groups, kind = clause[: match.start()].rpartition("|")[2], match.groupdict(), spec["kind"]
                clause = f"{clause[: match.start()]}|{clause[match.end() :]}"
                if _GUARDS["negated"].search(before) or _GUARDS["reported"].search(before):
                    continue
                if spec.get("agent") and (_by_another(before) or (kind != "used" and _GUARDS["past"].search(before))):
                    continue
                term = spec.get("term", "")
                for group, words in (("role", self.roles), ("faction", self.factions), ("skill", self._skills)):
                    term = words.get(groups.get(group) or "", term)
                if kind in ("accuse", "defend"):
                    term = "flat" if (groups.get("flat") or groups.get("flat2")) and not before else ""
                yield from ((kind, target, term) for target in (_targets(match, speaker) if groups.get("t") else [0]))

    def _settle(self, reports: list[Statement], views: list[tuple[str, int, str]], seer: bool) -> Iterator[Statement]:
        """A long speech goes back and forth. What counts is its last claim, its last call, and each seat's balance."""
        meant = (view for view in views if not view[2].startswith("faction.") and view[2] not in self._foe_roles)
        last = {kind: (target, term) for kind, target, term in meant}
        if claims := [term for kind, _, term in views if kind == "claim" and term in self._seers]:
            last["claim"] = 0, claims[0]  # A seer goes on to speak of what he would do as anybody else.
        yield from (Statement("claim", term=t) for kind, _, t in views if kind == "claim" and t.startswith("faction."))
        if "claim" in last:
            yield Statement("claim", term=last["claim"][1])
        yield from reports
        reported = {said.target for said in reports if said.kind == "result"}
        looked = {target for kind, target, _ in views if kind == "looked"}
        seer = (seer or ("claim" in last and last["claim"][1] in self._seers)) and not reported
        balance: Counter[int] = Counter()
        for kind, target, term in views:
            if kind in ("accuse", "defend"):
                if term and seer and target not in reported and (target in looked or not (looked or reported)):
                    reported.add(target)
                    yield Statement("result", target, self._foe if kind == "accuse" else self._friend)
                elif target not in reported:
                    balance[target] += 1 if kind == "accuse" else -1
            elif kind in ("plan", "used", "wounded", "ally"):
                yield Statement(kind, target, term)  # type: ignore[arg-type]
        yield from (Statement("accuse" if lean > 0 else "defend", target) for target, lean in balance.items() if lean)
        if "call" in last:
            yield Statement("call", last["call"][0])


def _targets(match: re.Match[str], speaker: int) -> list[int]:
    seats = seats_in(match["t"])
    return [seat for seat in seats if seat != speaker] if len(seats) <= MOST_TARGETS else []


def _fits(match: re.Match[str], speaker: int) -> bool:
    return "me" not in match.re.groupindex or seats_in(match["me"]) == [speaker]


def _by_another(before: str) -> bool:
    subjects = _GUARDS["subject"].findall(before)
    return bool(subjects) and not _GUARDS["own_subject"].fullmatch(subjects[-1])


@lru_cache(maxsize=32)
def reader_for(game: str, foes: str, friends: str) -> Reader:
    return Reader(game, foes, friends)
