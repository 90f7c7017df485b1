"""How the Dark Forest's computers play. The living have no chat, so they work together through what they say in public.

A recruiter speaks up for its recruit, and accuses a cat that resisted it. From those words each knows its kin, whom
not to recruit, and whom to kill. Sol's side shares the false promises and the ambush.
"""

from collections.abc import Iterator
from typing import Final

from moonwarden.engine.core.actions import Order
from moonwarden.engine.core.menus import Offer
from moonwarden.engine.core.mind.statements import Statement
from moonwarden.engine.games.warriors.computers_record import FIGHTERS, INCORRUPTIBLE
from moonwarden.engine.games.warriors.computers_talk import Talker
from moonwarden.engine.games.warriors.state import CLANS, DARK, MEDICINE_CATS, MORNING, NIGHT

BLOWS: Final = ("fight", "prowess")
HUNTS_FROM: Final = 6  # The night. Earlier blows cost recruits, and give the clans the three heals of 狮虎之战.
SHIELDED: Final = 0.4  # Kin get a false blow this near the top of the clans' list, as a share of the fighters.

# A recruit's worth, beside a fighter's 1. A turned warrior loses 战斗, while an idler keeps a blow or may gain one.
IDLER: Final = 2.3
WITHSTOOD: Final = 2.5  # The clans will not test it soon.
AS_GOOD: Final = 0.7  # Recruiters cannot confer, so they share out the cats that are this near the best.
GRADUATES: Final = 1.4  # The medicine cats to expect in a clan from day 3, when their apprentices have joined them.


class Schemer(Talker):
    acts = 0  # In this stage.
    _stalked = 0  # The cat that it struck as the night ended.

    # What it knows

    def new_stage(self) -> None:
        """A foe that was promised a blow and took no harm has found one of its own."""
        super().new_stage()
        record, self.acts = self.record, 0
        if record.stage == NIGHT and self.foe and record.day not in self.hurt_on:
            for striker, target in record.planned.items():
                if target == self.seat and striker not in record.people:
                    self.note(striker, record.foes)

    def _hints(self) -> list[tuple[int, int, bool]]:
        """Speaker, target and hostility of the opinions that its own side has probably given."""
        record, own = self.record, self.view.faction
        return [
            (speaker, target, hostile)
            for (speaker, target), hostile in record.hints.items()
            if self.factions.get(speaker, "" if speaker in record.people else own) == own
        ]

    def kin(self) -> list[int]:
        """Its mates, and those that their words make likely."""
        record, own = self.record, self.view.faction
        readers = {source for (source, _), foe in record.results.items() if foe}
        likely = set(record.claimants(*INCORRUPTIBLE)) - readers - record.people
        for speaker, target, hostile in self._hints():
            likely |= {speaker} if hostile else {speaker, target}
        return [seat for seat in self.others if self.factions.get(seat, own if seat in likely else "") == own]

    def scarred(self) -> list[int]:
        """The kin that have taken a real blow."""
        kin, struck = self.kin(), self.record.struck
        false = {self.seat, *kin}
        return [seat for seat in kin if struck.get(seat, set()).intersection(self.others) - false]

    def marked(self) -> list[int]:
        """The cats that its side has accused, in order. The dead are among them."""
        kin = {self.seat, *self.kin()}
        return list(dict.fromkeys(target for _, target, hostile in self._hints() if hostile and target not in kin))

    def yields(self) -> dict[int, float]:
        """The odds of 黑化 on each cat. Leaders are among the first day's fighters, and medicine cats never fight."""
        record = self.record
        resisted = {*self.resisted(), *self.marked()}
        idlers = [seat for seat in self.others if seat not in record.fighters]
        veterans = [seat for seat in self.others if seat in record.fighters - record.latecomers]
        odds, known = dict.fromkeys(self.others, 0.95), resisted.union(self.kin())
        for group, each_clan in ((idlers, GRADUATES if record.day > 2 else 1), (veterans, 1)):
            unknown = len(set(group) - known) + 0.01
            immune = len(CLANS) * each_clan - len(resisted.intersection(group))
            odds |= dict.fromkeys(group, min(max(1 - immune / unknown, 0.2), 0.7))
        for seat in self.others:
            if seat in self.roles:
                odds[seat] = self.roles[seat] not in INCORRUPTIBLE
            elif seat in resisted or record.claims.get(seat) in INCORRUPTIBLE:
                odds[seat] = 0.05 / (1 + self.named("corrupt").count(seat))
        return odds

    # What it says

    def speak(self, at_length: bool) -> Iterator[Statement]:
        record = self.record
        if self.foe and at_length and record.foes == DARK:
            yield from self._signals()
        elif self.foe and not at_length and self._lures_healers():
            yield Statement("wounded")
        yield from super().speak(at_length)

    def _signals(self) -> Iterator[Statement]:
        record, kin = self.record, self.kin()
        told = {target for _, target, _ in self._hints()}
        for seat in self.named("corrupt", since=record.day - 1):
            if seat in self.others and seat not in told:
                if seat in self.mates():
                    yield Statement("defend", seat, reason="feels_right")
                elif seat not in kin:
                    yield Statement("accuse", seat, reason="untested")

    def _lures_healers(self) -> bool:
        """A medicine cat that has spent the day's 医者 on a false cry cannot heal itself tonight."""
        record = self.record
        quiet = record.stage == MORNING and not record.wounded and not record.blows(self.seat)
        able = self.view.status == "healthy" and any(map(self.view.skills.get, BLOWS))
        return quiet and able and self._hunts_tonight() and any(s not in record.fighters for s in self.prey()[:1])

    def _at_risk(self, share: float) -> list[int]:
        """The kin among the clans' next targets."""
        record, kin = self.record, self.kin()
        return [seat for seat in self.sweep(record.beliefs()[1])[: int(share * len(record.fighters))] if seat in kin]

    def announced_blow(self) -> int:
        """A false promise takes the place of a real blow on its kin, or draws one onto a cat that it cannot hurt."""
        record = self.record
        if not self.foe:
            return super().announced_blow()
        if record.victory == "clan_war" or not record.strikes_only_foes(self.clan):
            return 0
        kin = self.kin()
        begun = [seat for seat in kin if record.blows(seat) == 1]
        decoys = [seat for seat in self.sweep(record.beliefs()[1]) if seat not in kin and not record.blows(seat)]
        decoys.sort(key=set(self.marked()).__contains__, reverse=True)  # First the cats that resisted 黑化.
        return next(iter(begun or self._at_risk(SHIELDED) or decoys), 0)

    # What it does

    def prey(self) -> list[int]:
        """The leaders and medicine cats that the tasks call for. A wounded cat is a blow away from death."""
        record, own = self.record, self.view.faction
        dark, kin = own == DARK, self.kin() if self.foe else []
        worth = self.worth({"leader": 1.0} | dict.fromkeys(MEDICINE_CATS, 1.2 if dark else -0.2))
        earlier, urged = self.named(*BLOWS), self.urged[1] if self.urged[0] >= record.day - 1 else 0
        quarry = (urged or self._quarry()) if dark else 0

        def score(seat: int) -> float:
            unmoved = seat not in record.ever_wounded and earlier.count(seat) >= 2  # Its blows are void on that cat.
            spared = seat in record.ever_wounded and earlier.count(seat) >= 2  # Only 星族之赐 survives an ambush.
            weight = 0.1 if unmoved else 3 if seat in record.wounded else 1
            return (0.2 + worth[seat] + spared) * weight + (seat == urged) + 10 * (seat == quarry and not unmoved)

        enemies = [seat for seat in self.others if self.factions.get(seat, record.clans.get(seat)) != own]
        return self.ranked(score, [seat for seat in enemies if seat not in kin])

    def _quarry(self) -> int:
        """The accused cat that the tasks need next. It follows from public words, so that all strike the same one."""
        record = self.record
        leaders, healers = record.slain.count(True), record.slain.count(False)
        # In 群星之战 the leader comes last: a bereft clan's blows kill the cats that are still to be recruited.
        needs_leader = healers > leaders if record.victory == "stars" else not leaders or healers >= max(leaders + 1, 2)
        living = [seat for seat in self.marked() if seat in record.present]
        return min(living, key=lambda seat: (seat in record.fighters) != needs_leader, default=0)

    @property
    def _must_grow(self) -> bool:
        return self.record.foes == DARK and self.record.victory != "clan_war"

    def _hunts_tonight(self) -> bool:
        """The Dark Forest first grows. Then it strikes on even nights, all together, and recruits on odd ones."""
        day = self.record.day
        return not self._must_grow or self.urged[0] == day or (day >= HUNTS_FROM and day % 2 == 0)

    def ambush(self, offer: Offer) -> Order | None:
        """The first blow falls as the night ends, and the second as the day begins."""
        record, prey = self.record, self.prey()
        if record.stage == MORNING and self._stalked:
            stalked, self._stalked = self._stalked, 0
            return self.aim(offer, [stalked, *prey])
        if record.stage == NIGHT and self._hunts_tonight():
            order = self.aim(offer, prey) if self.acts > 1 else None
            self._stalked = order.targets[0] if order else 0
            return order
        strikers = [seat for seat in reversed(prey) if record.planned.get(seat) == self.seat]
        if record.stage == MORNING and self.acts == 2 and len(strikers) + (self.view.status == "injured") > 1:
            return self.aim(offer, strikers)  # A wounded warrior loses 战斗.
        return None if self._must_grow else self.aim(offer, [seat for seat in prey[:4] if seat in record.wounded])

    def corrupt(self, offer: Offer) -> Order | None:
        record, kin, yields = self.record, self.kin(), self.yields()
        armed = any(self.view.skills.get(name) and (record.day, name) not in self.used for name in BLOWS)
        if armed and self._hunts_tonight() and self.view.status == "healthy":
            return None

        def promise(seat: int) -> float:
            safety = (WITHSTOOD if seat in record.withstood else 1) - 0.8 * (seat in record.named)
            return yields[seat] * safety * (1 if seat in record.fighters else IDLER)

        ranked = sorted((seat for seat in self.others if seat not in kin), key=promise, reverse=True)
        if not kin or not ranked:
            return self.aim(offer, self.ranked(promise, ranked))
        best = [seat for seat in ranked if promise(seat) >= AS_GOOD * promise(ranked[0])]
        place = sum(seat < self.seat for seat in kin) + record.day
        return self.aim(offer, [best[place % len(best)], *ranked])

    def beguile(self, offer: Offer) -> Order | None:
        worth, taken = self.worth(dict.fromkeys(FIGHTERS, 1)), {*self.named("beguile"), *self.mates()}
        return self.aim(offer, self.ranked(worth.__getitem__, [seat for seat in self.others if seat not in taken]))
