"""Who may learn what in classic werewolf, from the rulebook. Each `yield` is an audience, then the fact."""

from moonwarden.engine.core.actions import Expel, Order, Withdraw
from tests.engine.games.classic.scenes import draw_cast

from .worlds import DEAL, EVERYONE, trade_roles

__all__ = ["Entitlements", "draw_cast", "prepare", "vary_event", "vary_role"]

NIGHT = ("night", "witch")
SAID_ALOUD = ("stand", "stand_down", "end_turn", "badge", "tear_badge", "clockwise", "anticlockwise")

vary_role = trade_roles


def prepare(state, chance):
    state.options |= {"sheriff": chance.choice(("on", "off")), "speech": chance.choice(("turns", "free", "free"))}


def vary_event(state, twin, chance):
    twin.seed += "'"
    return "the lots will fall otherwise"


def abilities(step, seat, block):
    held = [step.rules.abilities[skill] for skill in seat.skills]
    return [ability for ability in held if ability.block == block]


def seems_wolf(step, seat):
    return (step.rules.records[seat.role].side == "wolf") != bool(abilities(step, seat, "disguise"))


class Entitlements:
    def __init__(self):
        self.pack, self.loners, self.out, self.night_dead = set(), set(), set(), set()

    def facts(self, step):
        if step.action is DEAL:
            yield from self._deal(step)
        for part in (self._talk, self._night, self._acts, self._ballots, self._deaths, self._nightfall):
            yield from part(step)
        if step.after.stage != step.before.stage and step.after.stage in ("campaign", "speech"):
            yield EVERYONE, "the order of speakers", step.after.turns
        yield EVERYONE, "winners", step.after.winners

    def _deal(self, step):
        wolves = {s.number: step.rules.records[s.role].pack for s in step.after.seats if s.faction == "wolf"}
        self.pack = {number for number, standing in wolves.items() if standing == "member"}
        self.loners = wolves.keys() - self.pack
        yield from (([seat.number], "role", seat.role) for seat in step.after.seats)
        yield [number for number, standing in wolves.items() if standing != "outside"], "pack", sorted(self.pack)

    def _talk(self, step):
        action, before, pack = step.action, step.before, self.pack - self.out
        if step.said and action.seat in self.out:
            yield self.out - set(before.departing), "graveyard", action.seat, action.text
        elif step.said and action.channel != "lovers" and action.seat in pack and before.stage in NIGHT:
            yield pack, "pack chat", action.seat, action.text
        elif step.said:
            yield before.lovers, "lovers' chat", action.seat, action.text
        elif step.ordered("kill") and action.seat in pack:
            yield pack, "a mate's order", action
        elif isinstance(action, Withdraw) and action.seat in pack:
            own = [order.skill for order in before.orders if order.seat == action.seat]
            if own[-1:] == ["kill"]:
                yield pack, "a mate withdraws", action.seat

    def _night(self, step):
        after = step.after
        if step.closed("night"):
            witches = [s.number for s in after.living() if any(s.skills[a.id] for a in abilities(step, s, "save"))]
            yield witches, "the victim", after.night.victim
            for order in (entry["order"] for entry in step.traced("used")):
                yield from self._result(step, order)
        if step.closed("witch"):
            yield from (([entry["seat"]], "survived", entry["skill"]) for entry in step.traced("survived"))

    def _result(self, step, order):
        after, ability = step.after, step.rules.abilities[order.skill]
        yield [order.seat], "own order, or the lot's", order.skill, order.targets
        blocked, reached = order.seat in after.night.blocked, sorted(map(after.night.reached, order.targets))
        if ability.block == "inspect":
            seen = after.seat(reached[0])
            yield [order.seat], None if blocked else seen.role if ability.reveals == "role" else seems_wolf(step, seen)
        elif ability.block == "link" and not blocked:
            yield reached, "lovers", reached, len({after.seat(number).wolf for number in reached})

    def _acts(self, step):
        action = step.action
        if step.ordered(*SAID_ALOUD) or isinstance(action, Expel):
            yield EVERYONE, action
        elif isinstance(action, Order) and step.before.stage not in NIGHT and action.skill in step.rules.abilities:
            block, user = step.rules.abilities[action.skill].block, step.after.seat(action.seat)
            shown = block == "duel" or (block == "explode" and action.targets)
            yield EVERYONE, action, shown and user.role, block == "duel" and step.after.seat(action.targets[0]).wolf
        for entry in step.traced("survived") if step.before.stage not in NIGHT else ():
            yield EVERYONE, "shown", entry["seat"], step.after.seat(entry["seat"]).role

    def _ballots(self, step):
        if not step.closed("election", "vote", "runoff"):
            return
        before = step.before
        ballots = sorted(before.orders, key=lambda order: order.seat)
        yield EVERYONE, "ballots", ballots
        named = [ballot for ballot in ballots if ballot.targets]
        extra = [(b.targets, a.amount, b.seat == before.sheriff) for b in named for a in self._weights(step, b)]
        yield EVERYONE, "weights", sorted(extra)
        if named and not before.electing:
            open_to = before.candidates or [seat.number for seat in before.living()]
            yield EVERYONE, "cursed", sorted((m.seat, m.amount) for m in before.marked("votes") if m.seat in open_to)

    def _weights(self, step, ballot):
        return abilities(step, step.before.seat(ballot.seat), "vote_weight")

    def _deaths(self, step):
        before, after = step.before, step.after
        died = {entry["seat"] for entry in step.traced("out")}
        if step.closed("witch"):
            self.night_dead, died = died, set()
        elif isinstance(step.action, Expel):
            died.add(step.action.seat)
        elif step.ordered("explode"):
            died |= {step.action.seat, *step.action.targets}
        if isinstance(step.action, Expel):
            self.night_dead -= died
        yield EVERYONE, "out by day", sorted(died)
        self.out |= died
        was_dark = before.stage == "witch" or (before.electing and before.stage != "night")
        if was_dark and after.stage in ("dawn", "last_words", "over"):
            died |= self.night_dead
            yield from self._daybreak(step)
        for number in died if not isinstance(step.action, Expel) else ():
            seat = after.seat(number)
            guns = [a for a in abilities(step, seat, "kill") if a.when == "death" and seat.skills[a.id]]
            yield [number], "may shoot", [seat.cause in gun.causes for gun in guns]

    def _daybreak(self, step):
        yield EVERYONE, "out by night", sorted(self.night_dead)
        self.out, self.night_dead = self.out | self.night_dead, set()
        living = step.after.living()
        tamers = [at for at, seat in enumerate(living) if abilities(step, seat, "sense")]
        beside = [living[(at + side) % len(living)] for at in tamers for side in (-1, 1) if len(living) > 1]
        yield EVERYONE, "growl", any(seems_wolf(step, seat) for seat in beside)
        marks = {(mark.kind, mark.seat) for mark in step.after.marks if mark.kind != "votes"}
        yield EVERYONE, "marks", sorted(mark for mark in marks if mark[1] not in self.out)

    def _nightfall(self, step):
        before, after = step.before, step.after
        if after.stage == "night":
            yield self.loners - self.out, "may kill", self.pack <= self.out
        if after.day > before.day and before.exiled:
            diggers = [seat.number for seat in after.living() if abilities(step, seat, "autopsy")]
            yield diggers, "the exile", before.seat(before.exiled).wolf
