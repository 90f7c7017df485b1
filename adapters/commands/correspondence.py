"""What passes between one seat and the director. In play, all of it is journalled."""

from typing import Final

from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.commands.registry import Who, command
from moonwarden.engine.core.channels import LONGEST_MESSAGE
from moonwarden.engine.core.notices import DIRECTOR, Line, line, refusal
from moonwarden.engine.service import play

APPEAL_CONTEXT: Final = 3  # The appellant's last messages, shown to the director.
_LINES_OF_AN_ANSWER: Final = 4


def own_words(context: CommandContext, command_id: str) -> str:
    if not 0 < len(context.text) <= LONGEST_MESSAGE:
        raise refusal("why.text_length", command=command_id, most=LONGEST_MESSAGE)
    return context.text


def post(context: CommandContext, audience: int, *lines: Line) -> None:
    """Only a running game keeps it: the record of an ended one must still match the fingerprint that was posted."""
    send = context.work.tell if context.match.phase == "playing" else context.work.mention
    send(context.match, audience, *lines)


@command("appeal", Who.PLAYER, text=True, verbatim=True)
async def appeal(context: CommandContext) -> None:
    """申诉."""
    work, match, seat = context.work, context.dealt, context.own_seat
    lines = [line("appeal.heading", seat=seat, text=own_words(context, "appeal"))]
    if not any(member.impartial for member in match.members):
        raise refusal("why.no_director")
    for heard, answers in await (await work.archive()).exchanges(match.id, context.inbound.account, APPEAL_CONTEXT):
        lines.append(line("appeal.typed", at=heard.at, text=heard.text))
        lines += [each for answer in answers for each in answer.lines[:_LINES_OF_AN_ANSWER]]
    if match.phase == "playing":
        work.record(match)
    post(context, DIRECTOR, *lines, line("appeal.how_to_answer", seat=seat))
    context.reply(line("appeal.sent", count=APPEAL_CONTEXT))


@command("write", Who.DIRECTOR, seat=True, text=True, verbatim=True)
def write(context: CommandContext) -> None:
    """回复 3 内容: an answer to an appeal, or any other word to one seat."""
    work, match, text = context.work, context.dealt, own_words(context, "write")
    if playing := match.phase == "playing":
        play.intervene(work, match, context.did("write", seat=context.seat, text=text))
    post(context, context.seat, line("director.writes", text=text))
    context.reply(line("director.written" if playing else "done", seat=context.seat))


@command("away", Who.PLAYER, group=True, text=True, verbatim=True)
def away(context: CommandContext) -> None:
    """请假. A host who plays hears of it too, but not the reason, which may tell of a role."""
    work, match, seat = context.work, context.match, context.own_seat
    play.require_playing(match)
    if context.inbound.room and match.setup.aliases:
        raise refusal("why.dm_only", command="away")
    reason = [line("director.reason", text=own_words(context, "away"))] if context.text else []
    told = line("away.told", seat=seat)
    work.record(match)
    work.tell(match, DIRECTOR, told, *reason, line("away.for_director", seat=seat))
    for host in match.members:
        if host.directs and not host.impartial and host is not context.member:
            work.reply(host.account, match, told, line("away.for_host", seat=seat), kind="notice")
    context.reply(line("away.sent"))
