"""The one command parser. It knows no game: it reads the rule set's declarations and the catalogue's words."""

from moonwarden.adapters.parser.folding import fold
from moonwarden.adapters.parser.numerals import read_duration, read_number
from moonwarden.adapters.parser.reader import read
from moonwarden.adapters.parser.reading import Orders, Reading, Request, Scene, Unclear
from moonwarden.adapters.parser.terms import find_term, near_terms, split_term

__all__ = [
    "Orders",
    "Reading",
    "Request",
    "Scene",
    "Unclear",
    "find_term",
    "fold",
    "near_terms",
    "read",
    "read_duration",
    "read_number",
    "split_term",
]
