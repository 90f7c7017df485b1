"""`messages/unseen.tsv` was written after the parser was tuned. Never tune on it: write new messages instead."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from moonwarden.adapters.parser import Guess, Orders, is_exact_order, read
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


def tables():
    night, day = (Play("bloodmoon", VILLAGE, force=["moon eclipse"]) for _ in range(2))
    day.until("day")
    forest = Play("warriors", " ".join(f"{clan}/{role}" for clan in CLANS for role in CLANS[clan].split()) + " rogue")
    forest.until("night")
    return {"night": (night, VILLAGERS), "day": (day, VILLAGERS), "forest": (forest, CATS)}


def gist(orders):
    return [(order.skill, sorted(order.targets), order.word) for order in orders]


def test_most_orders_are_read_at_once_nearly_all_after_one_answer_and_none_wrongly():
    plays, verdicts = tables(), Counter()
    for row in Path(__file__).with_name("messages").joinpath("unseen.tsv").read_text("utf-8").splitlines()[1:]:
        table, seat, where, text, meant = row.split("\t")
        play, names = plays[table]
        scene = scene_of(play, int(seat), tuple(names.split()))
        wanted = gist(order for form in meant.split(" + ") if form != "-" for order in read(form, scene).orders)
        addressed = where == "dm" or text[0] in "/、" or is_exact_order(text, scene)
        reading = read(text, replace(scene, in_group=where == "group")) if addressed else None
        if isinstance(reading, Orders) and not any(map(scene.view.why_not, reading.orders)):
            assert gist(reading.orders) == wanted, text
            verdicts["at once"] += 1
        elif wanted:
            verdicts[
                "confirmed" if isinstance(reading, Guess) and gist(reading.choices[0]) == wanted else "missed"
            ] += 1
    assert verdicts["at once"] >= 0.7 * verdicts.total()
    assert verdicts["missed"] <= 0.1 * verdicts.total()
