"""Declares the slash commands to Discord. Using one is handled in interactions.py, in order of arrival."""

from inspect import Parameter, Signature
from typing import Any, Final

import discord
from discord import Locale, app_commands
from discord.app_commands import locale_str

from moonwarden.adapters.platforms.discord.markup import clip
from moonwarden.adapters.platforms.discord.slash import Slash, slashes
from moonwarden.adapters.text import catalogue

_REQUIRED: Final = frozenset({"game", "member", "seat", "order"})
_FREE: Final = frozenset({"text", "member"})  # With no autocomplete, which would cap them at 100 characters.


class _IntoChinese(app_commands.Translator):
    async def translate(self, string: locale_str, locale: Locale, context: Any) -> str | None:
        return string.extras.get("zh") if locale in (Locale.chinese, Locale.taiwan_chinese) else None


class Tree(app_commands.CommandTree):
    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        return False

    async def declare(self) -> None:
        for slash in slashes().values():
            self.add_command(_command(slash), override=True)
        await self.set_translator(_IntoChinese())
        await self.sync()


def _worded(key: str, english: str = "") -> locale_str:
    entry = catalogue().entries[key]
    return locale_str(english or clip(entry["en"]), zh=clip(entry["zh"]))


def _parameter(option: str) -> Parameter:
    default = Parameter.empty if option in _REQUIRED else None
    annotation = discord.User if option == "member" else str
    return Parameter(option, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


async def _no_choices(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return []


def _command(slash: Slash) -> app_commands.Command[Any, ..., None]:
    async def callback(interaction: discord.Interaction) -> None:
        """discord.py reads the options from a callback's signature."""

    first = Parameter("interaction", Parameter.POSITIONAL_OR_KEYWORD, annotation=discord.Interaction)
    vars(callback)["__signature__"] = Signature([first, *map(_parameter, slash.options)])
    callback.__qualname__ = "callback"  # Or discord.py would take it for a method.
    keys = {option: f"discord.option.{option}" for option in slash.options}
    app_commands.rename(**{option: _worded(key, english=option) for option, key in keys.items()})(callback)
    app_commands.describe(**{option: _worded(f"{key}.brief") for option, key in keys.items()})(callback)
    app_commands.autocomplete(**{option: _no_choices for option in keys if option not in _FREE})(callback)
    in_dm = not slash.command or slash.command.dm
    return app_commands.Command(
        name=_worded(slash.key, slash.name),
        description=_worded(f"{slash.key}.brief"),
        callback=callback,
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=in_dm),
    )
