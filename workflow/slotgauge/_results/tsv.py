"""Tab-separated files in which users' text stays text."""

import re
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from slotgauge._files import write_text

# A spreadsheet would run such a cell as a formula, so it is written after an apostrophe.
_FORMULA = r"('*(?:=|[-+@].*[(|!]))"


def write_tsv(table: pd.DataFrame, path: Path, text_columns: Sequence[str]) -> None:
    guarded = {
        column: table[column].astype("str").str.replace(f"^{_FORMULA}", r"'\1", regex=True)
        for column in text_columns
    }
    write_text(path, table.assign(**guarded).to_csv(sep="\t", index=False, float_format="%.6g"))


def read_tsv(path: Path, text_columns: Sequence[str]) -> pd.DataFrame:
    """The text columns are not read as numbers, and `NA` in them is not read as missing."""
    as_text = dict.fromkeys(text_columns, "str")
    table = pd.read_csv(path, sep="\t", dtype=as_text, keep_default_na=False, na_values=[""])
    may_be_guarded = re.search(rb"'[-=+@]", path.read_bytes())
    for column in table.columns.intersection(list(text_columns)) if may_be_guarded else ():
        table[column] = table[column].str.replace(f"^'{_FORMULA}", r"\1", regex=True)
    return table
