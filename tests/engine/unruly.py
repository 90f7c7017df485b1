"""A game of computers, players who pick anything from the menu, nonsense, silence, and a director who meddles."""

from collections import Counter
from contextlib import suppress
from random import Random

import msgspec

from moonwarden.adapters.text import LANGUAGES, Renderer, catalogue
from moonwarden.engine.core import menus, reducer, screens
from moonwarden.engine.core.actions import Amend, Close, Expel, Order, Say, Withdraw
from moonwarden.engine.core.computer import ACT
from moonwarden.engine.core.mind.statements import Shorthand
from moonwarden.engine.core.notices import PUBLIC, Refusal
from moonwarden.engine.core.skills import COMMON
from moonwarden.engine.core.state import OVER
from moonwarden.engine.core.views import DirectorView, PublicView, SeatView
from moonwarden.engine.games import rules_of
from moonwarden.engine.games.computers import team_for
from moonwarden.engine.service import play, staffing, undo
from moonwarden.engine.service.changes import Changes
from moonwarden.engine.service.records import Match, Member, Setup
from moonwarden.engine.service.timetable import Timetable
from moonwarden.engine.service.undo_steps import Journal
from moonwarden.engine.service.work import NOBODY, UnitOfWork
from tests.engine.games.classic.scenes import EVERY_BLOCK, draw_cast

FIELDS = ("status", "status", "role", "faction", "faction", "grant", "revoke")
# A skill shows in the ledger when it is used, or counted. These others show by a message of their own.
SIGNS = {
    "vote.abstained": "abstain",
    "vote.illness": "illness",
    "vote.idiot": "close_call",
    "vote.tie_exiled": "wrongful_death",
    "trace.endured": "toughness",
    "daybreak.card_shown": "loyalty",
    "day.blasted": "blast",
    "sense.wolf": "growl",
    "shown.voteless": "close_call",
    "result.medium": "medium",
    "you.clan_roles": "lead",
    "trace.frail": "frail",
}


def fired_by(state, notice):
    key, values = notice.key, notice.values
    match key:
        case "trace.used":
            return [("skill", values["order"].skill), ("skill", values["order"].via)]
        case "trace.ballots" | "trace.outcome":
            return [("skill", values["skill"])] if values.get("votes", True) else []
        case "result.side":
            hidden = state.seat(values["target"]).wolf and values["faction"] != "wolf"
            return [("skill", values["skill"]), *[("skill", "disguise")] * hidden]
        case "trace.became":
            return [tuple(values["why"].split("."))]
        case "trace.moon":
            return [("event", event) for event in (*values["events"], values["moon"])]  # An eclipse is only a moon.
        case "trace.card" | "trace.task" | "news.victory":
            return values.items()
        case "trace.resisted" if "antibodies" in state.seat(values["seat"]).skills:
            return [("skill", values["resistance"])]
        case "trace.out" if values["cause"] == "fight" and "hostility" in state.seat(values["seat"]).skills:
            return [("skill", "hostility")]
        case "you.blocked" if values["cause"].startswith("card.") and "old_ways" in state.seat(notice.to).skills:
            return [("skill", "old_ways")]
    return [("skill", SIGNS[key])] if key in SIGNS else []


def any_value(option, chance):
    if isinstance(option.default, bool | str):
        return chance.choice(option.choices or (True, False))
    return type(option.default)(chance.uniform(option.least, min(option.most, 2 * option.default)))


def any_order(offer, chance):
    form, targets = offer.form, list(offer.targets())
    count = chance.randint(form.least, max(form.least, min(form.most, 4)))
    text = "……" if form.text and not form.text_optional else ""
    return offer.order(tuple(chance.sample(targets, min(count, len(targets)))), chance.choice(form.words or [""]), text)


class OverheardWork(UnitOfWork):
    """One job for a whole game. It is committed only when an undo reads the archive, which keeps the games quick."""

    def __init__(self, store, cache, listener):
        super().__init__(cache, 1_900_000_000, self._commit, NOBODY)
        self.store, self.listener = store, listener

    def post(self, match, notices, *kind):
        self.listener(notices)
        super().post(match, notices, *kind)

    async def _commit(self):
        changes, self.changes = self.changes, Changes()
        await self.store.commit(changes)
        self.cache.outbox = {message.id: message for message in changes.messages[-3:] if message.address}
        return self.store.archive


class UnrulyGame:
    def __init__(self, game, number, fired):
        self.rules = rules = rules_of(game)
        self.chance = chance = Random(f"{game} {number}")
        self.fired = fired
        variants = [variant for variant in rules.variants if chance.random() < 0.25]
        options = {name: any_value(option, chance) for name, option in rules.options.items() if chance.random() < 0.2}
        count = min(chance.choices(rules.sizes(variants), k=chance.choice([1, 8, 8])))  # Small tables end in more ways.
        cast = chance.choice([(), *rules.boards.values()]) if rules.kit else ()
        if rules.kit and chance.random() < 0.3:
            self.rules = rules = rules_of(game := EVERY_BLOCK.id)
            cast = draw_cast(rules, count, chance)
            options.pop("wolves_win", None)
        count = len(cast) or count
        self.seats = range(1, count + 1)
        setup = Setup(options, tuple(variants), Timetable(quick=True), aliases=chance.random() < 0.2, cast=cast)
        self.match = Match(number, game, ["test:room:1"], "", setup, members=[Member("test:user:0", "", directs=True)])
        self.match.state = reducer.new_state(rules, str(number), options, variants, cast)
        rules.deal(self.state, count)
        by_chance = (
            self.seats if chance.random() < 0.9 or count > 16 else ()
        )  # Thinking is slow, and finds fewer corners.
        self.team = team_for(PublicView(rules, self.state), self.seats, str(number), Shorthand(), by_chance)
        self.renderers = [
            Renderer(catalogue(game), language, [f"P{seat}" for seat in self.seats]) for language in LANGUAGES
        ]
        self.silence, self.whims = chance.choice([0, 0.1, 0.5, 0.95]), chance.choice([0.1, 0.5, 1])
        self.meddling = chance.choice([0, 0.03, 0.3])
        self.shunned = {skill for skill in rules.skills if chance.random() < 0.1}  # Without war, say, others thrive.
        self.stages_left = (len(rules.stages) + 3 * count * any(s.turn for s in rules.stages)) * self.state.options[
            "day_limit"
        ]

    @property
    def state(self):
        return self.match.state

    async def play(self, store, cache):
        chance = self.chance
        self.work = OverheardWork(store, cache, self.hear)
        play.begin(self.work, self.match, self.state, [self.enrol() for _ in self.seats], list(self.renderers[0].names))
        if chance.random() < 0.3:
            self.prop_up_the_smallest_faction()
        while self.state.stage != OVER:
            assert self.stages_left, "The game has outlived its day limit."
            self.stages_left -= 1
            for seat in chance.sample(self.seats, len(self.seats)):
                if chance.random() >= self.silence:
                    self.take_turn(seat)
            self.attempt(self.nonsense())
            if chance.random() < self.meddling:
                await self.meddle()
            if chance.random() < 0.05:
                self.store_and_look()
            if self.state.stage != OVER:
                play.act(self.work, self.match, Close())
        assert self.state.winners
        assert self.match.phase == "ended"
        assert sorted(member.seat for member in self.match.members if member.seat) == list(self.seats)
        self.store_and_look()

    def enrol(self):
        number = len(self.match.members)
        self.match.members.append(member := Member(f"test:user:{number}", f"P{number}", "signed"))
        return member

    def prop_up_the_smallest_faction(self):
        faction, _ = Counter(seat.faction for seat in self.state.seats).most_common()[-1]
        for seat in self.chance.sample(self.seats, self.chance.randint(1, len(self.seats) // 2)):
            self.attempt(Amend(seat, "faction", faction))

    def take_turn(self, seat):
        chance, state = self.chance, self.state
        if chance.random() >= self.whims:
            moves = self.team.players[seat].move(ACT, SeatView(self.rules, state, seat))
            orders = [move for move in moves if isinstance(move, Order)]
        elif offers := menus.menu(self.rules, state, state.seat(seat)):
            orders = [any_order(chance.choice(offers), chance)]
        else:
            orders = []
        for order in [order for order in orders if order and order.skill not in self.shunned]:
            with suppress(Refusal):
                play.act(self.work, self.match, order)
                self.fired["skill", order.skill] += COMMON in self.rules.skills[order.skill].tags

    def nonsense(self):
        chance, rules = self.chance, self.rules
        seat = chance.choice(self.seats)
        names = chance.choice([list(rules.skills), list(self.state.seat(seat).skills) or list(rules.skills)])
        skill = rules.skills[chance.choice(names)]
        text = chance.choice(["", "", "", "{0} 你好", "长" * 1001])
        targets = tuple(chance.choices(range(-1, len(self.seats) + 2), k=chance.choice([0, 1, 1, 1, 2, 4])))
        word = chance.choice(["", *skill.form.words])
        via = chance.choice(names) if chance.random() < 0.1 else ""
        order = Order(seat, skill.id, targets, word, text, standing=chance.random() < 0.1, via=via)
        withdrawal = Withdraw(seat, chance.choice(["", "", skill.id, skill.slot]))
        return chance.choice([order, order, withdrawal, Say(seat, text, chance.choice(["", *rules.channel_ids]))])

    async def meddle(self):
        roll = self.chance.random()
        if roll < 0.7 or self.state.stage == OVER:
            self.attempt(self.intervention())
        elif roll < 0.85:
            staffing.substitute(self.work, self.match, self.chance.choice(self.seats), self.enrol())
            self.fired["director", "substitute"] += 1
        elif roll < 0.92:
            await self.regret(self.chance.choice([Close(), self.intervention()]))
        else:
            with suppress(Refusal):
                await self.take_back(whole_stage=self.chance.random() < 0.5)
                self.stages_left += 50

    def intervention(self):
        seat, field = self.chance.randint(0, len(self.seats) + 1), self.chance.choice(FIELDS)
        if self.chance.random() < 0.2:
            return Expel(seat)
        return Amend(seat, field, self.chance.choice([*self.rules.amendable(field), "nothing"]))

    async def regret(self, action):
        """An undo brings back the very table that there was."""
        before, entry = self.stored(), self.match.entries + 1
        if self.attempt(action) and self.state.stage != OVER:
            await self.take_back(whole_stage=False, entry=entry)
            assert self.stored() == before

    async def take_back(self, whole_stage, entry=0):
        journal = await Journal.read(await self.work.archive(), self.match)
        if entry:
            step = await journal.step(str(entry))
        else:
            step = await journal.this_stage() if whole_stage else next(iter(await journal.offered()), None)
        if not step:
            return
        await undo.take_back(self.work, self.match, journal, step)
        self.fired["director", "undo"] += 1
        for message in self.work.changes.messages:
            self.word(message.lines)

    def attempt(self, action):
        """Returns whether it was taken. A refusal changes nothing."""
        before = msgspec.msgpack.encode(self.state)
        try:
            play.act(self.work, self.match, action)
        except Refusal as refused:
            assert msgspec.msgpack.encode(self.state) == before
            self.word(refused.lines)
            return False
        self.fired["director", "red card"] += isinstance(action, Expel)
        return True

    def hear(self, notices):
        state = self.state
        for notice in notices:
            assert notice.to <= len(self.seats)
            for thing in fired_by(state, notice):
                self.fired[thing] += 1
            if notice.to >= PUBLIC:
                self.team.hear(notice.to, notice.key, notice.values)
        self.word(notices)

    def word(self, lines):
        """The rarer a message, the more of its uses are put into words."""
        for each in lines:
            uses = self.fired[each.key] = self.fired[each.key] + 1
            if uses < 20 or uses % 101 == 0:
                for renderer in self.renderers:
                    renderer.render(each.key, **{**each.values, "due": 0})

    def stored(self):
        return msgspec.json.decode(msgspec.json.encode(self.state), type=self.rules.state_type)

    def store_and_look(self):
        rules = self.rules
        state = self.match.state = self.stored()
        self.word(screens.status(SeatView(rules, state, self.chance.choice(state.seats).number)))
        self.word([*rules.seating(state), *rules.tally(state), *screens.overview(DirectorView(rules, state))])
