"""`atlas`: the figures of public corpora, and the catalog that they come from."""

import json
from collections.abc import Sequence
from typing import Annotated, Any

from typer import Option

from slotgauge._cli import options

_COLUMNS = {
    "corpus": "corpus",
    "kind": "kind",
    "language": "language",
    "test": "test",
    "max_f1": "best F1",
    "margin": "margin",
    "open": "open",
    "disputed": "disputed",
    "copied": "copied",
    "i1": "I1",
    "i2": "I2",
}
_LEGEND = """\
test      the utterances in the test set
margin    half the width of the best F1's 95% interval
open      the share of spans that no system finds
disputed  of the spans that the two best systems agree on, the share labelled otherwise
copied    the share of test utterances with a copy or a near copy in training or dev
I1, I2    the indicators of Béchet and Raymond 2019"""


def atlas(
    catalog: Annotated[
        bool, Option("--catalog", help="List every corpus that `audit` fetches by name instead.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Show how public corpora fare under one committee, the hardest first."""
    from slotgauge._results import atlas as shipped

    rows = _catalog() if catalog else shipped.atlas()
    if as_json:
        print(json.dumps(rows, ensure_ascii=False, indent=2))
    elif catalog:
        print(_aligned(rows, {name: name for name in ("corpus", "kind", "language", "notice")}))
    else:
        print(f"{_aligned(rows, _COLUMNS)}\n\n{_LEGEND}\n\n{_made_by(rows)}")


def _made_by(rows: Sequence[dict[str, Any]]) -> str:
    from slotgauge._members.registry import committee_version

    made_by, ours = sorted({row["committee"] for row in rows}), committee_version("standard")
    text = f"The figures are by the committee {' and '.join(made_by)}."
    if made_by != [ours]:
        text += f"\nAn audit's default is {ours}, so its scores are not placed among them."
    return text


def _catalog() -> list[dict[str, Any]]:
    from slotgauge._io.catalog.listing import catalog

    return [
        {"corpus": name, "kind": entry.kind, "language": entry.language, "notice": entry.notice}
        | {"credit": entry.credit, "terms": entry.terms, "url": entry.source.url}
        for name, entry in catalog().items()
    ]


def _aligned(rows: Sequence[dict[str, Any]], headings: dict[str, str]) -> str:
    columns = []
    for key, heading in headings.items():
        values = [row[key] for row in rows]
        cells = [heading, *(f"{v:.1f}" if isinstance(v, float) else str(v) for v in values)]
        justified = str.ljust if all(isinstance(value, str) for value in values) else str.rjust
        columns.append([justified(cell, max(map(len, cells))) for cell in cells])
    return "\n".join("  ".join(line).rstrip() for line in zip(*columns, strict=True))
