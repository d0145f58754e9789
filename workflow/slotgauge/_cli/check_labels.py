"""What `check` shows of each label: its counts by split, its shift, and bare stretches."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

_LABELS_SHOWN, _FINDINGS_SHOWN = 20, 5
_WIDEST_NAME = 40


def counts_by_label(found: Mapping[str, Any]) -> Iterator[str]:
    """`found` is a corpus's health."""
    if not found["spans_by_slot"]:
        yield "Spans by slot: none"
    for heading, key in [
        ("Spans by slot", "spans_by_slot"),
        ("Utterances by intent", "utterances_by_intent"),
    ]:
        columns = {name: part[key] for name, part in found["by_split"].items()}
        if found[key]:
            yield from _table(heading, columns | {"all": found[key]})


def label_findings(found: Mapping[str, Any]) -> Iterator[str]:
    listed = {"Long stretches with no label": found["unlabelled_stretches"]}
    if len(found["by_split"]) > 1:
        listed = {"Labels that shift between splits": found["label_shift"]} | listed
    for heading, rows in listed.items():
        phrases = [row for row in rows if row.get("phrase")]
        others = [row for row in rows if not row.get("phrase")]
        shown = others[:_FINDINGS_SHOWN] + phrases[:_FINDINGS_SHOWN]
        yield f"{heading}: {len(rows)}{' (--json lists all)' * (len(shown) < len(rows))}"
        yield from (f"  {row['file']}:{row['line']}: {row['message']}" for row in shown)


def _table(heading: str, columns: Mapping[str, Mapping[str, int]]) -> Iterator[str]:
    labels = [label for label, _ in Counter(columns["all"]).most_common(_LABELS_SHOWN)]
    width = max(len(heading), *(2 + len(label[:_WIDEST_NAME]) for label in labels))
    yield f"{heading:{width}}" + "".join(f"{name:>9}" for name in columns)
    for label in labels:
        cells = "".join(f"{counts.get(label, 0):9}" for counts in columns.values())
        yield f"  {label[:_WIDEST_NAME]:{width - 2}}{cells}"
    if more := len(columns["all"]) - len(labels):
        yield f"  and {more} more (--json lists all)"
