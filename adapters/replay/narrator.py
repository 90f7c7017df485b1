"""Words the record's lines, with each seat's name and side as they stood at that moment."""

from typing import Any

from moonwarden.adapters.replay.cast import Cast
from moonwarden.adapters.replay.record import Record
from moonwarden.adapters.text import Renderer, catalogue
from moonwarden.engine.core.notices import Line


class Narrator:
    """Gives plain text. The page has a subclass that marks seats up."""

    def __init__(self, record: Record, language: str) -> None:
        self.record, self.cast = record, Cast(record)
        self.plain = Renderer(catalogue(record.game), language, self.cast.names, clock=self.time)

    def time(self, timestamp: int) -> str:
        moment = self.record.moment(timestamp)
        return self.plain.render("format.dated", month=moment.month, day=moment.day, time=f"{moment:%H:%M}")

    def say(self, key: str, /, **values: Any) -> str:
        return self.plain.render(key, **values).strip()

    def tell(self, said: Line) -> str:
        return self.say(said.key, **said.values)
