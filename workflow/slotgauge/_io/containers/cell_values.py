"""Lists and objects that a table holds in its cells, as JSON, Python or NumPy print them."""

import ast
import json
import math
import re
import warnings
from collections.abc import Callable
from typing import Any

from slotgauge._io.limits import MAX_NESTING

_QUOTED_ITEM = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|-?\d+""")
_CONSTANTS = {"null": None, "true": True, "false": False, "nan": math.nan, "NaN": math.nan}
_TYPE_AROUND_A_VALUE = re.compile(r"(?:np|numpy|torch)\.\w+|array|tensor|list|Decimal")

ObjectOf = Callable[[list[tuple[str, Any]]], Any]
CallOf = Callable[[str, Any], Any]


def parsed_cell(cell: str) -> Any:
    """Return the list or object that a cell holds, or else the cell."""
    opens = cell.startswith(("[", '{"', "{'", "{}"))
    if not (opens and cell.endswith(("]", "}"))) or is_a_parse(cell):
        return cell
    if "[" * MAX_NESTING in cell.replace(" ", ""):
        return cell
    for parse in (json.loads, python_value):
        try:
            return parse(cell)
        except (ValueError, RecursionError):
            continue
    return cell


def as_items(value: Any) -> list[Any]:
    """A field may hold a list, or one item alone."""
    return value if isinstance(value, list) else [value]


def is_a_parse(cell: str) -> bool:
    return cell.upper().startswith("[IN:")


def python_value(text: str, object_of: ObjectOf = dict, call_of: CallOf | None = None) -> Any:
    """Return the JSON value that Python printed, or raise ValueError. No code is run.

    `call_of` is given the name and the named arguments of a call such as `book(city="Oslo")`.
    """

    def value_of(node: ast.expr | None) -> Any:
        match node:
            case ast.Constant(value=str() | int() | float() | None as constant):
                return constant
            case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() | float() as number)):
                return -number
            case ast.Name(id=name) if name in _CONSTANTS:
                return _CONSTANTS[name]
            case ast.List(elts=items) | ast.Tuple(elts=items) | ast.Set(elts=items):
                return list(map(value_of, items))
            case ast.Dict(keys=keys, values=values):
                pairs = zip(keys, values, strict=True)
                return object_of([(str(value_of(key)), value_of(value)) for key, value in pairs])
            case ast.Call(args=[inner]) if _TYPE_AROUND_A_VALUE.fullmatch(ast.unparse(node.func)):
                return value_of(inner)
            case ast.Call(func=ast.Name() | ast.Attribute(), args=[]) if call_of:
                named = [(str(keyword.arg), value_of(keyword.value)) for keyword in node.keywords]
                return call_of(ast.unparse(node.func), object_of(named))
        raise ValueError("this is code, and not a value")

    try:
        with warnings.catch_warnings(action="ignore"):  # of a backslash that escapes nothing
            return value_of(ast.parse(_with_commas(text), mode="eval").body)
    except (SyntaxError, RecursionError, MemoryError) as error:
        raise ValueError("this is not Python") from error


def _with_commas(text: str) -> str:
    """NumPy prints no commas, and Python would then run the strings together."""
    if text.startswith("[") and not _QUOTED_ITEM.sub("", text[1:-1]).replace(",", " ").strip():
        return f"[{', '.join(_QUOTED_ITEM.findall(text))}]"
    return text.replace("}\n {", "}, {")
