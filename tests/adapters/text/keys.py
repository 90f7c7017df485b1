"""Finds the message keys in source code, and checks them against a catalogue."""

import ast
import re
from dataclasses import dataclass
from fnmatch import filter as matching
from string import Formatter

# The functions that take a key and its values, with the key's position among their arguments.
SAYERS = {"line": 0, "refusal": 0, "announce": 0, "trace": 0, "render": 0, "say": 0, "tell": 1, "tell_each": 1}
DOTTED = re.compile(r"[a-z_]+(\.[a-z_0-9]+)+")
FILE_NAME = re.compile(r".*\.(html|txt|js|css|json|toml|db|png|svg|gz|py|md|lock|log)")


@dataclass(frozen=True)
class Use:
    row: int
    key: str  # With * for each computed part.
    values: frozenset | None = None  # None if they cannot be read from the source.


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def _keys(node, scope):
    """The keys that an expression may stand for."""
    match node:
        case ast.Constant(str(key)):
            yield key
        case ast.JoinedStr(parts):
            yield "".join(part.value if isinstance(part, ast.Constant) else "*" for part in parts)
        case ast.IfExp(_, body, orelse):
            yield from (*_keys(body, scope), *_keys(orelse, scope))
        case ast.Name(name):
            for each in ast.walk(scope):
                if isinstance(each, ast.Assign) and [getattr(target, "id", "") for target in each.targets] == [name]:
                    yield from _keys(each.value, ast.Pass())


def _said(call, scope):
    name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
    if name in SAYERS and len(call.args) == SAYERS[name] + 1:
        key, names = call.args[-1], [keyword.arg for keyword in call.keywords]
    elif name in ("Line", "Notice") and len(call.args) > 1 and isinstance(call.args[-1], ast.Dict):
        key, names = call.args[-2], [getattr(each, "value", None) for each in call.args[-1].keys]
    else:
        return []
    return [Use(call.lineno, each, None if None in names else frozenset(names)) for each in _keys(key, scope)]


def _calls(node, scope):
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Call):
            yield from _said(child, scope)
        yield from _calls(child, child if isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef) else scope)


def uses(source):
    """The keys that are said, and the dotted strings that may be keys on their way to being said."""
    tree = ast.parse(source)
    strings = [each for each in ast.walk(tree) if isinstance(each, ast.Constant) and isinstance(each.value, str)]
    dotted = [each for each in strings if DOTTED.fullmatch(each.value) and not FILE_NAME.fullmatch(each.value)]
    return list(_calls(tree, tree)), [Use(each.lineno, each.value) for each in dotted]


def mistakes(found, books):
    """Each use must be worded by all the catalogues; one with a computed part, by at least one."""
    said, dotted = found
    for use in said:
        if "*" in use.key:
            if not any(matching(book.entries, use.key) for book in books):
                yield f"{use.row}: no entry matches {use.key}"
        elif not all(use.key in book.entries for book in books):
            yield f"{use.row}: {use.key} has no entry"
        elif use.values is not None:
            wanted = {name for book in books for text in book.entries[use.key].values() for name in fields(text)}
            yield from (f"{use.row}: {use.key} gets no value for {name}" for name in sorted(wanted - use.values))
    keys = {key for book in books for key in (*book.entries, *book.also)} if dotted else set()
    tables = {key.rpartition(".")[0] for key in keys}
    for use in dotted:
        unknown = use.key.partition(".")[0] in tables and not any(key.startswith(use.key) for key in keys)
        if unknown and not any((each.row, each.key) == (use.row, use.key) for each in said):
            yield f"{use.row}: {use.key} has no entry"
