"""借群 and 还群: a director lends the bot a spare QQ group for the secret chats, and takes it back."""

from typing import Final

from moonwarden.adapters.commands.context import CommandContext
from moonwarden.adapters.commands.registry import Who, command
from moonwarden.adapters.parser import fold, split_term
from moonwarden.adapters.qq.addresses import chat_at
from moonwarden.adapters.qq.lending import records
from moonwarden.engine.core.notices import line, refusal

MOST_GROUPS: Final = 10  # From one lender.


def _lent_by(context: CommandContext) -> list[str]:
    loans = records.loans(context.work.cache)
    return [str(group) for group, loan in loans.items() if loan.lender == context.inbound.account]


@command("lend", Who.ANYONE, group=True, text=True, needs_match=False)
def lend(context: CommandContext) -> None:
    inbound = context.inbound
    if not chat_at(inbound.account):
        raise refusal("qq.lent.only_qq")
    if not inbound.room or not (chat := chat_at(inbound.room)):
        context.reply(line("qq.lent.how"), *(line("qq.lent.listed", group=each) for each in _lent_by(context)))
        return
    if not inbound.admin:
        raise refusal("qq.lent.admins_only")
    if context.found and context.found.phase != "ended":
        raise refusal("qq.lent.not_here")
    if len(set(_lent_by(context)) - {str(chat.number)}) >= MOST_GROUPS:
        raise refusal("qq.lent.too_many", most=MOST_GROUPS)
    if split_term(context.text, ["qq.lent.confirm"])[0]:
        # The answer comes once the group's members have been looked at.
        records.set_loan(context.work, chat.number, records.Loan(inbound.account))
    else:  # No gateway can read these settings, so the lender has to vouch for them.
        context.reply(line("qq.lent.checklist"))


@command("unlend", Who.ANYONE, group=True, text=True, needs_match=False)
def unlend(context: CommandContext) -> None:
    inbound, own = context.inbound, _lent_by(context)
    here = chat_at(inbound.room) if inbound.room else None
    group = str(here.number) if here else fold(context.text).strip()
    if group not in own and not (here and inbound.admin and here.number in records.loans(context.work.cache)):
        if here or not own:
            raise refusal("qq.lent.not_yours")
        raise refusal("qq.lent.which", group=own[0])
    records.set_loan(context.work, int(group), None)
    context.reply(line("qq.lent.returned", group=group))
