"""The director's desk and absences, as Discord's users meet them."""

from tests.standins.discord_gateway import CHANNEL, OWNER
from tests.standins.discord_server import text_of

NEWCOMER = 7001


async def test_the_director_looks_acts_for_a_player_and_undoes_it_unseen_by_the_server(guild, server):
    seer = (await guild.blood_moon())["占卜师"]
    public = server.everything(CHANNEL)
    assert "狼人" in text_of(await server.slash(OWNER, "overview"))
    await server.slash(OWNER, "proxy", seat=seer.seat, text="验1")
    await server.hears(seer.user, "导演代你提交")
    await server.asks(seer.user, "申诉 我没让导演代行", "已转给导演")
    await server.hears(OWNER, "我没让导演代行")
    assert "已撤销" in text_of(await guild.undo())
    await server.hears(seer.user, "不再算数")
    assert (guild.match.state.orders, server.everything(CHANNEL)) == ([], public)


async def test_a_substitute_and_a_codirector_join_by_slash_command(guild, server):
    wolf = (await guild.blood_moon())["狼人"]
    await server.slash(NEWCOMER, "join")
    await server.hears(CHANNEL, "候补第 1 位")
    await server.slash(OWNER, "codirector", member=NEWCOMER + 1)
    await server.slash(NEWCOMER + 1, "substitute", seat=wolf.seat)
    await server.asks(NEWCOMER, "记录", "身份：狼人")
    await server.asks(wolf.user, "状态", "没有参加任何对局")


async def test_under_aliases_speech_and_votes_name_no_account(guild, server):
    speaker = (await guild.blood_moon("马甲"))["硬汉"]
    await guild.until("day")
    await server.slash(speaker.user, "say", text="我是好人")
    await server.slash(speaker.user, "vote", targets="3")
    await guild.quiet()
    since_the_deal = server.everything(CHANNEL).partition("种子指纹")[2]
    assert f"{guild.match.names[speaker.seat - 1]}：我是好人" in since_the_deal
    assert guild.match.holder(speaker.seat).name not in since_the_deal
    assert len(guild.match.state.orders) == 1
