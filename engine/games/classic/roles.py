"""The built-in roles. A new one is a record here, and its entries in text/."""

from typing import Final

from moonwarden.engine.games.classic.records import Ability, Role

KILL: Final = Ability("kill", "hunt", "night", slot="hunt")  # 杀人
EXPLODE: Final = Ability("explode", "explode", "day")  # 自爆
SHOOT: Final = Ability(  # 开枪
    "shoot", "kill", "death", uses=1, on_self=False, causes=("wolves", "strike", "exile", "shot", "blast")
)
ANTIDOTE: Final = Ability("antidote", "save", "witch", uses=1, slot="potion")  # 解药
POISON: Final = Ability("poison", "kill", "witch", uses=1, slot="potion")  # 毒药
CLOSE_CALL: Final = Ability("close_call", "survive", "always", uses=1, causes=("exile",), costs_vote=True)  # 翻牌
CHARM: Final = Ability("charm", "charm", "night", on_self=False, causes=("exile", "poison", "shot"))  # 魅惑
GUARD: Final = Ability("guard", "protect", "night", twice_running=False, causes=("wolves",))  # 守护
PEEK: Final = Ability("peek", "inspect", "night", on_self=False, reveals="role")  # 窥视

ROLES: Final = (
    Role("werewolf", "wolf", (KILL, EXPLODE)),  # 狼人
    Role("wolf_king", "wolf", (KILL, EXPLODE, SHOOT)),  # 狼王
    Role("white_wolf_king", "wolf", (KILL, EXPLODE, Ability("blast", "blast", "always"))),  # 白狼王
    Role("wolf_beauty", "wolf", (KILL, CHARM)),  # 狼美人
    Role("hidden_wolf", "wolf", (KILL, Ability("disguise", "disguise", "always")), pack="knows"),  # 隐狼
    Role("gargoyle", "wolf", (PEEK, KILL), pack="outside"),  # 石像鬼
    Role("seer", "village", (Ability("check", "inspect", "night", on_self=False),)),  # 预言家
    Role("witch", "village", (ANTIDOTE, POISON)),  # 女巫
    Role("hunter", "village", (SHOOT,)),  # 猎人
    Role("guard", "village", (GUARD,)),  # 守卫
    Role("idiot", "village", (CLOSE_CALL,)),  # 白痴
    Role("knight", "village", (Ability("duel", "duel", "day", uses=1, on_self=False),)),  # 骑士
    Role("dreamweaver", "village", (Ability("dream", "dream", "night", on_self=False, must=True),)),  # 摄梦人
    Role("gravedigger", "village", (Ability("autopsy", "autopsy", "always"),)),  # 守墓人
    Role("bear", "village", (Ability("growl", "sense", "always"),)),  # 驯熊师
    Role("crow", "village", (Ability("curse", "mark", "night", twice_running=False),)),  # 乌鸦
    Role("cupid", "village", (Ability("link", "link", "first_night", uses=1),)),  # 丘比特
    Role("villager", "village"),  # 平民
)
