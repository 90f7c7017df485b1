"""Twin games: they differ in one hidden fact, get the same actions, and are compared after each.

An observer must see a difference exactly when its entitlements differ, and is excused from then on. When the observer
is the group, that is the first public consequence: the twin is dropped, and a new one is made with a new difference.
"""

from collections import Counter
from itertools import chain
from random import Random

from msgspec.structs import replace

from moonwarden.engine.core import reducer
from moonwarden.engine.core.actions import Close, Expel, Order, Say, Withdraw
from moonwarden.engine.core.notices import PUBLIC
from moonwarden.engine.core.skills import ALOUD, BALLOT
from moonwarden.engine.games import base_game, rules_of

from . import bloodmoon, classic, warriors
from .worlds import DEAL, World

GAMES = {"bloodmoon": bloodmoon, "classic": classic, "warriors": warriors}
# Stages that a twin may last. Some run to the end of the game; the others make room for more differences.
LIFETIMES = (1, 2, 2, 3, 3, 4, 6, 999)
PROBED = 2  # Seats probed at each full inspection, besides those that an entitlement is about to excuse.


class Mismatch(AssertionError):
    def __init__(self, where, observer, story, first, second):
        super().__init__(f"The {where} of {observer or 'the group'} differ. {story}\n  {first}\n  {second}")
        self.where = where


class Leak(Mismatch):
    """An observer sees a difference that it is not entitled to."""


class TooWide(Mismatch):
    """An entitlement differs where the observer sees nothing, so it could hide a leak."""


class Twins:
    def __init__(self, first, second, story, stages, chance, counts):
        self.first, self.second, self.story, self.chance, self.counts = first, second, story, chance, counts
        self.unaware = set(range(len(first.state.seats) + 1))
        self.stages_left = stages

    @property
    def alike(self):
        return PUBLIC in self.unaware

    def do(self, action, other_action):
        one, other = self.first.do(action), self.second.do(other_action)
        self.counts["steps"] += 1
        if action != other_action:
            self.unaware -= {each.seat for each in (action, other_action) if each}
        elif isinstance(action, Order | Say | Withdraw) and action.seat in self.unaware:
            self._require(action.seat, [("refusals", one.refusal, other.refusal)])
        if self.first.state.stage == self.second.state.stage == "over":
            self.unaware.clear()  # The end shows everything.
        for number in sorted(self.unaware):
            messages = ("messages", one.heard[number], other.heard[number])
            if one.may_learn[number] == other.may_learn[number]:
                self._require(number, [messages])
                continue
            if all(a == b for _, a, b in chain([messages], self._sights(number, probe=True))):
                raise TooWide("entitlements", number, self._story(), one.may_learn[number], other.may_learn[number])
            self.unaware.remove(number)
            self.counts["excused seats" if number else "public consequences"] += 1
            if number == PUBLIC:
                return

    def inspect(self):
        seats = sorted(self.unaware - {PUBLIC})
        probed = self.chance.sample(seats, min(PROBED, len(seats)))
        for number in sorted(self.unaware):
            self._require(number, self._sights(number, number in probed))
        self.counts["screens"] += len(self.unaware)

    def _sights(self, number, probe):
        first, second = self.first, self.second
        yield "screens", first.screens(number), second.screens(number)
        if probe and number != PUBLIC:
            yield "menus", first.menus(number), second.menus(number)
            for order in first.probes(number, self._suspects()):
                self.counts["probes"] += 1
                yield "refusals", (order, first.answer(order)), (order, second.answer(order))

    def changed(self):
        """The seats that are not the same in both games."""
        pairs = zip(self.first.state.seats, self.second.state.seats, strict=True)
        return [seat.number for seat, twin in pairs if seat != twin]

    def _suspects(self):
        """Changed seats, one at random, and one that does not exist."""
        changed, count = self.changed(), len(self.first.state.seats)
        return [*self.chance.sample(changed, min(4, len(changed))), self.chance.randint(1, count), count + 1]

    def _require(self, number, sights):
        for where, one, other in sights:
            if one != other:
                raise Leak(where, number, self._story(), one, other)

    def _story(self):
        return f"{self.story}; now {self.first.state.when}"


class Trial:
    """One seeded game, with a twin beside it. Roles can differ only at the deal, so two trials in three end with the
    first twin. The third plays on to the end, and gets a new twin whenever it has none.
    """

    def __init__(self, game, seed):
        self.game, self.rules, self.chance = GAMES[base_game(game)], rules_of(game), Random(seed)
        variants = [name for place, name in enumerate(self.rules.variants) if seed >> place & 1]
        sizes = self.rules.sizes(variants)
        count = self.chance.choice(sizes if seed % 25 == 24 else sizes[:12])  # Small tables show as much, sooner.
        self.name = f'Trial("{game}", {seed}), {count} players {variants}'
        self.counts, self.varied, self.whole = Counter(), Counter(), seed % 3 == 0
        self.keenness = self.chance.choice((0.3, 0.5, 0.8))
        state = reducer.new_state(self.rules, str(seed), variants=variants)
        if hasattr(self.game, "draw_cast"):
            state.board = self.game.draw_cast(self.rules, count, self.chance)
        self.rules.deal(state, count)
        self.game.prepare(state, self.chance)
        self.world, self.twins = World(self.rules, state, self.game.Entitlements()), None

    def play(self):
        twin = self.world.copy()
        self._split("role", twin, self.game.vary_role(twin.state, self.chance), DEAL, DEAL)
        seats = range(1, len(self.world.state.seats) + 1)
        while self.world.state.stage != "over" and (self.twins or self.whole):
            for number in self.chance.sample(seats, round(len(seats) * self.keenness)):
                if self.whole and not self.twins and self.chance.random() < 0.5:
                    self._differ()
                if action := self._move(number):
                    self._do(action)
            if self.chance.random() < 0.01:
                self._do(Expel(self.chance.choice(seats)))
            self._close()
        return self.counts

    def _close(self):
        if self.twins:
            self.twins.inspect()
        self._do(Close())
        if twins := self.twins:
            twins.inspect()
            twins.stages_left -= 1
            if not twins.stages_left or twins.first.state == twins.second.state:
                self.twins = None

    def _do(self, action):
        if not self.twins:
            self.world.do(action)
            return
        self.twins.do(action, action)
        if not self.twins.alike:
            self.twins = None

    def _split(self, kind, twin, difference, action=None, other_action=None):
        self.counts[f"twins by {kind}"] += 1
        story = f"{self.name}: at {self.world.state.day} {self.world.state.stage}, {difference}"
        stages = max(LIFETIMES) if action is DEAL else self.chance.choice(LIFETIMES)
        twins = Twins(self.world, twin, story, stages, self.chance, self.counts)
        twins.do(action, other_action)
        self.twins = twins if twins.alike else None
        if self.twins:
            twins.inspect()

    def _differ(self):
        chance, twin = self.chance, self.world.copy()
        offers = [offer for seat in twin.state.seats for offer in self.world.menu(seat.number) if offer.example()]
        offers = [offer for offer in offers if ALOUD not in offer.skill.tags]  # Those would part the twins at once.
        if any(stage.turn for stage in self.rules.stages if stage.id == twin.state.stage) and chance.random() < 0.95:
            return  # Speeches take many steps, and hold few secrets.
        if not offers or chance.random() < 0.15:
            self._split("event", twin, self.game.vary_event(self.world.state, twin.state, chance))
            return
        chance.shuffle(offers)
        offer = min(offers, key=lambda each: self.varied[each.skill.id])  # Rare skills get their turn.
        self.varied[offer.skill.id] += 1
        order = self._fill(offer)
        kind, other = self._unlike(order, offer)
        self._split(kind, twin, f"{order} against {other}", order, other)

    def _unlike(self, order, offer):
        """The same order from another seat, or with another target, or none at all."""
        peers = [
            seat.number for seat in self.world.state.seats if order.skill in seat.skills and seat.number != order.seat
        ]
        if peers and self.chance.random() < 0.5:
            return "sender", replace(order, seat=self.chance.choice(peers))
        other = self._fill(offer)
        return ("target", other) if other != order and self.chance.random() < 0.6 else ("order", None)

    def _glimpse(self, order, offer):
        """Twins for one step, beside the game. They are cheap, and many leaks show in the first messages."""
        self.counts["one-step twins"] += 1
        _, other = self._unlike(order, offer)
        story = f"{self.name}: {order} against {other}"
        Twins(self.world.copy(), self.world.copy(), story, 0, self.chance, Counter()).do(order, other)

    def _fill(self, offer):
        form, targets = offer.form, list(offer.targets())
        count = self.chance.randint(form.least, min(form.most, len(targets)))
        # A leak shows when a skill touches the difference, and blows and heals must meet on the same few seats.
        if count == 1 and BALLOT not in offer.skill.tags and (roll := self.chance.random()) < 0.7:
            changed = self.twins.changed() if self.twins and roll < 0.4 else ()
            hurt = [n for n in targets if self.world.state.seat(n).status != "healthy"]
            targets = [n for n in targets if n in changed] or hurt or targets[:3]
        text = self.chance.choice(("east", "west")) if form.text else ""
        return offer.order(tuple(self.chance.sample(targets, count)), self.chance.choice(form.words or ("",)), text)

    def _move(self, number):
        """Mostly a legal order in one of the games; sometimes chat, a withdrawal, or nonsense."""
        chance, roll = self.chance, self.chance.random()
        if roll < 0.08:
            return Say(number, "hello", chance.choice(("", "", *self.rules.channel_ids)))
        if roll < 0.12:
            return Withdraw(number)
        if self.twins and number not in self.twins.unaware and roll < 0.6:
            return None  # Those who know lie low, which puts off the public consequence.
        world = chance.choice((self.twins.first, self.twins.second)) if self.twins else self.world
        if not (offers := [offer for offer in world.menu(number) if offer.example()]):
            return None
        order = self._fill(offer := chance.choice(offers))
        if self.whole and BALLOT not in offer.skill.tags and chance.random() < 0.5:
            self._glimpse(order, offer)
        return replace(order, targets=(chance.randint(1, len(world.state.seats)),)) if roll > 0.92 else order
