"""`atlas`: the figures of public corpora, and the catalog that they come from."""

import json
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Annotated, Any

from typer import Option

from slotgauge._cli import options

_CORPUS = {"corpus": "corpus", "kind": "kind", "language": "language", "test": "test"}
_ON_SPANS = {
    **{"max_f1": "best F1", "margin": "margin", "open": "open", "disputed": "disputed"},
    **{"copied": "copied", "i1": "I1", "i2": "I2"},
}
_ON_INTENTS = {
    **{"intents": "intents", "max_accuracy": "best accuracy", "intent_margin": "margin"},
    **{"intent_open": "open", "intent_disputed": "disputed", "copied": "copied"},
}
_OF_THE_CATALOG = ("corpus", "kind", "language", "words", "notice")
_LEGEND = """\
test      the utterances in the test set
margin    half the width of the best score's 95% interval
open      the share of spans, or of intents, that no system finds
disputed  of those that the two best systems agree on, the share labelled otherwise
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
        print(_aligned(rows, {name: name for name in _OF_THE_CATALOG}))
    else:
        print(*_tables(rows), _LEGEND, _made_by(rows), sep="\n\n")


def _tables(rows: Sequence[dict[str, Any]]) -> Iterator[str]:
    for figure, columns in (("open", _ON_SPANS), ("intent_open", _ON_INTENTS)):
        if some := [row for row in rows if row.get(figure) is not None]:
            yield _aligned(sorted(some, key=itemgetter(figure), reverse=True), _CORPUS | columns)


def _made_by(rows: Sequence[dict[str, Any]]) -> str:
    versions = {row.get(key) for row in rows for key in ("committee", "intent_committee")}
    return f"The figures are by the committees {' and '.join(sorted(filter(None, versions)))}."


def _catalog() -> list[dict[str, Any]]:
    from slotgauge._io.catalog.best_results import best_results
    from slotgauge._io.catalog.listing import catalog

    return [
        {"corpus": name, "kind": entry.kind, "language": entry.language, "notice": entry.notice}
        | {"credit": entry.credit, "terms": entry.terms, "url": entry.source.url}
        | {"words": entry.words}
        | {"published": {by: one._asdict() for by, one in best_results().get(name, {}).items()}}
        for name, entry in catalog().items()
    ]


def _aligned(rows: Sequence[dict[str, Any]], headings: dict[str, str]) -> str:
    columns = []
    for key, heading in headings.items():
        values = [row[key] for row in rows]
        cells = [heading, *map(_cell, values)]
        justified = str.ljust if all(isinstance(value, str) for value in values) else str.rjust
        columns.append([justified(cell, max(map(len, cells))) for cell in cells])
    return "\n".join("  ".join(line).rstrip() for line in zip(*columns, strict=True))


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.1f}"
    return "" if value is None else str(value)
