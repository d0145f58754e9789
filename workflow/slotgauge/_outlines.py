"""What a module's syntax says of it. Comments and docstrings do not count."""

import ast
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from slotgauge._errors import SlotgaugeError
from slotgauge._files import file_sha256, read_json, value_sha256, write_json

_WITH_DOCSTRINGS = (ast.Module, ast.ClassDef, ast.FunctionDef)


class Outline(NamedTuple):
    checksum: str
    imported: list[str]  # a relative name keeps its leading dots
    strings: list[str]


def outline(module: Path) -> Outline:
    syntax, imported, strings = [], list[str](), set[str]()
    for node in _syntax(module):
        syntax.append(type(node).__name__ if isinstance(node, ast.AST) else node)
        if isinstance(node, ast.Import):
            imported += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            source = "." * node.level + (f"{node.module}." if node.module else "")
            imported += [source + alias.name for alias in node.names]
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            strings.add(node.value)
    return Outline(value_sha256(repr(syntax)), imported, sorted(strings))


def kept_outline(module: Path) -> Outline:
    """Keep the outline beside the module's bytecode, since parsing slows every start by seconds."""
    kept = module.parent / "__pycache__" / f"{module.stem}.{sys.implementation.cache_tag}.json"
    made_from = [file_sha256(module), _own_checksum()]
    with suppress(OSError, ValueError):
        if (stored := read_json(kept))["made_from"] == made_from:
            return Outline(*stored["outline"])
    found = outline(module)
    # The package may be read-only, and a string with a lone surrogate cannot be stored.
    with suppress(OSError, UnicodeError):
        write_json(kept, {"made_from": made_from, "outline": found}, indent=None)
    return found


@cache
def _own_checksum() -> str:
    return file_sha256(Path(__file__))


def _syntax(module: Path) -> list[Any]:
    """Return a module's nodes, their values and the lengths of their lists, breadth first."""
    try:
        items: list[Any] = [ast.parse(module.read_bytes())]
    except SyntaxError as error:
        raise SlotgaugeError(f"{module}:{error.lineno}: {error.msg}.") from error
    for place, item in enumerate(items):
        if isinstance(item, list):
            items[place] = len(item)
            items += item
        elif isinstance(item, ast.AST):
            if isinstance(item, _WITH_DOCSTRINGS) and ast.get_docstring(item, clean=False):
                del item.body[0]
            items += (getattr(item, field) for field in item._fields)
    return items
