"""The spectators' commands, and the director's leave for one of them to see everything."""

from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.commands.correspondence import own_words
from moonwarden.adapters.commands.registry import Who, command
from moonwarden.adapters.commands.setup import choose
from moonwarden.adapters.commands.staff import pick
from moonwarden.engine.core.notices import line, refusal
from moonwarden.engine.service import spectators
from moonwarden.engine.service.records import Member


def _spectator(context: CommandContext) -> Member:
    if context.match.phase == "ended":
        raise refusal("why.game_over")
    if not context.member or not context.member.spectates:
        raise refusal("spectators.why.not_one")
    return context.member


@command("spectate", Who.ANYONE, group=True, text=True)
def spectate(context: CommandContext) -> None:
    """观战, 观战 全知 and 观战 退出."""
    wish = choose(context.text, ["spectate.everything", "spectate.leave"]) if context.text else ""
    if wish == "leave":
        spectators.stop_watching(context.work, context.match, _spectator(context))
        context.reply(line("spectators.left"))
    else:
        spectators.watch(context.work, context.match, context.inbound.account, context.name, wish == "everything")
        context.confirm()


@command("let_see", Who.HOST, group=True, text=True)
def let_see(context: CommandContext) -> None:
    """批准观战."""
    match = context.match
    if context.member and context.member.host_only:
        raise refusal("why.host_without_consent")
    if match.phase == "ended":
        raise refusal("why.game_over")
    if not (waiting := spectators.asking(match)):
        raise refusal("spectators.why.nobody_asks")
    # A bare command must not go to whoever happened to ask first.
    if not (chosen := pick(context, waiting)) or (len(waiting) > 1 and not context.text):
        raise refusal("spectators.why.which", names=[member.name for member in waiting])
    spectators.let_see(context.work, match, chosen)
    context.confirm()


@command("gallery", Who.ANYONE, text=True, verbatim=True)
def gallery(context: CommandContext) -> None:
    """观战群聊. A spectator's 群聊 comes here too."""
    speaker = _spectator(context)
    heard_by = spectators.say(context.work, context.match, speaker, own_words(context, "gallery"))
    context.reply(line("spectators.sent" if heard_by else "spectators.alone", count=heard_by))
