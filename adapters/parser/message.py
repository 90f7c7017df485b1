"""One message on its way through the parser."""

from dataclasses import dataclass

from moonwarden.adapters.parser.folding import fold, typed_after
from moonwarden.adapters.parser.lexicon import Index, Mark
from moonwarden.adapters.parser.names import Roster, roster
from moonwarden.adapters.parser.reading import Scene
from moonwarden.adapters.parser.tokens import Sense, Token, is_seat_number, scan
from moonwarden.engine.core.notices import refusal


@dataclass(slots=True)
class Message:
    typed: str
    folded: str
    scene: Scene
    tokens: list[Token]  # With no regard to names.

    @classmethod
    def of(cls, typed: str, scene: Scene) -> "Message":
        folded = fold(typed)
        return cls(typed, folded, scene, scan(folded, scene.rules, start=int(folded.startswith(("/", "、")))))

    @property
    def roster(self) -> Roster:
        return roster(self.scene.rules, tuple(self.scene.names))

    def with_names(self, keep: int = 0, confusable: bool = False, sounds: Index[Sense] | None = None) -> list[Token]:
        """The tokens with players' names picked out. No name can capture the first `keep`, or an exact form."""
        scene, tokens = self.scene, self.tokens
        while keep < len(tokens) and self._is_exact(keep):
            keep += 1
        if keep == len(tokens):
            return tokens
        known = self.roster
        names = [known.plain, known.confusable] if confusable else [known.plain]
        if scene.mentions:
            names.append(Index({fold(text): Sense((seat,)) for text, seat in scene.mentions.items()}))
        if sounds:
            names.insert(0, sounds)
        if not any(index.occurs_in(self.folded) for index in names):
            return tokens
        return tokens[:keep] + scan(self.folded, scene.rules, names, tokens[keep].start)

    def _is_exact(self, position: int) -> bool:
        token = self.tokens[position]
        if position and is_seat_number(token, len(self.scene.names)):
            return token.spaced
        after_target = position > 0 and self.tokens[position - 1].mark is not Mark.STANDING
        opens = token.mark is Mark.STANDING or bool(token.meaning.named)
        return opens and not after_target and self.is_set_off(token)

    def is_set_off(self, token: Token) -> bool:
        """Whether free text may begin after the token."""
        return token.spaced or self.folded[token.end] in ",:;"

    def after(self, token: Token) -> str:
        return typed_after(self.typed, token.end) if token.end < len(self.folded) else ""


def seat_of(token: Token) -> int:
    """The one seat that a name or number stands for."""
    if not token.seats:
        raise refusal("parser.unknown", word=excerpt(token.text))
    if len(token.seats) > 1:
        raise refusal("parser.shared_name", seats=list(token.seats))
    return token.seats[0]


def excerpt(text: str) -> str:
    return text if len(text) <= 20 else f"{text[:20]}…"
