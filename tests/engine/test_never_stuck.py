"""Unruly games: nothing raises, every game ends, and everything in the rules fires. LONG=1 plays 100,000 of each."""

import os
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

import msgspec
import pytest

from adapters.catalogue import LANGUAGES, Voice, catalogue
from bot.rehearsal.script import parse_script
from engine.core import menus, reducer, views
from engine.core.actions import Amend, Close, Expel, Order, Say, Withdraw
from engine.core.notices import PUBLIC, Refusal
from engine.core.table import OVER
from engine.errors import OperatorError
from engine.games import GAMES, computer_for, rules_of
from engine.games.bloodmoon import moons
from engine.games.warriors import cards, tasks, victory

LONG = round(100_000 * float(os.environ.get("LONG") or 0))
FIELDS = ("status", "status", "role", "faction", "faction", "grant", "revoke")

# A skill shows in the ledger when it is used, or counted. These others show by a message of their own.
SIGNS = {
    "vote.abstained": "abstain",
    "vote.illness": "illness",
    "vote.idiot": "close_call",
    "vote.tie_exiled": "wrongful_death",
    "trace.endured": "toughness",
    "daybreak.card_shown": "loyalty",
    "result.medium": "medium",
    "you.clan_roles": "lead",
    "trace.frail": "frail",
}
TASKS = [task for side in (tasks.CLAN_TASKS, tasks.DARK_TASKS) for listed in side.values() for task in listed]
BESIDES_SKILLS = {
    "bloodmoon": {("event", event) for event in (*moons.MOON_OF, *moons.BLOOD_EVENTS)},
    "warriors": {
        *(("card", card) for card in cards.CARDS),
        *(("victory", name) for name in victory.VICTORIES),
        *(("task", task.id) for task in TASKS),
        *(("reward", task.id) for task in TASKS if task.reward),
    },
}


def fired_by(table, notice):
    key, values = notice.key, notice.values
    match key:
        case "trace.used":
            return [("skill", values["order"].skill), ("skill", values["order"].via)]
        case "trace.ballots" | "trace.outcome":
            return [("skill", values["skill"])] if values.get("votes", True) else []
        case "trace.moon":
            return [("event", event) for event in values["events"]]
        case "trace.card" | "trace.task" | "news.victory":
            return values.items()
        case "trace.resisted" if "antibodies" in table.seat(values["seat"]).skills:
            return [("skill", values["resistance"])]
        case "trace.out" if values["cause"] == "fight" and "hostility" in table.seat(values["seat"]).skills:
            return [("skill", "hostility")]
        case "you.blocked" if values["cause"].startswith("card.") and "old_ways" in table.seat(notice.to).skills:
            return [("skill", "old_ways")]
    return [("skill", SIGNS[key])] if key in SIGNS else []


@pytest.fixture
def fired(monkeypatch):
    """A reward has fired when it has done something, and not when it has lapsed for want of a candidate."""
    counts = Counter()

    def watched(task):
        def reward(table):
            before = len(table.notices)
            task.reward(table)
            counts["reward", task.id] += len(table.notices) > before

        return replace(task, reward=reward) if task.reward else task

    for side in (tasks.CLAN_TASKS, tasks.DARK_TASKS):
        for name, listed in side.items():
            monkeypatch.setitem(side, name, tuple(map(watched, listed)))
    return counts


def any_value(option, chance):
    if isinstance(option.default, bool | str):
        return chance.choice(option.choices or (True, False))
    return type(option.default)(chance.uniform(option.least, min(option.most, 2 * option.default)))


class UnrulyGame:
    """Computers, players who pick anything from the menu, nonsense, silence, and a director who meddles."""

    def __init__(self, game, number, fired):
        self.rules = rules = rules_of(game)
        self.chance = chance = Random(f"{game} {number}")
        self.fired = fired
        variants = [variant for variant in rules.variants if chance.random() < 0.25]
        options = {name: any_value(option, chance) for name, option in rules.options.items() if chance.random() < 0.2}
        count = min(chance.choices(rules.sizes(variants), k=chance.choice([1, 8, 8])))  # Small tables end in more ways.
        self.table = reducer.new_table(rules, str(number), options, variants)
        rules.deal(self.table, count)
        self.seats = range(1, count + 1)
        self.computers = {seat: computer_for(game, seat, str(number)) for seat in self.seats}
        self.voices = [Voice(catalogue(game), language, [f"P{seat}" for seat in self.seats]) for language in LANGUAGES]
        self.silence, self.whims = chance.choice([0, 0.1, 0.5, 0.95]), chance.choice([0.1, 0.5, 1])
        self.meddling = chance.choice([0, 0.03, 0.3])
        self.shunned = {skill for skill in rules.skills if chance.random() < 0.1}  # Without war, say, others thrive.

    def play(self):
        self.hear(reducer.start(self.rules, self.table))
        if self.chance.random() < 0.3:
            self.prop_up_the_smallest_faction()
        for _ in range(len(self.rules.stages) * self.table.options["day_limit"]):
            for seat in self.chance.sample(self.seats, len(self.seats)):
                if self.chance.random() >= self.silence:
                    self.take_turn(seat)
            self.attempt(self.nonsense())
            if self.chance.random() < self.meddling:
                self.attempt(self.intervention())
            if self.chance.random() < 0.05:
                self.store_and_look()
            if self.table.stage != OVER:
                self.hear(reducer.apply(self.rules, self.table, Close()))
            if self.table.stage == OVER:
                break
        assert self.table.stage == OVER
        assert self.table.winners
        self.store_and_look()

    def prop_up_the_smallest_faction(self):
        faction, _ = Counter(seat.faction for seat in self.table.seats).most_common()[-1]
        for seat in self.chance.sample(self.seats, self.chance.randint(1, len(self.seats) // 2)):
            self.attempt(Amend(seat, "faction", faction))

    def take_turn(self, seat):
        chance = self.chance
        if chance.random() >= self.whims:
            orders = self.computers[seat].act(self.rules, self.table)
        elif offers := menus.menu(self.rules, self.table, self.table.seat(seat)):
            orders = [self.computers[seat].by_chance(chance.choice(offers))]
        else:
            orders = []
        for order in [order for order in orders if order and order.skill not in self.shunned]:
            with suppress(Refusal):
                self.hear(reducer.apply(self.rules, self.table, order))

    def nonsense(self):
        chance, rules = self.chance, self.rules
        seat = chance.choice(self.seats)
        names = chance.choice([list(rules.skills), list(self.table.seat(seat).skills) or list(rules.skills)])
        skill = rules.skills[chance.choice(names)]
        text = chance.choice(["", "", "", "{0} 你好", "长" * 1001])
        targets = tuple(chance.choices(range(-1, len(self.seats) + 2), k=chance.choice([0, 1, 1, 1, 2, 4])))
        word = chance.choice(["", *skill.form.words])
        via = chance.choice(names) if chance.random() < 0.1 else ""
        order = Order(seat, skill.id, targets, word, text, standing=chance.random() < 0.1, via=via)
        withdrawal = Withdraw(seat, chance.choice(["", "", skill.id, skill.place]))
        return chance.choice([order, order, withdrawal, Say(seat, text, chance.choice(["", *rules.channel_ids]))])

    def intervention(self):
        seat, field = self.chance.randint(0, len(self.seats) + 1), self.chance.choice(FIELDS)
        if self.chance.random() < 0.2:
            return Expel(seat)
        return Amend(seat, field, self.chance.choice([*self.rules.amendable(field), "nothing"]))

    def attempt(self, action):
        before = msgspec.msgpack.encode(self.table)
        try:
            notices = reducer.apply(self.rules, self.table, action)
        except Refusal as refused:
            assert msgspec.msgpack.encode(self.table) == before
            self.word(refused.lines)
        else:
            self.hear(notices)

    def hear(self, notices):
        for notice in notices:
            assert notice.to <= len(self.seats)
            for thing in fired_by(self.table, notice):
                self.fired[thing] += 1
            if notice.key in self.computers[1].heeds:
                for seat in self.seats if notice.to == PUBLIC else self.computers.keys() & {notice.to}:
                    self.computers[seat].hear(notice.key, notice.values)
        self.word(notices)

    def word(self, lines):
        """The rarer a message, the more of its uses are put into words."""
        for each in lines:
            uses = self.fired["message", each.key] = self.fired["message", each.key] + 1
            if uses < 20 or uses % 101 == 0:
                for voice in self.voices:
                    voice.word(each.key, {**each.values, "due": 0})

    def store_and_look(self):
        rules = self.rules
        table = self.table = msgspec.json.decode(msgspec.json.encode(self.table), type=rules.table_type)
        self.word(views.status(rules, table, self.chance.choice(table.seats)))
        self.word([*rules.seating(table), *rules.tally(table), *views.everything(rules, table)])


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
def test_every_unruly_game_ends_and_everything_in_the_rules_fires(game, fired):
    """A quick run stops when all has fired, so that a change to the rules cannot starve it of one rare thing."""
    expected = {("skill", skill) for skill in rules_of(game).skills} | BESIDES_SKILLS.get(game, set())
    for number in range(1, max(LONG, 1500) + 1):
        try:
            UnrulyGame(game, number, fired).play()
        except Exception as error:
            error.add_note(f"UnrulyGame({game!r}, {number}, Counter()).play()")
            raise
        if number >= max(LONG, 30) and all(fired[thing] for thing in expected):
            break
    print(f"{game}: {number} games; the rarest:", sorted((fired[thing], thing) for thing in expected)[:5])
    assert {thing for thing in expected if not fired[thing]} == set()


SCRIPTS = (
    "game bloodmoon sheriff_weight=2 day_limit=9\nseed 1\nplayers 12\nforce moon fire fog\n3: 占卜 5\nuntil day\nnext",
    "game bloodmoon 快速 deep=3m timezone=utc\ncast seer witch\ncast werewolf\ndirector: 推进\n# note\nuntil over",
    "game warriors famine sol\ncast thunder/leader wind/warrior+dark rogue shadow/sol\nforce card storm\n1: 宣战 影族",
    "game 猫武士 three_powers search_every_night=off\nplayers 十六\nforce victory stars\nnext",
)
ODD_PIECES = (
    *("", " ", "\n", "\r", "\t", "\0", "\ufeff", "\u200b", "\u2028", "\ud800", "\x85", "\u3000", "\u0301", "🐺"),
    *(":", "：", "=", "/", "+", "#", "{0}", "%s", "-", ".", ",", "-1", "0", "61", "1.5", "nan", "inf", "1e999"),
    *("9" * 5000, "²", "①", "٣", "½", "零", "十十", "万", "点", "两", "负一", "一点五", "25:61", "99999999999h"),
)


@pytest.mark.long
def test_a_garbled_script_is_read_or_refused_by_file_and_line():
    chance, outcomes = Random(1), Counter()
    pieces = [*ODD_PIECES, *" ".join(SCRIPTS).split(), *"\n".join(SCRIPTS).splitlines(keepends=True)]
    for _ in range(max(LONG, 600)):
        text = chance.choice(SCRIPTS)
        for _ in range(chance.randint(1, 3)):
            at = chance.choice([chance.randrange(len(text) + 1), *(n + 1 for n, c in enumerate(text) if c in " =\n")])
            text = text[:at] + chance.choice(pieces) + text[at + chance.choice([0, 0, 1, 2, 5, 20]) :]
        try:
            outcomes[bool(parse_script("a.txt", text).steps)] += 1
        except OperatorError as error:
            outcomes[False] += 1
            assert str(error).split(":")[0] == "a.txt" and str(error).split(":")[1].isdecimal()
        except Exception as error:
            error.add_note(ascii(text))
            raise
    assert min(outcomes[True], outcomes[False]) >= 10
