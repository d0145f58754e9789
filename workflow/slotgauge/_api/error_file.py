"""The file of `--errors`."""

import csv
import io
import json
from collections.abc import Sequence
from pathlib import Path

from slotgauge._api.showing import Row
from slotgauge._errors import SlotgaugeError
from slotgauge._files import written_as_new
from slotgauge._review.sheets.csv_sheet import guarded
from slotgauge._scoring.error_list import COLUMNS

_DELIMITERS = {".csv": ",", ".tsv": "\t"}
_JSON_LINES = ".jsonl"


def require_a_known_ending(path: Path) -> None:
    if path.suffix.lower() not in (*_DELIMITERS, _JSON_LINES):
        raise SlotgaugeError(f"--errors {path}: end the name with .csv, .tsv or .jsonl.")


def write_errors(rows: Sequence[Row], path: Path) -> None:
    if path.suffix.lower() == _JSON_LINES:
        text, encoding = (
            "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows),
            "utf-8",
        )
    else:
        text = _as_a_sheet(rows, _DELIMITERS[path.suffix.lower()])
        encoding = "utf-8-sig" if path.suffix.lower() == ".csv" else "utf-8"  # Excel needs the mark
    with written_as_new(path) as draft:
        draft.write_bytes(text.encode(encoding, errors="backslashreplace"))


def _as_a_sheet(rows: Sequence[Row], delimiter: str) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS, delimiter=delimiter)
    writer.writeheader()
    for row in rows:
        writer.writerow({k: guarded(v) if isinstance(v, str) else v for k, v in row.items()})
    return text.getvalue()
