"""The one message catalogue, in Chinese and English, and the wording of notices from it."""

from adapters.catalogue.entries import LANGUAGES, Catalogue, catalogue
from adapters.catalogue.wording import Voice

__all__ = ["LANGUAGES", "Catalogue", "Voice", "catalogue"]
