"""Hashes of a module with the code and data that it uses. Comments and docstrings do not count."""

from contextlib import suppress
from functools import cache
from importlib.util import find_spec, resolve_name
from pathlib import Path
from typing import NamedTuple

from slotgauge._errors import SlotgaugeError
from slotgauge._files import file_sha256, value_sha256
from slotgauge._outlines import kept_outline, outline

PACKAGE = Path(__file__).resolve().parent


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
    _files_of.cache_clear()  # in a notebook, the module may have been written since the last call
    scope, top = _Scope(Path(folder).resolve(), None), module.partition(".")[0]
    if top == "__main__":
        raise SlotgaugeError(
            "a job cannot import a class from a notebook or a script. Use a module."
        )
    if not _files_of(scope, module):
        spec = find_spec(top)
        places = [*(spec.submodule_search_locations or ()), spec.origin] if spec else []
        scope = _Scope(Path(places[0] or "").parent, top) if places else scope
    if not _files_of(scope, module):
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
    found = kept_outline(path) if scope == _OWN_CODE else outline(path)
    folders, beside = path.parent.relative_to(scope.root).parts, _entries(scope, path.parent)
    used = [file for text in found.strings if text in beside for file in _data_in(beside[text])]
    for name in found.imported:
        with suppress(ImportError):  # a relative name may reach above the scope
            used += _files_of(scope, resolve_name(name, ".".join(folders)))
    return found.checksum, used


@cache
def _entries(scope: _Scope, folder: Path) -> dict[str, Path]:
    # A folder beside a user's module may well be the results, or all their data.
    return {path.name: path for path in folder.iterdir() if scope == _OWN_CODE or path.is_file()}


@cache
def _files_of(scope: _Scope, name: str) -> list[Path]:
    """Return the modules within the scope that importing a dotted name runs.

    slotgauge's own `__init__` is left out: it imports everything, but only when asked.
    """
    parts = name.split(".")
    if scope.package not in (None, parts[0]) or parts in ([""], ["slotgauge"]):
        return []
    stem = scope.root.joinpath(*parts)
    its_own = filter(Path.is_file, (stem.with_suffix(".py"), stem / "__init__.py"))
    return [*_files_of(scope, name.rpartition(".")[0]), *its_own]


def _data_in(path: Path) -> list[Path]:
    if path.is_file():
        return [path]
    is_code = (path / "__init__.py").exists() or path.name == "__pycache__"
    return [] if is_code else [file for file in path.rglob("*") if file.is_file()]
