"""What became of each order that waited for a stage to close."""

from dataclasses import dataclass

import msgspec
from msgspec.structs import replace

from moonwarden.adapters.replay.beats import Beat
from moonwarden.adapters.replay.narrator import Narrator
from moonwarden.engine.core.actions import Close, Order
from moonwarden.engine.core.notices import Line

_RECEIPTS = ("receipt.queued", "receipt.standing")
_FATES = {"receipt.withdrawn": "withdrawn", "receipt.returned": "returned"}


@dataclass(slots=True)
class Slip:
    at: int
    text: str
    due: str  # The stage whose close resolves it. Empty for a standing order.
    fate: str = ""  # replaced, withdrawn, returned or lapsed; empty if it stood.
    why: str = ""
    orphaned: bool = False  # Its sender has since gone out.


def _order_in(said: Line) -> Order:
    return replace(msgspec.convert(said.values["order"], Order), due="")


class OrderBook:
    def __init__(self, narrator: Narrator) -> None:
        self._narrator = narrator
        self._open: dict[Order, Slip] = {}

    def follow(self, beat: Beat) -> list[Slip]:
        """Returns the orders that this beat placed, and marks the earlier ones that it ended."""
        placed: dict[Order, Slip] = {}
        for told in beat.private if beat.step.action else ():
            for said, following in zip(told.lines, [*told.lines[1:], None], strict=True):
                if "order" not in said.values or (order := _order_in(said)).seat not in told.to:
                    continue
                # Whatever its sender is later told of an order, it is that the order no longer stands.
                if slip := self._open.pop(order, None):
                    slip.fate = _FATES.get(said.key, "replaced")
                    if slip.fate == "returned" and following:
                        slip.why = self._narrator.tell(following)
                if said.key in _RECEIPTS:
                    text = self._narrator.say("trace.used", seat=order.seat, order=order)
                    placed[order] = Slip(beat.step.at, text, said.values.get("stage", ""))
        self._open |= placed
        self._settle(beat)
        return list(placed.values())

    def _settle(self, beat: Beat) -> None:
        """The rules drop the orders of the dead without a word."""
        if isinstance(beat.action, Close) and not beat.step.undone:
            acted = {said.values["seat"] for said in beat.ledger if said.key == "trace.used"}
            acted.update(
                vote[0] for said in beat.ledger if said.key == "trace.ballots" for vote in said.values["votes"]
            )
            for order in [order for order, slip in self._open.items() if slip.due == beat.when[1]]:
                if (slip := self._open.pop(order)).orphaned and order.seat not in acted:
                    slip.fate = "lapsed"
        if fallen := {said.values["seat"] for said in beat.ledger if said.key == "trace.out"}:
            for order, slip in self._open.items():
                slip.orphaned |= order.seat in fallen
