"""网页: the way from a chat to the web pages."""

from typing import Final

from msgspec.structs import replace

from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.commands.registry import Who, command
from moonwarden.adapters.commands.setup import choose
from moonwarden.engine.core.notices import line, refusal
from moonwarden.engine.service import access
from moonwarden.engine.service.records import Member
from moonwarden.engine.service.timetable import MINUTE
from moonwarden.engine.service.work import UnitOfWork

_WORDS: Final = ("web.word.code", "web.word.reset", "web.word.host", "web.word.quiet", "web.word.all")
_MINUTES: Final = access.TICKET_LIFE // MINUTE


@command("web", Who.ANYONE, group=True, text=True)
def web(context: CommandContext) -> None:
    """Links and codes are sent unsaved, so that the database holds only their hashes."""
    if not context.web_url:
        raise refusal("web.why.turned_off")
    wanted = choose(context.text, _WORDS).rpartition(".")[2] if context.text else "link"
    if wanted == "host":
        _let_open_rooms(context)
    elif wanted == "reset":
        access.cut_off(context.work, context.match.id, _member(context).account)
        context.reply(line("web.reset"))
    elif wanted in ("quiet", "all"):
        choose_only_reminders(context.work, context.inbound.account, only=wanted == "quiet")
        context.reply(line("web.quiet" if wanted == "quiet" else "web.all"))
    elif context.inbound.room or context.inbound.replies is not None:
        # Nor does a page get a link: its session must not be able to breed others.
        context.reply(line("web.public", url=access.game_url(context.work.cache, context.web_url, context.match.id)))
    else:
        _send_tickets(context, with_link=wanted == "link")


def choose_only_reminders(work: UnitOfWork, account: str, only: bool) -> None:
    work.save_person(replace(work.cache.person(account), only_reminders=only))


def _member(context: CommandContext) -> Member:
    if not context.match or not context.member or not access.takes_part(context.member):
        raise refusal("web.why.not_a_member")
    return context.member


def _send_tickets(context: CommandContext, with_link: bool) -> None:
    """The link goes by itself, so that the code arrives even where links are refused."""
    work, match, account = context.work, context.match, _member(context).account
    token, code = access.issue_tickets(work, match, account)
    shown = f"{code[:4]}-{code[4:]}"
    work.reply_unsaved(account, match, line("web.ticket" if with_link else "web.code", code=shown, minutes=_MINUTES))
    if with_link:
        work.reply_unsaved(account, match, line("web.link", site=context.web_url, token=token))


def _let_open_rooms(context: CommandContext) -> None:
    if not context.operator:
        raise refusal("web.why.operators_only")
    if context.inbound.room:
        raise refusal("why.dm_only", command="web")
    account = context.inbound.account
    token = access.issue_opener_ticket(context.work, access.opener_account(account), operator=True)
    context.work.reply_unsaved(account, None, line("web.opener", minutes=_MINUTES, site=context.web_url, token=token))
