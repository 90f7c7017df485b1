"""An order that is given in the group is answered there, and costs no DM."""

from moonwarden.adapters.delivery.triage import kinds_in
from moonwarden.adapters.text import LineKind
from moonwarden.engine.core.notices import PUBLIC
from moonwarden.engine.service.work import UnitOfWork


def answer_aloud(work: UnitOfWork, account: str) -> None:
    """Call it after the orders. A receipt stays in the seat's history, and is still sent if the group hears nothing."""
    announced = {message.entry for message in work.changes.messages if message.audience == PUBLIC}
    for message in work.changes.messages:
        if message.address == account and message.entry in announced and kinds_in(message) == {LineKind.RECEIPT}:
            message.outcome = "sent"
