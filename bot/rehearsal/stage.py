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
from moonwarden.bot.rehearsal.script import DIRECTOR, Script, Step
from moonwarden.engine.core import reducer
from moonwarden.engine.core.actions import Action, Close
from moonwarden.engine.core.state import OVER
from moonwarden.engine.errors import OperatorError
from moonwarden.engine.service import lobby, play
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
        players = [Member(f"{self._prefix}{seat.number}", f"P{seat.number:02}", "signed") for seat in state.seats]
        match.members += players
        for force in forces:
            reducer.apply(script.rules, state, force)
        play.begin(work, match, state, players, [player.name for player in players])

    async def _act(self, action: Action) -> None:
        if self._match.phase == "playing":
            if isinstance(action, Close) and self._match.deadline:
                self._set_clock(self._match.deadline)
            await self._keep(self._service.run(lambda work: play.act(work, self._match, action)))

    async def _keep(self, done: Done | None) -> None:
        """Letters are worded at once, since "today" changes as the clock moves."""
        for message in await done if done else ():
            if message.address:
                self._service.settle(message, "sent")
                to = message.address.removeprefix(self._prefix)
                name = "public" if message.address == self._room else int(to) or "director"
                text = renderer_for(self._service.cache, message, self._service.clock()).render_lines(message.lines)
                self._messages.append({"to": name, "text": text})

    async def _perform(self, step: Step) -> bool:
        if step.sender is not None:
            key = f"{self._room}:{step.line}"
            answer = self._dispatcher.dispatch(Inbound(key, f"{self._prefix}{step.sender}", "", step.text))
            await self._keep(answer.done)
            return answer.accepted
        await self._act(Close())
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
            yield step, report | {"state": self._state()}
            self._messages = []


async def rehearse(scripts: Iterable[Script]) -> AsyncIterator[tuple[Step, Report]]:
    """One report for each DM, `next` or `until` line."""
    with TemporaryDirectory() as folder:
        async with Service.open(Path(folder), durable=False) as service:
            for number, script in enumerate(scripts):
                async for each in _Rehearsal(service, script, number).reports():
                    yield each
