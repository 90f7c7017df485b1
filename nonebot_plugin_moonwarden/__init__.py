"""Moonwarden (守月人) as a nonebot plugin: `nonebot.load_plugin("nonebot_plugin_moonwarden")`."""

import sys
from pathlib import Path

from nonebot import require
from nonebot.plugin.manager import PluginFinder

if "__plugin__" not in globals() and (_spec := PluginFinder().find_spec(__name__, [str(Path(__file__).parents[1])])):
    # nonebot looks for a plugin only on sys.path, and an editable install is not there. This hands it the module.
    assert _spec.loader
    _spec.loader.exec_module(sys.modules[__name__])
else:
    require("nonebot_plugin_localstore")

    from nonebot_plugin_localstore import get_plugin_data_dir

    from moonwarden.bot import plugin

    __plugin_meta__ = plugin.METADATA
    plugin.install(lambda: get_plugin_data_dir())  # localstore knows a plugin by the module that calls it.
