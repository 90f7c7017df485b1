"""What a check reports. A note or a fault names the next step."""

from typing import Final

OK: Final = "ok"
NOTE: Final = "note"
FAULT: Final = "FAULT"
NEXT: Final = "next"
PATIENCE: Final = 20  # Seconds for each answer from outside.

Finding = tuple[str, str]
