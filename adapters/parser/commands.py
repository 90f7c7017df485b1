"""The chat commands that are no skill. Their names and help are the catalogue's "command.<id>" entries."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Final


class Who(Enum):
    ANYONE = auto()
    PLAYER = auto()
    HOST = auto()  # A director, even one who also plays.
    DIRECTOR = auto()  # A director who does not play, and so may see secrets.


@dataclass(frozen=True, slots=True)
class Command:
    id: str
    who: Who
    group: bool = False  # Works in the group.
    dm: bool = True
    seat: bool = False  # Its first argument is a seat.
    text: bool = False  # Takes the rest of the message, as typed.


COMMANDS: Final = {
    command.id: command
    for command in (
        Command("create", Who.ANYONE, group=True, dm=False, text=True),  # 创建
        Command("join", Who.ANYONE, group=True, dm=False, text=True),  # 报名
        Command("leave", Who.ANYONE, group=True),  # 退出
        Command("start", Who.HOST, group=True),  # 开始
        Command("settings", Who.ANYONE, group=True, text=True),  # 设置
        Command("link", Who.ANYONE, group=True, text=True),  # 联动
        Command("tally", Who.ANYONE, group=True),  # 票型
        Command("seats", Who.ANYONE, group=True),  # 座位
        Command("rules", Who.ANYONE, group=True, text=True),  # 规则
        Command("help", Who.ANYONE, group=True),  # 帮助
        Command("language", Who.ANYONE, group=True, text=True),  # 语言
        Command("record", Who.ANYONE, group=True),  # 战绩
        Command("switch", Who.ANYONE, text=True),  # 切换
        Command("status", Who.PLAYER),  # 状态
        Command("history", Who.PLAYER, text=True),  # 记录
        Command("withdraw", Who.PLAYER, text=True),  # 撤回
        Command("chat", Who.PLAYER, text=True),  # 群聊
        Command("speak", Who.PLAYER, text=True),  # 发言
        Command("appeal", Who.PLAYER, text=True),  # 申诉
        Command("reminders", Who.PLAYER, text=True),  # 提醒
        Command("advance", Who.HOST, group=True),  # 推进
        Command("pause", Who.HOST, group=True),  # 暂停
        Command("resume", Who.HOST, group=True),  # 继续
        Command("extend", Who.HOST, group=True, text=True),  # 延长
        Command("abort", Who.HOST, group=True),  # 流局
        Command("codirector", Who.HOST, group=True, text=True),  # 副导演
        Command("handover", Who.HOST, group=True, text=True),  # 移交
        Command("overview", Who.DIRECTOR),  # 上帝视角
        Command("explain", Who.DIRECTOR, text=True),  # 结算
        Command("export", Who.DIRECTOR),  # 导出
        Command("hold", Who.DIRECTOR, text=True),  # 预审
        Command("undo", Who.DIRECTOR, text=True),  # 撤销
        Command("announce", Who.DIRECTOR, text=True),  # 公告
        Command("proxy", Who.DIRECTOR, seat=True, text=True),  # 代行
        Command("amend", Who.DIRECTOR, seat=True, text=True),  # 修正
        Command("substitute", Who.DIRECTOR, seat=True, text=True),  # 替补
        Command("warn", Who.DIRECTOR, seat=True, text=True),  # 黄牌
        Command("expel", Who.DIRECTOR, seat=True, text=True),  # 红牌
    )
}
