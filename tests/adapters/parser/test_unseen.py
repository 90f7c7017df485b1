"""Model-labelled messages, scored as a whole. Never tune on `messages/unseen.tsv`: write new messages instead."""

from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from moonwarden.adapters.parser import Guess, Orders, is_exact_order, read
from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.orders import admit
from tests.adapters.parser.scenes import scene_of
from tests.plays import Play

VILLAGE = (
    "baker patient tough_guy idiot seer doctor werewolf magician scapegoat witch servant wolf_father florist hunter"
)
VILLAGERS = "小明 阿狸🦊 咕咕咕 团子 夜雨声烦 Momo 老王 橘子汽水 ▫长尾猫▫ 七七 柠檬不萌 大白 小鱼干 三三"
CLANS = {
    "thunder": "medicine_cat warrior queen leader deputy elder",
    "river": "medicine_cat warrior queen leader deputy elder",
    "wind": "leader queen medicine_cat warrior elder deputy",
    "shadow": "leader medicine_cat warrior+dark elder queen deputy",
}
CATS = "火星 灰条 沙风 蓝星 虎星 黄牙 斑叶 乌爪 云尾 亮心 鼠毛 叶池"
CATS += " 黑莓掌 蕨毛 高星 一根须 泥掌 豹星 雾脚 石毛 黑星 褐皮 小云 黑脚 大麦"
MOOT = "werewolf wolf_king white_wolf_king wolf_beauty gargoyle seer witch hunter guard knight dreamweaver crow cupid"
MOOT += " idiot villager villager"
PLAYERS = "阿杰 小鹿 十一 Kevin 不吃香菜 五花肉 皮卡丘⚡ 张三 一只咸鱼 麻辣烫 星星 Lily酱 二狗 王大锤 可乐加冰 九月"
GAMES = {
    "bloodmoon": (VILLAGE, VILLAGERS),
    "warriors": (" ".join(f"{clan}/{role}" for clan in CLANS for role in CLANS[clan].split()) + " rogue", CATS),
    "classic": (MOOT, PLAYERS),
}
# The game, then the stages to wait for and the orders to give.
TABLES = {
    "night": ["bloodmoon"],
    "dawn": ["bloodmoon", (7, "kill", 5), "dawn"],
    "day": ["bloodmoon", "day"],
    "dusk": ["bloodmoon", "day", (1, "vote", 14), "dusk"],
    "forest": ["warriors", "night"],
    "moot": ["classic"],
    "witch": ["classic", (1, "kill", 15), "witch"],
    "speech": ["classic", "speech"],
    "vote": ["classic", "vote"],
    "exile": ["classic", "vote", (1, "vote", 8), "last_words"],
}


@cache
def table_of(name):
    game, *steps = TABLES[name]
    cast, names = GAMES[game]
    play = Play(game, cast, force=["moon eclipse"] * (game == "bloodmoon"))
    for step in steps:
        play.until(step) if isinstance(step, str) else play.order(*step)
    return play, names


def gist(orders):
    return [(each.skill, sorted(each.targets), each.word) for each in orders if isinstance(each, Order)]


@pytest.mark.parametrize("file", ["tuned.tsv", "unseen.tsv"])
def test_most_orders_are_read_at_once_nearly_all_after_one_answer_and_none_wrongly(file):
    verdicts = Counter()
    for row in Path(__file__).with_name("messages").joinpath(file).read_text("utf-8").splitlines()[1:]:
        table, seat, where, text, meant = row.split("\t")
        play, names = table_of(table)
        scene = scene_of(play, int(seat), tuple(names.split()))
        exact = (order for form in meant.split(" + ") if form != "-" for order in read(form, scene).orders)
        wanted = gist(admit(play.rules, play.state, order) for order in exact)
        addressed = where == "dm" or text[0] in "/、" or is_exact_order(text, scene)
        reading = read(text, replace(scene, in_group=where == "group")) if addressed else None
        orders = [each for each in reading.orders if isinstance(each, Order)] if isinstance(reading, Orders) else []
        if orders and not any(map(scene.view.why_not, orders)):
            assert gist(admit(play.rules, play.state, each) for each in orders) == wanted, text
            verdicts["at once"] += 1
        elif wanted:
            verdicts[
                "confirmed" if isinstance(reading, Guess) and gist(reading.choices[0]) == wanted else "missed"
            ] += 1
    assert verdicts["at once"] >= 0.7 * verdicts.total()
    assert verdicts["missed"] <= 0.1 * verdicts.total()
