"""Whom a message calls by @."""

from moonwarden.adapters.delivery.transport import MessagePart
from moonwarden.adapters.text import LineKind
from moonwarden.engine.service.records import Match


def called_accounts(part: MessagePart, match: Match | None) -> list[str]:
    """Those that it names by account, and the speaker, if it is still their turn."""
    calls = [each.values for each in part.lines if part.renderer.catalogue.kind(each.key) is LineKind.CALL]
    accounts = [account for each in calls for account in each.get("accounts", ())]
    # Under aliases, an @ would show who has the seat.
    if calls and match and match.phase == "playing" and not match.setup.aliases:
        speaker = match.public_view.speaker
        if any(each.get("seat") == speaker for each in calls):
            accounts.append(match.holder(speaker).account)
    return accounts
