"""Picks each message's scene as it is committed, and draws it when it is sent."""

import asyncio
from dataclasses import replace

from moonwarden.adapters.cards import scenes
from moonwarden.adapters.cards.fonts import chinese_font
from moonwarden.adapters.text import LineKind, Renderer
from moonwarden.engine.core.notices import PUBLIC
from moonwarden.engine.service.changes import Changes
from moonwarden.engine.service.records import Match, OutboxMessage
from moonwarden.engine.service.runner import Service


class Illustrator:
    """Scenes are kept in memory only: after a restart, a waiting message goes with its text alone."""

    def __init__(self, service: Service) -> None:
        self._cache = service.cache
        service.listeners.append(self._on_commit)
        self._scenes: dict[int, scenes.Scene] = {}  # By message.
        # The day, and the seats in play, as each room's last picture of the ring showed them.
        self._shown: dict[str, tuple[int, list[int]]] = {}

    def _on_commit(self, changes: Changes) -> None:
        for id_ in self._scenes.keys() & changes.outcomes.keys():
            del self._scenes[id_]
        for message in changes.messages:
            if message.entry and message.outcome == "pending" and message.audience >= PUBLIC and message.kind != "chat":
                match = self._cache.matches[message.match]
                if match.state and (scene := self._scene_for(message, match)):
                    self._scenes[message.id] = scene

    def _scene_for(self, message: OutboxMessage, match: Match) -> scenes.Scene | None:
        lines = scenes.by_kind(message.game, message.lines)
        if LineKind.QUOTE in lines:
            return None
        if message.audience != PUBLIC:
            return scenes.role_card(match.seat_view(message.audience)) if LineKind.ROLE_CARD in lines else None
        view = match.public_view
        if LineKind.VERDICT in lines and view.over:
            return scenes.ending(view, lines[LineKind.VERDICT])
        if LineKind.COUNT in lines:
            self._shown[message.address] = (view.day, view.present)
            return scenes.vote(lines[LineKind.COUNT])
        if LineKind.DEAL in lines:
            self._shown[message.address] = (0, view.present)
            return scenes.deal(view, lines[LineKind.DEAL][0])
        day, present = self._shown.get(message.address, (0, []))
        if LineKind.STAGE in lines and not (view.night or view.over) and (day, present) != (view.day, view.present):
            self._shown[message.address] = (view.day, view.present)
            return scenes.daybreak(view, match.deadline, present)
        return None

    async def illustrate(self, message: OutboxMessage, renderer: Renderer) -> bytes | None:
        if scene := self._scenes.get(message.id):
            return await asyncio.to_thread(_draw, scene, replace(renderer, escape=str, clock=None))
        return None


def _draw(scene: scenes.Scene, renderer: Renderer) -> bytes | None:
    from moonwarden.adapters.cards.layouts import draw  # Pillow is slow to import.

    return draw(scene, renderer) if chinese_font() else None
