"""The system's Chinese font."""

import logging
from contextlib import suppress
from functools import cache
from typing import Final

log = logging.getLogger(__name__)

# A file's name, which Pillow looks for in the system's font folders, and its simplified-Chinese face.
_KNOWN: Final = (
    ("NotoSansCJK-Regular.ttc", 2),
    ("NotoSansCJK-VF.ttc", 2),
    ("SourceHanSansSC-Regular.otf", 0),
    ("msyh.ttc", 0),
    ("Hiragino Sans GB.ttc", 0),
    ("wqy-microhei.ttc", 0),
    ("wqy-zenhei.ttc", 0),
)
NO_FONT: Final = "No Chinese font was found, so messages go without pictures. On Debian, install fonts-noto-cjk."


@cache
def chinese_font() -> tuple[str, int] | None:
    """Its path and face."""
    from PIL import ImageFont

    for name, face in _KNOWN:
        with suppress(OSError):
            return str(ImageFont.truetype(name, index=face).path), face
    log.warning(NO_FONT)
    return None
