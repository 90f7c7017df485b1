"""The adapter's message events, as the dispatcher takes them."""

import unicodedata

from nonebot.adapters.qq import C2CMessageCreateEvent, GroupAtMessageCreateEvent, GroupMessageCreateEvent
from nonebot.adapters.qq.models import GroupMentionUser

from moonwarden.adapters.commands.inbound import Inbound
from moonwarden.adapters.platforms.qq_official import addresses


def _text(event: C2CMessageCreateEvent | GroupMessageCreateEvent, named: dict[str, str]) -> str:
    words = (
        each.data["text"] if each.type == "text" else f" {named.get(each.data.get('user_id', ''), '')} "
        for each in event.get_message()
    )
    return "".join(words).strip()


def from_group(event: GroupMessageCreateEvent) -> Inbound:
    """Only mentions of the bot arrive, unless the group's owner lets it read everything."""
    mentions = [each for each in event.mentions or () if isinstance(each, GroupMentionUser)]
    others = [each for each in mentions if not each.is_you]
    text = _text(event, {each.id: f"@{each.username}" for each in others})
    calls_bot = isinstance(event, GroupAtMessageCreateEvent) or len(others) < len(mentions)
    return Inbound(
        key=f"{addresses.PLATFORM}:{event.id}",
        account=addresses.user(event.author.member_openid),
        name=event.author.username or event.author.member_openid[:6],
        text=text,
        room=addresses.group(event.group_openid),
        addressed=calls_bot or unicodedata.normalize("NFKC", text[:1]) == "/",
        admin=event.author.member_role != "member",
        title="QQ",  # The API gives no group's name.
        mentions={f"@{each.username}": addresses.user(each.member_openid) for each in others},
        media=bool(event.attachments),
    )


def from_private(event: C2CMessageCreateEvent, account: str) -> Inbound:
    key, name = f"{addresses.PLATFORM}:{event.id}", event.author.username or ""
    return Inbound(key, account, name, _text(event, {}), media=bool(event.attachments))
