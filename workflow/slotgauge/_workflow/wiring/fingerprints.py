"""Hashes that tell Snakemake what is stale. It sees neither imported code nor a file's bytes."""

import ast
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.util import find_spec, resolve_name
from pathlib import Path
from typing import NamedTuple

from slotgauge._errors import SlotgaugeError
from slotgauge._files import checksums, file_sha256, value_sha256
from slotgauge._io.discovery.folders import files_read

PACKAGE = Path(__file__).resolve().parents[2]
_WITH_DOCSTRINGS = (ast.Module, ast.ClassDef, ast.FunctionDef)


class _Scope(NamedTuple):
    """The code that counts: what lies under `root`, and there only `package` if one is named."""

    root: Path
    package: str | None


_OWN_CODE = _Scope(PACKAGE.parent, "slotgauge")


def stage_code(stage: str) -> str:
    return code_hash(f"slotgauge._workflow.stages.{stage}")


def code_hash(*modules: str) -> str:
    """Hash these modules and all that they use from this package, but no comment or docstring."""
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
def contents_hash(path: Path) -> str:
    """Hash a file, or all the files under a folder."""
    files = sorted(file for file in [path, *path.rglob("*")] if file.is_file())
    return value_sha256([(str(file.relative_to(path)), file_sha256(file)) for file in files])


def data_hashes(paths: Iterable[Path]) -> dict[str, str]:
    """Hash the files that reading these paths may open."""
    return checksums(
        sorted({file for path in paths for file in files_read(path) if file.is_file()})
    )


@cache
def _hash_within(scope: _Scope, modules: tuple[str, ...]) -> str:
    pending = [file for module in modules for file in _files_of(scope, module)]
    seen: set[Path] = set()
    while pending:
        path = pending.pop()
        if path not in seen:
            seen.add(path)
            pending += _uses(scope, path) if path.suffix == ".py" else []
    return value_sha256(sorted(map(_hash_of, seen)))[:16]


@cache
def _hash_of(path: Path) -> str:
    return value_sha256(ast.dump(_syntax(path))) if path.suffix == ".py" else file_sha256(path)


@cache
def _syntax(path: Path) -> ast.Module:
    try:
        tree = ast.parse(path.read_bytes())
    except SyntaxError as error:
        raise SlotgaugeError(f"{path}:{error.lineno}: {error.msg}.") from error
    for node in ast.walk(tree):
        if isinstance(node, _WITH_DOCSTRINGS) and ast.get_docstring(node):
            del node.body[0]
    return tree


@cache
def _uses(scope: _Scope, path: Path) -> list[Path]:
    """Return the modules that a module imports, and the files beside it that it names."""
    folders = path.parent.relative_to(scope.root).parts
    # A folder beside a user's module may well be the results, or all their data.
    beside = {e.name: e for e in path.parent.iterdir() if e.is_file() or scope == _OWN_CODE}
    names, data = [], []
    for node in ast.walk(_syntax(path)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.level <= len(folders):
            module = resolve_name("." * node.level + (node.module or ""), ".".join(folders))
            names += [f"{module}.{alias.name}" for alias in node.names]
        elif isinstance(node, ast.Constant) and node.value in beside:
            data += _data_in(beside[str(node.value)])
    return [file for name in names for file in _files_of(scope, name)] + data


def _files_of(scope: _Scope, name: str) -> Iterator[Path]:
    """Yield the modules within the scope that importing a dotted name runs.

    slotgauge's own `__init__` is left out: it imports everything, but only when asked.
    """
    parts = name.split(".")
    if scope.package not in (None, parts[0]):
        return
    for depth in range(2 if parts[0] == "slotgauge" else 1, len(parts) + 1):
        stem = scope.root.joinpath(*parts[:depth])
        yield from filter(Path.is_file, (stem.with_suffix(".py"), stem / "__init__.py"))


def _data_in(path: Path) -> list[Path]:
    if path.is_file():
        return [path]
    is_code = (path / "__init__.py").exists() or path.name == "__pycache__"
    return [] if is_code else [file for file in path.rglob("*") if file.is_file()]
