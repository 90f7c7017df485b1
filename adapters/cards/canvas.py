"""Drawing on a night sky. Sizes are in pixels of a picture that a phone shows at less than half its width."""

import io
import random
import re
from functools import cache, lru_cache
from typing import Final

from PIL import Image, ImageDraw, ImageFont

from moonwarden.adapters.cards.fonts import chinese_font

WIDTH: Final = 900
MARGIN: Final = 36
INNER: Final = WIDTH - 2 * MARGIN

SKY: Final = "#12172b"
PANEL: Final = "#212a47"
SHADE: Final = "#181e35"
INK: Final = "#f1eee4"
FAINT: Final = "#8f98b5"
MOONLIGHT: Final = "#e8c872"
BLOOD: Final = "#ee6a6a"
# By a faction's place in its rule set.
SIDES: Final = ("#74b9f2", BLOOD, "#7fd6a4", "#d3a6f5", "#f2a65e", "#6fd8d8", "#f291bd", MOONLIGHT)

_SMOOTHING: Final = 4  # Pillow draws shapes with hard edges, so they are drawn this much larger and scaled down.
_UNBROKEN: Final = re.compile(r"[A-Za-z0-9#'’%.,:×]+[、，。；：）”]?|\S(?:×\d+)?[、，。；：）”]?|\s")


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    found = chinese_font()
    assert found
    return ImageFont.truetype(found[0], size, index=found[1], layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=8192)
def _has_glyph(char: str) -> bool:
    shape, missing = (bytes(_font(16).getmask(each)) for each in (char, "\U0010fffd"))
    return char.isspace() or (any(shape) and shape != missing)


def legible(text: str) -> str:
    """Without the emoji and other characters that the font would draw as boxes."""
    return " ".join("".join(filter(_has_glyph, text)).split())


@lru_cache(maxsize=8192)
def _advance(char: str, size: int) -> float:
    return _font(size).getlength(char)


def width_of(text: str, size: int) -> float:
    return sum(_advance(char, size) for char in text)


def fitted(text: str, size: int, width: float) -> str:
    if width_of(text, size) <= width:
        return text
    while text and width_of(f"{text}…", size) > width:
        text = text[:-1]
    return f"{text}…"


def wrapped(text: str, size: int, width: float = INNER) -> list[str]:
    rows = [""]
    for piece in _UNBROKEN.findall(legible(text)):
        if rows[-1] and width_of(rows[-1] + piece, size) > width:
            rows.append("")
        rows[-1] = (rows[-1] + piece).lstrip()
    return [fitted(row.rstrip(), size, width) for row in rows if row]


@lru_cache(maxsize=64)
def _rounded(width: int, height: int, radius: int) -> Image.Image:
    large = Image.new("L", (width * _SMOOTHING, height * _SMOOTHING))
    ImageDraw.Draw(large).rounded_rectangle((0, 0, large.width - 1, large.height - 1), radius * _SMOOTHING, fill=255)
    return large.reduce(_SMOOTHING)


class Canvas:
    """Filled from the top. `y` is where the next block goes, and the picture ends there."""

    def __init__(self, tallest: int = 4000) -> None:
        self._image = Image.new("RGB", (WIDTH, tallest), SKY)
        self._draw = ImageDraw.Draw(self._image)
        self.y = MARGIN

    def stars(self, height: int) -> None:
        sky = random.Random(0)
        for _ in range(height // 12):
            self.disc(sky.randrange(WIDTH), sky.randrange(height), sky.choice((1, 1, 2)), "#4d577d")

    def box(self, left: float, top: float, width: float, height: float, colour: str, radius: int = 16) -> None:
        self._image.paste(colour, (round(left), round(top)), _rounded(round(width), round(height), radius))

    def disc(self, x: float, y: float, radius: int, colour: str) -> None:
        self.box(x - radius, y - radius, 2 * radius, 2 * radius, colour, radius)

    def text(self, x: float, y: float, text: str, size: int, colour: str = INK, *, left: bool = False) -> None:
        """One row, centred on a point or starting at it."""
        self._draw.text((round(x), round(y)), text, colour, _font(size), anchor="lm" if left else "mm")

    def paragraph(self, text: str, size: int, colour: str = INK, width: float = INNER) -> None:
        for row in wrapped(text, size, width):
            self.text(WIDTH / 2, self.y + size * 0.7, row, size, colour)
            self.y += round(size * 1.45)

    def png(self) -> bytes:
        picture = self._image.crop((0, 0, WIDTH, min(self.y + MARGIN, self._image.height)))
        picture.save(encoded := io.BytesIO(), "PNG", compress_level=1)
        return encoded.getvalue()
