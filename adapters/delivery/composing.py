"""Turns waiting messages into what a platform is handed: text in parts, a picture, and the replay's file."""

import asyncio
import re
from dataclasses import dataclass, field, replace
from enum import IntEnum, auto
from hashlib import sha256
from typing import Any, Final

import msgspec

from moonwarden.adapters import replay
from moonwarden.adapters.delivery.hooks import Hooks
from moonwarden.adapters.delivery.queues import ChatQueue, Lane, Waiting
from moonwarden.adapters.delivery.rendering import labelled, renderer_for
from moonwarden.adapters.delivery.transport import MessagePart, Transport
from moonwarden.adapters.text import Renderer
from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.service.records import OutboxMessage
from moonwarden.engine.service.runner import Service, log_fault

SLOWEST_PICTURE: Final = 5.0  # Seconds.
_LINK: Final = re.compile(r"(?:https?://|(?<![a-z0-9-])(?:[a-z0-9-]{1,63}\.){1,5}[a-z]{2,})[!-~]*", re.IGNORECASE)


class Plainness(IntEnum):
    """A platform does not say what it disliked about a message, so each further try leaves more out."""

    WHOLE = auto()
    NO_LINKS = auto()  # Nor a picture.
    NO_FREE_TEXT = auto()  # Only the bot's own words are left, and the players' names.


def split(text: str, longest: int) -> list[str]:
    """At the ends of lines, where there are any."""
    parts = []
    while len(text) > longest:
        cut = text.rfind("\n", 1, longest + 1)
        parts.append(text[: cut if cut > 0 else longest])
        text = text[cut + 1 if cut > 0 else longest :]
    return [*parts, text] if text or not parts else parts


def _without_free_text(value: Any, instead: str) -> Any:
    """What people typed is always a value named `text`, in a line or in an order."""
    if isinstance(value, dict):
        return {k: instead if k == "text" and v else _without_free_text(v, instead) for k, v in value.items()}
    return [_without_free_text(each, instead) for each in value] if isinstance(value, list) else value


@dataclass(slots=True)
class Passage:
    """One outbox message within a send."""

    renderer: Renderer
    lines: list[Line]
    gap: str  # What parts it from the one before.

    def text(self, plainness: Plainness = Plainness.WHOLE) -> str:
        renderer, lines = self.renderer, self.lines
        if plainness >= Plainness.NO_LINKS:
            escape, instead = renderer.escape, renderer.render("delivery.link_withheld")
            renderer = replace(renderer, escape=lambda text: escape(_LINK.sub(instead, text)))
        if plainness >= Plainness.NO_FREE_TEXT:
            withheld = renderer.render("delivery.text_withheld")
            lines = [Line(each.key, _without_free_text(msgspec.to_builtins(each.values), withheld)) for each in lines]
        return renderer.render_lines(lines)


@dataclass(slots=True)
class Draft:
    """The messages that go together, and the parts of them that are still to be sent."""

    items: list[Waiting]
    passages: list[Passage]
    longest: int
    file: tuple[str, bytes] | None = None
    picture: bytes | None = None
    plainness: Plainness = Plainness.WHOLE
    parts: list[MessagePart] = field(default_factory=list)
    bookmarks: list[str] = field(default_factory=list)  # One for each part but the last, to resume after it.

    @property
    def first(self) -> OutboxMessage:
        return self.items[0].message

    def text(self, plainness: Plainness) -> str:
        head, *rest = self.passages
        return head.text(plainness) + "".join(each.gap + each.text(plainness) for each in rest)

    def cut(self) -> None:
        first, renderer, texts = self.first, self.passages[0].renderer, split(self.text(self.plainness), self.longest)
        self.parts = [MessagePart(first, renderer, text, at, at == len(texts) - 1) for at, text in enumerate(texts)]
        self.parts[0].picture, self.parts[-1].file = self.picture, self.file
        self.parts[-1].lines = [each for item in self.items for each in item.message.lines]
        # If the wording has changed since a restart, no bookmark fits, and all is sent.
        self.bookmarks = [
            sha256(repr((first.id, first.at, texts[:end])).encode()).hexdigest() for end in range(1, len(texts))
        ]

    def is_plainest(self) -> bool:
        return not self.parts[0].picture and self.text(self.plainness) == self.text(Plainness.NO_FREE_TEXT)

    def withheld(self) -> list[Waiting]:
        """The messages whose free text was left out. Any of them may be at fault, or none."""
        pairs = zip(self.items, self.passages, strict=False) if self.plainness is Plainness.NO_FREE_TEXT else ()
        return [item for item, passage in pairs if passage.text(self.plainness) != passage.text(Plainness.NO_LINKS)]

    def simplify(self) -> None:
        before = self.text(self.plainness)
        self.plainness = Plainness(min(self.plainness + 1, Plainness.NO_FREE_TEXT))
        self.picture = self.parts[0].picture = None
        if self.text(self.plainness) != before:
            self.cut()


class Composer:
    def __init__(self, service: Service, transport: Transport, hooks: Hooks) -> None:
        self._service, self._transport, self._hooks = service, transport, hooks

    def gather(self, queue: ChatQueue, turn: int) -> Draft | None:
        """Take from a queue as much as fits in one send."""
        passages: dict[Waiting, Passage] = {}
        room = self._transport.longest

        def joins(item: Waiting) -> bool:
            nonlocal room
            lead = next(iter(passages), None)
            if lead and (lead.resent, lead.trial) != (item.resent, item.trial):
                return False
            if lead and not (self._may_merge(lead) and self._may_merge(item)):
                return False
            passage = self._passage(item)
            if len(queue.items) > 1:
                length = self._length(passage)
                if lead and length > room:
                    return False
                room -= length
            passages[item] = passage
            return True

        if not (items := queue.take(turn, joins)):
            return None
        draft = Draft(items, [passages[item] for item in items], self._transport.longest)
        self._explain_digest(draft, queue)
        return draft

    def _may_merge(self, item: Waiting) -> bool:
        message = item.message
        alone = not message.id or message.kind in ("signup", "replay")
        return not alone and self._transport.merges(message)

    def _length(self, passage: Passage) -> int:
        try:
            return len(passage.text()) + len(passage.gap)
        except Exception:  # It cannot be worded. It goes alone, and is logged when it fails.
            return self._transport.longest + 1

    def _passage(self, item: Waiting) -> Passage:
        renderer = renderer_for(self._service.cache, item.message, self._service.clock())
        self._transport.style(renderer, item.message.address)
        gap = "\n" if item.period or item.lane in (Lane.CHAT, Lane.TRIAL) else "\n\n"
        return Passage(renderer, labelled(self._service.cache, item.message), gap)

    def _explain_digest(self, draft: Draft, queue: ChatQueue) -> None:
        left_out = queue.left_out if any(item.lane is Lane.CHAT for item in draft.items) else 0
        notes = [line("delivery.left_out", count=left_out)] if left_out else []
        if not any(item.opens for item in draft.items):
            notes += [item.note for item in draft.items if item.note][-1:]
        note = Passage(draft.passages[0].renderer, notes, "\n")
        if notes and sum(map(self._length, [*draft.passages, note])) <= draft.longest:
            draft.passages.append(note)
            queue.left_out -= left_out

    async def finish(self, draft: Draft) -> None:
        """Add what takes time to make, and cut the text into parts."""
        first, archive = draft.first, self._service.archive
        if first.kind == "replay":
            instead = self._transport.instead_of_replay(first.match)
            draft.passages[0].lines = [*await replay.recap(archive, first.match), *(instead or draft.passages[0].lines)]
            draft.file = None if instead else await replay.attachment(archive, first.match)
        if illustrate := self._hooks.illustrate:
            try:
                async with asyncio.timeout(SLOWEST_PICTURE):
                    for item, passage in zip(draft.items, draft.passages, strict=False):
                        draft.picture = draft.picture or await illustrate(item.message, passage.renderer)
            except Exception as error:
                log_fault("A picture could not be drawn", error)
        draft.cut()
