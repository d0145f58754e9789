"""`agree`: how far annotators agree, and a sheet of what they dispute."""

import json
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from slotgauge._cli import options
from slotgauge._errors import SlotgaugeError
from slotgauge._io.annotators import read_annotators
from slotgauge._io.options import AS_RECOGNISED, ReadOptions
from slotgauge._io.reading import read, repair_notes
from slotgauge._model.corpus import Corpus, Utterance
from slotgauge._scoring.unread import parts_read

if TYPE_CHECKING:
    from slotgauge._scoring.agreement import Item

_SHOWN = 10
_MOST_LEFT_EMPTY = 0.2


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
    from slotgauge._review.sheet import require_a_sheets_name
    from slotgauge._scoring.agreement import agreement, items_of

    if out:
        options.refuse_existing(out)
        require_a_sheets_name(out)
    annotators = read_annotators(files, reading)
    for note in (note for one in annotators.values() for note in repair_notes(one.repairs)):
        print(note, file=sys.stderr)
    if len(files) == 1:
        annotators = _who_took_part(annotators, files[0])
    as_read = _without_unread_ends(annotators)
    items = items_of(as_read)
    alone = [item.utterance for item in items if len(item.versions) == 1]
    if len(alone) == len(items):
        raise SlotgaugeError("No two annotators have an utterance in common. Check the files.")
    if alone:
        first = f"first at {alone[0].origin}: {alone[0].text:.60}"
        print(f"note: only one annotator has it, left out ({len(alone)}), {first}", file=sys.stderr)
    for note in _notes_on_unread(items, annotators):
        print(note, file=sys.stderr)
    found = agreement(items, list(annotators), unit)
    print(json.dumps(found, indent=2) if as_json else "\n".join(_lines(found)))
    if out:
        _write_disputes(files, annotators, as_read, reading, out)


def _who_took_part(annotators: Mapping[str, Corpus], export: Path) -> dict[str, Corpus]:
    """doccano exports every text for every member of a project, even one who only manages it."""
    active = {}
    for name, corpus in annotators.items():
        if any(utterance.spans or utterance.intent for utterance in corpus.utterances):
            active[name] = corpus
        else:
            print(f"note: {name} labelled nothing, and is left out.", file=sys.stderr)
    if len(active) < 2:
        raise SlotgaugeError(f"{export}: it has the labels of fewer than two annotators.")
    return active


def _without_unread_ends(annotators: Mapping[str, Corpus]) -> dict[str, Sequence[Utterance]]:
    utterances: dict[str, Sequence[Utterance]] = {n: c.utterances for n, c in annotators.items()}
    for name, part in parts_read(utterances).items():
        whole, utterances[name] = utterances[name], utterances[name][part]
        ends = {"first": part.start, "last": len(whole) - part.stop}
        for end, count in ((end, count) for end, count in ends.items() if count):
            print(
                f"note: {name} has no label in the {end} {count:,} utterances, though others have. "
                "They are taken as not read, and do not count for that annotator.",
                file=sys.stderr,
            )
    return utterances


def _notes_on_unread(items: "Sequence[Item]", annotators: Iterable[str]) -> Iterator[str]:
    """An utterance that was never read looks like one in which nothing was found."""
    for name in annotators:
        own = [
            item.versions[name]
            for item in items
            if name in item.versions
            and any(one.has_labels for who, one in item.versions.items() if who != name)
        ]
        if (empty := sum(not one.has_labels for one in own)) > _MOST_LEFT_EMPTY * len(own):
            yield (
                f"note: {name} has no label in {empty} of the {len(own)} utterances that others "
                "labelled, and these count as disagreements. If they were never read, remove them "
                "from that annotator's labels. In doccano, export only approved documents."
            )


def _write_disputes(
    files: Sequence[Path],
    annotators: Mapping[str, Corpus],
    utterances: Mapping[str, Sequence[Utterance]],
    reading: ReadOptions,
    out: Path,
) -> None:
    from slotgauge._review import sheet
    from slotgauge._review.disputes import about_disputes
    from slotgauge._review.questions import grouped
    from slotgauge._scoring.agreement import items_of

    first, (name, corpus) = files[0], next(iter(annotators.items()))
    has_a_file_each = len(files) > 1 or first.is_dir() or first.suffix.lower() == ".zip"
    if not has_a_file_each:  # the export itself is what gets corrected
        name, corpus = str(first), read(first, reading)
    questions = grouped(corpus, about_disputes(corpus, utterances))
    sheet.export(corpus, questions, out)
    lines = [
        f"Wrote {len(questions)} disputes to {out}. Fill in `decision`, then run `review apply` "
        f"with {name} and the sheet."
    ]
    others = items_of({"": corpus.utterances, **utterances})[len(corpus.utterances) :]
    if missing := sum(len(item.versions) > 1 for item in others):
        lines.append(f"It leaves out {missing} utterances that others share, but {name} lacks.")
    print(*lines, sep="\n", file=sys.stderr)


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
