"""The blocks as a board file sees them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Final

import msgspec

from moonwarden.engine.core.kit import Kit, Record, Setting
from moonwarden.engine.core.notices import Line, line, refusal
from moonwarden.engine.core.state import UNLIMITED
from moonwarden.engine.games.classic.blocks import BLOCKS
from moonwarden.engine.games.classic.powers import Block
from moonwarden.engine.games.classic.records import Ability, Role
from moonwarden.engine.games.classic.roles import CHARM, GUARD, KILL, ROLES, SHOOT
from moonwarden.engine.games.classic.state import VILLAGE, WOLF

WOLVES_ONLY: Final = ("hunt", "explode", "blast")  # They come as they are, through the built-in skills.
NIGHTLY: Final = ("night", "first_night", "witch")
_SETTINGS: Final = {
    "uses": Setting(int, ("uses.unlimited",), least=1, most=99),
    "on_self": Setting(bool),
    "twice_running": Setting(bool),
    "must": Setting(bool),
    "reveals": Setting(str, ("reveals.side", "reveals.role")),
    "mark": Setting(str, ("mark.votes", "mark.silence", "mark.no_vote")),
    "days": Setting(int, least=1, most=20),
    "amount": Setting(float, least=0.5, most=10),
    "costs_vote": Setting(bool),
}
# Where a block's usual form is not that of a bare Ability.
_USUAL: Final[dict[str, Record]] = {
    "kill": {"on_self": False},
    "duel": {"uses": 1, "on_self": False},
    "protect": {"causes": GUARD.causes},
    "save": {"uses": 1},
    "survive": {"uses": 1, "causes": ("wolves",)},
    "inspect": {"on_self": False},
    "link": {"uses": 1},
    "dream": {"on_self": False},
    "charm": {"on_self": False, "causes": CHARM.causes},
    "block": {"on_self": False},
    "vote_weight": {"amount": 2},
}


def _keys(kind: str, names: Iterable[str]) -> tuple[str, ...]:
    return tuple(f"{kind}.{name}" for name in names)


def _settings(block: Block) -> dict[str, Setting]:
    known = {**_SETTINGS, "causes": Setting(list, _keys("cause", block.causes))}
    return {"when": Setting(str, _keys("hour", block.whens)), **{name: known[name] for name in block.settings}}


def _record(struct: Ability | Role) -> Record:
    """As it is once stored."""
    return msgspec.json.decode(msgspec.json.encode(struct), type=Record)


class ClassicKit(Kit):
    role_settings = {
        "side": Setting(str, _keys("side", (VILLAGE, WOLF)), required=True),
        "pack": Setting(str, ("standing.member", "standing.knows", "standing.outside")),
    }
    blocks = {name: _settings(block) for name, block in BLOCKS.items() if name not in WOLVES_ONLY}
    reusable = {ability.id: _record(ability) for role in ROLES for ability in role.abilities}

    def skill(self, id_: str, block: str, settings: Mapping[str, Any]) -> Record:
        when = settings.get("when", BLOCKS[block].whens[0])
        usual = {"uses": 1, "causes": SHOOT.causes} if when == "death" else {"uses": 1} if when == "day" else {}
        idle = [] if when in NIGHTLY else ["twice_running", "must"]
        idle += ["uses"] if when in ("death", "first_night") else []
        idle += ["causes"] if block == "kill" and when != "death" else []
        idle += ["amount"] if block == "mark" and settings.get("mark", "votes") != "votes" else []
        for name in idle:
            if name in settings:
                raise refusal("why.idle_setting", name=f"part.{name}")
        fields = {**_USUAL.get(block, {}), **usual, **settings, "id": id_, "block": block, "when": when}
        if fields.get("uses") == "unlimited":
            fields["uses"] = UNLIMITED
        return _record(msgspec.convert(fields, Ability))

    def role(self, id_: str, settings: Mapping[str, Any], skills: Sequence[Record]) -> Record:
        abilities, wolf = msgspec.convert(skills, list[Ability]), settings["side"] == WOLF
        blocks = [ability.block for ability in abilities]
        if not wolf and ("pack" in settings or any(block in WOLVES_ONLY for block in blocks)):
            raise refusal("why.wolves_only")
        if "blast" in blocks and "explode" not in blocks:
            raise refusal("why.blast_alone")
        held = (KILL, *abilities) if wolf and KILL not in abilities else tuple(abilities)
        return _record(Role(id_, settings["side"], held, settings.get("pack", "member")))

    def explain_skill(self, skill: Record) -> list[Line]:
        ability = msgspec.convert(skill, Ability)
        block, values = BLOCKS[ability.block], msgspec.structs.asdict(ability)
        variety = {"inspect": f"_{ability.reveals}", "mark": f"_{ability.mark}"}.get(block.id, "")
        clauses = [] if ability.when == "always" else [Line(f"explain.{ability.when}", values)]
        clauses.append(Line(f"explain.{block.id}{variety}", values))
        limits = {
            "explain.uses": ability.uses > 0 and ability.when not in ("death", "first_night"),
            "explain.daily": ability.when == "day" and ability.uses != 1,
            "explain.not_self": not ability.on_self and ability.when != "death",
            "explain.not_twice": not ability.twice_running,
            "explain.must": ability.must,
            "explain.costs_vote": ability.costs_vote,
        }
        return clauses + [Line(key, values) for key, holds in limits.items() if holds]

    def explain_role(self, role: Record) -> list[Line]:
        record = msgspec.convert(role, Role)
        return [line(f"explain.{record.pack if record.side == WOLF else 'god' if record.god else 'villager'}")]
