"""The one command parser. It knows no game: it reads the rule set's declarations and the catalogue's words."""

from moonwarden.adapters.parser.folding import fold
from moonwarden.adapters.parser.numerals import read_duration, read_number
from moonwarden.adapters.parser.reader import is_exact_order, read
from moonwarden.adapters.parser.reading import Guess, Orders, Question, Reading, Request, Scene, Unclear
from moonwarden.adapters.parser.sounds import preload
from moonwarden.adapters.parser.terms import find_term, near_terms, split_term

__all__ = [
    "Guess",
    "Orders",
    "Question",
    "Reading",
    "Request",
    "Scene",
    "Unclear",
    "find_term",
    "fold",
    "is_exact_order",
    "near_terms",
    "preload",
    "read",
    "read_duration",
    "read_number",
    "split_term",
]
