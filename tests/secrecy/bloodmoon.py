"""Who may learn what in Blood Moon, from the rulebook. Each `yield` is an audience, then the fact.

It reads the true state and the ledger, and keeps its own books of who is in the pack and who has been announced out.
"""

from collections import defaultdict

from moonwarden.engine.core.actions import Expel, Withdraw
from moonwarden.engine.games.bloodmoon import RULES
from moonwarden.engine.games.bloodmoon.moons import BLOOD_EVENTS, EVENTS

from .worlds import DEAL, EVERYONE, trade_roles

NIGHT = ("early", "deep", "dawn", "shot")
EVENING = ("dusk", *NIGHT)
WOLF_ROLES = ("werewolf", "wolf_father")
PACK_ORDERS = ("kill", "infect", "claw_mark", "fog")
# [指定]
TARGETED = {"kill", "infect", "divine", "vaccinate", "cure", "antidote", "poison", "swap", "ward", "rose", "last_shot"}
TARGETED |= {"mutton", "trap"}


def prepare(state, chance):
    state.options |= {"first_night_hunt": chance.choice(("auto", "on")), "distrust_also_exiles": chance.random() < 0.8}
    state.options["graveyard"] = chance.random() < 0.3
    if chance.random() < 0.3:  # A director's cast, with repeated roles.
        cast = [*WOLF_ROLES, *chance.choices(list(RULES.roles), k=len(state.seats) - 3), "villager"]
        state.seats = []
        RULES.cast(state, chance.sample(cast, len(cast)))


vary_role = trade_roles


def vary_event(state, twin, chance):
    """The coming moons look the same to the village."""
    events = chance.sample(EVENTS[chance.choice(("new", "new", "half"))], 2)
    blood = chance.sample(BLOOD_EVENTS, 2)
    moons = chance.choice([[(each,) for each in events], [(events[0], each) for each in blood]])
    state.forced["moon"], twin.forced["moon"] = moons
    return f"the moons are {moons[0]} against {moons[1]}"


class Entitlements:
    def __init__(self):
        self.out, self.pack, self.roll = set(), set(), set()
        self.night_dead, self.at_daybreak, self.visits = {}, set(), set()
        self.chosen = defaultdict(set)  # Whom each seat knows to have been named for 感染.

    def facts(self, step):
        if step.action is DEAL:
            self.pack = {seat.number for seat in step.after.seats if seat.role in WOLF_ROLES}
            self.roll = set(self.pack)
            yield from (([seat.number], "role", seat.role) for seat in step.after.seats)
            yield self.pack, "pack", sorted(self.pack)
        for part in (
            self._pack_talk,
            self._skills,
            self._changes,
            self._deaths,
            self._votes,
            self._moon,
            self._evening,
        ):
            yield from part(step)
        yield EVERYONE, "winners", step.after.winners

    def _earshot(self, state, number):
        """A pack member's mates, unless the fire or the flood is between them."""
        event = state.event if state.stage in EVENING else ""
        mates = self.pack - self.out if number in self.pack and event != "fire" else set()
        bank = state.night.upstream
        return {n for n in mates if event != "flood" or (n in bank) == (number in bank)}

    def _pack_talk(self, step):
        action = step.action
        if step.said and action.seat in self.out:
            yield self.out, "graveyard", action
        elif step.said:
            yield self._earshot(step.before, action.seat), "chat", action
        elif step.ordered(*PACK_ORDERS):
            yield self._earshot(step.before, action.seat), "a mate's order", action
        elif not isinstance(action, Withdraw):
            return
        for order in step.before.orders:
            if order.skill in PACK_ORDERS and order not in step.after.orders:
                if isinstance(action, Withdraw):
                    yield self._earshot(step.before, action.seat), "a mate withdraws", order
                elif order.seat != action.seat:
                    both = {order.seat, action.seat}
                    yield both, "overruled", both if both <= self.pack else "by somebody"

    def _skills(self, step):
        before = step.before
        night = step.after.night if step.closed("early") else before.night
        swap = {seat.number: seat.number for seat in before.seats}
        for one, other in night.swaps:
            swap = {named: {one: other, other: one}.get(reached, reached) for named, reached in swap.items()}
        blocked = {entry["seat"] for entry in step.traced("haunted", "cursed")}
        for order in (entry["order"] for entry in step.traced("used")):
            user = before.seat(order.seat)
            if order.seat in blocked:
                # A block spends nothing, and that shows where uses or targets are counted.
                if order.via or order.skill in ("vaccinate", "ward") or user.skills[order.skill] > 0:
                    yield [order.seat], "not spent", order.skill
                continue
            named = [n for n in order.targets if n not in before.chosen.get(order.skill, ())]
            reached = [swap.get(n, n) for n in named] if order.skill in TARGETED else named
            if before.event == "ebb" and order.skill in (TARGETED if before.stage in NIGHT else ("ward",)):
                self.visits |= {(order.seat, n) for n in reached}
            yield from self._mere_use(step, order)
            if order.skill not in TARGETED or set(reached).isdisjoint(before.traps):
                yield from self._result(step, order, reached)
        for number, chosen in self.chosen.items():
            if "infect" in step.after.seat(number).skills and number not in self.out:
                yield [number], "chosen once", sorted(chosen)
        self.at_daybreak |= {("fell into the trap", entry["seat"]) for entry in step.traced("trapped")}
        self.at_daybreak |= {("loyal", e["seat"]) for e in step.traced("resisted") if e["resistance"] == "loyalty"}
        for entry in step.traced("ambushed"):
            yield self.pack - self.out, "ambush", entry["target"]

    def _mere_use(self, step, order):
        if order.skill == "infect":
            for number in {order.seat, *self._earshot(step.before, order.seat)}:
                self.chosen[number].update(order.targets)
        elif order.skill == "kill":  # 通灵
            witches = [seat for seat in step.after.seats if "medium" in seat.skills and seat.number not in self.out]
            yield [seat.number for seat in witches if self._hears(step, seat.number)], "attacked", order.targets

    def _hears(self, step, number):
        return step.before.event != "fire" or step.after.seat(number).faction == "wolf"

    def _result(self, step, order, reached):
        after = step.after
        match order.skill:
            case "divine" if step.before.event == "sleepwalker":
                seen = after.seat(reached[0])
                self.at_daybreak.add(("dream", seen.role, seen.faction))
            case "divine" if self._hears(step, order.seat):
                yield [order.seat], "faction", order.targets, after.seat(reached[0]).faction
            case "sorcery":
                yield [order.seat], "role", after.seat(reached[0]).role
            case "rose":
                yield reached, "a rose from", order.seat
            case "letter":
                yield reached, "letter", order.text
            case "claw_mark":
                yield [seat.number for seat in after.living() if seat.faction == "wolf"], "claw mark", order.text
            case "mutton" | "badge" | "last_words":
                yield EVERYONE, order.skill, order.seat, sorted(reached), order.text
            case "last_shot" if step.closed("dusk"):
                yield EVERYONE, "dusk shot", order.seat, reached

    def _changes(self, step):
        for entry in step.traced("turned"):
            yield [entry["seat"]], "faction", entry["faction"]
            if entry["faction"] == "village":
                self.pack.discard(entry["seat"])
            elif step.before.event == "backlash":
                self.pack.add(entry["seat"])
                self.roll.add(entry["seat"])
                yield self.pack - self.out, "pack", sorted(self.roll - self.out)
        for entry in step.traced("torch"):
            yield [entry["seat"]], "torch", entry["skill"]

    def _deaths(self, step):
        deaths = {entry["seat"]: entry["cause"] for entry in step.traced("out")}
        if isinstance(step.action, Expel):
            self.out.add(step.action.seat)
            self.night_dead.pop(step.action.seat, None)
        elif step.before.stage in NIGHT:
            self.night_dead |= deaths
        else:
            self.out |= deaths.keys()
            yield EVERYONE, "out by day", deaths
        hunters = [n for n in self.night_dead if step.before.seat(n).skills.get("last_shot")]
        if step.closed("dawn"):
            yield hunters, "out, and may shoot"
        if step.closed("shot"):
            yield [n for n in hunters if n in step.before.night.blocked], "keeps the shot for dusk"
            yield from self._daybreak(step)
        for entry in step.traced("reborn"):
            self.out.remove(entry["seat"])
            yield EVERYONE, "miracle", entry["seat"]

    def _daybreak(self, step):
        yield EVERYONE, "out by night", sorted(self.night_dead), self.at_daybreak
        self.out |= self.night_dead.keys()
        for user, target in sorted(self.visits):
            yield {target} - self.out, "aimed at by", user
        if step.before.event == "hurricane":
            yield EVERYONE, "ring", step.after.ring
        self.night_dead, self.at_daybreak, self.visits = {}, set(), set()

    def _votes(self, step):
        before, after = step.before, step.after
        if before.event != "wrath" or step.closed():
            box = before.orders if step.closed() else after.orders
            yield EVERYONE, "ballots", [order for order in box if order.skill in ("vote", "abstain")]
            if step.ordered("vote", "abstain"):
                yield EVERYONE, "ballot", step.action
        if step.closed("day", "revote"):
            yield EVERYONE, "the idiot", [seat.number for seat in after.seats if seat.voteless]
            if before.event in ("fervor", "discontent"):
                exiled = [
                    after.seat(entry["seat"]) for entry in step.traced("out") if entry["cause"] in ("vote", "tie")
                ]
                yield EVERYONE, "revealed", [(seat.role, seat.faction) for seat in exiled]

    def _moon(self, step):
        state = step.after
        yield self.pack - self.out, "blood moon", state.blood
        if not step.closed("shot") or state.stage == "over":
            return
        yield EVERYONE, "moon", state.moon, bool(state.blood), state.moon == "full" and state.event
        if state.event == "wrath":
            yield EVERYONE, "the hunter lives", any(seat.role == "hunter" for seat in state.living())
        if state.event == "howl":
            converts = [
                seat.number for seat in state.living() if seat.faction == "wolf" and seat.role not in WOLF_ROLES
            ]
            yield EVERYONE, "howl", converts and state.lot("howl").pick(converts)

    def _evening(self, step):
        state = step.after
        if state.stage not in EVENING:
            return
        present = [seat for seat in state.seats if seat.number not in self.out]
        if state.moon == "half":
            yield EVERYONE, "half moon", state.event
        if state.event in ("blessing", "curse") and (state.stage == "early" or step.closed("day")):
            yield self.out, "the dead may vote", state.event
        if state.blood == "acid_rain":
            yield [seat.number for seat in present if seat.faction == "village"], "acid rain"
        if state.night.breads:
            armed = [seat for seat in present if any(left and name in TARGETED for name, left in seat.skills.items())]
            yield [seat.number for seat in armed if seat.faction == "wolf"], "bread", state.night.breads
