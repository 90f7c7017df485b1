"""What the sender of a message can do now, from the seat's own view."""

from collections.abc import Sequence

from moonwarden.engine.core.actions import Order, Withdraw
from moonwarden.engine.core.menus import Offer
from moonwarden.engine.core.skills import COMMON, IN_GROUP, WRAPS, AnySkill, Form
from moonwarden.engine.core.views import SeatView


class Speaker:
    def __init__(self, view: SeatView, in_group: bool) -> None:
        self.view, self.rules, self.number, self.in_group = view, view.rules, view.number, in_group
        self.offers = [offer for offer in view.offers if self.may_know(offer.skill)]

    def may_know(self, skill: AnySkill) -> bool:
        """Whether a reading may depend on how the speaker stands with this skill."""
        return not self.in_group or IN_GROUP in skill.tags

    def offer(self, skill: AnySkill, standing: bool = False) -> Offer | None:
        found = (each for each in self.offers if skill.id in (each.skill.id, each.via) and each.standing == standing)
        return next(found, None)

    def form(self, skill: AnySkill, standing: bool = False) -> Form:
        if (offer := self.offer(skill, standing)) and offer.skill is skill:
            return offer.form
        return (skill.standing if standing else None) or skill.form

    def fits(self, order: Order | Withdraw) -> bool:
        """Whether the order has the shape that its skill takes."""
        if isinstance(order, Withdraw):
            return True
        skill = self.rules.skills[order.skill]
        if skill.complete and not order.targets:
            return True
        form, seats = self.form(skill, order.standing), range(1, self.view.public.size + 1)
        return (
            WRAPS not in skill.tags
            and form.least <= len(set(order.targets)) == len(order.targets) <= form.most
            and all(target in seats for target in order.targets)
            and order.word in (form.words or ("",))
            and bool(form.text and not form.text_optional) <= len(order.text) <= form.text
        )

    def meant(self, skills: Sequence[str], named: str = "", standing: bool = False) -> list[AnySkill]:
        """Of the skills that a word may mean: those on offer, or else the likeliest, for the rules to refuse."""
        candidates = [self.rules.skills[skill] for skill in skills]
        if len(candidates) == 1:
            return candidates
        if self.in_group:
            return ([skill for skill in candidates if skill.id == named or self.may_know(skill)] or candidates)[:1]
        offered = [skill for skill in candidates if self.offer(skill, standing)]
        own = self.rules.roles[self.view.role]
        if named in skills:
            proper = self.rules.skills[named]
            return offered if offered and proper not in offered and named not in own else [proper]
        held = [skill for skill in candidates if skill.id in own]
        return offered or (held or [skill for skill in candidates if COMMON in skill.tags] or candidates)[:1]
