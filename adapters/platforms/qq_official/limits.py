"""What Tencent allows, as of late 2026. MOONWARDEN_QQBOT_LIMITS changes any of it."""

import re
from dataclasses import dataclass, fields


@dataclass(frozen=True, slots=True)
class Limits:
    group_replies: int = 5  # To one message.
    group_window: int = 300  # Seconds in which they may be sent.
    private_replies: int = 4
    private_window: int = 3600
    chat_per_minute: int = 20  # Pushes, which reply to nothing.
    chat_per_day: int = 1000
    bot_per_minute: int = 30  # An unverified developer's.
    private_users: int = 20  # Those whom an individual's bot may chat with. 0 turns private chat off.

    @classmethod
    def read(cls, text: str) -> "Limits":
        known, chosen = [each.name for each in fields(cls)], {}
        for pair in re.findall(r"[^\s,、;]+", re.sub(r"\s*=\s*", "=", text.lower())):
            name, _, value = pair.partition("=")
            if name not in known or not value.isdecimal():
                raise ValueError(f"{pair} is not NAME=NUMBER with one of {', '.join(known)}")
            chosen[name] = int(value)
        return cls(**chosen)
