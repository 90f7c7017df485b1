"""The people of the stand-in's server: what they type and tap, and what they see."""

import asyncio
from collections import defaultdict

from tests.standins.discord_api import Api, Interaction
from tests.standins.discord_gateway import BOT, CHANNEL, GUILD, OWNER, person
from tests.standins.discord_limits import BUTTON, SELECT, controls
from tests.standins.onebot import Card
from tests.standins.waiting import until

COMMAND, COMPONENT, AUTOCOMPLETE, MODAL = 2, 3, 4, 5
FIRST_PLAYER = 2001


def text_of(message):
    return message["content"] + "".join(embed["description"] for embed in message["embeds"])


def buttons(message):
    return {item["label"]: item for item in controls(message) if item["type"] == BUTTON}


def selects(message):
    return [item for item in controls(message) if item["type"] == SELECT]


class Server(Api):
    """A `place` is a user, for their DMs, or a channel."""

    def __init__(self, **settings):
        super().__init__(**settings)
        self._read = defaultdict(int)

    def seen(self, place):
        return [m for m in self.messages[self.dms.get(place, place)] if m["author"]["bot"]]

    def everything(self, place):
        return "\n".join(map(text_of, self.seen(place)))

    async def until(self, condition):
        return await until(self.changed, condition)

    async def hears(self, place, text=""):
        """The next unread message that holds the text. Those before it count as read."""

        def find():
            for at, message in enumerate(self.seen(place)):
                if at >= self._read[place] and text in text_of(message):
                    self._read[place] = at + 1
                    return message
            return None

        try:
            return await self.until(find)
        except TimeoutError:
            raise AssertionError(f"{place} never heard {text!r}. Its last: {self.everything(place)[-400:]}") from None

    async def dm(self, user, text):
        message = self.add_message(self.dm_channel(user), user, {"content": text})
        await self.dispatch("MESSAGE_CREATE", message)
        return message

    async def asks(self, user, text, answer=""):
        self._read[user] = len(self.seen(user))
        await self.dm(user, text)
        return text_of(await self.hears(user, answer))

    async def say(self, user, text, channel=CHANNEL, mentions=()):
        """Without the privileged intent, the bot gets the text only if it is mentioned."""
        more = {"guild_id": str(GUILD), "member": self.member(user), "mentions": [person(id_) for id_ in mentions]}
        message = self.add_message(channel, user, {"content": text}, **more)
        await self.dispatch("MESSAGE_CREATE", message if BOT in mentions else {**message, "content": ""})

    async def upload(self, user, name, contents):
        """In the channel, with a mention of the bot."""
        self.files[name], url = contents, f"http://127.0.0.1:{self.port}/files/{name}"
        file = {"id": "1", "filename": name, "size": len(contents), "url": url, "proxy_url": url}
        more = {"guild_id": str(GUILD), "member": self.member(user), "mentions": [person(BOT)], "attachments": [file]}
        await self.dispatch("MESSAGE_CREATE", self.add_message(CHANNEL, user, {"content": f"<@{BOT}>"}, **more))

    async def interact(self, user, kind, data, channel, source=None):
        interaction = Interaction(self.snowflake(), user, channel, source)
        self.interactions[interaction.id] = interaction
        event = {"id": str(interaction.id), "token": str(interaction.id), "application_id": str(BOT), "type": kind}
        event |= {"version": 1, "attachment_size_limit": 10 * 2**20, "data": data, "channel": self.channel(channel)}
        if channel == self.dms.get(user):
            event["user"] = person(user)
        else:
            member = {**self.member(user), "permissions": str(self.permissions(user).value)}
            event |= {"guild_id": str(GUILD), "member": member}
        await self.dispatch("INTERACTION_CREATE", event | ({"message": source} if source else {}))
        return interaction

    async def answer_to(self, interaction):
        return (await self.until(lambda: interaction.answers))[0]

    async def invoke(self, user, name, in_dm=False, channel=CHANNEL, focused="", **values):
        declared = {option["name"]: option for option in self.commands[name]["options"]}
        assert int(in_dm) in self.commands[name]["contexts"]
        assert (
            declared[focused]["autocomplete"]
            if focused
            else all(n in values for n, o in declared.items() if o["required"])
        )
        options = [
            {"name": key, "type": declared[key]["type"], "value": str(value), "focused": key == focused}
            for key, value in values.items()
        ]
        data = {"id": "1", "name": name, "type": 1, "options": options}
        if named := values.get("member"):
            data["resolved"] = {"users": {str(named): person(named)}}
        kind = AUTOCOMPLETE if focused else COMMAND
        return await self.interact(user, kind, data, self.dm_channel(user) if in_dm else channel)

    async def slash(self, user, name, **values):
        return await self.answer_to(await self.invoke(user, name, **values))

    async def suggestions(self, user, name, **typed):
        interaction = await self.invoke(user, name, focused=next(iter(typed)), **typed)
        return {choice["value"]: choice["name"] for choice in (await self.until(lambda: interaction.data))["choices"]}

    async def tap(self, user, message, control, **data):
        assert not control.get("disabled")
        data |= {"custom_id": control["custom_id"], "component_type": control["type"]}
        return await self.interact(user, COMPONENT, data, int(message["channel_id"]), message)

    async def press(self, user, message, label):
        return await self.answer_to(await self.tap(user, message, buttons(message)[label]))

    async def pick(self, user, message, *values, among=None):
        """Choose in the menu that holds the first value."""
        values = [str(value) for value in values]
        select = among or next(s for s in selects(message) if values[0] in [o["value"] for o in s["options"]])
        assert set(values) <= {option["value"] for option in select["options"]}
        assert len(values) <= select["max_values"]
        return await self.answer_to(await self.tap(user, message, select, values=values))

    async def write(self, user, message, label, text):
        """Open a button's form, fill it in and send it."""
        opening = await self.tap(user, message, buttons(message)[label])
        modal = await self.until(lambda: opening.data)
        box = {"type": 4, "custom_id": modal["components"][0]["component"]["custom_id"], "value": text}
        data = {"custom_id": modal["custom_id"], "components": [{"type": 18, "component": box}]}
        return await self.answer_to(await self.interact(user, MODAL, data, opening.channel, message))

    async def open_lobby(self, game="血月", options=""):
        await self.slash(OWNER, "create", game=game, options=options)
        return await self.hears(CHANNEL, "/报名")

    async def sign_up(self, lobby, users):
        await asyncio.gather(*(self.press(user, lobby, "报名") for user in users))

    async def cards(self, users):
        return {user: Card(user, text_of(await self.hears(user, "座位："))) for user in users}

    async def gather(self, count, game="血月", options=""):
        """Create a game, sign up `count` users by its button, and start it. Returns each user's role card."""
        users = range(FIRST_PLAYER, FIRST_PLAYER + count)
        await self.sign_up(await self.open_lobby(game, options), users)
        await self.slash(OWNER, "start")
        await self.hears(CHANNEL, "种子指纹")
        return await self.cards(users)
