"""`agree`: how far annotators agree, and a sheet of what they dispute."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from slotgauge._api.arguments import as_keywords
from slotgauge._cli import options, printing
from slotgauge._io.options import AS_RECOGNISED, ReadOptions

_SHOWN = 10


@options.reads_a_corpus
def agree(
    files: Annotated[
        list[Path], Argument(help="A file for each annotator, or one export that has them all.")
    ],
    out: Annotated[
        Path | None, Option(help="A new .xlsx or .csv sheet, for every disputed span.")
    ] = None,
    unit: options.Unit = None,
    as_json: options.AsJson = False,
    reading: ReadOptions = AS_RECOGNISED,
) -> None:
    """Compare annotators: span F1 and kappa, by slot, and their commonest disagreements."""
    from slotgauge._api import agreeing

    result = agreeing.agree(files, out=out, unit=unit, **as_keywords(reading))
    printing.show(result, as_json, _lines(result))
    printing.tell(result.about_the_sheet)
    if result["disagreements"] and not (out or as_json):
        print("\nTo settle them in your browser, give the same files to `slotgauge review open`.")


def _lines(found: Mapping[str, Any]) -> Iterator[str]:
    yield f"{len(found['annotators'])} annotators share {found['utterances']:,} utterances."
    if found["f1"] is not None:
        yield f"\n{'span F1':>22}{'kappa':>26}{'spans':>8}  slot"
        spans = sum(row["spans"] for row in found["by_slot"].values())
        for slot, row in [*found["by_slot"].items(), ("(all)", {**found, "spans": spans})]:
            f1, kappa = _figure(row, "f1", 1), _figure(row, "kappa", 3)
            yield f"{f1:>22}{kappa:>26}{row['spans']:8}  {slot}"
    if left_out := found["outside_flat_view"]:
        yield (
            f"F1 counts every span. Kappa gives each word one label, so it leaves out {left_out:,} "
            "spans that overlap another or have a gap."
        )
    if "intent_agreement" in found:
        kappa = _figure(found, "intent_kappa", 3)
        yield f"\nThey agree on {found['intent_agreement']:.1f}% of intents. Kappa: {kappa}"
    for pair in found["pairs"] if len(found["pairs"]) > 1 else ():
        figures = f"F1 {_figure(pair, 'f1', 1)}, kappa {_figure(pair, 'kappa', 3)}"
        yield f"{pair['annotator']} and {pair['other']}, on {pair['utterances']:,}: {figures}"
    yield f"In brackets are 95% intervals, which rest on {found['units']:,} {found['unit']}s."
    if found["disagreements"]:
        yield "\nThe commonest disagreements"
    for row in found["disagreements"][:_SHOWN]:
        labels = f"{row['label']} or {row['other_label']}"
        yield f'{row["count"]:6}  {row["kind"]}: {labels}, as in "{row["example"]:.60}"'


def _figure(row: Mapping[str, Any], name: str, digits: int) -> str:
    if row[name] is None:
        return "-"
    value, low, high = (f"{row[name + end]:z.{digits}f}" for end in ("", "_low", "_high"))
    return f"{value} ({low} to {high})"
