"""Correcting brat's .ann files."""

import re
from collections.abc import Iterator

from slotgauge._io.decoding.places import InStandoff
from slotgauge._io.editing.changes import Change, Edit
from slotgauge._io.editing.lines import insertion_after, line_starts, removal
from slotgauge._model.spans import Span


def edits(change: Change, place: InStandoff) -> Iterator[Edit]:
    file = change.file
    if change.new_intent is not None:
        raise change.refusal("brat has no place for an intent.")
    becomes, added = change.span_changes()
    for number, written in zip(place.lines, change.entry.spans, strict=True):
        if (old := change.as_read(written)) not in becomes:
            continue
        line, start = file.lines.text_of(number), line_starts(file)[number]
        name = line.partition("\t")[0]
        if new := becomes[old]:
            yield Edit(file, start, start + len(line), _line(change, place, name, new))
        elif re.search(rf"(?m)^[^T].*[\s:]{re.escape(name)}(?:\s|$)", file.text):
            raise change.refusal(f"another line refers to {name}, which would go.")
        else:
            yield removal(file, number, number)
    last = max(map(int, re.findall(r"(?m)^T(\d{1,9})", file.text)), default=0)
    if lines := [_line(change, place, f"T{last + n}", span) for n, span in enumerate(added, 1)]:
        yield insertion_after(file, len(line_starts(file)) - 2, lines)


def _line(change: Change, place: InStandoff, name: str, span: Span) -> str:
    """brat cuts a span in pieces at the ends of lines, as well as at its gaps."""
    text = change.entry.text
    runs = (run for piece in span.pieces for run in re.compile(r"[^\r\n]+").finditer(text, *piece))
    cut = Span.of_pieces((run.span() for run in runs), span.slot)
    offsets = ";".join(f"{start} {end}" for start, end in place.counting.write(cut).pieces)
    quote = change.text_of(cut).replace("\t", " ")
    return f"{name}\t{span.slot} {offsets}\t{quote}"
