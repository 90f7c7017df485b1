"""The one message catalogue, in Chinese and English, and the wording of notices from it."""

from moonwarden.adapters.text.entries import LANGUAGES, Catalogue, catalogue
from moonwarden.adapters.text.kinds import LineKind
from moonwarden.adapters.text.renderer import Renderer

__all__ = ["LANGUAGES", "Catalogue", "LineKind", "Renderer", "catalogue"]
