"""The computer player of Warriors. It cannot talk, so it knows a clanmate only when a skill has shown it one."""

from typing import Final

from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.computer import Partisan, Values
from moonwarden.engine.core.menus import Offer
from moonwarden.engine.core.views import SeatView
from moonwarden.engine.games.warriors.limits import UNHINDERED
from moonwarden.engine.games.warriors.state import CLANS, DARK, ROGUE, SOL, rival_in

BLOWS_TO_KILL: Final = 2
# The odds, each time that a leader is asked, of war before the victory is announced, and of war on a friendly clan.
HASTE: Final = 0.1
FEUDS: Final = 0.02
SOLS_TARGETS: Final = ("thunder", "wind")


class CatComputer(Partisan):
    def __init__(self, seat: int, seed: str) -> None:
        super().__init__(seat, seed)
        self.clan_war = False  # 四族混战 is announced. Until then, the clans are friends.
        self.hurt = False
        self.cleared: set[int] = set()  # Known to be no rogue.
        self.blows: dict[int, int] = {}  # That it has aimed at each cat.

    def allied(self, faction: str) -> bool:
        if self.faction in CLANS and faction in CLANS and not self.clan_war:
            return True
        return faction == self.faction != ROGUE

    def act(self, view: SeatView) -> list[Order]:
        """黑化 takes the whole night, so only ballots and answers go with it."""
        orders = super().act(view)
        if any(order.skill == "corrupt" for order in orders):
            return [
                order
                for order in orders
                if order.skill == "corrupt" or view.rules.skills[order.skill].tags & UNHINDERED
            ]
        return orders

    # What it hears

    def _hear_victory(self, news: Values) -> None:
        self.clan_war = news["victory"] == "clan_war"

    def _see(self, seen: Values) -> None:
        """One cat's faction, or that of Sol's new followers."""
        named = seen["target"]
        for number in [named] if isinstance(named, int) else named:
            self.note(number, seen["faction"])

    def _recognise(self, news: Values) -> None:
        if news["role"] in (ROGUE, SOL):  # These two roles are factions as well.
            self.note(news["seat"], news["role"])

    def _watch(self, seen: Values) -> None:
        self.note(seen["target"], seen["clan"][0] if seen["clan"] else ROGUE)

    def _meet(self, pair: Values) -> None:
        for number in pair["seats"] if self.faction == DARK else ():
            self.note(number, DARK)

    def _forget(self, news: Values) -> None:
        self.sides.pop(news["seat"], None)
        self.blows.pop(news["seat"], None)

    def _bleed(self, _: Values) -> None:
        self.hurt = True

    def _mend(self, _: Values) -> None:
        self.hurt = False

    def _be_reborn(self, birth: Values) -> None:
        self.faction, self.hurt = birth["clan"], False

    heeds = {
        **Partisan.heeds,
        **dict.fromkeys(("outcome.read", "outcome.faction", "you.heal", "you.heal_changed"), _see),
        **dict.fromkeys(("you.heal_rogue", "you.recollect"), lambda self, seen: self.note(seen["target"], ROGUE)),
        **dict.fromkeys(("news.back", "news.won_back"), _forget),
        **dict.fromkeys(("you.healed", "you.healed_with_skill"), _mend),
        "outcome.seen": _watch,
        "news.revealed": _recognise,
        "news.unmasked": lambda self, news: self.note(news["seat"], DARK),
        "news.victory": _hear_victory,
        "news.cleared": lambda self, news: self.cleared.add(news["seat"]),
        "you.injured": _bleed,
        "you.paired": _meet,
        "you.corrupted": lambda self, _: self.join(DARK),
        "you.follow": lambda self, _: self.join(SOL),
        "you.exiled": lambda self, _: self.join(ROGUE),
        "you.won_back": lambda self, back: self.join(back["clan"]),
        "you.reborn": _be_reborn,
        "you.herbs": lambda self, _: self.decided.discard("heal"),
        "ask.disable": lambda self, _: self.decided.discard("disable"),
        "ask.claim": lambda self, _: self.decided.discard("birth"),
    }

    # What it does

    def _declare_war(self, offer: Offer) -> Order | None:
        public = self.view.public
        rival = rival_in(public.variants)
        enemies = [*SOLS_TARGETS] if self.faction == SOL else [n for n in (rival, *CLANS) if not self.allied(n)]
        if self.draw() < FEUDS:
            enemies = [*CLANS]
        elif not public.victory and self.draw() > HASTE:
            return None
        declared = next((fact.values["factions"] for fact in self.view.facts if fact.key == "status.war"), ())
        words = [word for name in enemies if name not in declared and (word := f"faction.{name}") in offer.form.words]
        return offer.order(word=self.one_of(words)) if words else None

    def _strike(self, offer: Offer) -> Order | None:
        """It never hears whether a blow landed, so it gives each cat enough to kill, and moves on."""
        strangers = self.strangers()
        if offer.skill.id == "prowess" and self.allied(CLANS[0]) and self.allied(CLANS[1]):
            strangers = []  # 善战 wounds anyone, and most strangers are friends.
        foes = self.foes()
        begun = [number for number in (*foes, *strangers) if self.blows.get(number, 0) % BLOWS_TO_KILL]
        fresh_foes = [number for number in foes if number not in self.blows]
        if order := self.aim(offer, [begun, fresh_foes, foes + strangers]):
            self.blows[order.targets[0]] = self.blows.get(order.targets[0], 0) + 1
        return order

    def _heal(self, offer: Offer) -> Order | None:
        """Wounds are secret, but for its own."""
        return self.aim(offer, [[self.seat] if self.hurt else [], self.friends() + self.strangers()])

    def _arm(self, offer: Offer) -> Order | None:
        return self.aim(offer, [self.friends(), self.strangers()])

    def _inspect(self, offer: Offer) -> Order | None:
        return self.aim(offer, [self.strangers(), self.friends()])

    def _recruit(self, offer: Offer) -> Order | None:
        return self.aim(offer, [self.strangers() + self.foes()])

    def _beguile(self, offer: Offer) -> Order | None:
        order = self._recruit(offer)
        for number in order.targets if order else ():
            self.note(number, SOL)
        return order

    def _search(self, offer: Offer) -> Order | None:
        rogues = [number for number, faction in self.sides.items() if faction == ROGUE]
        return self.aim(offer, [rogues, [n for n in self.strangers() if n not in self.cleared]])

    def _claim(self, offer: Offer) -> Order | None:
        return self.aim(offer, [[number for number in offer.targets() if self.sides.get(number) != ROGUE]])

    def _consent(self, offer: Offer) -> Order | None:
        """When it does not agree, 拒绝 is next on its menu."""
        return offer.order() if self.draw() < 0.5 else None

    moves = {
        **dict.fromkeys(("fight", "prowess"), _strike),
        **dict.fromkeys(("star_speak", "star_sight"), _inspect),
        "corrupt": _recruit,
        "beguile": _beguile,
        "declare_war": _declare_war,
        "heal": _heal,
        "wisdom": _arm,
        "search": _search,
        "birth": _claim,
        "agree": _consent,
        "vigil": Partisan.never,
    }


COMPUTER: Final = CatComputer
