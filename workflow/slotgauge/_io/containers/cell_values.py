"""Lists that a table holds in its cells, as JSON, Python or NumPy print them."""

import ast
import json
import re
import warnings
from typing import Any

from slotgauge._io.limits import MAX_NESTING

_QUOTED_ITEM = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|-?\d+""")
# An object as Python prints it counts if it holds lists, as spaCy's span groups do.
_START = re.compile(r"""\[|\{"|\{'[^']*': \[""")


def parsed_cell(cell: str) -> Any:
    """Return the list that a cell holds as JSON, Python or NumPy print it, or else the cell."""
    if not (_START.match(cell) and cell.endswith(("]", "}"))) or is_a_parse(cell):
        return cell
    if "[" * MAX_NESTING in cell.replace(" ", ""):
        return cell
    for parse in (json.loads, _python_list):
        try:
            return parse(cell)
        except (ValueError, SyntaxError, RecursionError, MemoryError, TypeError):
            continue
    return cell


def is_a_parse(cell: str) -> bool:
    return cell.upper().startswith("[IN:")


def _python_list(cell: str) -> Any:
    """NumPy prints no commas, and Python would then run the strings together."""
    is_flat = not _QUOTED_ITEM.sub("", cell[1:-1]).replace(",", " ").strip()
    items = _QUOTED_ITEM.findall(cell) if is_flat else [cell[1:-1]]
    with warnings.catch_warnings(action="ignore"):  # of a backslash that escapes nothing
        literal = cell if cell.startswith("{") else f"[{', '.join(items)}]"
        return json.loads(json.dumps(ast.literal_eval(literal)))
