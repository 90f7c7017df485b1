"""One game, and all that a seat or the group can see of it."""

from collections import defaultdict
from copy import deepcopy
from dataclasses import dataclass

import msgspec

from moonwarden.engine.core import menus, orders, reducer
from moonwarden.engine.core.actions import Close, Order, Say
from moonwarden.engine.core.notices import LEDGER, PUBLIC, Refusal
from moonwarden.engine.core.skills import COMMON
from moonwarden.engine.core.views import PublicView, SeatView

DEAL = "deal"
EVERYONE = [PUBLIC]


@dataclass
class Step:
    """The truth of one action, which entitlements are worked out from. It holds no notice to any player."""

    before: object
    action: object  # None if it was refused.
    after: object
    ledger: list
    rules: object

    def traced(self, *keys):
        return [entry.values for entry in self.ledger if entry.key.removeprefix("trace.") in keys]

    def closed(self, *stages):
        return isinstance(self.action, Close) and (not stages or self.before.stage in stages)

    def ordered(self, *skills):
        return isinstance(self.action, Order) and self.action.skill in skills

    @property
    def said(self):
        return isinstance(self.action, Say)


@dataclass
class Outcome:
    refusal: tuple
    heard: dict  # By audience.
    may_learn: dict  # Likewise.


def trade_roles(state, chance):
    one, other = chance.sample(state.seats, 2)
    one.number, other.number = other.number, one.number
    state.seats.sort(key=lambda seat: seat.number)
    return f"seats {one.number} and {other.number} trade roles"


class World:
    def __init__(self, rules, state, entitlements):
        self.rules, self.state, self.entitlements = rules, state, entitlements

    def snapshot(self):
        return msgspec.msgpack.decode(msgspec.msgpack.encode(self.state), type=self.rules.state_type)

    def copy(self):
        return World(self.rules, self.snapshot(), deepcopy(self.entitlements))

    def do(self, action):
        before, notices, refusal = self.snapshot(), [], ()
        try:
            if action is DEAL:
                notices = reducer.start(self.rules, self.state)
            elif action:
                notices = reducer.apply(self.rules, self.state, action)
        except Refusal as refused:
            refusal = refused.lines
        if isinstance(action, Close):
            self.state = self.snapshot()  # Storing turns a tally's tuples into lists, and a copy must be equal.
        heard, may_learn = defaultdict(list), defaultdict(list)
        for notice in notices:
            heard[notice.to].append(notice)
        step = Step(before, None if refusal else action, self.state, heard.pop(LEDGER, []), self.rules)
        for audience, *fact in self.entitlements.facts(step):
            for number in audience:
                may_learn[number].append(fact)
        return Outcome(refusal, heard, may_learn)

    def screens(self, number):
        """Every property of the view, so that a new one is compared too. Deadlines follow from its stage."""
        view = PublicView(self.rules, self.state) if number == PUBLIC else SeatView(self.rules, self.state, number)
        shown = {name: getattr(view, name) for name, each in vars(type(view)).items() if isinstance(each, property)}
        if number != PUBLIC:
            shown["offers"] = [(offer.order(), offer.form, offer.due, offer.example()) for offer in shown["offers"]]
            shown["unanswered"] = [offer.order() for offer in view.unanswered()]
        return shown

    def menu(self, number):
        return menus.menu(self.rules, self.state, self.state.seat(number))

    def menus(self, number):
        return [(each.skill.id, each.form, each.standing, each.via, list(each.targets())) for each in self.menu(number)]

    def probes(self, number, targets):
        """Legal and illegal orders: every skill bare, and those of the seat with each target, word and mode."""
        held = self.state.seat(number).skills
        for name, skill in self.rules.skills.items():
            yield Order(number, name)
            if name in held or COMMON in skill.tags:
                text = "x" if skill.form.text else ""
                yield from (Order(number, name, (target,), text=text) for target in targets if skill.form.most)
                yield from (Order(number, name, word=word) for word in skill.form.words)
                yield Order(number, name, tuple(targets[:2]), text=text)
                yield Order(number, name, tuple(targets[:1]), standing=True)
                yield Order(number, name, tuple(targets[:1]), via="pact" if "pact" in held else "")

    def answer(self, order):
        try:
            return orders.admit(self.rules, self.state, order)
        except Refusal as refused:
            return refused.lines
