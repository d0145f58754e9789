"""Tables as Markdown and LaTeX, in which users' text stays text."""

import re
from collections.abc import Callable

import pandas as pd

from slotgauge._model.brackets import printable

_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {character: f"{{{character}}}" for character in "[]*"}  # or they would extend a `\\` above
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "`": r"\textasciigrave{}"}
    | {'"': r"\texttt{\char34}"}  # it would be a closing mark, or under babel an accent
)
_DIGITS = {"p_value": 4, "p_holm": 4, "out_of_scope_auroc": 3, "threshold": 2}


def cells(table: pd.DataFrame, escape: Callable[[str], str] = str) -> list[list[str]]:
    """Return the header and the rows, rounded for reading."""

    def shown(column: str, value: object) -> str:
        if isinstance(value, float):
            digits = _DIGITS.get(column.removesuffix("_low").removesuffix("_high"), 1)
            return "" if pd.isna(value) else f"{value:.{digits}f}"
        return ("no", "yes")[value] if isinstance(value, bool) else escape(str(value))

    rows = [[shown(str(c), value) for c, value in row.items()] for row in table.to_dict("records")]
    return [list(map(escape, table.columns)), *rows]


def with_intervals(table: pd.DataFrame) -> pd.DataFrame:
    """Put each interval in the cell of its figure, as in `79.1 (73.4 to 84.0)`."""
    header, *rows = cells(table)
    shown, merged = pd.DataFrame(rows, table.index, header), table.copy()
    for name in (column for column in header if f"{column}_low" in header):
        ends = [f"{name}_low", f"{name}_high"]
        with_ends = shown[name] + " (" + shown[ends[0]] + " to " + shown[ends[1]] + ")"
        merged[name] = with_ends.where(table[ends[0]].notna(), shown[name])
        merged = merged.drop(columns=ends)
    return merged


def on_one_line(text: str) -> str:
    return printable(" ".join(text.splitlines()))


def markdown_text(text: str) -> str:
    return re.sub(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", on_one_line(text))


def markdown(table: pd.DataFrame, caption: str = "") -> str:
    header, *rows = cells(table, markdown_text)
    rule = ["---:" if is_number else "---" for is_number in numeric(table)]
    lines = "".join(f"| {' | '.join(row)} |\n" for row in (header, rule, *rows))
    return f"{caption}.\n\n{lines}" if caption else lines


def latex_text(text: str) -> str:
    # Braces stop a doubled mark from turning into a dash or a quotation mark.
    return re.sub(r"([-',])(?=\1)", r"\1{}", on_one_line(text).translate(_LATEX))


def latex(table: pd.DataFrame, caption: str) -> str:
    """Return a `tabular` for the booktabs package, to be input into the author's own float."""
    header, *rows = (" & ".join(row) + r" \\" for row in cells(table, latex_text))
    columns = "".join("r" if is_number else "l" for is_number in numeric(table))
    opening = [
        f"% {caption}.",
        rf"\begin{{tabular}}{{{columns}}}",
        r"\toprule",
        header,
        r"\midrule",
    ]
    return "\n".join([*opening, *rows, r"\bottomrule", r"\end{tabular}", ""])


def numeric(table: pd.DataFrame) -> list[bool]:
    return [dtype.kind in "iuf" for dtype in table.dtypes]
