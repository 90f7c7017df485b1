"""A board's home-made roles: their records, from the rule set's kit, and their catalogue entries."""

from collections.abc import Mapping
from typing import Any, Final

from moonwarden.adapters.boards.document import Node
from moonwarden.adapters.boards.wording import literal
from moonwarden.adapters.commands.setup import SWITCH, choose
from moonwarden.adapters.parser import find_term, fold, read_number
from moonwarden.adapters.parser.terms import spellings_of
from moonwarden.adapters.text import LANGUAGES, Renderer, catalogue
from moonwarden.engine.core.kit import Kit, Record, Setting
from moonwarden.engine.core.notices import Line, line
from moonwarden.engine.core.ruleset import AnyRules

MOST_ROLES: Final = 12
MOST_SKILLS: Final = 4  # Of each kind, home-made and ready-made, for one role.
MOST_NICKNAMES: Final = 8
LONGEST_NAME: Final = 12
LONGEST_ABOUT: Final = 100
EXAMPLE_SEATS: Final = ("3", "5")


class RoleReader:
    def __init__(self, rules: AnyRules, kit: Kit) -> None:
        self._rules, self._kit, self._book = rules, kit, catalogue(rules.id)
        self.records: list[Record] = []
        self.entries: dict[str, dict[str, Any]] = {}
        self._skills: dict[str, Record] = {}  # The home-made ones, by folded name.
        terms = (key for kind in ("role", "skill", "command", "board", "word") for key in self._book.terms(kind))
        self._taken = {word for key in terms for word in self._names(key)}

    def _names(self, key: str) -> list[str]:
        """A skill may share its slang with others, since the parser goes by what the speaker holds."""
        if key.startswith("skill."):
            return [fold(name) for name in self._book.entries[key].values()]
        return spellings_of(key, self._rules.id)

    def read(self, section: Node) -> None:
        if len(roles := section.children()) > MOST_ROLES:
            raise roles[MOST_ROLES].error(line("boardfile.too_many", key="file.roles", most=MOST_ROLES))
        for role in roles:
            self._read_role(role)
        skills = self._rules.edition(self._rules.id, self.records).skills
        for record in self._skills.values():
            skill, entry = skills[record["id"]], self.entries[f"skill.{record['id']}"]
            if skill.stages:
                entry["usage"] = {
                    each: " ".join([entry[each], *EXAMPLE_SEATS[: skill.form.least]]) for each in LANGUAGES
                }

    def _read_role(self, node: Node) -> None:
        id_, kit = f"own_role_{len(self.records) + 1}", self._kit
        fields = self._fields(node, ("about", "also", "has", "skills"), kit.role_settings)
        entry = self._entry(node, fields)
        own = fields["skills"].children() if "skills" in fields else []
        if len(own) > MOST_SKILLS:
            raise own[MOST_SKILLS].error(line("boardfile.too_many", key="file.skills", most=MOST_SKILLS))
        held = [self._find_skill(each) for each in fields["has"].items(MOST_SKILLS)] if "has" in fields else []
        skills = {skill["id"]: skill for skill in (*held, *map(self._read_skill, own))}
        settings = self._settings(node, fields, kit.role_settings)
        with node.blamed():
            self.records.append(record := kit.role(id_, settings, list(skills.values())))
        self.entries[f"role.{id_}"] = entry | self._explained(fields, kit.explain_role(record))

    def _find_skill(self, node: Node) -> Record:
        """A built-in skill, or a home-made one from further up."""
        if own := self._skills.get(fold(node.word())):
            return own
        with node.blamed():
            return self._kit.reusable[
                choose(node.word(), [f"skill.{id_}" for id_ in self._kit.reusable], self._rules.id)
            ]

    def _read_skill(self, node: Node) -> Record:
        id_, kit = f"own_skill_{len(self._skills) + 1}", self._kit
        if not (named := next((each for each in node.children() if find_term(each.name, ["file.block"])), None)):
            raise node.error(line("boardfile.missing", key="file.block"))
        block = self._choice(named, tuple(f"block.{name}" for name in kit.blocks))
        fields = self._fields(node, ("block", "about", "also"), kit.blocks[block])
        entry, settings = self._entry(node, fields), self._settings(node, fields, kit.blocks[block])
        with node.blamed():
            self._skills[fold(node.name)] = record = kit.skill(id_, block, settings)
        self.entries[f"skill.{id_}"] = entry | self._explained(fields, kit.explain_skill(record))
        return record

    def _fields(self, node: Node, common: tuple[str, ...], settings: Mapping[str, Setting]) -> dict[str, Node]:
        terms = [*(f"file.{name}" for name in common), *(f"part.{name}" for name in settings)]
        return node.fields(terms, self._rules.id)

    def _entry(self, node: Node, fields: Mapping[str, Node]) -> dict[str, Any]:
        nicknames = fields["also"].items(MOST_NICKNAMES) if "also" in fields else []
        name = self._claim(node, node.name)
        return {**dict.fromkeys(LANGUAGES, name), "also": [self._claim(each, each.word(), 1) for each in nicknames]}

    def _claim(self, node: Node, name: str, shortest: int = 2) -> str:
        if not (shortest <= len(name) <= LONGEST_NAME and name.isalpha()) or read_number(name) is not None:
            raise node.error(line("boardfile.bad_name", word=name[: 2 * LONGEST_NAME], most=LONGEST_NAME))
        if fold(name) in self._taken:
            raise node.error(line("boardfile.name_taken", word=name))
        self._taken.add(fold(name))
        return name

    def _explained(self, fields: Mapping[str, Node], clauses: list[Line]) -> dict[str, dict[str, str]]:
        """The director's words come first. What the rules will really do is always said too."""
        hers = [fields["about"].text(LONGEST_ABOUT)] if "about" in fields else []
        texts = {}
        for language in LANGUAGES:
            renderer = Renderer(self._book, language)
            rule = renderer.render("boardfile.clause").join(renderer.render_lines([each]) for each in clauses)
            texts[language] = literal(" ".join([*hers, rule[0].upper() + rule[1:]]))
        return {"brief": texts, "about": texts}

    def _settings(self, node: Node, fields: Mapping[str, Node], settings: Mapping[str, Setting]) -> dict[str, Any]:
        for name, setting in settings.items():
            if setting.required and name not in fields:
                raise node.error(line("boardfile.missing", key=f"part.{name}"))
        return {name: self._value(fields[name], setting) for name, setting in settings.items() if name in fields}

    def _value(self, node: Node, setting: Setting) -> Any:
        if setting.type is list:
            return sorted({self._choice(each, setting.choices) for each in node.items(len(setting.choices))})
        if setting.type is str or find_term(node.word(), setting.choices, self._rules.id):
            return self._choice(node, setting.choices)
        if setting.type is bool:
            return self._choice(node, SWITCH) == "on"
        number = node.value if isinstance(node.value, float) and setting.type is float else read_number(node.word())
        if number is None or not setting.least <= number <= setting.most:
            key = "boardfile.want_number" if setting.type is float else "boardfile.want_whole"
            raise node.error(line(key, least=setting.least, most=setting.most))
        return number

    def _choice(self, node: Node, keys: tuple[str, ...]) -> str:
        word = node.word()
        with node.blamed():
            return choose(word, keys, self._rules.id)
