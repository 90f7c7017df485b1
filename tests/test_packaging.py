"""What an installer gets."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
DECLARED = {canonicalize_name(each.name): each for each in map(Requirement, PROJECT["project"]["dependencies"])}
FOLDERS = PROJECT["tool"]["setuptools"]["package-dir"]


def imported_by_the_source():
    for path in (path for folder in FOLDERS.values() for path in (ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module


def test_whatever_the_source_imports_is_declared():
    own = {package.partition(".")[0] for package in FOLDERS}
    modules = {name.partition(".")[0] for name in imported_by_the_source()} - own - sys.stdlib_module_names
    providers = packages_distributions()
    assert {name for name in modules if DECLARED.keys().isdisjoint(map(canonicalize_name, providers[name]))} == set()


def test_each_dependency_is_a_range_that_holds_its_tested_version():
    lines = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    tested = {canonicalize_name(name): version for name, _, version in (line.partition("==") for line in lines)}
    for name, requirement in DECLARED.items():
        assert "==" not in str(requirement.specifier)
        assert tested[name] in requirement.specifier, name
