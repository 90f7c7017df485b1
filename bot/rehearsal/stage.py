"""Plays scripts on a service of their own, with a clock that moves only when a stage closes."""

from collections.abc import AsyncIterator, Iterable
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Final

from moonwarden.adapters.commands.dispatcher import Dispatcher
from moonwarden.adapters.commands.inbound import Inbound
from moonwarden.adapters.delivery.rendering import renderer_for
from moonwarden.adapters.players.advice import advise
from moonwarden.bot.rehearsal.script import DIRECTOR, Script, Step
from moonwarden.engine.core import reducer
from moonwarden.engine.core.actions import Action, Close, Order
from moonwarden.engine.core.state import OVER
from moonwarden.engine.errors import OperatorError
from moonwarden.engine.service import lobby, play
from moonwarden.engine.service.changes import Changes
from moonwarden.engine.service.records import Match, Member
from moonwarden.engine.service.runner import Done, JobError, Service
from moonwarden.engine.service.work import UnitOfWork

START: Final = int(datetime(2030, 1, 1, 0, tzinfo=UTC).timestamp())  # 08:00 in Shanghai.
Report = dict[str, Any]


class _Rehearsal:
    def __init__(self, service: Service, script: Script, number: int) -> None:
        self._service, self._script, self._dispatcher = service, script, Dispatcher(service)
        self._prefix = f"rehearsal:user:{number}-"
        self._room = f"rehearsal:room:{number}"
        self._messages: list[Report] = []
        self._orders: list[Order] = []
        self._talk: list[tuple[int, str, int]] = []  # Its seat, its text, and the last message before it.
        self._opened_by_order = ""  # The stage that a player's order has just opened.
        self._set_clock(START)

    def _set_clock(self, now: int) -> None:
        self._service.clock = lambda: now

    @property
    def _match(self) -> Match:
        match = self._service.cache.match_in(self._room)
        assert match
        return match

    def _deal(self, forces: list[Action], work: UnitOfWork) -> None:
        script, state = self._script, self._script.state
        assert state
        director = Member(f"{self._prefix}{DIRECTOR}", "Director")
        match = lobby.create(work, self._room, "rehearsal", script.rules.id, script.setup, director)
        work.changes.messages.clear()  # There is no sign-up.
        names = [*script.names, *(f"P{seat.number:02}" for seat in state.seats[len(script.names) :])]
        players = [Member(f"{self._prefix}{seat}", name, "signed") for seat, name in enumerate(names, 1)]
        match.members += players
        for force in forces:
            reducer.apply(script.rules, state, force)
        play.begin(work, match, state, players, names)

    async def _act(self, action: Action) -> None:
        if self._match.phase == "playing":
            if isinstance(action, Close) and self._match.deadline:
                self._set_clock(self._match.deadline)
            await self._keep(self._service.run(lambda work: play.act(work, self._match, action)))

    async def _keep(self, done: Done | None) -> None:
        """Messages are worded at once, since "today" changes as the clock moves."""
        for message in await done if done else ():
            if message.outcome == "pending":
                self._service.settle(message, "sent")
                to = message.address.removeprefix(self._prefix)
                name = "public" if message.address == self._room else int(to) or "director"
                text = renderer_for(self._service.cache, message, self._service.clock()).render_lines(message.lines)
                self._messages.append({"to": name, "text": text})

    def note_orders(self, changes: Changes) -> None:
        """The journal has an order as it was typed. A queued one is reported as the rules completed it."""
        for typed in (entry.action for entry in changes.entries if isinstance(entry.action, Order)):
            queued = [o for o in self._match.state.orders if (o.seat, o.skill) == (typed.seat, typed.skill)]
            self._orders.append(queued[-1] if queued and not typed.targets else typed)

    def _inbound(self, step: Step) -> Inbound:
        account = f"{self._prefix}{step.sender}"
        names = {member.account: member.name for member in self._match.members}
        inbound = Inbound(f"{self._room}:{step.line}", account, names.get(account, ""), step.text)
        if step.aloud:
            inbound.room, inbound.addressed = self._room, step.text.startswith(("/", "／"))
            inbound.mentions = {f"@{name}": each for each, name in names.items() if f"@{name}" in step.text}
        return inbound

    async def _send(self, step: Step) -> bool:
        stage, inbound = self._match.state.stage, self._inbound(step)
        if step.sender and not inbound.addressed:
            self._talk.append((step.sender, step.text, self._service.cache.last_message))
        answer = self._dispatcher.dispatch(inbound)
        await self._keep(answer.done)
        if self._orders:
            self._opened_by_order = "" if self._match.state.stage == stage else self._match.state.stage
        return answer.accepted or not (inbound.addressed or self._messages)

    async def _close_stage(self) -> None:
        """In a stage of turns, each Close ends one turn."""
        stage = self._match.state.stage
        await self._act(Close())
        while self._match.state.stage == stage != OVER and self._match.state.turns:
            await self._act(Close())

    async def _perform(self, step: Step) -> bool:
        if step.sender is not None:
            return await self._send(step)
        if step.advised:
            return True
        reached, self._opened_by_order = self._opened_by_order, ""
        if step.one_turn:
            await self._act(Close())
        elif not step.until or step.until != reached:
            await self._close_stage()
        while step.until and self._match.state.stage not in (step.until, OVER):
            await self._act(Close())
        return True

    def _state(self) -> Report:
        state = self._match.state
        channels = {
            channel.id: [seat for seat in channel.members if not channel.of_living or state.seat(seat).alive]
            for channel in self._script.rules.channels(state)
        }
        seats = [{"seat": s.number, "role": s.role, "faction": s.faction, "status": s.status} for s in state.seats]
        return {
            "day": state.day,
            "stage": state.stage,
            "winners": list(state.winners),
            "channels": channels,
            "seats": seats,
        }

    async def reports(self) -> AsyncIterator[tuple[Step, Report]]:
        forces: list[Action] | None = []
        for step in self._script.steps:
            if step.force and forces is not None:
                forces.append(step.force)
                continue
            try:
                if forces is not None:
                    await self._keep(self._service.run(partial(self._deal, forces)))
                    forces = None
                if step.force:
                    await self._act(step.force)
                    continue
                accepted = await self._perform(step)
            except JobError:
                raise OperatorError(
                    f"{self._script.name}:{step.line}: the rules failed here. Please report it"
                ) from None
            report = {"file": self._script.name, "line": step.line, "accepted": accepted, "messages": self._messages}
            if step.advised:
                playing = self._match.phase == "playing"
                report["advice"] = _brief(
                    await advise(self._service, self._match, step.advised, self._talk) if playing else []
                )
            yield step, report | {"orders": _brief(self._orders), "state": self._state()}
            self._messages, self._orders = [], []


def _brief(orders: Iterable[Order]) -> list[Report]:
    return [{"skill": order.skill, "targets": list(order.targets), "word": order.word} for order in orders]


async def rehearse(scripts: Iterable[Script]) -> AsyncIterator[tuple[Step, Report]]:
    """One report for each line that is played."""
    with TemporaryDirectory() as folder:
        async with Service.open(Path(folder), durable=False) as service:
            for number, script in enumerate(scripts):
                rehearsal = _Rehearsal(service, script, number)
                service.listeners.append(rehearsal.note_orders)
                async for each in rehearsal.reports():
                    yield each
                service.listeners.remove(rehearsal.note_orders)
