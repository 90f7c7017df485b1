"""Over many random games, the ledger gives every death, conversion, injury and void order its own, true cause."""

from collections import Counter
from contextlib import suppress
from random import Random

import msgspec
import pytest

from moonwarden.adapters.text import Renderer, catalogue
from moonwarden.engine.core import menus, reducer
from moonwarden.engine.core.actions import Amend, Close, Expel, Order
from moonwarden.engine.core.notices import LEDGER, Refusal
from moonwarden.engine.games import rules_of
from tests.sizes import size

# The lines that say why an order came to nothing.
EXCUSES = {
    "bloodmoon": "haunted cursed trapped named_before resisted no_convert saved endured warded already_out",
    "warriors": "not_hostile target_dead not_injured immune already too_many unclaimable outclaimed no_nest unbeaten "
    "spared",
}


class Step:
    def __init__(self, before, action, after, notices):
        self.before, self.action, self.after = before, action, after
        self.ledger = [notice for notice in notices if notice.to == LEDGER]
        self.heard = [notice for notice in notices if notice.to > 0]

    def traced(self, *names, **values):
        keys = [f"trace.{name}" for name in names]
        return [each.values for each in self.ledger if each.key in keys and values.items() <= each.values.items()]

    def killer_of(self, seat):
        pairs = zip(self.ledger, self.ledger[1:], strict=False)
        found = (b for a, b in pairs if (a.key, a.values.get("seat"), b.key) == ("trace.out", seat, "trace.killer"))
        return next((each.values["seat"] for each in found), 0)


def steps(game, seed):
    rules, chance = rules_of(game), Random(seed)
    variants = [name for place, name in enumerate(rules.variants) if seed >> place & 1]
    cast = ["werewolf", "wolf_father", *chance.choices(list(rules.roles), k=13), "servant"] * (game == "bloodmoon")
    state = reducer.new_state(rules, str(seed), {"day_limit": 9}, variants, cast if seed % 2 else ())
    rules.deal(state, len(state.board) or rules.sizes(variants)[:12][-1])
    reducer.start(rules, state)
    while state.stage != "over":
        for move in (*chance.sample(range(1, len(state.seats) + 1), len(state.seats)), Close()):
            if state.stage != "over" and (action := _move(rules, state, move, chance)):
                before = msgspec.msgpack.decode(msgspec.msgpack.encode(state), type=rules.state_type)
                with suppress(Refusal):
                    yield Step(before, action, state, reducer.apply(rules, state, action))


def _move(rules, state, number, chance):
    if isinstance(number, Close):
        return number
    if chance.random() < 0.003:
        fields = [("status", "out"), ("status", rules.statuses[-2]), ("faction", chance.choice(rules.factions[:5]))]
        return chance.choice([Expel(number), *(Amend(number, *field) for field in fields)])
    offers = [offer for offer in menus.menu(rules, state, state.seat(number)) if offer.example()]
    if not offers or chance.random() < 0.4:
        return None
    offer = chance.choice(offers)
    targets = chance.sample(list(offer.targets()), len(offer.example().targets))
    return offer.order(tuple(targets), chance.choice(offer.form.words or ("",)), offer.example().text)


def true_in_blood_moon(step, number, cause, used):
    """Whether the facts bear a cause out. `used` is the (seat, skill) of each order resolved since daybreak."""
    before, seat, killer = step.before, step.before.seat(number), step.killer_of(number)
    counts = {each["target"]: each["votes"] for each in step.traced("count")}
    top = [target for target, votes in counts.items() if votes == max(counts.values())]
    mushroom = before.event == "mushroom"
    return {
        "kill": (killer, "kill") in used and not mushroom,
        "mushroom": (killer, "infect") in used and mushroom,
        "poison": (killer, "poison") in used,
        "shot": (killer, "last_shot") in used,
        "wrath": (killer, "wrath") in used,
        "fog": before.blood == "fog",
        "loyalty": seat.role == "hunter" and before.stage in ("early", "deep", "dawn"),
        "backlash": (number, "infect") in used and before.event == "backlash",
        "pact": number in before.night.signers or any(o.via and o.seat == number for o in before.orders),
        "ward": (number, "ward") in used and bool(step.traced("warded", seat=number)),
        "illness": seat.ill,
        "vote": top == [number],
        "tie": len(top) > 1 and seat.role == "scapegoat",
        "distrust": before.event == "distrust" and number not in counts,
        "skill.infect": not mushroom and before.stage == "deep",
        "event.mushroom": mushroom,
        "skill.cure": before.event == "cure",
    }[cause]


def true_in_warriors(step, number, cause, used):
    before, action = step.before, step.action
    skill, sender = getattr(action, "skill", ""), getattr(action, "seat", 0)
    struck = skill in ("fight", "prowess") and step.killer_of(number) in (0, sender)
    return {
        "fight": struck and (skill == "fight" or any(e["skill"] == "dodge" for e in step.traced("outcome"))),
        "prowess": struck and (skill == "prowess" or bool(step.traced("honed"))),
        "counter": number == sender and bool(step.traced("outcome", skill="counter")),
        "search": before.seat(number).role == "rogue" and any(number in e["seats"] for e in step.traced("suspects")),
        "badger": bool(step.traced("badger", seat=number)),
        "famine": number in before.doomed,
        "reward": bool(step.traced("task")) or "consent" in before.polls,
        "cause.reward": bool(step.traced("task", task="rogues_dealt_with")),
        "skill.corrupt": any(o.skill == "corrupt" and o.targets == (number,) for o in before.orders),
        "skill.beguile": any(number in cat.followers for cat in step.after.seats),
        "skill.exile": number == sender and bool(step.traced("outcome", skill="exile")),
        "skill.birth": before.seat(number).fate == "unborn",
        "skill.recall": "recall" in before.polls,
    }[cause]


def check_fortunes(game, step, used, seen):
    true = true_in_blood_moon if game == "bloodmoon" else true_in_warriors
    for old, new in zip(step.before.seats, step.after.seats, strict=True):
        changes = {
            "out": old.alive and not new.alive,
            "wounded": (old.status, new.status) == ("healthy", "injured"),
            "turned": old.faction != new.faction,
        }
        for change in filter(changes.get, changes):
            causes = [each.get("cause") or each["why"] for each in step.traced(change, seat=old.number)]
            assert causes, (change, old, step.action)
            for cause in causes:
                seen[change, cause] += 1
                by_director = {"red_card": Expel, "amended": Amend, "cause.amended": Amend}.get(cause)
                assert isinstance(step.action, by_director) if by_director else true(step, old.number, cause, used), (
                    cause
                )


def check_orders_that_leave(step, seen):
    """A queued order resolves, is counted, or has a line that says why not."""
    if isinstance(step.action, Order) and not step.ledger:  # It has only replaced another.
        return
    left = {(o.seat, o.skill) for o in (*step.after.orders, *getattr(getattr(step.after, "night", 0), "held", ()))}
    told = {(e["seat"], e["order"].skill) for e in step.traced("used", "returned", "void", "dropped")}
    voters = {voter for each in step.traced("ballots") for voter, _ in each["votes"]}
    replaced = {each.to for each in step.heard if each.key == "receipt.replaces"}
    for order in step.before.orders:
        if order.due and (order.seat, order.skill) not in left | told and step.after.stage != "over":
            assert order.seat in voters | replaced, (order, step.action)
    seen.update(("order", name) for name in ("returned", "void") if step.traced(name))


def check_vain_orders(game, step, pending, seen):
    """An attack, a cure or a claim that changes nothing says why. In Blood Moon that may come later in the night."""
    excuses = {f"trace.{name}" for name in EXCUSES[game].split()}
    seen.update(("excuse", each.key) for each in step.ledger if each.key in excuses)
    if game == "warriors":
        explained = False
        for each in step.ledger:
            explained = each.key != "trace.used" and (
                explained or each.key in excuses or each.values.get("skill") in ("survive", "counter")
            )
            assert explained or each.key != "outcome.none", step.ledger
        return
    answers = excuses | {"trace.out", "trace.turned"}
    for each in step.ledger:
        if each.key == "trace.used" and (order := each.values["order"]).skill in ATTACKS:
            pending += order.targets
        elif each.key in ("trace.haunted", "trace.cursed") and pending and order.skill in ATTACKS:
            del pending[-len(order.targets) :]
        elif each.key in answers and pending:
            pending.pop()
    assert not pending or step.after.stage in ("deep", "dawn", "shot", "over"), step.action


ATTACKS = ("kill", "infect", "poison", "last_shot", "cure", "wrath")
# Each of these must turn up, or the games have not tested it.
USUAL = {
    "bloodmoon": "kill mushroom poison shot wrath loyalty ward illness vote tie distrust pact red_card amended "
    "skill.infect event.mushroom void returned trace.trapped trace.resisted trace.saved trace.endured trace.no_convert",
    "warriors": "fight prowess search badger famine red_card amended skill.corrupt skill.beguile skill.birth void "
    "trace.not_hostile trace.not_injured trace.immune trace.already trace.target_dead trace.outclaimed",
}


@pytest.mark.long
@pytest.mark.parametrize(("game", "quick"), [("bloodmoon", 90), ("warriors", 24)])
def test_every_death_conversion_injury_and_void_order_has_its_own_cause(game, quick):
    seen, worded = Counter(), set()
    renderer = Renderer(catalogue(game), "zh", ["P"] * 60)
    for seed in range(size(quick, full=quick * 40)):
        used, pending = set(), []
        for step in steps(game, seed):
            used |= {(each["seat"], each["order"].skill) for each in step.traced("used")}
            check_fortunes(game, step, used, seen)
            check_orders_that_leave(step, seen)
            check_vain_orders(game, step, pending, seen)
            used = set() if step.traced("moon") else used
            renderer.render_lines(each for each in step.ledger if each.key not in worded)
            worded |= {each.key for each in step.ledger}
    print(f"\n{game}:", dict(seen.most_common()))
    assert set(USUAL[game].split()) - {name for _, name in seen} == set()
    causes = [catalogue(game).text(key, "zh") for key in catalogue(game).terms("cause")]
    assert len(set(causes)) == len(causes)
