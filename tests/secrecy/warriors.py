"""Who may learn what in Warriors, from the rulebook. Each `yield` is an audience, then the fact.

It reads the true state and the ledger, and keeps its own books of the dead, the pairs and Dovewing's watch.
"""

from collections import Counter
from itertools import dropwhile, zip_longest

from moonwarden.engine.core import guards
from moonwarden.engine.core.actions import Expel
from moonwarden.engine.core.ballots import ranked
from moonwarden.engine.games.warriors import RULES

from .worlds import DEAL, EVERYONE, trade_roles

CLANS = ("thunder", "wind", "shadow", "river")
DARK = "dark_forest"
MEDICINE_CATS = ("medicine_cat", "jayfeather")
FED_FIRST = ("elder", "queen", "kit", *MEDICINE_CATS)
ORDINARY = ("warrior", "apprentice", "elder", "queen", "kit", "rogue")
# What befalls a cat, by the name of its entry in the ledger. It is told of each, and never by whom.
OWN_FORTUNES = (
    "wounded",
    "healed",
    "disabled",
    "blocked",
    "became",
    "turned",
    "gained",
    "stripped",
    "fate",
    "rogue_won",
)
OWN_REFLEXES = ("star_gift", "shadow_gift", "survive", "dodge", "counter", "forget")


def prepare(state, chance):
    """A crowd of outsiders in half of the games brings the rarer tasks and rewards within reach."""
    state.options |= {"day_limit": 12, "search_every_night": chance.random() < 0.3}
    if chance.random() < 0.5:
        state.forced["victory"] = (chance.choice(("stars", "stars", "lion_tiger")),)
        for cat in state.seats:
            if cat.role in ORDINARY and chance.random() < 0.7:
                dark = "" if "sol" in state.variants else "+dark"
                _recast(state, cat, chance.choice(("rogue", *[f"{cat.clan or 'wind'}/deputy{dark}"] * 3)))


def _recast(state, cat, word):
    RULES.cast(state, [word])
    state.seats[cat.number - 1] = state.seats.pop()
    state.seat(cat.number).number = cat.number


def vary_role(state, chance):
    one = chance.choice(state.seats)
    if one.role in ORDINARY and chance.random() < 0.7:
        marks = chance.choice(("", "+loner", "" if "sol" in state.variants else "+dark"))
        word = f"{one.clan or 'wind'}/{chance.choice(ORDINARY[:-1])}{marks}" if chance.random() < 0.7 else "rogue"
        _recast(state, one, word)
        return f"seat {one.number} is {word}"
    return trade_roles(state, chance)


def vary_event(state, twin, chance):
    if chance.random() < 0.5:
        twin.seed += "'"
        return "every later lot is another"
    twin.deck = dict(zip(twin.deck, chance.sample(list(twin.deck.values()), len(twin.deck)), strict=True))
    return "the deck is in another order"


def _numbers(cats):
    return [cat.number for cat in cats]


class Entitlements:
    def __init__(self):
        self.out, self.night_dead, self.starclan, self.forest = set(), set(), set(), set()
        self.pairs, self.watches, self.searching = {}, {}, True

    def facts(self, step):
        if step.action is DEAL:
            yield from self._deal(step.after)
        parts = (self._fortunes, self._uses, self._sight, self._deaths, self._news, self._rewards, self._clan)
        for part in (*parts, self._starclan, self._forest, self._chat):
            yield from part(step)

    def _present(self, state, clan, *roles):
        return [c.number for c in state.seats if c.clan == clan and c.role in roles and c.number not in self.out]

    def _deal(self, state):
        for cat in state.seats:
            yield [cat.number], "card", cat.role, cat.clan, cat.faction, cat.loner
            if cat.role == "leader":
                yield [cat.number], "领袖", {other.role for other in state.seats if other.clan == cat.clan}
        yield EVERYONE, "Sol", [cat.number for cat in state.seats if cat.role == "sol"]

    def _fortunes(self, step):
        for kind in OWN_FORTUNES:
            for entry in step.traced(kind):
                untold = {"wounded": "cause", "turned": "why", "became": "why"}.get(kind)
                yield [entry["seat"]], kind, {name: value for name, value in entry.items() if name != untold}
        yield from (([entry["seat"]], "out") for entry in step.traced("out"))

    def _outcomes(self, step, watcher=None):
        """Each use of a skill, with what came of it; for a watcher, until she dies."""
        for entry, result in zip_longest(step.ledger, step.ledger[1:]):
            if entry.key == "trace.out" and entry.values["seat"] == watcher:
                return
            if entry.key == "trace.outcome":
                use = entry.values
                yield use["seat"], use["skill"], use["targets"], (result.key, result.values)
            elif entry.key == "trace.became" and entry.values["role"] not in ("kit", "rogue"):  # By its own skill.
                yield entry.values["seat"], entry.values["why"].removeprefix("skill."), [], (entry.values["role"],)

    def _uses(self, step):
        before, after = step.before, step.after
        if step.ordered("fight") and not before.seat(step.action.targets[0]).alive:
            attacker = before.seat(step.action.seat)
            if not (attacker.gifts and attacker.owns("fight")):  # 智慧 would make it 善战, which has no refund.
                yield [attacker.number], "refund"
        for user, skill, targets, result in self._outcomes(step):
            worked, clan = result[0] != "outcome.none", before.seat(user).clan
            target = after.seat(targets[0]) if targets else None
            if skill in OWN_REFLEXES:
                yield [user], skill, skill == "forget" and result
            match skill:
                case "declare_war":
                    yield EVERYONE, "war", clan, step.action.word
                case "heal" if worked:
                    target = before.seat(target.number)
                    yield [user], "healed", target.role == "rogue" or (target.faction, {*target.clans, target.faction})
                case "star_speak":
                    yield [user], "read", target.role, target.faction
                case "star_sight":
                    yield [user], "seen", target.role, target.clan
                case "wisdom":
                    yield targets if target.alive else [], "wisdom"
                case "corrupt" | "birth":
                    yield [user], skill, worked
                    yield targets if worked and skill == "birth" else [], "claimed"
                case "beguile":
                    yield [user], "followers", targets
                case "recollection":
                    yield targets, "a rogue", user
                case "star_gift" | "shadow_gift":
                    yield _numbers(before.members(clan, *MEDICINE_CATS)), "sensed", skill
                case "succession":
                    yield EVERYONE, "succession", clan

    def _sight(self, step):
        for watcher, watched in self.watches.items():
            if step.before.seat(watcher).alive:
                for user, skill, targets, result in self._outcomes(step, watcher):
                    yield [watcher] if watched & {user, *targets} else [], "sight", user, skill, targets, result
        if step.ordered("star_sight") and step.before.seat(step.action.seat).alive:
            self.watches.setdefault(step.action.seat, set()).update(step.action.targets)
        self.watches = {n: seen for n, seen in self.watches.items() if "star_sight" in step.after.seat(n).skills}

    def _deaths(self, step):
        if isinstance(step.action, Expel):
            self.out.add(step.action.seat)
            self.night_dead.discard(step.action.seat)
        for entry in step.traced("out"):
            if entry["cause"] == "famine" or (step.before.stage == "night" and entry["cause"] != "badger"):
                self.night_dead |= {entry["seat"]} - self.out
            else:
                self.out.add(entry["seat"])
                yield EVERYONE, "out by day", entry["seat"]
        if step.closed("night"):
            yield EVERYONE, "out by night", self.night_dead
            self.out, self.night_dead = self.out | self.night_dead, set()
        for entry in step.traced("fate"):
            self.starclan.discard(entry["seat"])
            {"starclan": self.starclan, "forest": self.forest}.get(entry["fate"], set()).add(entry["seat"])
        for entry in step.traced("reborn"):
            yield self.starclan & {entry["seat"]}, "the card chosen before it left", step.traced("omen")
            self.starclan.discard(entry["seat"])
            self.out.remove(entry["seat"])
            yield EVERYONE, "back", entry["seat"]

    def _news(self, step):
        before, after = step.before, step.after
        yield EVERYONE, "card", step.traced("card")
        yield from self._sol(after)
        if step.closed("day") and not after.options["search_every_night"]:
            self.searching = any(cat.role == "rogue" and cat.number not in self.out for cat in after.seats)
        if after.stage == "night":
            yield _numbers(after.living()), "there is a search", self.searching
        yield EVERYONE, "victory", after.day >= 3 and after.victory, after.stage == "over" and after.winners
        for entry in step.traced("ballots"):
            if entry["skill"] == "search" and not any(out["cause"] == "search" for out in step.traced("out")):
                votes = Counter(n for _, named in entry["votes"] for n in named if before.seat(n).alive)
                suspects = ranked(votes, before.lot("search"))[:3]
                yield EVERYONE, "cleared", suspects and before.lot("cleared").pick(suspects)
        for how, seats in self._revealed(step).items():
            yield EVERYONE, how, [(n, after.revealed.get(n)) for n in seats]

    def _sol(self, state):
        """Whoever could strike him now can tell whether he has picked his followers."""
        if any("followers" in cat.choices for cat in state.seats):
            blows = [RULES.skills["fight"], RULES.skills["prowess"]]
            able = [cat for cat in state.seats if any(not guards.why_not_use(RULES, state, cat, s) for s in blows)]
            yield _numbers(able), "Sol has no followers yet"

    def _revealed(self, step):
        """The cats whose roles a rule makes public."""
        before, after = step.before, step.after
        asked = [cat for cat in before.seats if "expose" in cat.choices and cat.alive]
        answered = any("expose" not in after.seat(cat.number).choices for cat in asked)
        by_lot = sorted(after.revealed.keys() - before.revealed.keys()) if step.closed() else []
        rivals = {cat.number for cat in before.seats if cat.alive and cat.faction not in CLANS}
        return {
            "鲁莽": [user for user, skill, *_ in self._outcomes(step) if skill == "reckless"],
            "unmasked": [entry["seat"] for entry in step.traced("gained") if entry["skill"] == "shadow_gift"],
            "exposed": (step.action.targets if step.ordered("choose") else by_lot) if answered else [],
            "won back": [
                entry["seat"]
                for entry in step.traced("turned")
                if entry["faction"] in CLANS and (entry["seat"] in rivals or not step.traced("reborn"))
            ],
        }

    def _rewards(self, step):
        for cat in step.before.seats:
            if "bond" in cat.choices and "bond" not in step.after.seat(cat.number).choices:
                yield [cat.number], "not of the Dark Forest", step.traced("stripped")
        for entry in step.traced("paired"):
            self.pairs[entry["channel"]] = set(entry["seats"])
            yield entry["seats"], "paired", entry
        self.pairs = {channel: pair - self.out for channel, pair in self.pairs.items()}
        for cat in step.after.seats:
            if cat.faction == DARK and (asked := cat.choices.keys() & {"consent", "expose", "bond"}):
                yield [cat.number], "asked", {kind: cat.choices[kind] for kind in asked}

    def _clan(self, step):
        state = step.after
        for clan in state.herbs:
            yield _numbers(state.members(clan, *MEDICINE_CATS)), "herbs"
        for cat in state.seats:
            if "grow" in cat.choices:
                yield [cat.number], "path taken", bool(self._present(state, cat.clan, "medicine_apprentice"))
        if "famine" in state.variants and step.closed("day"):
            for clan in CLANS:
                heads = sum(cat.role not in FED_FIRST for cat in state.members(clan))
                yield _numbers(state.members(clan, "leader")), "heads", heads

    def _starclan(self, step):
        state, action = step.after, step.action
        if not self.starclan:
            return
        ballots = sorted((order.seat, order.word) for order in state.orders if order.skill == "prophecy")
        yield self.starclan, "prophecy", step.traced("omen"), state.omen or (ballots, list(state.deck))
        yield self.starclan, "asked to recall", state.polls.get("recall")
        yield self.starclan, "the count", [entry for entry in step.traced("ballots") if entry["skill"] == "prophecy"]
        for number in self.starclan:
            clan = state.seat(number).clan
            yield [number], "dream sent", clan in state.dreams
            if step.closed():
                yield [number], "medicine cats", self._medicine_cats(step, clan)
        if step.ordered("vigil"):
            clan = state.seat(action.seat).clan
            yield _numbers(state.members(clan, *MEDICINE_CATS)), "dream", action.text

    def _medicine_cats(self, step, clan):
        """As they were before the famine of this nightfall, which is a secret until morning."""
        since = dropwhile(lambda entry: entry.values.get("cause") != "famine", step.ledger)
        heirs = {entry.values["seat"] for entry in since if entry.key == "trace.became"}
        return [n for n in self._present(step.after, clan, *MEDICINE_CATS) if n not in heirs]

    def _forest(self, step):
        if self.forest and step.closed():
            state = step.after
            yield self.forest, "peace is left", ["peace" in each.deck.values() for each in (step.before, state)]
            if state.stage != "night" and "peace" in state.deck.values():
                yield self.forest, "余孽", [(cat.number, cat.clan) for cat in state.side(DARK)]

    def _chat(self, step):
        if step.said:
            action, state = step.action, step.after
            kin = {n for n in self.starclan if state.seat(n).clan == state.seat(action.seat).clan}
            rooms = {"starclan": self.starclan, f"starclan_{state.seat(action.seat).clan}": kin, **self.pairs}
            for name, members in rooms.items():
                if action.seat in members and action.channel in ("", name):
                    yield members, "chat", name, action
