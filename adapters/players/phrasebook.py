"""Statements into words and back, for one match."""

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, Final

from moonwarden.adapters.players.reading import reader_for
from moonwarden.adapters.text import Renderer, catalogue
from moonwarden.engine.core.mind.statements import Statement

if TYPE_CHECKING:  # It brings in NumPy, which a bot without computers never needs.
    from moonwarden.engine.core.mind.record import Record

TRIES: Final = 4  # At a wording short enough, before the last statement is dropped.


class Phrasebook:
    record: "Record"  # The public record, which knows the game's sides. It is set once the team is seated.

    def __init__(self, game: str, language: str, names: Sequence[str], seed: str) -> None:
        self.game, self.language, self.names = game, language, names
        self._renderer, self._chance = Renderer(catalogue(game), language, names), Random(seed)
        self._last: dict[str, str] = {}

    def read(self, text: str, speaker: int) -> list[Statement]:
        return reader_for(self.game, self.record.foes, self.record.friends).read(text, speaker, self.names)

    def word(self, statements: Sequence[Statement], longest: int, speaker: int = 0) -> str:
        for count in range(len(statements), 0, -1):
            for _ in range(TRIES):
                if len(text := self._text(statements[:count], speaker)) <= longest:
                    return text
        return ""

    def _text(self, statements: Sequence[Statement], speaker: int) -> str:
        sentences = []
        for said in statements:
            text = self._one_way(self._key(said, speaker), said)
            if said.kind in ("accuse", "defend") and said.reason and said.target != speaker:
                reason = self._one_way(f"talk.because.{said.reason}", said)
                text = self._renderer.render("talk.clause", first=text, second=reason)
            sentences.append(self._renderer.render("talk.sentence", text=text))
        return "".join(sentences).rstrip("。. ")

    def _key(self, said: Statement, speaker: int) -> str:
        record, entries = self.record, self._renderer.catalogue.entries
        match said.kind, said.term.partition(".")[0]:
            case "reason", _:
                return f"talk.because.{said.reason}"
            case "claim", "faction":
                return "talk.claim_faction"
            case "claim", _ if said.name in record.plain_roles:
                return "talk.claim_plain"
            case "result", "faction" if said.name in (record.foes, record.friends):
                return "talk.found_foe" if said.name == record.foes else "talk.found_friend"
            case "defend", _ if said.target == speaker:
                return "talk.not_telling" if said.reason else "talk.defend_self"
            case "plan", "role":
                return "talk.plan_claim"
            case "plan", _:
                specific = (f"talk.plan.{said.name}.{said.reason}", f"talk.plan.{said.name}")
                return next((key for key in specific if key in entries), "talk.plan")
        return f"talk.{said.kind}"

    def _one_way(self, key: str, said: Statement) -> str:
        """Never the way that was used last, so that two computers in a row do not sound alike."""
        templates = self._renderer.catalogue.text(key, self.language).splitlines()
        ways = self._renderer.render(key, target=said.target, term=said.term, other=said.other).splitlines()
        fresh = [place for place, template in enumerate(templates) if template != self._last.get(key)] or [0]
        place = self._chance.choice(fresh)
        self._last[key] = templates[place]
        return ways[place]
