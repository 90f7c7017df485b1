"""What the sender of a message can do now, from the seat's own view."""

from functools import cached_property

from moonwarden.engine.core.actions import Order, Withdraw
from moonwarden.engine.core.menus import Offer
from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.core.skills import AT_ONCE, COMMON, IN_GROUP
from moonwarden.engine.core.views import SeatView


class Speaker:
    """In the group it knows only of the skills that hold no secret, so every role is read alike there."""

    def __init__(self, view: SeatView, in_group: bool) -> None:
        self.view, self.rules, self.number, self.in_group = view, view.rules, view.number, in_group
        self.size, self._held = view.public.size, view.skills

    def may_know(self, skill: str) -> bool:
        return not self.in_group or IN_GROUP in self.rules.skills[skill].tags

    @cached_property
    def offers(self) -> list[Offer]:
        return [offer for offer in self.view.offers if self.may_know(offer.skill.id)]

    @cached_property
    def offered(self) -> list[str]:
        return list(dict.fromkeys(skill for offer in self.offers for skill in (offer.via, offer.skill.id) if skill))

    def holds(self, skill: str) -> bool:
        return self.may_know(skill) and (skill in self._held or COMMON in self.rules.skills[skill].tags)

    def offer(self, skill: str, standing: bool = False, via: str = "") -> Offer | None:
        found = (each for each in self.offers if (each.skill.id, each.standing, each.via) == (skill, standing, via))
        return next(found, None)

    def why_not(self, action: Order | Withdraw) -> Line | None:
        if self.view.public.over:
            return line("why.game_over")
        return self.view.why_not(action) if isinstance(action, Order) and self.may_know(action.skill) else None

    def is_final(self, action: Order | Withdraw) -> bool:
        """Whether it cannot be withdrawn, or undoes an earlier order."""
        if isinstance(action, Withdraw):
            return bool(self.view.orders)
        offer = self.offer(action.skill, action.standing, action.via)
        if offer and not action.standing and offer.due == AT_ONCE:
            return True
        same = (action.skill, action.targets, action.word)
        return any(self.rules.clash(o, action) and (o.skill, o.targets, o.word) != same for o in self.view.orders)
