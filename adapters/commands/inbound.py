"""A message as every platform hands it over."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from moonwarden.adapters.parser import Reading
from moonwarden.engine.service.records import OutboxMessage


@dataclass(slots=True)
class Inbound:
    key: str  # The same for a repeat of this message, and for no other.
    account: str
    name: str
    text: str
    room: str = ""  # The group in which it was said aloud. Empty if only the bot can read it.
    addressed: bool = True  # In a room: it began with "/", or with an @ of the bot.
    admin: bool = False  # The room's owner or admin.
    title: str = ""  # The room's name.
    mentions: Mapping[str, str] = field(default_factory=dict)  # "@Name" as it stands in the text, to its account.
    media: bool = False  # It held a picture, a voice message or a file, which the text lacks.
    attachment: bytes = b""  # An uploaded board file.
    sent_at: int = 0  # By the platform's clock, if its history is fetched by time.
    # From a menu or a button:
    match: int = 0  # The match that it is for.
    stage_entry: int = 0  # `Match.stage_entry` when the menu was made.
    reading: Reading | None = None  # What was chosen. The text is then only for the record.
    proxy: bool = False  # The reading's order is a director's 代行.
    replies: list[OutboxMessage] | None = None  # From a web page: its answers go here, and cost no send.
