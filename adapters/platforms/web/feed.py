"""Messages as the posts of a page's chats."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Any, Final

from msgspec import to_builtins

from moonwarden.adapters.text import LineKind, Renderer, catalogue
from moonwarden.adapters.text.kinds import OPENERS
from moonwarden.adapters.text.ledger import readable
from moonwarden.engine.core.notices import LEDGER, PUBLIC, Line
from moonwarden.engine.service.records import REPLY, OutboxMessage, is_room

Json = dict[str, Any]

GROUP: Final = "group"
DM: Final = "dm"
VOTES: Final = "votes"
PAGE: Final = 60  # The posts of one tab that are sent at a time.

# A page has the lobby, the clock and its menu before it.
_UNSHOWN: Final = (LineKind.SIGNUP_OPEN, LineKind.SIGNED_UP, LineKind.LOBBY, LineKind.ROUTINE, LineKind.REMINDER)
_NO_CAUSE: Final = (LineKind.STAGE, LineKind.THOUGHT, LineKind.ROUTINE)
# The page gets a style, never a key: two keys may be worded alike so that a player cannot tell them apart.
_STYLES: Final = {
    LineKind.DEAL: "deal",
    LineKind.STAGE: "stage",
    LineKind.CALL: "call",
    LineKind.BALLOT: "ballot",
    LineKind.VERDICT: "result",
    LineKind.ROLE_CARD: "card",
    LineKind.PROMPT: "prompt",
    LineKind.OFFER: "prompt",
    LineKind.RECEIPT: "receipt",
    LineKind.CHAT: "said",
    LineKind.SPEECH: "said",
}


@dataclass(slots=True)
class Post:
    message: OutboxMessage
    tab: str
    style: str
    lines: Sequence[Line]
    when: Any = None  # The stage in which a poll was held, or a cause in the ledger arose.

    def render(self, renderer: Renderer) -> Json:
        shown: Json = {"tab": self.tab, "style": self.style, "at": self.message.at}
        values = self.lines[0].values
        if self.when:
            shown["title"] = renderer.render("web.format.when", when=self.when)
        if self.style == "poll":
            return shown | {"rows": [_count(each) for each in self.lines]}
        if self.style == "call":  # The page shows the time, and has a button for 过.
            return shown | {"text": renderer.render("web.format.call", seat=values["seat"])}
        if self.style != "said":
            return shown | {"text": renderer.render_lines(self.lines)}
        if self.tab != GROUP:
            shown["chat"] = renderer.render(f"channel.{self.tab}")
        who = renderer.render("web.format.seat", seat=values["seat"])
        return shown | {"seat": values["seat"], "who": who, "text": values["text"]}


def _count(row: Line) -> Json:
    """The abstainers' row has no target."""
    if "target" not in row.values:
        return {"target": 0, "votes": 0, "voters": row.values["seats"]}
    return {name: row.values[name] for name in ("target", "votes", "voters")}


def posts_of(message: OutboxMessage) -> list[Post]:
    kind = catalogue(message.game).kind
    opening = kind(message.lines[0].key) if message.lines else LineKind.ROUTINE
    tab = GROUP if is_room(message.address) else DM
    if message.audience == REPLY and (opening in _UNSHOWN or message.kind in ("replay", "signup")):
        return []
    if message.audience == REPLY or opening is LineKind.QUOTE:
        return [Post(message, tab, "notice", message.lines)]
    posts = []
    news = [each for each in message.lines if kind(each.key) not in _UNSHOWN]
    styles = [_STYLES.get(kind(each.key), "notice") for each in news]
    # A plain line that directly follows an offer gives the reason why a skill is barred.
    styles = ["prompt" if pair == ("prompt", "notice") else pair[1] for pair in pairwise(["", *styles])]
    for style, group in groupby(zip(styles, news, strict=True), lambda pair: pair[0]):
        lines = [each for _, each in group]
        if style in ("said", "call"):
            its = [each for each in lines if "seat" in each.values]
            posts += [Post(message, each.values.get("channel", GROUP), style, [each]) for each in its]
        else:
            posts.append(Post(message, tab, style, lines))
    return posts


def once_each(messages: Iterable[OutboxMessage]) -> list[OutboxMessage]:
    """Linked rooms, and several directors, each have their own copy of a message."""
    return sorted({(each.audience, each.entry): each for each in messages}.values(), key=lambda each: each.id)


class PublicStory:
    """What the group has been told, with each vote's count as a post of its own."""

    def __init__(self) -> None:
        self.messages: list[OutboxMessage] = []
        self.posts: list[Post] = []
        self.verdict: list[Line] = []
        self._stages: list[tuple[int, Any]] = []  # The entry that opened each, and which it is.

    def retell(self, messages: Iterable[OutboxMessage]) -> None:
        messages = once_each(messages)
        self.messages, self.posts, self.verdict, self._stages = [], [], [], []
        for message in messages:
            self.add(message)

    def add(self, message: OutboxMessage) -> list[Post]:
        assert message.audience == PUBLIC
        kind, posts = catalogue(message.game).kind, posts_of(message)
        quotes = message.lines and kind(message.lines[0].key) is LineKind.QUOTE
        rows: list[Line] = []
        for each in () if quotes else message.lines:
            if (its_kind := kind(each.key)) is LineKind.STAGE:
                self._stages.append((message.entry, each.values["when"]))
                rows = []
            elif its_kind is LineKind.VERDICT:
                self.verdict.append(each)
            elif its_kind in (LineKind.COUNT, LineKind.ABSTAINED):
                if not rows:
                    posts.append(Post(message, VOTES, "poll", rows, self._stage_at(message.entry)))
                rows.append(each)
        self.messages.append(message)
        self.posts += posts
        return posts

    def _stage_at(self, entry: int) -> Any:
        return next((when for opened, when in reversed(self._stages) if opened <= entry), None)

    def private_posts(self, message: OutboxMessage) -> list[Post]:
        """The ledger is dated by the public stages. One entry may both close a stage and open the next."""
        if message.audience != LEDGER:
            return posts_of(message)
        words = catalogue(message.game)
        lines = [Line(each.key, to_builtins(each.values)) for each in message.lines]  # As the archive gives them.
        cut = next((at for at, each in enumerate(lines) if words.kind(each.key) in OPENERS), len(lines))
        return [
            Post(message, "ledger", "notice", causes, self._stage_at(entry))
            for entry, part in ((message.entry - 1, lines[:cut]), (message.entry, lines[cut:]))
            if (causes := [each for kind, each in readable(words, part) if kind not in _NO_CAUSE])
        ]


def by_tab(posts: Iterable[Post]) -> dict[str, list[Post]]:
    tabs = defaultdict(list)
    for post in posts:
        tabs[post.tab].append(post)
    return tabs


def latest(posts: Iterable[Post], renderer: Renderer) -> Json:
    """The end of each tab, and how many of its posts come before that."""
    tabs = by_tab(posts)
    earlier = {tab: 0 if tab == VOTES else max(len(its) - PAGE, 0) for tab, its in tabs.items()}
    shown = sorted((post for tab, its in tabs.items() for post in its[earlier[tab] :]), key=lambda p: p.message.id)
    return {"posts": [post.render(renderer) for post in shown], "earlier": earlier}
