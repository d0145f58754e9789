"""Hashes of a module with the code and data that it uses. Comments and docstrings do not count."""

import ast
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec, resolve_name
from pathlib import Path
from typing import Any, NamedTuple

from slotgauge._errors import SlotgaugeError
from slotgauge._files import file_sha256, value_sha256

PACKAGE = Path(__file__).resolve().parent
_WITH_DOCSTRINGS = (ast.Module, ast.ClassDef, ast.FunctionDef)


class _Scope(NamedTuple):
    """The code that counts: what lies under `root`, and there only `package` if one is named."""

    root: Path
    package: str | None


_OWN_CODE = _Scope(PACKAGE.parent, "slotgauge")


def code_hash(*modules: str) -> str:
    """Hash these modules and all that they use from this package."""
    return _hash_within(_OWN_CODE, modules)


def users_code_hash(module: str, folder: str) -> str:
    """Hash a user's module with what it uses from its folder or, if installed, from its package."""
    scope, top = _Scope(Path(folder).resolve(), None), module.partition(".")[0]
    if top == "__main__":
        raise SlotgaugeError(
            "a job cannot import a class from a notebook or a script. Use a module."
        )
    if not any(_files_of(scope, module)):
        spec = find_spec(top)
        places = [*(spec.submodule_search_locations or ()), spec.origin] if spec else []
        scope = _Scope(Path(places[0] or "").parent, top) if places else scope
    if not any(_files_of(scope, module)):
        raise SlotgaugeError(
            f"the module {module!r} is not in {Path(folder).resolve()}, or installed."
        )
    return _hash_within(scope, (module,))


@cache
def _hash_within(scope: _Scope, modules: tuple[str, ...]) -> str:
    pending = [file for module in modules for file in _files_of(scope, module)]
    hashes: dict[Path, str] = {}
    while pending:
        if (path := pending.pop()) not in hashes:
            hashes[path], used = _hash_and_uses(scope, path)
            pending += used
    return value_sha256(sorted(hashes.values()))[:16]


@cache
def _hash_and_uses(scope: _Scope, path: Path) -> tuple[str, list[Path]]:
    """A module uses the modules that it imports, and the files beside it that it names."""
    if path.suffix != ".py":
        return file_sha256(path), []
    folders, beside = path.parent.relative_to(scope.root).parts, _entries(scope, path.parent)
    syntax, used = [], list[Path]()
    for node in _syntax(path):
        syntax.append(type(node).__name__ if isinstance(node, ast.AST) else node)
        if isinstance(node, ast.Import):
            used += [file for alias in node.names for file in _files_of(scope, alias.name)]
        elif isinstance(node, ast.ImportFrom) and node.level <= len(folders):
            module = resolve_name("." * node.level + (node.module or ""), ".".join(folders))
            used += [
                file for one in node.names for file in _files_of(scope, f"{module}.{one.name}")
            ]
        elif isinstance(node, ast.Constant) and node.value in beside:
            used += _data_in(beside[str(node.value)])
    return value_sha256(repr(syntax)), used


def _syntax(path: Path) -> list[Any]:
    """Return a module's nodes, their values and the lengths of their lists, breadth first.

    Every start of the workflow waits for this. One pass is quicker than `ast.walk` and `ast.dump`.
    """
    try:
        items: list[Any] = [ast.parse(path.read_bytes())]
    except SyntaxError as error:
        raise SlotgaugeError(f"{path}:{error.lineno}: {error.msg}.") from error
    for place, item in enumerate(items):
        if isinstance(item, list):
            items[place] = len(item)
            items += item
        elif isinstance(item, ast.AST):
            if isinstance(item, _WITH_DOCSTRINGS) and ast.get_docstring(item, clean=False):
                del item.body[0]
            for field in item._fields:
                items.append(getattr(item, field))
    return items


@cache
def _entries(scope: _Scope, folder: Path) -> dict[str, Path]:
    # A folder beside a user's module may well be the results, or all their data.
    return {path.name: path for path in folder.iterdir() if scope == _OWN_CODE or path.is_file()}


def _files_of(scope: _Scope, name: str) -> Iterator[Path]:
    """Yield the modules within the scope that importing a dotted name runs.

    slotgauge's own `__init__` is left out: it imports everything, but only when asked.
    """
    parts = name.split(".")
    if scope.package in (None, parts[0]):
        for depth in range(2 if parts[0] == "slotgauge" else 1, len(parts) + 1):
            stem = scope.root.joinpath(*parts[:depth])
            yield from filter(Path.is_file, (stem.with_suffix(".py"), stem / "__init__.py"))


def _data_in(path: Path) -> list[Path]:
    if path.is_file():
        return [path]
    is_code = (path / "__init__.py").exists() or path.name == "__pycache__"
    return [] if is_code else [file for file in path.rglob("*") if file.is_file()]
