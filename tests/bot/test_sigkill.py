"""Whole games through the real process, killed at random moments. LONG=1 kills it 200 times."""

import asyncio
import itertools
import random
import re
from collections import Counter

import msgspec
import pytest

from moonwarden.adapters import replay
from moonwarden.adapters.delivery.composing import split
from moonwarden.adapters.platforms.onebot.events import read
from moonwarden.adapters.qq import reading
from moonwarden.adapters.qq.transport import QQTransport as Transport
from moonwarden.adapters.text import Renderer, catalogue
from moonwarden.engine.core.actions import Close, Order
from moonwarden.engine.service import schema
from moonwarden.engine.service.archive import Archive
from tests.plays import replay_journal
from tests.sizes import size
from tests.standins.onebot import DIRECTOR, TOKEN, Gateway
from tests.standins.process import BotProcess, free_port

KILLS = size(quick=4, full=200)
GAMES = itertools.cycle(["/创建 血月 天数上限=3", "/创建 猫武士 天数上限=5"])
RECEIPTS = ("receipt.done", "receipt.queued", "receipt.standing")


async def play(qq, rng, ended):
    """No order waits for an answer: each player keeps sending an example from their last prompt."""
    for group, create in enumerate(GAMES, 1):
        users = range(group * 10_000, group * 10_000 + 12)
        while not qq.inbox[group]:  # The bot fetches what it missed only from the groups that it knows.
            await qq.say(DIRECTOR, create, group)
            await asyncio.sleep(0.1)
        for user in users:
            await qq.say(user, "/报名", group)
        await qq.say(DIRECTOR, "/开始", group)
        await qq.until(lambda group=group: "种子指纹" in qq.everything(group))
        while "本局种子" not in qq.everything(group):
            for user in users:
                prompt = next((text for text in reversed(qq.inbox[user]) if "🔔" in text), "")
                if examples := re.findall("· 发「(.+?)」", prompt):
                    await qq.dm(user, re.sub("座位号", lambda _: str(rng.randint(1, 12)), rng.choice(examples)))
            heard = qq.everything(group).count("提前结束")
            await qq.say(DIRECTOR, "/推进", group)
            await qq.until(
                lambda g=group, n=heard: qq.everything(g).count("提前结束") > n or "本局种子" in qq.everything(g)
            )
        ended.append(group)
        yield


def undated(text):
    """A message's day is worded when it is sent."""
    return re.sub(r"今天|明天|\d+月\d+日", "", text)


async def committed(archive, matches):
    """What each chat was to be sent, in order."""
    outgoing_messages = {}
    for outgoing in await archive._messages(schema.messages.select().where(schema.messages.c.address != "")):
        names = matches[outgoing.match].names if outgoing.match else ()
        recap = await replay.recap(archive, outgoing.match) if outgoing.kind == "replay" else []
        text = Renderer(catalogue(outgoing.game), names=names, now=outgoing.at).render_lines([*recap, *outgoing.lines])
        parts = [undated(part) for part in split(text, Transport.longest)]
        outgoing_messages.setdefault(int(outgoing.address.rpartition(":")[2]), []).extend(parts)
    return outgoing_messages


async def receipted(archive):
    return Counter(
        (outgoing.match, outgoing.entry, msgspec.convert(said.values["order"] | {"due": ""}, Order))
        for outgoing in await archive._messages(schema.messages.select())
        for said in outgoing.lines
        if said.key in RECEIPTS
    )


def key_of(event):
    return reading.key_of(str(event["self_id"]), read(event))


def sent_in_play(qq, endings):
    """The players' DMs that came before the 推进 that ended their game."""
    events = [event for chat in qq.history.values() for event in chat]
    last = {event["group_id"]: event["message_id"] for event in events if key_of(event) in endings}
    for event in events:
        if event["message_type"] == "private" and event["message_id"] < last.get(event["user_id"] // 10_000, 0):
            yield key_of(event)


def repeats_in(received, messages, cuts):
    """Fails unless the chat got exactly these messages, in order, but for the last before a kill coming again."""
    ways = {0}  # How many of the messages may have come so far: two in a row can read the same.
    for at, text in enumerate(received):
        again = ways if at in cuts and at and text == received[at - 1] else set()
        ways = {count + 1 for count in ways if messages[count : count + 1] == [text]} | again
        assert ways, f"{text!r} was not the next to be sent"
    assert len(messages) in ways, "some were committed, and never came"
    return len(received) - len(messages)


@pytest.mark.long
async def test_a_sigkill_loses_no_order_and_no_message_and_resolves_no_stage_twice(tmp_path):
    rng, port, ended, cuts = random.Random(1), free_port(), [], []
    qq, stopping = Gateway(port), False
    qq.patience = 300  # Several kills may come before the bot gets a word out.

    async def keep_playing():
        async for _ in play(qq, random.Random(2), ended):
            if stopping:
                return

    async with BotProcess(tmp_path, data_dir=tmp_path, qq_token=TOKEN, qq_port=port, qq_pace=0) as bot:
        await qq.connect()
        players = asyncio.create_task(keep_playing())
        for _ in range(KILLS):
            await asyncio.sleep(rng.uniform(0, 0.3))
            await bot.kill()
            await qq.disconnect()
            cuts.append({chat: len(texts) for chat, texts in qq.inbox.items()})
            await bot.start()
            await qq.connect()
        stopping = True
        await players
        async with Archive.open(tmp_path) as archive:
            await qq.asks(DIRECTOR, "帮助", "📖")
            for _ in range(1000):
                if not await archive.pending_messages():
                    break
                await asyncio.sleep(0.02)
            matches = {match.id: match for match in await archive.ended_matches()}
            journals = {id_: await archive.entries(id_) for id_ in matches}
            outgoing_messages, receipts = await committed(archive, matches), await receipted(archive)
            heard = await archive.heard_keys()
            replays = await archive._messages(schema.messages.select().where(schema.messages.c.kind == "replay"))
            endings = {outgoing.answers for outgoing in replays}
        await qq.disconnect()

    entries = [entry for journal in journals.values() for entry in journal]
    assert receipts == Counter((e.match, e.number, e.action) for e in entries if isinstance(e.action, Order))
    dms = set(sent_in_play(qq, endings))
    assert len(dms) >= len(receipts) > 0 and dms <= heard.keys(), "those sent while the bot was down are fetched"
    del outgoing_messages[DIRECTOR]
    repeats = sum(
        repeats_in([undated(text) for text in qq.inbox[chat]], sent, {cut.get(chat) for cut in cuts})
        for chat, sent in outgoing_messages.items()
    )
    assert len(matches) == len(ended) > 0
    for id_, match in matches.items():
        assert replay_journal(match.rules, journals[id_]) == match.state
        closes = sum(isinstance(entry.action, Close) for entry in journals[id_])
        assert closes == match.advances, "each stage closed once, for its own 推进"
    messages = sum(map(len, outgoing_messages.values()))
    print(f"{KILLS} kills, {len(matches)} games, {len(receipts)} orders, {messages} messages, {repeats} repeats")
