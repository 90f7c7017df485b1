"""The optional language model, against a stand-in for an OpenAI-compatible server."""

import asyncio
import json
from contextlib import asynccontextmanager

import pytest
from aiohttp import web

from moonwarden.adapters.players import model as model_module
from moonwarden.adapters.players.computers import Computers
from moonwarden.adapters.players.model import LanguageModel
from moonwarden.engine.core.mind.statements import Statement
from moonwarden.engine.core.notices import LEDGER, PUBLIC
from tests.adapters.players.test_live_seats import ANN, Room
from tests.adapters.players.test_talk import phrasebook
from tests.club import eventually
from tests.hall import Hall

CALL = "今天出5号"


class Server:
    def __init__(self):
        self.asked, self.answer = [], lambda text: text

    async def complete(self, request):
        self.asked.append((await request.json())["messages"])
        answer = self.answer(self.asked[-1][-1]["content"])
        if answer is TimeoutError:
            await asyncio.Event().wait()
        if isinstance(answer, web.Response):
            return answer
        return web.json_response({"choices": [{"index": 0, "message": {"role": "assistant", "content": answer}}]})


@asynccontextmanager
async def served(hall):
    server, app = Server(), web.Application()
    app.router.add_post("/v1/chat/completions", server.complete)
    await (runner := web.AppRunner(app, handler_cancellation=True)).setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    server.model = LanguageModel(hall.service, f"http://127.0.0.1:{runner.addresses[0][1]}/v1", "", "small")
    server.hall = hall
    try:
        yield server
    finally:
        await server.model.close()
        await runner.cleanup()


@pytest.fixture
async def server(tmp_path, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setattr(model_module, "PATIENCE", 30)
    async with Hall.open(tmp_path) as hall, served(hall) as server:
        yield server


async def test_a_new_wording_is_used_only_if_it_reads_back_the_same(server, monkeypatch):
    monkeypatch.setattr(model_module, "FAILURES_BEFORE_REST", 99)
    book = phrasebook("classic")
    for answer in (
        "今天出6号",
        "今天出5号，我是预言家",
        "今天出5号，3号也看着点",
        "今天出5号 http://a.cn",
        "今天出5号[CQ:at,qq=all]",
        "今天出5号" + "哈" * 99,
        "vote 5",
        "",
        None,
        web.Response(status=500),
        web.Response(text="<html>"),
        web.json_response({"choices": []}),
    ):
        server.answer = lambda _, answer=answer: answer
        assert await server.model.reword(1, book, 2, CALL) == CALL, answer
    server.answer = lambda _: "“别犹豫了，投5号吧”"
    assert await server.model.reword(1, book, 2, CALL) == "别犹豫了，投5号吧"


async def test_what_it_reads_must_be_about_seats_and_roles_that_the_text_names(server):
    labels = [
        {"kind": "accuse", "target": 7},
        {"kind": "accuse", "target": 8},
        {"kind": "claim", "term": "role.seer"},
        {"kind": "result", "target": 7, "term": "faction.nonsense"},
    ]
    server.answer = lambda _: f"```json\n{json.dumps({'statements': labels})}\n```"
    text, book = "7号那番话我越想越不是滋味", phrasebook("classic")
    assert await server.model.read(1, book, 2, text) == [Statement("accuse", 7)]
    server.answer = lambda _: '{"statements": [{"kind": "reveal your role"}]}'
    assert await server.model.read(1, book, 2, text) == []


async def test_a_slow_model_is_given_up_on_and_then_left_alone(server, monkeypatch):
    book = phrasebook("classic")
    await server.model.reword(1, book, 2, CALL)
    monkeypatch.setattr(model_module, "PATIENCE", 0.02)
    server.answer = lambda _: TimeoutError
    assert [await server.model.reword(1, book, 2, CALL) for _ in range(6)] == [CALL] * 6
    await server.hall.service.run(lambda work: None)
    assert server.hall.cache.notes["model-calls:1"] == str(1 + model_module.FAILURES_BEFORE_REST)


async def test_calls_are_capped_for_each_game_across_restarts(server, monkeypatch):
    monkeypatch.setattr(model_module, "MOST_CALLS", 2)
    book = phrasebook("classic")
    for match in (1, 1, 1, 2):
        await server.model.reword(match, book, 2, CALL)
    await server.hall.service.run(lambda work: None)
    async with served(server.hall) as later:
        await later.model.reword(1, book, 2, CALL)
    assert (len(server.asked), len(later.asked)) == (3, 0)


async def test_in_a_game_it_is_given_only_what_the_group_reads(server):
    talk, label = "7号那番话我越想越不是滋味", '{"statements": [{"kind": "accuse", "target": 7}]}'
    server.answer = lambda text: label if text == talk else f"嗯，{text}"
    async with Computers(server.hall.dispatcher, server.model, patience=0).playing() as computers:
        room = Room(server.hall, computers)
        await room.deal()
        await room.until("election")
        await room.hall.direct("推进")
        await room.aloud(ANN, talk, addressed=False)
        await eventually(lambda: room.hall.match.state.stage == "day" and (1, 7) in heard(computers).stances)
        await computers.finished()
        spoken = {speech["text"].removeprefix("嗯，") for speech in await room.told(PUBLIC, "speech")}
        assert {"seat": 1, "statements": [{"kind": "accuse", "target": 7}]} in await room.told(LEDGER, "mind.heard")
    assert {user["content"] for _, user in server.asked} <= {talk, *spoken}
    assert len({system["content"] for system, _ in server.asked}) <= 2


def heard(computers):
    return computers._sessions[1]._listeners.team.record
