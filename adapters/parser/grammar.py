"""The grammar of orders: groups tokens into clauses, and refuses whatever could be read in two ways."""

from typing import Final

from moonwarden.adapters.parser.clauses import Clause, contradicts, slots
from moonwarden.adapters.parser.lexicon import COURTESIES, LIGHT, SEATS, SILENT, VERBS, Mark, family
from moonwarden.adapters.parser.message import seat_of
from moonwarden.adapters.parser.tokens import Token
from moonwarden.engine.core.notices import Refusal, refusal
from moonwarden.engine.core.ruleset import AnyRules
from moonwarden.engine.core.skills import COMMON, WRAPS

_NEGATIONS: Final = frozenset({Mark.NO, Mark.NEGATION})
_MOST_TOKENS: Final = 150  # Room for a list of every seat.
_REFLEXIVE: Final = "自"  # Of 自救.
_WITHIN_TARGETS: Final = SEATS | SILENT | _NEGATIONS | {Mark.AND, Mark.WORD, Mark.AIM}


def _tangled() -> Refusal:
    return refusal("parser.tangled")


class Grammar:
    """Reads left to right. What stands before a verb gathers in `coming`; what follows it joins `open`."""

    def __init__(self, rules: AnyRules, speaker: int, tokens: list[Token]) -> None:
        self.rules, self.speaker, self.tokens = rules, speaker, tokens
        self.clauses: list[Clause] = []
        self.open: Clause | None = None
        self.coming = Clause()
        self.position = 0
        self.last = Mark.PAUSE  # The latest mark that was not silent.
        self.has_subject = self.picks = self.correcting = self.only_changes = False

    def read(self) -> list[Clause]:
        """The clauses that stand, after corrections and negations."""
        if len(self.tokens) > _MOST_TOKENS:
            raise refusal("parser.one_by_one")
        for position, token in enumerate(self.tokens):
            self.position = position
            mark = self._mark_of(token)
            self._take(mark, token)
            if mark not in SILENT:
                self.last = mark
        self._finish()
        standing = [clause for clause in self.clauses if not clause.negated]
        for denied in (clause for clause in self.clauses if clause.negated):
            if any(contradicts(denied, clause) for clause in standing):
                raise _tangled()
        if not standing:
            raise refusal("parser.negated" if self.clauses else "parser.empty")
        return standing

    def _mark_of(self, token: Token) -> Mark:
        if self._is_awaited_word(token):
            return Mark.WORD
        if token.meaning.picks and (self.last is Mark.SKILL or self._ahead(_WITHIN_TARGETS) in VERBS):
            return Mark.PICK
        if token.mark is Mark.AND and not self.clauses and not self.coming.filled and self._ahead() is Mark.WORD:
            return Mark.AIM  # 跟风族开战
        return token.mark

    def _take(self, mark: Mark, token: Token) -> None:
        match mark:
            case Mark.SKILL | Mark.PASS:
                self._verb(token)
            case Mark.NUMBER | Mark.NAME | Mark.MYSELF:
                self._target(token)
            case Mark.WORD:
                self._word(token)
            case Mark.I | Mark.FOR_ME | Mark.THEM:
                self._pronoun(token)
            case Mark.NO | Mark.NEGATION:
                self._negation(token)
            case Mark.CORRECTION | Mark.CHANGE:
                self._correction(only_changes=mark is Mark.CHANGE)
            case Mark.WITHDRAW:
                self._withdrawal(token)
            case Mark.STANDING:
                self.coming.standing = True
            case Mark.DECIDED if self.open and self.open.negated and self.last is not Mark.PAUSE:
                raise refusal("parser.question")  # 不救就毒3
            case Mark.AIM if self.coming.filled and not self.coming.resolute:
                raise refusal("parser.report")  # 3号给5接种
            case Mark.FILLER if len(token.text) == 1 and self._follows_bare_number() and self._ahead() not in VERBS:
                raise _tangled()  # 打1下
            case Mark.AIM | Mark.DECIDED:
                self.coming.resolute = True
            case Mark.MINE:
                self.coming.needs_target = True
            case Mark.GREETING if self.coming.negated or self._greets_a_player(token):
                raise refusal("parser.report")
            case Mark.PICK:
                self.picks = True
            case Mark.DONE:
                self._past()
            case Mark.AND if not self._joins():
                raise _tangled()
            case Mark.PAUSE | Mark.POLITE if self.coming.negated:
                raise _tangled()
            case Mark.RATHER if not self.correcting and (self.clauses or self.coming.filled):
                raise refusal("parser.question")
            case Mark.IS if not self.correcting:
                raise refusal("parser.report")
            case Mark.BECAUSE:
                raise _tangled()

    def _ahead(self, skipping: frozenset[Mark] = SILENT) -> Mark | None:
        tokens = self.tokens
        marks = (tokens[position].mark for position in range(self.position + 1, len(tokens)))
        return next((mark for mark in marks if mark not in skipping), None)

    def _joins(self) -> bool:
        """Whether an "and" has something before it. `再探寻8` would add to an order that it in fact replaces."""
        if self.last in VERBS and self.open and not self.open.filled:
            return self._ahead() in VERBS
        return self.coming.filled or (self.open is not None and not self.coming.negated)

    def _follows_bare_number(self) -> bool:
        return self.position > 0 and (before := self.tokens[self.position - 1]).bare and not before.spaced

    def _greets_a_player(self, token: Token) -> bool:
        """As in `谢谢7号`, `7号你好` and `收到玫瑰`."""
        ahead = self._ahead(COURTESIES)
        if ahead in SEATS or (ahead in VERBS and not token.spaced):
            return True
        return bool(self.coming.targets) and self.last in SEATS and not self.tokens[self.position - 1].spaced

    # Verbs

    def _verb(self, token: Token) -> None:
        clause, earlier, skills = self.coming, self.open, token.meaning.skills
        before = self.tokens[self.position - 1] if self.position else None
        if before and clause.targets and self._follows_bare_number() and not before.text.isascii():
            raise _tangled()  # The 一 of 给3号一刀.
        if clause.filled and not clause.resolute and not clause.negated and self._follows_its_subject(skills):
            raise refusal("parser.report")
        self.has_subject = False
        if earlier and earlier.negated and self.last is Mark.AND:
            raise _tangled()
        self.coming = Clause()
        if earlier and self._continues(earlier, clause, token):
            earlier.set_off = token.spaced
            if wrapper := self._wrapper(earlier):
                earlier.via, earlier.skills, earlier.named = wrapper, skills, token.meaning.named
            else:
                earlier.skills = tuple(skill for skill in earlier.skills if skill in skills) or skills
                earlier.named = earlier.named if earlier.named in skills else token.meaning.named
            return
        clause.skills, clause.named, clause.fronted = skills, token.meaning.named, clause.filled
        clause.passes, clause.set_off = token.mark is Mark.PASS, token.spaced
        crowded = self.last in SEATS or (self.last is Mark.SKILL and before is not None and not before.spaced)
        clause.needs_target |= crowded and any(self.rules.skills[skill].form.most for skill in skills)
        self._begin(clause)

    def _follows_its_subject(self, skills: tuple[str, ...]) -> bool:
        """`3号 验` names a target. `3号想验`, `@小明 验`, `3号 投票` and `我3号 验` name who is to act."""
        if not self.coming.targets:  # 风族宣战 is news, and 关闭生存 an order.
            return not any(self.rules.skills[skill].standing for skill in skills)
        target = self.coming.targets[-1]
        complete_without = target.mark is Mark.MYSELF or any(not self.rules.skills[s].form.least for s in skills)
        if self.has_subject or (target.seats == (self.speaker,) and complete_without and target.text != _REFLEXIVE):
            return True
        between = (token.mark for token in self.tokens[: self.position] if token.start >= target.end)
        anyone_can = all(COMMON in self.rules.skills[skill].tags for skill in skills)
        return anyone_can or target.text.startswith("@") or not LIGHT.issuperset(between)

    def _wrapper(self, clause: Clause) -> str:
        return "" if clause.via else next((s for s in clause.skills if WRAPS in self.rules.skills[s].tags), "")

    def _continues(self, earlier: Clause, coming: Clause, token: Token) -> bool:
        """Whether two verbs make one order, as in `用毒药毒3` and `魔鬼契约 占卜 5`."""
        if coming.filled or coming.negated or coming.standing or coming.withdraws or token.mark is Mark.PASS:
            return False
        if self.last is Mark.PAUSE and (earlier.negated or earlier.withdraws):
            return False
        if earlier.passes or (earlier.filled and not earlier.fronted):
            return False
        return bool(self._wrapper(earlier)) or not set(earlier.skills).isdisjoint(token.meaning.skills)

    def _begin(self, clause: Clause) -> None:
        if self.correcting:
            clause.resolute = True
            if self.clauses:
                old = self.clauses.pop()
                # In `接种3，改投5` the first order may be meant to stand.
                related = slots(self.rules, old.skills) & slots(self.rules, clause.skills)
                if (self.only_changes or self.clauses) and not related:
                    raise refusal("parser.retracted")
        self.clauses.append(clause)
        self.open, self.correcting = clause, False

    def _withdrawal(self, token: Token) -> None:
        if self.open and self.last is not Mark.PAUSE and self._ahead() in (None, Mark.PAUSE, Mark.DONE):
            if len(self.clauses) > 1 or self.open.negated or self.coming.negated:
                raise _tangled()
            self.open.withdraws = self.open.fronted = True  # 把毒药撤回
        elif self._ahead(SILENT | {Mark.STANDING, Mark.I}) is Mark.SKILL:
            if self.open and self.last is not Mark.PAUSE:
                raise _tangled()  # `毒3 撤回 救5`
            self.coming.withdraws, self.coming.takes_no_target = True, token.spaced
        elif self.clauses or self.coming.filled or self._ahead() not in (None, Mark.PAUSE, Mark.CHANGE):
            raise refusal("parser.retracted")
        else:
            self.coming.withdraws = True
            self._begin(self.coming)
            self.open, self.coming = None, Clause()

    # Arguments

    def _is_awaited_word(self, token: Token) -> bool:
        """The 战斗 of `禁用 战斗` is a word, and no second order."""
        clause = self.open
        if not token.meaning.words or not clause or clause.words or self.coming.negated:
            return False
        skills = (self.rules.skills[skill] for skill in clause.skills)
        awaited = {family(word) for s in skills for form in (s.form, s.standing) if form for word in form.words}
        return any(family(word) in awaited for word in token.meaning.words)

    def _owner(self) -> Clause:
        """The clause that an argument belongs to."""
        clause, coming = self.open, self.coming
        if not clause or coming.filled or coming.negated or coming.standing or coming.withdraws:
            return coming
        if clause.fronted or (self.last in (Mark.PAUSE, Mark.AIM) and self._ahead(_WITHIN_TARGETS) in VERBS):
            return coming
        if self.last is Mark.AIM and clause.filled:
            return coming
        coming.resolute = False
        return clause

    def _target(self, token: Token) -> None:
        if token.mark is not Mark.NUMBER and token.mark is not Mark.NAME:
            token = Token(Mark.MYSELF, token.text, token.end, token.spaced, token.meaning, (self.speaker,))
        seat, clause = seat_of(token), self._owner()
        if clause.takes_no_target:
            raise _tangled()
        targets = clause.targets
        if targets and self.last in SEATS:
            other = targets[-1]
            if {other.mark, token.mark} == {Mark.NUMBER, Mark.NAME}:
                if other.seats == (seat,):
                    return  # 3号 小明
                if other.end == token.start or self.tokens[self.position - 1].text == "(":
                    raise refusal("parser.maybe_name", seats=list((token if token.mark is Mark.NAME else other).seats))
            if other.end == token.start and other.bare:
                raise refusal("parser.run_together", word=other.text + token.text)
        targets.append(token)

    def _word(self, token: Token) -> None:
        clause = self.open if self.open and self._is_awaited_word(token) else self._owner()
        if clause.words:
            raise _tangled()
        clause.words = token.meaning.words

    def _pronoun(self, token: Token) -> None:
        awaited = self.open is not None and not self.open.targets and self.last in (Mark.SKILL, Mark.AIM)
        if token.mark is Mark.THEM:
            if not self.open or self.last not in (Mark.SKILL, Mark.AIM) or self._ahead() in VERBS | SEATS:
                raise refusal("parser.report")
        elif token.mark is Mark.FOR_ME:
            if awaited or self._ahead() is Mark.AND:
                self.coming.resolute = True
                self._target(token)
            elif self.coming.targets:
                raise refusal("parser.report")  # 7号给我玫瑰
            else:
                self.coming.needs_target = True
        elif awaited or self.last is Mark.AIM or self._ahead() is Mark.AND or self._ends_a_list():
            self._target(token)
        else:
            self.has_subject = True

    def _ends_a_list(self) -> bool:
        if self.last is Mark.AND and self.coming.targets:
            return True
        acts = self._ahead() in VERBS | _NEGATIONS | {Mark.AIM, Mark.STANDING, Mark.CHANGE, Mark.WITHDRAW}
        return self.open is not None and (self.last in SEATS or self.last in (Mark.AND, Mark.PAUSE)) and not acts

    # Second thoughts

    def _negation(self, token: Token) -> None:
        earlier, ahead = self.open, self._ahead(COURTESIES | {Mark.DONE})
        if self.coming.negated:
            raise _tangled()
        if ahead is Mark.PAUSE and self.last is Mark.PAUSE and (token.mark is Mark.NO or earlier):
            self._correction(only_changes=False)  # 刀3，不，刀5
        elif earlier and self.last is Mark.SKILL and not earlier.filled and not self.tokens[self.position - 1].spaced:
            if token.mark is Mark.NO or earlier.negated or not (token.spaced or ahead in (None, Mark.PAUSE)):
                raise _tangled()
            earlier.negated = True  # 解药不用，毒3
        elif self.clauses and token.spaced and (token.mark is Mark.NO or not token.text.isascii()):
            raise _tangled()  # `刀3 不 刀5` may deny either.
        else:
            self.coming.negated = True

    def _correction(self, only_changes: bool) -> None:
        if self.coming.filled or self.coming.negated:
            raise refusal("parser.retracted")
        self.only_changes = only_changes and (self.only_changes or not self.correcting)
        self.correcting, self.open = True, None

    def _past(self) -> None:
        clause = self.open
        if self.coming.negated:
            raise _tangled()
        if not (clause or self.coming).resolute and not (clause and clause.negated):
            raise refusal("parser.report")

    def _finish(self) -> None:
        rest = self.coming
        if rest.negated or rest.standing or rest.withdraws:
            raise refusal("parser.negated") if rest.negated and not self.clauses else _tangled()
        if not rest.filled:
            if self.correcting:
                raise refusal("parser.retracted")
            dangles = self.last in (Mark.I, Mark.FOR_ME) and (self.has_subject or rest.needs_target)
            if dangles or self.last in (Mark.AND, Mark.AIM):
                raise _tangled()
        elif not self.clauses:
            if self.last is Mark.AND or any(token.mark in (Mark.FILLER, Mark.MINE) for token in self.tokens):
                raise _tangled()  # 7号去死
            if self.has_subject and not self.picks:
                raise refusal("parser.report")  # 我3号
            self.clauses.append(rest)
        elif self.correcting:  # 刀3，不对，5
            old = self.clauses[-1]
            if old.negated or old.withdraws or old.passes or len(old.targets) not in (0, len(rest.targets)):
                raise refusal("parser.retracted")
            old.targets, old.words = rest.targets, rest.words
        else:
            raise refusal("parser.report") if self.clauses[-1].fronted else _tangled()  # 3号刀5
