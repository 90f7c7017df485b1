"""What became of each order that waited for a stage to close."""

from dataclasses import dataclass

import msgspec
from msgspec.structs import replace

from moonwarden.adapters.replay.narrator import Narrator
from moonwarden.adapters.replay.segments import Segment
from moonwarden.adapters.text.kinds import LineKind
from moonwarden.engine.core.actions import Close, Order, Withdraw


@dataclass(slots=True)
class Slip:
    at: int
    text: str
    due: str  # The stage whose close resolves it. Empty for a standing order.
    fate: str = ""  # replaced, withdrawn, returned or lapsed; empty if it stood.
    why: str = ""
    orphaned: bool = False  # Its sender has since gone out.


class OrderBook:
    def __init__(self, narrator: Narrator) -> None:
        self._narrator = narrator
        self._open: dict[Order, Slip] = {}

    def follow(self, segment: Segment) -> list[Slip]:
        """Returns the orders that this segment placed, and marks the earlier ones that it ended."""
        placed: dict[Order, Slip] = {}
        withdrawing = isinstance(segment.action, Withdraw)
        for told in segment.private if segment.step.action else ():
            for said, following in zip(told.lines, [*told.lines[1:], None], strict=True):
                if (
                    "order" not in said.values
                    or (full := msgspec.convert(said.values["order"], Order)).seat not in told.to
                ):
                    continue
                order, kind = replace(full, due=""), self._narrator.record.kind(said)
                # Whatever its sender is later told of an order, it is that the order no longer stands.
                if slip := self._open.pop(order, None):
                    slip.fate = "returned" if kind is LineKind.RETURNED else "withdrawn" if withdrawing else "replaced"
                    if slip.fate == "returned" and following:
                        slip.why = self._narrator.tell(following)
                sent_again = isinstance(segment.action, Order) and said is told.lines[0]
                if kind is LineKind.RECEIPT and (full.due or full.standing) and (not slip or sent_again):
                    text = self._narrator.say("trace.used", seat=order.seat, order=order)
                    placed[order] = Slip(segment.step.at, text, full.due)
        self._open |= placed
        self._settle(segment)
        return list(placed.values())

    def _settle(self, segment: Segment) -> None:
        """Marks the orders of the dead as lapsed, since the rules drop them in silence."""
        of_kind = self._narrator.record.of_kind
        if isinstance(segment.action, Close) and not segment.step.undone:
            acted = {said.values["seat"] for said in of_kind(segment.ledger, LineKind.DEED)}
            acted.update(vote[0] for said in of_kind(segment.ledger, LineKind.POLL) for vote in said.values["votes"])
            for order in [order for order, slip in self._open.items() if slip.due == segment.when[1]]:
                if (slip := self._open.pop(order)).orphaned and order.seat not in acted:
                    slip.fate = "lapsed"
        if fallen := {said.values["seat"] for said in of_kind(segment.ledger, LineKind.OUT)}:
            for order, slip in self._open.items():
                slip.orphaned |= order.seat in fallen
