"""A match's computers, and what they have been told of it."""

import secrets
from collections.abc import Collection, Iterable, Sequence
from typing import Final

import msgspec

from moonwarden.adapters.players.phrasebook import Phrasebook
from moonwarden.adapters.text import catalogue
from moonwarden.adapters.text.kinds import LineKind
from moonwarden.engine.core.actions import Order, Withdraw
from moonwarden.engine.core.mind.statements import Statement
from moonwarden.engine.core.notices import LEDGER, PUBLIC, Line
from moonwarden.engine.games.computers import team_for
from moonwarden.engine.service.records import Entry, Match, OutboxMessage, is_computer

HEARD: Final = "mind.heard"  # The ledger line that keeps the statements read from a person's talk.
STAGE_UNDONE: Final = "did.undo_stage"


class Listeners:
    """They are given lines and views, never the match. The seed is their own, and is kept nowhere."""

    def __init__(self, match: Match, seats: Collection[int], seed: str = "") -> None:
        seed = seed or secrets.token_hex(8)
        self.phrasebook = Phrasebook(match.game, match.setup.language, list(match.names), seed)
        self.team = team_for(match.public_view, seats, seed, self.phrasebook)
        if self.team.record:
            self.phrasebook.record = self.team.record
        self._catalogue = catalogue(match.game)
        self._heard: set[tuple[int, int]] = set()  # By entry and audience: a linked game posts to each of its rooms.

    def read(self, text: str, speaker: int) -> list[Statement]:
        return self.phrasebook.read(text, speaker) if self.team.record else []

    def hear(self, messages: Iterable[OutboxMessage]) -> list[tuple[int, Line]]:
        """Returns the lines that were new, each with its audience."""
        heard = []
        for message in messages:
            if (message.entry, message.audience) in self._heard:
                continue
            self._heard.add((message.entry, message.audience))
            for each in message.lines:
                if message.audience == LEDGER and each.key != HEARD:
                    continue
                if self._catalogue.kind(each.key) == LineKind.QUOTE:
                    break
                if each.key == HEARD:
                    self.team.listen(each.values["seat"], msgspec.convert(each.values["statements"], list[Statement]))
                else:
                    self.team.hear(message.audience, each.key, each.values)
                heard.append((max(message.audience, PUBLIC), each))
        return heard

    def resume(self, match: Match, entries: Sequence[Entry]) -> None:
        """Tell each what has been done from its seat in the open stage, whose journal is `entries`."""
        fresh_from = max((e.number for e in entries if e.note and e.note.key == STAGE_UNDONE), default=0)
        skills = match.rules.skills
        for seat, player in self.team.players.items():
            player.look(match.seat_view(seat))
            for entry in entries:
                action = entry.action
                if entry.number < fresh_from or not isinstance(action, Order | Withdraw) or action.seat != seat:
                    continue
                slots = [skills[action.skill].slot] if action.skill in skills else [action.skill, *player.decided]
                for slot in slots:
                    if entry.undone or not is_computer(entry.actor):
                        player.leave_alone(slot)
                    else:
                        player.decided.add(slot)
