"""`convert`: write a corpus in another format."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from slotgauge._cli import options
from slotgauge._errors import SlotgaugeError
from slotgauge._io.options import AS_RECOGNISED, ReadOptions
from slotgauge._io.reading import read, repair_notes
from slotgauge._io.writing.checked import flattened, format_for, write
from slotgauge._io.writing.left_out import facts_left_out, fields_left_out, files_left_out
from slotgauge._io.writing.originals import for_rasa, originals


@options.reads_a_corpus
def convert(
    files: Annotated[list[Path], Argument(help="The corpus to read: its files or folders.")],
    out: Annotated[Path, Argument(help="The file to write. It must not exist.")],
    to: Annotated[
        str | None,
        Option(help="columns, jsonl, spans, rasa, parquet or seq. Default: by extension."),
    ] = None,
    scheme: Annotated[str, Option(help="iob2, iob1, bioes, bilou, bmes, suffix or bare.")] = "iob2",
    split: Annotated[str | None, Option(help="Keep only train, dev or test.")] = None,
    drop_groups: Annotated[
        bool, Option("--drop-groups", help="Leave out documents and dialogues, as seq must.")
    ] = False,
    flatten: Annotated[
        bool,
        Option(
            "--flatten", help="Keep only the outermost spans, with no gaps or canonical values."
        ),
    ] = False,
    reading: ReadOptions = AS_RECOGNISED,
) -> None:
    """Write a corpus in another format or tag scheme."""

    options.refuse_existing(out)
    corpus = read(files, reading)
    chosen = [replace(u, split=None) for u in corpus.split(split)] if split else corpus.utterances
    if not chosen:
        raise SlotgaugeError(
            f"{files[0]} has no utterances{f' in a split {split!r}' if split else ''}."
        )
    if drop_groups:
        chosen = [replace(utterance, group=None) for utterance in chosen]
    written = list(map(flattened, chosen)) if flatten else chosen
    format, reads = format_for(out, to), originals(files, reading)
    rasa = for_rasa(written, reads, flatten) if format == "rasa" else None
    notes = [*fields_left_out(reads, format), *facts_left_out(written, format)]
    notes += files_left_out(files)
    write(written, out, format, scheme, rasa)
    print(f"Wrote {len(written)} utterances to {out}")
    if flatten:
        pairs = zip(chosen, written, strict=True)
        if lost := sum(len({*u.spans} - {*flat.spans}) for u, flat in pairs):
            print(f"note: --flatten left out or cut {lost:,} spans.")
        if values := sum(bool(span.value) for u in chosen for span in u.spans):
            print(f"note: --flatten left out {values:,} canonical values.")
    for note in [*notes, *repair_notes(corpus.repairs)]:
        print(note)
